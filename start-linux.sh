#!/bin/sh
# Starts QGen on Linux or macOS, with a Python that suits it. If there is none, uv fetches one.
cd "$(dirname "$0")" || exit

# A double click gives no window in which to show the progress, or to stop QGen.
if [ ! -t 1 ] && [ $# -eq 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$QGEN_LAUNCHED" ]; then
  for terminal in "x-terminal-emulator -e" "ptyxis --" "gnome-terminal --" "konsole -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal env QGEN_LAUNCHED=1 sh "$PWD/start-linux.sh"
  done
fi
export QGEN_LAUNCHED=1

find_python() {
  # On a new Mac, plain "python3" offers to install Xcode.
  for python in python3.12 python3.13 python3.11 python3.14 $([ "$(uname)" = Darwin ] || echo python3); do
    "$python" run.py suitable 2>/dev/null && return
  done
  tools="${XDG_DATA_HOME:-$HOME/.local/share}/qgen-tools"
  PATH="$PATH:$tools"
  if ! command -v uv >/dev/null; then
    echo "Fetching Python. This is needed once."
    installer=https://astral.sh/uv/0.14.0/install.sh
    { curl -LsSf $installer || wget -qO- $installer; } | UV_UNMANAGED_INSTALL="$tools" sh
  fi
  uv python install --system-certs --no-bin 3.12 && python=$(uv python find --managed-python --system 3.12) && return
  echo "Python could not be fetched: the lines above say why. Check the internet connection, or install" >&2
  echo "Python 3.12 from https://www.python.org/downloads/ and start QGen again." >&2
  return 1
}

if [ $# -gt 0 ] || [ ! -t 0 ]; then
  find_python && exec "$python" run.py "$@"
  exit 1
fi
# The window would close before a failure could be read.
find_python && "$python" run.py && exit
printf "Press Enter to close. " && read -r _
exit 1

@echo off
rem Starts QGen on Windows, with a Python that suits it. If there is none, uv fetches one.
setlocal
title QGen
set QGEN_LAUNCHED=1
if not exist "%~dp0run.py" (
  echo Unpack the whole ZIP file first: right-click it and choose Extract All.
  goto failed
)

for %%V in (3.12 3.13 3.11 3.14) do (
  py -%%V "%~dp0run.py" suitable >nul 2>&1 && (set "PYTHON=py -%%V" & goto start)
)

set "UV_UNMANAGED_INSTALL=%LOCALAPPDATA%\qgen-tools"
set "PATH=%PATH%;%UV_UNMANAGED_INSTALL%"
where uv >nul 2>&1 || (
  echo Fetching Python. This is needed once.
  powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/0.14.0/install.ps1 | iex"
)
rem PyTorch has no build for Windows on ARM, which can run the Intel one.
set WANTED=cpython-3.12-windows-x86_64-none
uv python install --system-certs --no-bin --no-registry %WANTED% || (
  echo Python could not be fetched: the lines above say why. Check the internet connection, or install
  echo Python 3.12, 64-bit, from https://www.python.org/downloads/ and start QGen again.
  goto failed
)
set "PYTHON=uv run --no-project --managed-python --python %WANTED% python"

:start
%PYTHON% "%~dp0run.py" %* && exit /b 0

:failed
if "%~1"=="" pause
exit /b 1

import shutil
import subprocess
import wave

import numpy as np
import pytest

# Commas, quotes and UTF-8: without its import dialog, LibreOffice does not look for the encoding.
CSV_FILTER = "csv:Text - txt - csv (StarCalc):44,34,76"


@pytest.fixture(scope="session")
def recording(tmp_path_factory):
    """Twelve seconds of a tone."""
    path = tmp_path_factory.mktemp("sound") / "tone.wav"
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
        file.writeframes((np.sin(np.arange(12 * 16_000) / 6) * 8000).astype("<i2").tobytes())
    return path


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    """Opens an export in LibreOffice, and gives the path of what it saves in another format."""
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def convert(exported, to):
        folder = tmp_path_factory.mktemp("office")
        source = folder / exported.file_name
        source.write_bytes(exported.data)
        command = ["soffice", profile, "--headless", "--convert-to", CSV_FILTER if to == "csv" else to]
        command += [f"--infilter={CSV_FILTER.removeprefix('csv:')}"] if source.suffix == ".csv" else []
        command += ["--outdir", folder, source]
        subprocess.run(command, check=True, capture_output=True)
        return source.with_suffix(f".{to}")

    return convert

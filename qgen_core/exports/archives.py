"""Zip files whose bytes depend only on their content."""

import io
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def zipped(files: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return file.getvalue()

"""The files of a zip that someone hands us, in memory and within limits."""

import io
import zipfile
import zlib
from typing import IO

from escoba.engine.errors import UnreadableError
from escoba.files import sizes
from escoba.files.versions import DAMAGED
from escoba.text import msg

# Other methods unpack without a bound on their memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK")


def member_bytes(packed: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1 or member.compress_type not in _METHODS:
        raise UnreadableError(msg("It is locked or packed in a rare way. Unpack the zip first."))
    try:
        with packed.open(member) as file:
            return file.read(member.file_size + 1)
    except _BROKEN as error:
        raise UnreadableError(DAMAGED) from error


def opened(
    file: IO[bytes],
    room: int = sizes.ZIPS,
    most_files: int = sizes.FILES,
    names_in: str | None = None,
) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
    """With its files, which must unpack into `room` bytes."""
    try:
        packed = zipfile.ZipFile(file, metadata_encoding=names_in)
    except _BROKEN as error:
        raise UnreadableError(DAMAGED) from error
    members = [each for each in packed.infolist() if not each.filename.endswith("/")]
    if sum(each.file_size for each in members) > room or len(members) > most_files:
        raise UnreadableError(
            msg(
                "Unpacked, it passes the limit of {mb} MB or {n} files.",
                mb=sizes.ZIPS // sizes.MB,
                n=most_files,
            )
        )
    return packed, members


def unzipped(data: bytes, most_files: int = sizes.FILES) -> dict[str, bytes]:
    packed, members = opened(io.BytesIO(data), most_files=most_files)
    return {member.filename: member_bytes(packed, member) for member in members}

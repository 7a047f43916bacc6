"""Works round WebKit's bug 299629: its interpreter misses an exception from the last instruction of a `try`."""

import io
import re
import subprocess
from bisect import bisect_left
from itertools import pairwise
from pathlib import Path

from trim import HEADER_LENGTH, number, read_number

CODE_SECTION = 10
NOP = b"\x01"
# `catch`, `delegate` and `catch_all`.
ENDS_OF_TRY = b"\x07\x18\x19"


def ends_of_try(module: Path, objdump: str) -> list[int]:
    """Where each is in the file, in order."""
    command = [objdump, "--disassemble", "--no-show-raw-insn", str(module)]
    listing = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return [int(place, 16) for place in re.findall(rb"(?m)^ *([0-9a-f]+):\s+(?:catch|delegate)", listing)]


def padded_functions(stream: io.BytesIO, module: bytes, places: list[int]) -> bytes:
    count = read_number(stream)
    parts = [number(count)]
    for _ in range(count):
        length = read_number(stream)
        start, end = stream.tell(), stream.seek(length, io.SEEK_CUR)
        cuts = [start, *places[bisect_left(places, start) : bisect_left(places, end)], end]
        body = NOP.join(module[first:last] for first, last in pairwise(cuts))
        parts += [number(len(body)), body]
    return b"".join(parts)


def with_padded_tries(path: Path, objdump: str) -> bytes:
    """The module, with a `nop` at the end of each `try`."""
    module, places = path.read_bytes(), ends_of_try(path, objdump)
    if not places or any(module[place] not in ENDS_OF_TRY for place in places):
        raise OSError(f"{objdump} did not list where {path} catches exceptions")
    stream = io.BytesIO(module)
    parts = [stream.read(HEADER_LENGTH)]
    while kind := stream.read(1):
        length = read_number(stream)
        section = padded_functions(stream, module, places) if kind[0] == CODE_SECTION else stream.read(length)
        parts += [kind, number(len(section)), section]
    return b"".join(parts)

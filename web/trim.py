"""Takes out of a WebAssembly module what only wasm-bindgen would read.

Plotters brings it in to measure text in a page, which our charts never ask for. It is a twentieth of the download.
"""

import io

CUSTOM_SECTION, EXPORT_SECTION = 0, 7
HEADER_LENGTH = 8


def read_number(stream: io.BytesIO) -> int:
    byte = stream.read(1)[0]
    return byte if byte < 0x80 else byte & 0x7F | read_number(stream) << 7


def number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + number(value >> 7)


def own_exports(section: bytes) -> bytes:
    stream, kept = io.BytesIO(section), []
    for _ in range(read_number(stream)):
        name = stream.read(read_number(stream))
        kind, index = stream.read(1), read_number(stream)
        if not name.startswith(b"__wbindgen"):
            kept.append(number(len(name)) + name + kind + number(index))
    return number(len(kept)) + b"".join(kept)


def without_bindgen(module: bytes) -> bytes:
    stream = io.BytesIO(module)
    parts = [stream.read(HEADER_LENGTH)]
    while kind := stream.read(1):
        section = stream.read(read_number(stream))
        if kind[0] == EXPORT_SECTION:
            section = own_exports(section)
        if kind[0] != CUSTOM_SECTION or not section[1:].startswith(b"__wasm_bindgen"):
            parts += [kind, number(len(section)), section]
    return b"".join(parts)

"""Takes out of the WebAssembly module a fifth of its download, which its libraries have no switch for."""

import io
import subprocess
import tempfile
from pathlib import Path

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
    """Plotters brings in wasm-bindgen to measure text in a page, which our charts never ask for."""
    stream = io.BytesIO(module)
    parts = [stream.read(HEADER_LENGTH)]
    while kind := stream.read(1):
        section = stream.read(read_number(stream))
        if kind[0] == EXPORT_SECTION:
            section = own_exports(section)
        if kind[0] != CUSTOM_SECTION or not section[1:].startswith(b"__wasm_bindgen"):
            parts += [kind, number(len(section)), section]
    return b"".join(parts)


def with_lighter_fonts(module: bytes, fonts: Path, symbols: str) -> bytes:
    """Egui reads no hints, and of its two fonts of pictures only `symbols` are needed: the browser draws any other.

    Each font is replaced where it lies, and padded with zeros.
    """
    for font in sorted(fonts.glob("*.ttf")):
        wanted = "--unicodes=" + (",".join(f"{ord(it):x}" for it in symbols) if "emoji" in font.name.lower() else "*")
        with tempfile.TemporaryDirectory() as folder:
            place = Path(folder, font.name)
            subprocess.run(["pyftsubset", font, wanted, f"--output-file={place}", "--no-hinting", "--layout-features=",
                            "--legacy-kern", "--name-IDs=*", "--drop-tables+=TTFA,FFTM"], check=True)
            whole, light = font.read_bytes(), place.read_bytes()
        module = module.replace(whole, min(light, whole, key=len).ljust(len(whole), b"\0"))
    return module

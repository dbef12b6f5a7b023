#!/usr/bin/env python3
"""Writes the standard fonts as C arrays: embed_fonts.py OUTPUT REGULAR BOLD."""

import sys
from pathlib import Path


def array_of(name: str, file: str) -> str:
    data = Path(file).read_bytes()
    rows = (",".join(map(str, data[start:start + 64])) for start in range(0, len(data), 64))
    return (f"const unsigned char {name}[] = {{\n" + ",\n".join(rows) + "};\n"
            f"const size_t {name}_size = {len(data)};\n")


def main() -> None:
    output, regular, bold = sys.argv[1:]
    arrays = array_of("troupe_regular_font", regular) + array_of("troupe_bold_font", bold)
    Path(output).write_text("#include <stddef.h>\n" + arrays, encoding="ascii")


if __name__ == "__main__":
    main()

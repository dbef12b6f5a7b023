#!/usr/bin/env python3
"""Writes a header with each shader as a string: surface.vert.glsl becomes `surface_vert`.

Usage: embed.py HEADER SHADER...
"""

import pathlib
import sys

header, *shaders = map(pathlib.Path, sys.argv[1:])
lines = ["#pragma once", "namespace troupe::renderer::shaders {"]
for shader in shaders:
    name = shader.stem.replace(".", "_")
    source = shader.read_text(encoding="utf-8")
    lines.append(f'inline constexpr const char* {name} = R"glsl({source})glsl";')
header.write_text("\n".join([*lines, "}", ""]), encoding="utf-8")

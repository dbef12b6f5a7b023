#!/usr/bin/env python3
"""Runs glad, and moves its files to where meson expects a target's outputs: in one folder.

Usage: generate.py GLAD HEADER SOURCE
"""

import pathlib
import shutil
import subprocess
import sys
import tempfile

glad, header, source = sys.argv[1:]
with tempfile.TemporaryDirectory() as folder:
    # Without --reproducible, glad downloads the specification.
    options = ["--api", "gl:core=4.5", "--extensions", "GL_KHR_debug", "--reproducible", "--quiet"]
    subprocess.run([glad, *options, "--out-path", folder, "c", "--header-only"], check=True)
    shutil.copyfile(pathlib.Path(folder, "include/glad/gl.h"), header)
# The platform library exports the loaded functions, since other libraries call them too.
defined = ["GLAD_GL_IMPLEMENTATION", "GLAD_API_CALL_EXPORT", "GLAD_API_CALL_EXPORT_BUILD"]
lines = [f"#define {name}\n" for name in defined] + ["#include <glad/gl.h>\n"]
pathlib.Path(source).write_text("".join(lines))

"""A user's empty folder, with the built command at hand."""

import array
import json
import os
import shutil
import subprocess
import tempfile
import unittest
import wave
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["TROUPE_BUILD"])
HAS_PHYSICS = (BUILD / "src/modules/physics.so").exists()
HAS_NET = (BUILD / "src/modules/net.so").exists()
SANITIZED = "TROUPE_TEST_SANITIZED" in os.environ


def needs_modules(*names):
    missing = [name for name in names if not (BUILD / f"src/modules/{name}.so").exists()]
    return unittest.skipIf(missing, f"this build has no {' or '.join(missing)}")


needs_script = needs_modules("script")
needs_physics = needs_modules("physics")
needs_arena = needs_modules("script", "physics", "audio", "particles", "navigation")
HAS_OPENAL = any(b"libopenal" in file.read_bytes()
                 for file in BUILD.glob("src/audio/libtroupe-audio.so"))
needs_openal = unittest.skipUnless(HAS_OPENAL, "this build has no OpenAL")


def press(step, button, pressed=True):
    return {"step": step, "to": "@input", "send": "InputButton",
            "with": {"button": button, "pressed": pressed}}


def ears_of(file):
    """The left and the right samples of a file from --audio-out."""
    with wave.open(str(file)) as sound:
        assert sound.getparams()[:3] == (2, 2, 48000)
        samples = array.array("h", sound.readframes(sound.getnframes()))
    return samples[::2], samples[1::2]


class Dump:
    def __init__(self, text):
        self.whole = json.loads(text)
        self.actors = {actor["path"]: actor for actor in self.whole["actors"]}

    def behaviour(self, path, name):
        return next(each for each in self.actors[path]["behaviours"] if each["type"] == name)

    def position(self, path):
        return self.actors[path]["world"][12:15]


class Workbench(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        # No test may play through the machine's speakers, or depend on its having any.
        self.env = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache"),
                    "XDG_DATA_HOME": str(self.folder / "data"), "ALSOFT_DRIVERS": "null"}

    def write(self, name, content):
        """Writes bytes, text, or a dict as JSON, and gives the file's full path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(content) if isinstance(content, dict) else content
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return str(path)

    def hide(self, name, stand_in):
        """Of two modules or drivers with one file name, only the first is loaded."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).symlink_to(BUILD / stand_in)
        return "--modules", folder

    def copy_checkout(self, name):
        generated = shutil.ignore_patterns(".git", ".cache", "build", "build-*")
        return shutil.copytree(ROOT, self.folder / name, ignore=generated)

    def attempt(self, *command, **options):
        return subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True,
                              text=True, **options)

    def output_of(self, *command):
        """The command must succeed without a word on standard error."""
        result = self.attempt(*command)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def troupe(self, *arguments):
        return self.output_of(BUILD / "troupe", *arguments)

    def play(self, scene, steps, inputs=(), *options):
        (self.folder / "inputs.jsonl").write_text("\n".join(map(json.dumps, inputs)))
        return Dump(self.troupe("run", scene, "--headless", "--steps", str(steps),
                                "--input", "inputs.jsonl", "--dump", "-", *options))

"""Bakes worlds, and runs them with a copy of Troupe that has no importer and no drivers."""

import json
import re
import resource
import shutil
import signal
import struct
import unittest
import zlib
from pathlib import Path

from workbench import BUILD, ROOT, Dump, Workbench, needs_physics

TRIANGLE = "o {}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n{}f 1/1 2/2 3/3\n"
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


def tga(red):
    return struct.pack("<BBB5xHHHHBB", 0, 0, 2, 0, 0, 1, 1, 24, 0) + bytes([40, 90, red])


def ramp(channels):
    """256 rows of 256 pixels. With four channels, every pixel is transparent."""
    return [b"".join(bytes([x ^ 99, y, x * y % 7, 0][:channels]) for x in range(256))
            for y in range(256)]


def png(rows):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [
        b"IHDR" + struct.pack(">IIBB3x", 256, 256, 8, 2),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)), b"IEND"]))


def model(name, file, **more):
    return {"name": name, "behaviours": [{"type": "Model", "file": file}], **more}


def on_fire(to, message, fields):
    return {"on": "Fire", "to": to, "send": message, "with": fields}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


class Bake(Workbench):
    def setUp(self):
        super().setUp()
        (self.folder / "mods").mkdir()
        shutil.copy(BUILD / "tests/product/album.so", self.folder / "mods")
        self.env["TROUPE_MODULE_PATH"] = str(self.folder / "mods")
        self.write("art/crate.obj", "mtllib crate.mtl\n" + TRIANGLE.format("lid", "usemtl wood\n"))
        self.write("art/crate.mtl", "newmtl wood\nKd 1 1 1\nmap_Kd wood.tga\n")
        self.write("art/wood.tga", tga(200))
        self.write("game/main.json", {"actors": [model("crate", "../art/crate.obj")]})

    def write_everything(self):
        for name in ["game/models/Lamp.obj", "game/models/bare.obj", "art/spare.obj",
                     "art/props/crate.obj", "levels/rock.obj", "levels/tree.obj"]:
            self.write(name, TRIANGLE.format(Path(name).parent.name + Path(name).stem, ""))
        self.write("art/props/box.json", model("box", "crate.obj"))
        self.write("levels/wood.json", {"actors": [model("tree", "tree.obj")]})
        self.write("levels/two.json", {"actors": [model(
            "rock", "rock.obj", wires=[on_fire("@world", "LoadScene",
                                               {"file": "../game/main.json"})])]})
        self.write("art/sky.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80@@\x80")
        self.write("art/photo.dat", tga(77))
        self.write("game/data.json", '{"actors": ["Ada", "Bo"]} // a cast list')
        shader = self.write("art/glow.glsl", "void main() {}")
        self.write("game/saves/readme.txt", "")
        pages = {"a": {"caption": "../art/wood.tga", "picture": "../art/wood.tga"},
                 "b": {"picture": "../art/photo.dat"}}
        self.write("game/main.json", {"actors": [
            model("crate", "../art/crate.obj", wires=[
                on_fire(".", "Set", {"property": "Model.file", "value": "../art/spare.obj"}),
                on_fire("/lamp", "Spawn", {"prefab": "../art/props/box.json"}),
                on_fire("@world", "SaveGame", {"file": "saves/slot.json"})]),
            model("lamp", "models/Lamp.obj", position=[1, 0, 0]),
            {"name": "box", "prefab": "..\\art\\props\\box.json", "position": [-1, 0, 0]},
            {"name": "bare", "position": [0, 1, 0],
             "behaviours": [{"type": "Visual", "file": "models/bare.obj"}]},
            {"name": "tile", "position": [0, -1, 0], "behaviours": [
                "Visual", {"type": "Material", "base_color_texture": "../art/wood.tga"}]},
            {"name": "sky", "behaviours": [{"type": "Sky", "image": "../art/sky.hdr"}]},
            {"name": "sign", "behaviours": [{"type": "Label", "text": "Hi", "font": str(FONT)}]},
            {"name": "wood", "behaviours": [
                {"type": "Region", "file": "../levels/wood.json", "target": "/crate"}]},
            {"name": "album", "behaviours": [
                {"type": "Album", "pages": pages, "notes": ["data.json", shader]}]},
            {"name": "door", "wires": [
                on_fire("@world", "LoadScene", {"file": "../levels/two.json"})]}]})

    def lose_the_importer(self):
        """From now on `self.player` is all there is."""
        player = self.folder / "player"
        for part in ["src", "behaviours"]:
            for library in (BUILD / part).rglob("*.so"):
                if "drivers" not in library.parts and "import" not in library.name:
                    (player / library.parent.relative_to(BUILD)).mkdir(parents=True, exist_ok=True)
                    shutil.copy(library, player / library.relative_to(BUILD))
        self.player = shutil.copy(BUILD / "troupe", player)
        self.env.pop("LD_LIBRARY_PATH", None)
        refused = self.attempt(self.player, "check", self.write("x.obj", TRIANGLE.format("x", "")))
        self.assertIn("no module folder holds the importer", refused.stderr)

    def move_away(self):
        (self.folder / "out").rename(self.folder / "moved")
        for name in ["art", "game", "levels", "cache"]:
            shutil.rmtree(self.folder / name, ignore_errors=True)
        self.lose_the_importer()

    def outcome(self, command, scene, fire_at, *options):
        """The dump, with only the names of the files in it."""
        inputs = [{"step": 3 + step, "to": to, "send": "Fire"} for step, to in enumerate(fire_at)]
        self.write("inputs.jsonl", "\n".join(map(json.dumps, inputs)))
        text = self.output_of(command, "run", scene, "--headless", "--steps", "9", "--input",
                              "inputs.jsonl", "--dump", "-", *options)
        return re.sub(f'"({re.escape(str(self.folder))}|{FONT.parent})[^"]*/', '"', text)

    def refusal(self, status, *arguments, **options):
        before = contents(self.folder)
        result = self.attempt(BUILD / "troupe", "bake", *arguments, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        after = contents(self.folder)
        self.assertEqual(*({name: data for name, data in files.items() if name.parts[0] != "cache"}
                           for files in (before, after)))
        self.assertEqual(list(self.folder.glob(".*")), [])
        return result.stderr

    def test_a_moved_bake_plays_as_its_sources_did_with_no_importer(self):
        self.write_everything()
        self.troupe("bake", "game/main.json", "-o", "out")
        plays = [[], ["/crate"], ["/door"], ["/door", "/rock"]]
        expected = [self.outcome(BUILD / "troupe", "game/main.json", play) for play in plays]
        self.assertIn("/wood/tree/levelstree", Dump(expected[0]).actors)
        self.assertEqual(Dump(expected[0]).behaviour("/album", "Album")["seen"][:2], ["200", "77"])
        self.assertIn("/crate/artspare", Dump(expected[1]).actors)
        self.assertIn("/rock/levelsrock", Dump(expected[2]).actors)
        self.move_away()
        self.assertEqual([self.outcome(self.player, "moved/main.json", play) for play in plays],
                         expected)
        self.assertTrue((self.folder / "moved/saves/slot.json").exists())
        self.output_of(self.player, "check", "moved")

    @unittest.skipUnless((BUILD / "src/modules/renderer.so").exists(), "there is no renderer")
    def test_a_moved_bake_gives_the_same_picture(self):
        self.write_everything()
        self.troupe("bake", "game/main.json", "-o", "out")
        size = ["--size", "160x90", "--screenshot"]
        self.outcome(BUILD / "troupe", "game/main.json", [], *size, "before.png")
        self.outcome(BUILD / "troupe", "game/main.json", ["/door"], *size, "other.png")
        self.move_away()
        self.outcome(self.player, "moved", [], *size, "after.png")
        before, after, other = ((self.folder / f"{name}.png").read_bytes()
                                for name in ["before", "after", "other"])
        self.assertEqual(before, after)
        self.assertNotEqual(before, other)

    def write_ramps(self):
        self.write("art/ramp.png", png(ramp(3)))
        self.write("art/wood.tga", struct.pack("<BBB5xHHHHBB", 0, 0, 2, 0, 0, 256, 256, 32, 0x28)
                   + b"".join(ramp(4)))
        self.write("art/sign.mtl", "newmtl ramp\nmap_Kd ramp.png\n")
        self.write("art/sign.obj", "mtllib sign.mtl\n" + TRIANGLE.format("sign", "usemtl ramp\n"))
        pages = {"a": {"picture": "ramp.png"}, "b": {"picture": "wood.tga"}}
        self.write("art/main.json", {"actors": [
            model("crate", "crate.obj"), model("sign", "sign.obj", position=[-1, 0, 0]),
            {"name": "album", "behaviours": [{"type": "Album", "pages": pages}]}]})
        self.troupe("bake", "art/main.json", "-o", "out")

    def test_textures_are_stored_compressed_and_come_back_exactly(self):
        self.write_ramps()
        source, baked = contents(self.folder / "art"), contents(self.folder / "out")
        self.assertIn(source[Path("ramp.png")], baked[Path("sign.obj")])
        self.assertLess(len(baked[Path("sign.obj")]), len(source[Path("ramp.png")]) + 2000)
        self.assertLess(len(baked[Path("ramp.png.baked")]), 200)
        for name in ["crate.obj", "wood.tga.baked"]:
            self.assertLess(len(baked[Path(name)]), len(source[Path("wood.tga")]) / 4)
        self.move_away()
        seen = Dump(self.outcome(self.player, "moved", [])).behaviour("/album", "Album")["seen"]
        self.assertEqual(seen, ["99", "0"])

    @unittest.skipUnless((BUILD / "src/modules/renderer.so").exists(), "there is no renderer")
    def test_compressed_textures_give_the_same_picture(self):
        self.write_ramps()
        for scene, name in [("art/main.json", "before.png"), ("out", "after.png")]:
            self.outcome(BUILD / "troupe", scene, [], "--size", "320x180", "--screenshot", name)
        self.assertEqual(*((self.folder / name).read_bytes()
                           for name in ["before.png", "after.png"]))

    def test_a_damaged_picture_is_an_error_that_names_it(self):
        self.write_ramps()
        self.move_away()
        for name in ["ramp.png", "ramp.png.baked", "wood.tga.baked"]:
            whole = (self.folder / "moved" / name).read_bytes()
            self.write("moved/" + name, whole[:-20])
            result = self.attempt(self.player, "run", "moved", "--headless", "--steps", "0")
            self.assertEqual(result.returncode, 1)
            self.assertIn(name, result.stderr)
            self.write("moved/" + name, whole)

    def test_a_model_and_a_save_can_be_baked_by_themselves(self):
        self.write_everything()
        self.outcome(BUILD / "troupe", "game/main.json", [], "--save", "art/start.json")
        sources = {"out/a": "art/crate.obj", "out/b": "art/start.json"}
        expected = [self.outcome(BUILD / "troupe", file, []) for file in sources.values()]
        for folder, file in sources.items():
            self.troupe("bake", file, "-o", folder)
        self.move_away()
        self.assertEqual([self.outcome(self.player, f"moved/{name}", []) for name in "ab"],
                         expected)

    def test_baking_again_replaces_an_earlier_bake_and_gives_the_same_bytes(self):
        self.troupe("bake", "game/main.json", "-o", "out")
        first = contents(self.folder / "out")
        self.assertNotIn(str(self.folder).encode(), b"".join(first.values()))
        self.troupe("bake", "art/crate.obj", "-o", "out/")
        self.assertFalse((self.folder / "out/main.json").exists())
        self.troupe("bake", "game/main.json", "-o", "out")
        self.assertEqual(contents(self.folder / "out"), first)

    def test_a_folder_with_anything_but_an_earlier_bake_is_refused(self):
        (self.folder / "link").symlink_to("art")
        for folder in ["game", "art", "link", "link/../game/"]:
            self.assertIn("neither empty nor an earlier bake",
                          self.refusal(2, "game/main.json", "-o", folder))
        self.assertIn("not a folder", self.refusal(2, "game/main.json", "-o", "art/wood.tga"))
        self.assertIn("working folder", self.refusal(2, "game/main.json", "-o", "."))

        self.troupe("bake", "game/main.json", "-o", "out")
        self.assertIn("which is a source", self.refusal(2, "out/main.json", "-o", "out"))
        self.write("out/main.json", "{}")
        self.assertIn("main.json has changed", self.refusal(2, "game/main.json", "-o", "out"))
        (self.folder / "out/main.json").rename(self.folder / "out/mine.json")
        self.assertIn("mine.json, which no bake", self.refusal(2, "game/main.json", "-o", "out"))

    def test_no_file_that_a_save_or_a_load_names_is_baked(self):
        self.write("private.txt", "secret")
        self.write("game/notes.txt", "secret")
        self.write("game/main.json", {"actors": [{"name": "a", "wires": [
            on_fire("@world", message, {"file": file}) for message in ("SaveGame", "LoadGame")
            for file in ("slot.save", "notes.txt", "../private.txt")]}]})
        self.play("game/main.json", 1, (), "--save", "game/slot.save")
        result = self.attempt(BUILD / "troupe", "bake", "game/main.json", "-o", "out")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertCountEqual(map(str, contents(self.folder / "out")),
                              ["main.json", "troupe-bake.json"])

    def test_each_file_from_outside_the_game_is_listed(self):
        (self.folder / "game/glow.glsl").symlink_to(self.write("art/glow.glsl", "void main() {}"))
        self.write("game/main.json", {"actors": [
            model("crate", "../art/crate.obj"),
            {"behaviours": [{"type": "Album", "notes": ["glow.glsl"]}]}]})
        self.assertEqual(self.troupe("bake", "game/main.json", "-o", "out").splitlines(), [
            f"from outside the scene's folder: {self.folder.resolve()}/art/{name}"
            for name in ("crate.mtl", "crate.obj", "glow.glsl", "wood.tga")])

    def test_no_absolute_path_is_baked(self):
        self.write_everything()
        self.outcome(BUILD / "troupe", "game/main.json", [], "--save", "game/start.json")
        for source in ("game/main.json", "game/start.json"):
            self.troupe("bake", source, "-o", "out")
            for name, data in contents(self.folder / "out").items():
                self.assertNotIn(self.folder.name.encode(), data, name)
                self.assertNotIn(str(FONT.parent).encode(), data, name)

    def test_play_testing_a_bake_does_not_block_the_next_and_its_saves_are_kept(self):
        self.write_everything()
        self.troupe("bake", "game/main.json", "-o", "out")
        self.outcome(BUILD / "troupe", "out", ["/crate"])
        save = (self.folder / "out/saves/slot.json").read_bytes()
        self.assertIn("kept the save", self.troupe("bake", "game/main.json", "-o", "out"))
        self.assertFalse((self.folder / "out/saves/slot.json").exists())
        self.assertEqual((self.folder / "out-saves/saves/slot.json").read_bytes(), save)

    def test_a_failed_bake_leaves_the_old_one_whole(self):
        self.write_everything()
        self.troupe("bake", "game/main.json", "-o", "out")

        def fill_the_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        self.assertIn("File too large", self.refusal(1, "game/main.json", "-o", "out",
                                                     preexec_fn=fill_the_disk))
        self.write("art/spare.obj", "")
        self.assertIn("spare.obj: the file is empty",
                      self.refusal(1, "game/main.json", "-o", "out"))
        self.write("levels/two.json", '{"actors": [{"prefab": "gone.json"}]}')
        self.assertIn("two.json:1:24: error", self.refusal(1, "game/main.json", "-o", "out"))

    def test_a_missing_texture_is_one_warning_when_it_is_baked(self):
        (self.folder / "art/wood.tga").unlink()
        result = self.attempt(BUILD / "troupe", "bake", "game/main.json", "-o", "out")
        self.assertEqual((result.returncode, result.stderr.count("'wood.tga' is missing")), (0, 1))

    def test_damage_and_later_formats_are_errors_that_name_the_file(self):
        self.troupe("bake", "art/crate.obj", "-o", "out")
        whole = (self.folder / "out/crate.obj").read_bytes()
        for data, cause in [(whole[:-9], "its checksum is wrong"),
                            (whole[:12] + b"\x63" + whole[13:], "it has format 99")]:
            self.write("out/crate.obj", data)
            self.assertIn(f"crate.obj is unusable, as {cause}",
                          self.attempt(BUILD / "troupe", "check", "out").stderr)
        self.write("out/troupe-bake.json", {"bake": 2})
        result = self.attempt(BUILD / "troupe", "run", "out", "--headless", "--steps", "0")
        self.assertEqual(result.returncode, 1)
        self.assertIn("troupe-bake.json:1:10: error", result.stderr)

    def test_a_picture_that_is_changed_after_baking_is_imported_again(self):
        self.write_everything()
        self.troupe("bake", "game/main.json", "-o", "out")
        next(self.folder.glob("out/outside/*/art/wood.tga")).write_bytes(tga(5))
        self.assertEqual(self.play("out", 0).behaviour("/album", "Album")["seen"][0], "5")

    def test_a_folder_of_format_1_still_runs(self):
        self.lose_the_importer()
        dump = Dump(self.output_of(self.player, "run", ROOT / "tests/product/format_1/baked",
                                   "--headless", "--steps", "0", "--dump", "-"))
        self.assertEqual(dump.whole["visuals"],
                         {"count": 1, "triangles": 1, "min": [0, 0, 0], "max": [1, 1, 0]})
        self.assertEqual(dump.behaviour("/album", "Album")["seen"], ["200"])

    def test_check_reports_a_part_that_the_model_lacks(self):
        self.write("part.json", '{"behaviours": [{"type": "Visual", "part": 4,'
                                ' "file": "art/crate.obj"}]}')
        result = self.attempt(BUILD / "troupe", "check", "part.json")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"part.json:1:44: error: .*crate.obj has no part 4")

    @needs_physics
    def test_check_warns_of_a_shape_whose_file_is_ignored(self):
        self.write("s.json", {"behaviours": [{"type": "Shape", "file": "art/crate.obj"}]})
        self.assertRegex(self.attempt(BUILD / "troupe", "check", "s.json").stderr,
                         r's.json:1:43: warning: a Shape ignores its "file"')

    def test_the_world_goes_on_after_the_importer_crashes(self):
        (self.folder / "mods/drivers").mkdir()
        shutil.copy(BUILD / "tests/import/puppet_driver.so", self.folder / "mods/drivers")
        self.write("crash.obj", TRIANGLE.format("x", ""))
        self.write("empty.json", {"actors": [{"name": "a", "behaviours": ["Model"]}]})
        self.write("in.jsonl", {"step": 2, "to": "/a", "send": "Set",
                                "with": {"property": "Model.file", "value": "crash.obj"}})
        result = self.attempt(BUILD / "troupe", "run", "empty.json", "--headless", "--steps", "5",
                              "--input", "in.jsonl", "--dump", "-")
        self.assertIn("crash.obj: the importer crashed", result.stderr)
        self.assertEqual((result.returncode, Dump(result.stdout).whole["step"]), (1, 5))


if __name__ == "__main__":
    unittest.main()

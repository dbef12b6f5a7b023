"""Whatever a user's text holds, it is shown or used as text."""

import json
import os
import re
import subprocess
import unittest

from workbench import BUILD, Dump, Workbench

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
PLAIN = "{} {0} %s %n $(touch x) `touch x`;'é🎭"
AWKWARD = PLAIN + "\nforged\r\x1b[2J\x07\x7f\x9b\u2028\u202e"
SHOWN = r"\x0d\x1b[2J\x07\x7f\u009b\u2028\u202e"
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e]")


class Text(Workbench):
    def command(self, *arguments, status):
        """Both streams must be UTF-8 that can neither drive a terminal nor begin a line."""
        result = subprocess.run([BUILD / "troupe", *arguments], cwd=self.folder, env=self.env,
                                capture_output=True)
        self.assertEqual(result.returncode, status, result.stderr)
        both = result.stdout.decode() + result.stderr.decode()
        self.assertNotRegex(both, CONTROLS)
        self.assertNotRegex(both, "(?m)^forged")
        self.assertFalse((self.folder / "x").exists())
        return both

    def run_scene(self, file, *options, status=0):
        return self.command("run", "--headless", "--steps", "2", *options, "--", file,
                            status=status)

    def scene(self, *actors, name="s.json"):
        (self.folder / name).write_text(json.dumps({"actors": actors}, ensure_ascii=False))
        return name

    def test_names_tags_and_labels_pass_through_dumps_traces_and_saves_unchanged(self):
        scene = self.scene(
            {"name": AWKWARD, "tags": [AWKWARD],
             "behaviours": [{"type": "Label", "text": AWKWARD}, {"type": "Timer", "seconds": 0}]},
            {"name": "copy", "behaviours": ["Label"], "bindings": [
                {"property": "Label.text", "from": f"/{AWKWARD}:Label.text",
                 "format": "%s %n {{1234}} {}"}]})
        trace = self.run_scene(scene, "--trace", "-", "--save", "slot")
        self.assertEqual(json.loads(trace.splitlines()[0])["to"], "/" + AWKWARD)
        dump = Dump(self.run_scene("slot", "--dump", "-"))
        self.assertEqual(dump.behaviour("/" + AWKWARD, "Label")["text"], AWKWARD)
        self.assertEqual(dump.behaviour("/copy", "Label")["text"], "%s %n {1234} " + AWKWARD)
        self.assertIn(f"Tags: {PLAIN}\\nforged{SHOWN}\n",
                      self.command("explain", scene, AWKWARD, status=0))

    def test_a_name_in_the_log_is_spelled_out(self):
        scene = self.scene({"name": AWKWARD})
        (self.folder / "in.jsonl").write_text(json.dumps(
            {"step": 1, "to": "/" + AWKWARD, "send": "SetParent", "with": {"parent": "."}}))
        log = self.run_scene(scene, "--input", "in.jsonl", status=1)
        self.assertTrue(log.startswith("error: "), log)
        self.assertIn(f"/{PLAIN}\n  forged{SHOWN}", log)

    def test_a_fault_spells_out_its_file_and_what_it_quotes(self):
        name = self.scene({"behaviours": [AWKWARD]}, name=AWKWARD + "\udcff.json")
        for verb in [["check"], ["run", "--headless"], ["run", "--headless", "--watch"],
                     ["bake", "-o", "out"]]:
            log = self.command(*verb, name, status=1)
            self.assertTrue(log.startswith(f"{PLAIN}\\nforged{SHOWN}\\xff.json:1:"), log)

    def test_a_line_of_a_file_cannot_pass_for_a_fault(self):
        (self.folder / "s.json").write_text("forged.json:1:1: error: \x9b\x1b[2J")
        fault, line, caret = self.command("check", "s.json", status=1).splitlines()
        column = int(fault.split(":")[2])
        self.assertEqual(caret.index("^") - line.index("forged"), column - 1)

    def test_complaints_about_arguments_spell_them_out(self):
        scene = self.scene()
        for status, arguments in [(2, ["run", scene, "--steps", AWKWARD]),
                                  (2, ["run", scene, "--" + AWKWARD]),
                                  (2, ["run", scene, "--dump", AWKWARD, "--save", AWKWARD]),
                                  (1, ["run", scene, "--dump", AWKWARD + "/dump"]),
                                  (1, ["check", scene, "--modules", AWKWARD]),
                                  (1, ["explain", scene, AWKWARD])]:
            self.assertIn(SHOWN, self.command(*arguments, status=status))

    def test_the_importer_takes_any_name_as_a_file(self):
        for stem in ["-", "--help", "-o x", "a b", "a%20b", "a#b?c", "*", "a\\b", "$HOME", "~",
                     "@x", "a:b", '"', AWKWARD]:
            for name in [stem + ".obj", os.path.join(stem, "m.obj")]:
                with self.subTest(name):
                    (self.folder / name).parent.mkdir(exist_ok=True)
                    (self.folder / name).write_text(TRIANGLE)
                    dump = Dump(self.run_scene(name, "--dump", "-"))
                    self.assertEqual(dump.whole["visuals"]["triangles"], 1)

    def test_a_model_whose_name_is_not_utf8_is_refused(self):
        (self.folder / "\udcff.obj").write_text(TRIANGLE)
        self.assertRegex(self.run_scene("\udcff.obj", status=1), r"\\xff\.obj.* is not UTF-8")

    def test_what_the_importer_says_of_a_file_is_spelled_out(self):
        (self.folder / (AWKWARD + ".glb")).write_text("no model")
        self.assertIn(SHOWN, self.run_scene(AWKWARD + ".glb", status=1))
        (self.folder / "m.obj").write_text("mtllib %s%n{}\x1b[2J.mtl\n" + TRIANGLE)
        self.assertIn(r"%s%n{}\x1b[2J.mtl", self.run_scene("m.obj"))


if __name__ == "__main__":
    unittest.main()

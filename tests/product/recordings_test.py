import json
import shutil
import subprocess
import time
import unittest

from workbench import BUILD, ROOT, Dump, Workbench, needs_arena, press

ARENA = ROOT / "scenes/arena.json"
KEYS = [press(5, "space"), press(40, "left"), press(90, "left", False), press(200, "r"),
        press(260, "p"), press(280, "p")]


@needs_arena
class Recordings(Workbench):
    def record(self):
        dump = self.play(ARENA, 400, KEYS, "--seed", "9", "--record", "run.jsonl")
        return dump, (self.folder / "run.jsonl").read_text()

    def replay(self, text=None, scene=ARENA):
        if text is not None:
            (self.folder / "run.jsonl").write_text(text)
        return self.attempt(BUILD / "troupe", "run", scene, "--headless", "--input", "run.jsonl",
                            "--dump", "-")

    def test_a_game_with_a_restart_and_a_pause_replays_from_another_folder(self):
        recorded, _ = self.record()
        shutil.copytree(ROOT / "scenes", self.folder / "moved")
        result = self.replay(scene="moved/arena.json")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        # A dump names each file in full, so the shader and the sounds are where the copy has them.
        moved, shipped = (str(each.resolve()) for each in (self.folder / "moved", ARENA.parent))
        self.assertIn(moved, result.stdout)
        self.assertEqual(Dump(result.stdout.replace(moved, shipped)).whole, recorded.whole)

    def test_a_changed_input_is_caught_in_its_step(self):
        result = self.replay(self.record()[1].replace('"left"', '"right"'))
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"run.jsonl:\d+:\d+: error: .* differs .* at step 40,")
        self.assertEqual(Dump(result.stdout).whole["step"], 40)

    def test_a_program_with_other_behaviours_compares_all_the_same(self):
        text = self.record()[1]
        for changed, status in ((text, 0), (text.replace('"left"', '"right"'), 1)):
            (self.folder / "run.jsonl").write_text(changed)
            for command in ([BUILD / "samples/bob-sample"],
                            [BUILD / "troupe", "--modules", BUILD / "samples"]):
                result = self.attempt(command[0], "run", ARENA, *command[1:], "--headless",
                                      "--input", "run.jsonl")
                self.assertEqual((result.returncode, "differs" in result.stderr),
                                 (status, status == 1), result.stderr)

    def test_with_no_compare_it_plays_the_inputs_and_can_record_them_anew(self):
        (self.folder / "run.jsonl").write_text(self.record()[1].replace('"left"', '"right"'))
        dump = Dump(self.troupe("run", ARENA, "--headless", "--input", "run.jsonl", "--no-compare",
                                "--dump", "-", "--record", "again.jsonl"))
        self.assertEqual(dump.whole["step"], 400)
        result = self.replay((self.folder / "again.jsonl").read_text())
        self.assertEqual((result.stderr, Dump(result.stdout).whole), ("", dump.whole))

    def test_with_no_compare_a_changed_world_loads_its_own_regions_and_saves(self):
        def play(speed, *options):
            self.write("s.json", {"subsystems": {"input": {"actions": {"forward": ["w"]}}},
                                  "actors": [
                {"name": "p", "behaviours": [{"type": "WalkControls", "speed": speed}]},
                {"name": "camp", "position": [0, 0, -6], "behaviours": [
                    {"type": "Region", "file": "camp.json", "target": "/p", "radius": 2}]}]})
            return Dump(self.troupe("run", "s.json", "--headless", "--steps", "100", "--dump", "-",
                                    *options))

        slot = {"to": "@world", "with": {"file": "slot"}}
        self.write("camp.json", {"actors": [{"name": "tent"}]})
        self.write("keys", "\n".join(map(json.dumps, [
            {"step": 2, "send": "SaveGame", **slot}, {"step": 5, "send": "LoadGame", **slot},
            press(9, "w")])))
        play(6, "--input", "keys", "--record", "old")
        again = play(4, "--input", "old", "--no-compare", "--record", "new")
        self.assertIn("/camp/tent", again.actors)
        self.assertEqual(again.whole, play(4, "--input", "keys").whole)
        self.assertEqual(again.whole, play(4, "--input", "new").whole)

    def test_a_run_that_began_from_a_save_replays_once_that_save_is_overwritten_or_gone(self):
        self.play(ARENA, 100, KEYS, "--save", "slot.save")
        recorded = self.play("slot.save", 150, KEYS[3:], "--record", "run.jsonl", "--save",
                             "later.save")
        (self.folder / "later.save").replace(self.folder / "slot.save")
        for scene in ("slot.save", ARENA):
            result = self.replay(scene=scene)
            self.assertEqual((result.stderr, Dump(result.stdout).whole), ("", recorded.whole))
            (self.folder / "slot.save").unlink(missing_ok=True)

    def test_a_replay_that_quits_early_is_a_difference(self):
        lines = self.record()[1].splitlines()
        lines.insert(2, json.dumps({"step": 1, "to": "@world", "send": "Quit"}))
        result = self.replay("\n".join(lines) + "\n")
        self.assertEqual(result.returncode, 1)
        self.assertIn("differs from the recording at step 1", result.stderr)

    def test_a_torn_last_line_replays_up_to_there(self):
        text = self.record()[1]
        for tail in ("", "\0" * 100):
            result = self.replay(text[:-9] + tail)
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertIn("warning: the recording's last line is torn", result.stderr)
            self.assertEqual(Dump(result.stdout).whole["step"], 399)

    def test_a_run_that_is_killed_leaves_a_recording_that_replays(self):
        file = self.folder / "run.jsonl"
        with subprocess.Popen([BUILD / "troupe", "run", ARENA, "--headless", "--record", file],
                              stderr=subprocess.DEVNULL) as run:
            while run.poll() is None and (not file.exists() or file.stat().st_size < 200_000):
                time.sleep(0.001)
            run.kill()
        result = self.replay()
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertGreater(Dump(result.stdout).whole["step"], 400)

    def test_a_newer_format_is_refused_by_name(self):
        result = self.replay('{"recording": 3, "wings": true}\n')
        self.assertEqual(result.returncode, 1)
        self.assertIn("has format 3", result.stderr)

    def test_a_recording_that_cannot_be_written_fails_the_run(self):
        result = self.attempt(BUILD / "troupe", "run", ARENA, "--headless", "--steps", "5",
                              "--record", "/dev/full")
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot write the recording", result.stderr)

    def test_no_output_overwrites_a_file_that_the_run_reads(self):
        shutil.copytree(ROOT / "scenes", self.folder / "game")
        (self.folder / "keys.jsonl").write_text(json.dumps(KEYS[0]))
        for option in ("--record", "--dump", "--trace"):
            for name in ("keys.jsonl", "game/arena.json", "game/arena/../arena/bullet.json"):
                before = (self.folder / name).read_bytes()
                result = self.attempt(BUILD / "troupe", "run", "game/arena.json", "--headless",
                                      "--input", "keys.jsonl", option, name)
                self.assertEqual(result.returncode, 2, (option, name))
                self.assertEqual((self.folder / name).read_bytes(), before)

    def test_the_recording_of_format_1_still_replays(self):
        """Every later version must open these files as they are."""
        kept = ROOT / "tests/product/format_1"
        result = self.attempt(BUILD / "troupe", "run", kept / "scene.json", "--headless",
                              "--input", kept / "recording.jsonl", "--dump", "-")
        self.assertEqual(result.returncode, 0, result.stderr)
        dump = Dump(result.stdout)
        self.assertEqual(dump.whole["step"], 8)
        self.assertEqual(dump.behaviour("/gun", "Weapon")["shots"], 1)
        self.assertEqual(dump.position("/gun/sight"), [0, 1.5, 0])
        self.assertEqual(result.stderr.count("warning: another build"), 1)

    def test_the_recording_of_format_2_still_replays_and_is_compared(self):
        """Every later version must open these files as they are."""
        scene = ROOT / "tests/product/format_1/scene.json"
        kept = ROOT / "tests/product/format_2/recording.jsonl"
        self.troupe("run", scene, "--headless", "--input", kept)
        result = self.replay(kept.read_text().replace('"space"', '"x"'), scene)
        self.assertEqual(result.returncode, 1)

    def test_an_asio_timer_and_background_work_feed_the_sample(self):
        self.assertCountEqual(self.output_of(BUILD / "samples/ticker").splitlines(),
                              ["168 primes below 1000", "1229 primes below 10000",
                               "9592 primes below 100000"])


if __name__ == "__main__":
    unittest.main()

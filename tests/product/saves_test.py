import json
import resource
import shutil
import signal
import subprocess
import time
import unittest

from workbench import BUILD, ROOT, Dump, Workbench, needs_arena, press

ARENA = ROOT / "scenes/arena.json"
OPEN_WORLD = ROOT / "scenes/open_world.json"
CROWD = {"prefabs": {"one": {"behaviours": ["Spin"]}},
         "actors": [{"behaviours": [{"type": "Spawner", "prefab": "one", "count": 2000,
                                     "seconds": 0, "limit": 2000}]}]}


class Saves(Workbench):
    def go_on(self, save, steps, *options):
        return Dump(self.troupe("run", save, "--headless", "--steps", str(steps), "--dump", "-",
                                *options))

    def save_a_crowd(self):
        (self.folder / "crowd.json").write_text(json.dumps(CROWD))
        self.go_on("crowd.json", 1, "--save", "slot")
        return (self.folder / "slot").read_bytes()

    @needs_arena
    def test_going_on_from_a_save_is_the_same_as_never_having_stopped(self):
        keys = [press(5, "space"), press(40, "left")]
        self.play(ARENA, 500, keys, "--save", "slot")
        self.go_on("slot", 200, "--save", "slot")
        self.assertEqual(self.go_on("slot", 300).whole, self.play(ARENA, 1000, keys).whole)

    def test_a_save_survives_moving_the_games_folder_or_itself_alone(self):
        shutil.copytree(ROOT / "tests/product/example", self.folder / "game")
        (self.folder / "game/saves").mkdir()
        before = self.go_on("game/scene.json", 3, "--save", "game/saves/slot").whole
        shutil.copy(self.folder / "game/saves/slot", self.folder / "alone")
        self.assertEqual(self.go_on("alone", 0).whole, before)
        (self.folder / "game").rename(self.folder / "moved")
        after = self.go_on("moved/saves/slot", 0).whole
        self.assertEqual((after["hash"], after["visuals"]), (before["hash"], before["visuals"]))
        lost = self.attempt(BUILD / "troupe", "run", "alone", "--headless", "--steps", "0")
        self.assertEqual(lost.returncode, 1)
        self.assertRegex(lost.stderr, r"alone:\d+:\d+: error: this save needs the file .*lamp.dae")

    def test_a_players_save_finds_files_beside_the_scenes_folder_after_the_game_has_moved(self):
        self.env["XDG_DATA_HOME"] = str(self.folder / "data")
        self.write("game/prefabs/gem.json", {"name": "gem"})
        self.write("game/scenes/main.json", {"game": {"id": "gems"}, "actors": [
            {"name": "mine",
             "behaviours": [{"type": "Spawner", "prefab": "../prefabs/gem.json"}]}]})
        slot = {"step": 1, "to": "@world", "with": {"file": "user://slot"}}
        self.play("game/scenes/main.json", 2, [slot | {"send": "SaveGame"}])
        (self.folder / "game").rename(self.folder / "moved")
        after = self.play("moved/scenes/main.json", 2, [slot | {"send": "LoadGame"}])
        self.assertEqual(after.behaviour("/mine", "Spawner")["prefab"], "gem")

    @needs_arena
    def test_a_save_that_a_json_tool_has_rewritten_still_loads(self):
        before = self.play(ARENA, 200, (), "--save", "slot").whole
        save = json.loads((self.folder / "slot").read_text())
        (self.folder / "slot").write_text(json.dumps(save, indent=2, sort_keys=True))
        self.assertEqual(self.go_on("slot", 0).whole, before)

    def test_a_missing_module_is_named(self):
        self.go_on(ROOT / "samples/weather/windy.json", 3, "--modules", BUILD / "samples",
                   "--save", "slot")
        for verb in (["run", "slot", "--headless", "--steps", "0"], ["check", "slot"]):
            result = self.attempt(BUILD / "troupe", *verb)
            self.assertEqual(result.returncode, 1)
            self.assertIn('needs the subsystem "weather"; load the module', result.stderr)

    def test_a_write_that_fails_leaves_the_previous_save_whole(self):
        whole = self.save_a_crowd()

        def fill_the_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) // 2,) * 2)

        result = self.attempt(BUILD / "troupe", "run", "slot", "--headless", "--steps", "1",
                              "--save", "slot", preexec_fn=fill_the_disk)
        self.assertEqual((result.returncode, result.stderr),
                         (1, "error: cannot write slot: File too large\n"))
        self.assertEqual((self.folder / "slot").read_bytes(), whole)
        self.assertCountEqual([file.name for file in self.folder.iterdir()], ["crowd.json", "slot"])

    def test_a_process_that_dies_half_way_through_writing_leaves_the_previous_save_whole(self):
        whole = self.save_a_crowd()

        def die_half_way():
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) // 2,) * 2)

        result = self.attempt(BUILD / "troupe", "run", "slot", "--headless", "--steps", "1",
                              "--save", "slot", preexec_fn=die_half_way)
        self.assertEqual(result.returncode, -signal.SIGXFSZ)
        self.assertEqual([part.stat().st_size for part in self.folder.glob(".*.part")],
                         [len(whole) // 2])
        self.assertEqual((self.folder / "slot").read_bytes(), whole)

    def test_a_process_that_is_killed_while_it_saves_leaves_a_whole_save(self):
        self.save_a_crowd()
        (self.folder / "saving.jsonl").write_text("".join(
            json.dumps({"step": step, "to": "@world", "send": "SaveGame", "with": {"file": "slot"}})
            + "\n" for step in range(2, 5000)))
        with subprocess.Popen([BUILD / "troupe", "run", "slot", "--headless", "--input",
                               "saving.jsonl"], cwd=self.folder) as run:
            while run.poll() is None and not any(self.folder.glob(".*.part")):
                time.sleep(0)
            run.kill()
        self.assertEqual(run.returncode, -signal.SIGKILL)
        self.assertEqual(len(self.go_on("slot", 0).actors), 2001)

    def test_a_load_keeps_the_keys_and_the_window_as_they_are(self):
        self.write("s.json", {"subsystems": {"input": {"actions": {"forward": ["w"],
                                                                   "left": ["a"]}}},
                              "actors": [{"name": "p", "behaviours": ["WalkControls"]}]})
        slot = {"to": "@world", "with": {"file": "slot"}}
        dump = self.play("s.json", 80, [
            press(1, "a"), {"step": 1, "send": "SaveGame", **slot}, press(3, "a", False),
            press(5, "w"), {"step": 6, "to": "@input", "send": "InputResize",
                            "with": {"size": [100, 200]}},
            {"step": 20, "send": "LoadGame", **slot}], "--save", "end")
        for got, wanted in zip(dump.position("/p"), [-4 / 60, 0, -4]):
            self.assertAlmostEqual(got, wanted, delta=0.001)
        self.assertIn('"aspect": 0.5', (self.folder / "end").read_text())

    def test_after_a_load_wires_hear_of_each_held_key_but_the_one_that_loaded(self):
        def on(action, **wire):
            return {"on": "Action", "when": {"name": action, "pressed": True}, **wire}

        self.write("s.json", {"subsystems": {"input": {"actions": {"go": ["w"], "load": ["f9"]}}},
                              "actors": [{"name": "p", "behaviours": ["Counter"], "wires": [
                                  on("go", send="Count"),
                                  on("load", to="@world", send="LoadGame",
                                     **{"with": {"file": "slot"}})]}]})
        dump = self.play("s.json", 20, [
            {"step": 1, "to": "@world", "send": "SaveGame", "with": {"file": "slot"}},
            press(3, "w"), press(9, "f9")], "--trace", "trace")
        self.assertEqual(dump.behaviour("/p", "Counter")["value"], 1)
        self.assertEqual((self.folder / "trace").read_text().count('"type": "LoadGame"'), 1)

    def test_a_save_never_takes_the_place_of_the_scene(self):
        self.save_a_crowd()
        result = self.attempt(BUILD / "troupe", "run", "crowd.json", "--save", "crowd.json")
        self.assertEqual(result.returncode, 2)

    def test_the_save_of_format_1_still_opens(self):
        """Every later version must open this file as it is."""
        dump = self.play(ROOT / "tests/product/format_1/save.json", 100, [
            {"step": 41, "to": "/gun", "send": "Spawn", "with": {"prefab": "sight"}},
            {"step": 42, "to": "/walker", "send": "Set",
             "with": {"property": "position", "value": [0, 0, 0]}},
            {"step": 43, "to": "/door", "send": "Heal"}])
        self.assertEqual(dump.whole["step"], 140)
        self.assertEqual(dump.behaviour("/gun", "Weapon")["shots"], 1)
        self.assertEqual(dump.behaviour("/gun", "Magazine")["rounds"], 1)
        self.assertEqual(dump.behaviour("/door", "StateMachine")["state"], "open")
        self.assertEqual(dump.behaviour("/score", "Label")["text"], "Score 2")
        self.assertEqual(dump.behaviour("/region/cat", "Health")["current"], 70)
        self.assertEqual(dump.position("/region/cat"), [0, 1, 2])
        self.assertIn("/gun/sight", dump.actors)

    def test_a_save_from_any_stage_of_unloading_opens_whole_in_each_format(self):
        """Every later version must open these files as they are."""
        saves = sorted(ROOT.glob("tests/product/format_*/unloading/*.save"))
        self.assertEqual(len(saves), 7)
        for save in saves:
            with self.subTest(save):
                step = self.go_on(save, 0).whole["step"]
                dump = self.play(save, 60, [
                    {"step": step + 20, "to": "/player", "send": "Set",
                     "with": {"property": "position", "value": [0, 0, 0]}},
                    {"step": step + 40, "to": "/r/cat", "send": "Damage", "with": {"amount": 70}}])
                self.assertCountEqual([path for path in dump.actors if path.startswith("/r/")],
                                      ["/r/cat", "/r/dog", "/r/yard", "/r/yard/a", "/r/yard/b"])
                self.assertEqual(dump.behaviour("/r/cat", "Health")["current"], 0)
                self.assertEqual(dump.behaviour("/r/dog", "Follow")["target"], "/r/cat")
                self.assertEqual(dump.behaviour("/r/dog", "Follow")["distance"], 0)
                self.assertEqual(dump.behaviour("/score", "Counter")["value"], 1)
                self.assertNotIn('"enabled": false', json.dumps(dump.whole))


class OpenWorld(Workbench):
    THERE_AND_BACK = [press(1, "w"), press(600, "w", False), press(600, "s"),
                      press(1199, "s", False)]

    def coins(self, dump):
        return [path for path in dump.actors
                if path.startswith("/land/d4/coin") and path.count("/") == 3]

    def test_regions_follow_the_player_and_taken_coins_stay_taken(self):
        start = self.play(OPEN_WORLD, 20)
        self.assertEqual(len(self.coins(start)), 3)
        self.assertNotIn("/land/d1/ground", start.actors)
        far = self.play(OPEN_WORLD, 600, self.THERE_AND_BACK, "--save", "slot")
        self.assertIn("/land/d1/ground", far.actors)
        self.assertNotIn("/land/d4/ground", far.actors)
        back = self.play(OPEN_WORLD, 1200, self.THERE_AND_BACK)
        self.assertIn("/land/d4/road", back.actors)
        self.assertEqual(self.coins(back), [])
        self.assertGreaterEqual(back.behaviour("/score", "Counter")["value"], 3)
        self.assertEqual(self.play("slot", 600, self.THERE_AND_BACK[3:]).whole, back.whole)


if __name__ == "__main__":
    unittest.main()

"""Plays the shipped worlds and samples from input files."""

import json
import math
import shutil
import unittest

from workbench import (BUILD, ROOT, Dump, Workbench, ears_of, needs_arena, needs_openal,
                       needs_physics, press)

ARENA = ROOT / "scenes/arena.json"
SWARM = ROOT / "scenes/swarm.json"
EXAMPLE = ROOT / "tests/product/example/scene.json"
MEADOW = ROOT / "samples/hive/meadow.json"
SAMPLE_MODULES = ("--modules", BUILD / "samples")


def tagged(dump, tag):
    return [path for path, actor in dump.actors.items() if tag in actor.get("tags", [])]


def enemies(dump):
    return tagged(dump, "enemy")


@needs_arena
class Arena(Workbench):
    def test_waves_come_toward_the_player_and_grow(self):
        early, later = self.play(ARENA, 61), self.play(ARENA, 121)
        self.assertEqual(len(enemies(early)), 3)
        for path in enemies(early):
            before, after = (math.dist(each.position(path), each.position("/player"))
                             for each in (early, later))
            self.assertLess(after, before - 1)
            self.assertAlmostEqual(math.hypot(*later.behaviour(path, "Navigator")["velocity"]), 2.4,
                                   places=2)
        second = self.play(ARENA, 421)
        self.assertEqual(second.behaviour("/waves", "Spawner")["spawned"], 3 + 5)
        self.assertEqual(second.behaviour("/hud/wave", "Label")["text"], "Wave 2")

    def test_holding_fire_shoots_at_the_cool_down_until_the_magazine_is_empty(self):
        dump = self.play(ARENA, 180, [press(1, "space"), press(1, "w"), press(61, "w", False)])
        self.assertEqual(dump.behaviour("/player/gun", "Weapon")["shots"], 12)
        self.assertEqual(dump.behaviour("/hud/rounds", "Label")["text"], "Rounds 0")
        self.assertAlmostEqual(dump.position("/player")[2], 2 - 5, places=3)

    def test_turrets_score_and_the_player_who_stands_still_loses(self):
        dump = self.play(ARENA, 3600, (), "--trace", "trace.jsonl")
        trace = [json.loads(line) for line in (self.folder / "trace.jsonl").open()]
        kills = [line for line in trace if line["type"] == "Died" and "enemy" in line["to"]]
        self.assertGreater(len(kills), 0)
        self.assertEqual(dump.behaviour("/hud/score", "Label")["text"], f"Score {10 * len(kills)}")
        self.assertTrue(any(line["type"] == "Reload" for line in trace))
        self.assertEqual(dump.behaviour("/hud/health", "Gauge")["value"], 0)
        self.assertEqual(dump.behaviour("/game", "StateMachine")["state"], "over")
        self.assertTrue(dump.actors["/hud/game_over"]["visible"])

    def test_a_lost_game_cannot_be_unpaused_but_can_be_restarted(self):
        lost = self.play(ARENA, 3600)
        self.assertEqual(self.play(ARENA, 3700, [press(3601, "p")]).actors, lost.actors)
        again = self.play(ARENA, 3601 + 61, [press(3601, "r")])
        self.assertEqual(again.behaviour("/hud/health", "Gauge")["value"], 100)
        self.assertEqual(again.behaviour("/hud/score", "Label")["text"], "Score 0")
        self.assertFalse(again.actors["/hud/game_over"]["visible"])
        self.assertEqual(len(enemies(again)), 3)

    def test_a_run_is_the_same_each_time_and_depends_on_its_seed(self):
        inputs = [press(5, "space"), press(40, "left")]
        first, second, other = (self.play(ARENA, 900, inputs, *seed).whole["hash"]
                                for seed in ([], [], ["--seed", "8"]))
        self.assertEqual(first, second)
        self.assertNotEqual(first, other)

    def test_an_enemy_goes_round_a_wall_to_reach_the_player(self):
        lines = [{"step": 1, "to": path, "send": "Destroy"}
                 for path in ("/waves", "/west_turret", "/east_turret")]
        lines += [{"step": 1, "to": "/ground", "send": "Spawn", "with": {"prefab": "enemy"}},
                  {"step": 2, "to": "/ground/enemy", "send": "Set",
                   "with": {"property": "position", "value": [0, 0.6, -12]}}]
        for steps in range(10, 200, 10):
            x, _, z = self.play(ARENA, steps, lines).position("/ground/enemy")
            self.assertGreater(math.hypot(max(abs(x) - 2.5, 0), max(abs(z + 9) - 0.3, 0)), 0.5)
        self.assertEqual(self.play(ARENA, 480, lines).behaviour("/player", "Health")["current"], 80)

    @needs_openal
    def test_shots_are_heard_over_the_music_and_a_pause_is_silent(self):
        self.play(ARENA, 60, (), "--audio-out", "music.wav")
        self.play(ARENA, 60, [press(21, "space"), press(41, "p")], "--audio-out", "shots.wav")
        music, shots = (ears_of(self.folder / name)[0] for name in ("music.wav", "shots.wav"))
        self.assertGreater(max(music), 2000)
        self.assertEqual(shots[:20 * 800], music[:20 * 800])
        self.assertGreater(max(a - b for a, b in zip(shots[:40 * 800], music)), 2000)
        self.assertEqual(set(shots[45 * 800:]), {0})

    def test_a_hit_and_a_death_give_off_sparks(self):
        self.play(ARENA, 900, (), "--trace", "trace.jsonl")
        trace = map(json.loads, (self.folder / "trace.jsonl").read_text().splitlines())
        self.assertEqual({(line["with"]["count"], line["outcome"])
                          for line in trace if line["type"] == "Emit"},
                         {(12, "handled"), (70, "handled")})

    def test_it_plays_with_its_pieces_in_lanes_of_their_own_alike_on_any_threads(self):
        shutil.copytree(ROOT / "scenes", self.folder / "game")
        text = ARENA.read_text()
        for name in ("game", "player", "west_turret", "east_turret", "waves", "score", "hud", "sun",
                     "ground"):
            opening = f'\n    {{ "name": "{name}",'
            self.assertIn(opening, text)
            text = text.replace(opening, f'{opening} "lane": "{name}",')
        scene = self.write("game/arena.json", text)
        keys = [press(1, "space"), press(1, "left")]
        one, four = (self.play(scene, 540, keys, "--threads", each) for each in "14")
        self.assertEqual(one.whole["hash"], four.whole["hash"])
        score = four.behaviour("/score", "Counter")["value"]
        self.assertGreater(score, 0)
        self.assertEqual(four.behaviour("/hud/score", "Label")["text"], f"Score {score}")
        self.assertGreater(four.behaviour("/player/gun", "Weapon")["shots"], 12)

        keys.append({"step": 541, "to": "/player", "send": "Damage", "with": {"amount": 100}})
        lost, again = (self.play(scene, 548, keys + more, "--threads", "4", "--save", "slot")
                       for more in ([], [press(542, "r")]))
        self.assertEqual([each.behaviour("/game", "StateMachine")["state"]
                          for each in (lost, again)], ["over", "playing"])
        self.assertIn("game", [lane["name"] for lane in
                               json.loads((self.folder / "slot").read_text())["lanes"]])

    def test_escape_quits(self):
        self.assertEqual(self.play(ARENA, 100, [press(9, "escape")]).whole["step"], 9)


class Swarm(Workbench):
    def test_it_grows_to_50000_birds_with_one_hash_on_any_threads(self):
        self.troupe("run", SWARM, "--headless", "--steps", "30", "--threads", "1",
                    "--record", "run.jsonl")
        for threads in ("2", "8"):
            self.troupe("run", SWARM, "--headless", "--threads", threads, "--input", "run.jsonl")
        last = json.loads((self.folder / "run.jsonl").read_text().splitlines()[-1])
        dump = self.play(SWARM, 30)
        self.assertEqual(dump.whole["hash"], last["hash"])
        self.assertEqual(dump.whole["visuals"]["count"], 50_000)

    def test_no_threads_is_wrong_usage(self):
        result = self.attempt(BUILD / "troupe", "run", SWARM, "--headless", "--steps", "0",
                              "--threads", "0")
        self.assertEqual(result.returncode, 2)
        self.assertIn("--threads", result.stderr)


class Samples(Workbench):
    def test_the_example_scene_runs_as_written(self):
        fire = [{"step": step, "to": "/player/gun", "send": "Fire"} for step in (3, 4, 15)]
        hurt = {"step": 16, "to": "/player", "send": "Damage", "with": {"amount": 100}}
        alive, dead = self.play(EXAMPLE, 15, fire), self.play(EXAMPLE, 16, [hurt])
        self.assertEqual(alive.behaviour("/player/gun", "Weapon")["shots"], 2)
        self.assertEqual(alive.behaviour("/player/gun/barrel", "Style")["color"], "#c0392b")
        self.assertEqual(alive.position("/player/gun/barrel"), [10, 0, 0])
        self.assertEqual(alive.behaviour("/hud", "Label")["text"], "Health 100")
        self.assertTrue(alive.actors["/lamp/Shade"]["drawn"])
        self.assertEqual(dead.behaviour("/hud", "Label")["text"], "Health 0")
        self.assertFalse(dead.actors["/hud"]["visible"])

    def test_a_subclass_is_used_from_a_scene_with_its_bases_fields(self):
        dump = Dump(self.output_of(BUILD / "samples/bob-sample", ROOT / "samples/bob/buoys.json",
                                   "--headless", "--steps", "30", "--dump", "-"))
        self.assertAlmostEqual(dump.position("/red")[1], 0.25, places=4)
        self.assertAlmostEqual(dump.actors["/red"]["world"][0], 0.96593, places=4)  # cos 15°

    def test_a_modules_subsystem_takes_its_settings_and_messages_from_a_scene(self):
        scene, modules = ROOT / "samples/weather/windy.json", SAMPLE_MODULES
        self.assertAlmostEqual(self.play(scene, 120, (), *modules).position("/balloon")[0],
                               -3 + 0.5 * 2, places=3)
        # The gust of 2 at three seconds dies away in one, which adds a second's worth of wind.
        self.assertAlmostEqual(self.play(scene, 300, (), *modules).position("/balloon")[0],
                               -3 + 0.5 * 6, delta=0.02)
        missing = self.attempt(BUILD / "troupe", "check", scene)
        self.assertEqual(missing.returncode, 1)
        self.assertIn('"weather"', missing.stderr)

    def test_armour_weakens_a_blow_or_stops_it(self):
        dump = self.play(ROOT / "samples/armour/dummies.json", 60, (), "--trace", "trace.jsonl",
                         *SAMPLE_MODULES)
        trace = map(json.loads, (self.folder / "trace.jsonl").read_text().splitlines())
        blows = {line["to"]: (line["outcome"], dump.behaviour(line["to"], "Health")["current"])
                 for line in trace if line["type"] == "Damage"}
        self.assertEqual(blows, {"/bare": ("handled", 90), "/leather": ("handled", 96),
                                 "/plate": ("stopped", 100)})

    def test_a_hive_picks_the_flowers_in_its_range_nearest_first(self):
        left = [tagged(self.play(MEADOW, steps, (), *SAMPLE_MODULES), "flower")
                for steps in (90, 180, 600)]
        self.assertEqual(left, [["/poppy", "/clover", "/thistle"], ["/poppy", "/thistle"],
                                ["/thistle"]])

    def test_a_hive_whose_flower_is_taken_sends_a_bee_to_the_next(self):
        taken = {"step": 30, "to": "/daisy", "send": "Destroy"}
        dump = self.play(MEADOW, 40, [taken], *SAMPLE_MODULES)
        self.assertEqual([dump.behaviour(path, "Follow")["target"]
                          for path in dump.actors if path.startswith("/bee")], ["/clover"])
        self.assertEqual(dump.behaviour("/hive", "Hive")["picked"], 0)

    @needs_physics
    def test_a_trailer_follows_its_car_round_a_bend(self):
        inputs = [press(1, "w"), press(90, "w", False), press(90, "a")]
        dump = self.play(ROOT / "samples/trailer.json", 240, inputs)
        car, trailer = (dump.actors[path]["world"] for path in ("/car", "/trailer"))
        tow_ball = [car[12 + axis] - 0.15 * car[4 + axis] + 2.1 * car[8 + axis]
                    for axis in range(3)]
        self.assertLess(math.dist(dump.position("/trailer/hitch"), tow_ball), 0.05)
        self.assertLess(trailer[12], -5)
        self.assertGreater(trailer[5], 0.95)
        self.assertGreater(math.dist(car[8:11], trailer[8:11]), 0.1, "it swings at the hitch")


if __name__ == "__main__":
    unittest.main()

"""All of animation at once, through saves, replays, lanes, regions and baking."""

import shutil
import unittest
from pathlib import Path

from makers import HAND, LEG, MOVE, Stage, change, events, figure, holder, send
from workbench import BUILD, ROOT, Dump

NAMES = ["model", "east", "west"]


class Together(Stage):
    def dancer(self, name, **more):
        self.write("clips/all.gltf", str(figure()))
        actor = self.figure(
            "RootMotion", "Counter", "Speedometer",
            {"type": "LookAtIK", "bone": "head", "bones": 2, "target": "cup", "weight": 0.7,
             "degrees_per_second": 40},
            {"type": "Tween", "property": "Animator.parameters.speed", "to": 4, "repeat": "bounce"},
            clips={"walk": {"file": "clips/all.gltf", "from": "corner", **events(step=0.3)},
                   "run": events(step=0.3), "greet": {"file": "clips/all.gltf", "from": "wave"}},
            blends={"move": {**MOVE["move"], "smoothing": 0.1}}, clip="move", fade=0.6,
            children=[holder("arms", "AnimationLayer", mask={"spine": 0.8}, fade=0.4, loop=False),
                      holder("reach", "TwoBoneIK", bone="hand", target="../cup", weight=0.5),
                      {"name": "cup", "position": [1, 1.5, 0.5]}],
            more={"wires": [{"on": "ClipEvent", "send": "Count"}]})
        return {**actor, "name": name, **more}

    def crowd(self):
        return self.scene(*(self.dancer(name, lane=lane)
                            for name, lane in zip(NAMES, ["main", "east", "west"])))

    INPUTS = [*(send(11, "PlayClip", f"/{name}/arms", clip="greet") for name in NAMES),
              send(20, "PlayClip", "/east", clip="side"),
              send(25, "Destroy", HAND.replace("model", "west")),
              send(30, "Destroy", "/east/arms"), send(30, "Destroy", "/east/reach")]

    def test_a_save_goes_on_to_the_same_hash_on_any_thread_count(self):
        scene = self.crowd()
        straight = self.play(scene, 150, self.INPUTS, "--threads", "1")
        self.assertGreater(straight.behaviour("/west", "Counter")["value"], 1)
        for cut in (30, 31, 47, 75):
            self.play(scene, cut, self.INPUTS, "--save", "middle.json")
            resumed = self.play("middle.json", 150 - cut, (), "--threads", "3")
            self.assertEqual(resumed.whole["hash"], straight.whole["hash"])

    def test_a_recording_replays(self):
        scene = self.crowd()
        first = self.play(scene, 100, self.INPUTS, "--record", "run.jsonl")
        second = Dump(self.troupe("run", scene, "--headless", "--input", "run.jsonl",
                                  "--dump", "-"))
        self.assertEqual(second.whole["hash"], first.whole["hash"])

    def test_a_baked_folder_needs_no_source_file(self):
        scene = self.crowd()
        plain = self.play(scene, 60, self.INPUTS)
        self.assertEqual(self.attempt(BUILD / "troupe", "bake", scene, "-o", "out").returncode, 0)
        shutil.rmtree(self.folder / "clips")
        shutil.rmtree(self.folder / "cache")
        baked = (self.folder / "out/clips/all.gltf").read_bytes()
        self.assertTrue(baked.startswith(b"TROUPE-BAKED"))
        self.assertEqual(self.play("out/scene.json", 60, self.INPUTS).whole["hash"],
                         plain.whole["hash"])

    def test_a_region_s_actors_go_on_where_they_left_off(self):
        self.write("land.json", {"actors": [self.dancer("model")]})
        region = holder("land", "Region", file="land.json", target="/player", actors_per_step=3)
        scene = self.scene({"name": "player", "position": [0, 0, 0]}, region)
        waving = [send(20, "PlayClip", "/land/model/arms", clip="greet")]
        trip = [*waving, change(30, "position", [999, 0, 0], "/player"),
                change(60, "position", [0, 0, 0], "/player")]

        def actors(steps, inputs):
            return [each for path, each in self.play(scene, steps, inputs).actors.items()
                    if path.startswith("/land/")]

        back = self.messages(scene, 100, trip, "RegionLoaded")[1]["step"]
        self.assertEqual(actors(50, trip), [])
        dump = self.play(scene, 90)
        self.assertGreater(abs(dump.position("/land/model")[2]), 0.5)
        self.assertNotEqual(dump.behaviour("/land" + LEG, "Hierarchy")["position"], [0, -0.5, 0])
        self.assertIn(actors(back + 20, trip), [actors(steps, waving) for steps in (49, 50, 51)])

    def test_a_recording_and_a_save_from_before_blends_and_layers_still_agree(self):
        cases = Path(__file__).parent / "cases"
        for name in ("fades.json", "fades.jsonl", "fades.save"):
            shutil.copy(cases / name, self.folder)
        shutil.copy(ROOT / "scenes/animation/stalk.gltf", self.folder)
        replayed = Dump(self.troupe("run", "fades.json", "--headless", "--input", "fades.jsonl",
                                    "--dump", "-"))
        self.assertEqual(replayed.whole["step"], 24)
        self.assertEqual(self.play("fades.save", 12).whole["visuals"], replayed.whole["visuals"])


if __name__ == "__main__":
    unittest.main()

"""Plays the lock-out trainer, and reads its results."""

import csv
import json
import math
import re
import subprocess
import unittest

import lockout_plan as plan
from workbench import BUILD, ROOT, Dump, Workbench, ears_of, needs_modules, needs_openal, press

SCENE = ROOT / "scenes/lockout.json"
STEPS = ["vent", "breaker", "door", "drawer", "lift", "carry", "lock"]


def click(x, y):
    """Points the right hand straight at a place on the sign-in panel."""
    return [{"right": {"position": (x, y, -0.3)}}, {}, {"right": {"trigger": 1}}, {},
            {"right": {"trigger": 0}}, {}]


def inputs_for(changes, name="Zoë-7", start=0):
    """Picks German, types the ID, and then follows the plan."""
    clicks = [*click(0.21, 1.755), *click(0, 1.685)]
    lines = [{"step": start + 15, "to": "@input", "send": "InputText", "with": {"text": name}},
             press(start + 16, "enter"), press(start + 17, "enter", False)]
    for step, hands in enumerate([*clicks, *plan.wait(8), *changes], start + 1):
        lines += [{"step": step, "to": "@xr", "send": "SimulateHand",
                   "with": {"hand": hand, **fields}} for hand, fields in hands.items()]
    return sorted(lines, key=lambda line: line["step"])


@needs_modules("physics", "audio", "ui", "net", "script")
class Lockout(Workbench):
    def train(self, changes, *options, scene=SCENE, **more):
        return self.play(scene, len(changes) + 22, inputs_for(changes, **more), *options)

    def user_file(self, name):
        return self.folder / "data/troupe/games/lockout" / name.removeprefix("user://")

    def rows(self):
        with self.user_file("results.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def assert_finished(self, dump):
        procedure = dump.behaviour("/trainer", "Procedure")
        self.assertEqual((procedure["stage"], procedure["broken"]), ("done", ["pressure"]))
        self.assertEqual(dump.behaviour("/bench/tray", "Socket")["seated"], "/filter")
        self.assertEqual(dump.behaviour("/breaker/hasp", "Socket")["seated"], "/padlock")

    def test_the_scene_is_short_and_has_no_fault(self):
        lines = SCENE.read_text().splitlines()
        self.assertLessEqual(len(lines), 300)
        self.assertLessEqual(max(map(len, lines)), 132)
        self.assertEqual(self.troupe("check", SCENE), "")

    def test_a_run_with_a_mistake_gives_a_row_that_names_its_recording(self):
        dump = self.train(plan.with_a_mistake())
        self.assert_finished(dump)
        self.assertEqual(dump.actors["/board/prompt"]["text"], "Die Pumpe ist gesichert")
        [row] = self.rows()
        self.assertEqual(list(row), ["time", "recording", "id", "language", "seconds", "mistakes",
                                     "broken", "hints", *(f"times.{step}" for step in STEPS)])
        self.assertEqual([row[key] for key in ("id", "language", "mistakes", "broken", "hints")],
                         ["Zoë-7", "de", "1", "pressure", "0"])
        self.assertRegex(row["time"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        self.assertAlmostEqual(float(row["seconds"]), len(plan.with_a_mistake()) / 60, delta=0.2)
        self.assertAlmostEqual(sum(float(row[f"times.{step}"]) for step in STEPS),
                               float(row["seconds"]), delta=0.01)

        replay = self.troupe("run", SCENE, "--headless", "--input", row["recording"], "--dump", "-")
        self.assertEqual(Dump(replay).whole["hash"], dump.whole["hash"])
        self.assertEqual(self.rows(), [row])
        self.assertEqual(list(self.user_file("recordings").iterdir()),
                         [self.user_file(row["recording"])])

        self.train(plan.with_a_mistake(), name="=1+1")
        self.assertEqual([each["id"] for each in self.rows()], ["Zoë-7", "'=1+1"])
        self.assertNotEqual(self.rows()[1]["recording"], row["recording"])

    def test_the_needle_falls_with_each_turn_and_a_hint_comes_late(self):
        def needle(dump):
            return math.degrees(math.atan2(*dump.actors["/pump/needle"]["world"][1::-1]))

        self.assertAlmostEqual(needle(self.train([])), -115, delta=0.01)
        dump = self.train(plan.turn_valve(0, 540))
        self.assertAlmostEqual(needle(dump), 0, delta=0.01)
        self.assertFalse(dump.actors["/board/hint"]["visible"])
        self.assertIn("Drei Umdrehungen", self.train(plan.wait(905)).actors["/board/hint"]["text"])

    @needs_openal
    def test_the_hiss_fades(self):
        self.train([*plan.turn_valve(0, 1080), *plan.wait(60)], "--audio-out", "mix.wav")
        left, _ = ears_of(self.folder / "mix.wav")
        levels = [max(map(abs, left[step * 800:(step + 3) * 800])) for step in (8, 70, 150)]
        self.assertGreater(levels[0], 1.5 * levels[1])
        self.assertGreater(levels[1], 50)
        self.assertLessEqual(levels[2], 1)

    def test_a_save_in_the_middle_of_any_hold_goes_on_to_the_same_end(self):
        changes = plan.with_a_mistake()
        lines, end = inputs_for(changes), len(changes) + 22
        whole = self.play(SCENE, end, lines).whole["hash"]
        for step in range(35, end, 45):
            with self.subTest(step):
                self.play(SCENE, step, lines, "--save", "half.save")
                rest = [line for line in lines if line["step"] > step]
                self.assertEqual(self.play("half.save", end - step, rest).whole["hash"], whole)
        self.assertTrue(all(row["recording"].startswith("user://") for row in self.rows()))

    def test_the_baked_folder_plays_the_same(self):
        baked = self.attempt(BUILD / "troupe", "bake", SCENE, "-o", "baked")
        self.assertEqual(baked.returncode, 0, baked.stderr)
        self.assert_finished(self.train(plan.with_a_mistake(), scene="baked/lockout.json"))
        self.assertEqual(len(self.rows()), 1)

    def test_an_instructor_watches_from_a_second_process(self):
        # The trainee waves afterwards, so that the instructor's trace goes on.
        waving = [{"left": {"position": (-0.3, 1 + step % 20 / 100, -0.2)}} for step in range(6000)]
        lines = inputs_for(plan.with_a_mistake() + waving)
        self.write("trainee.jsonl", "\n".join(map(json.dumps, lines)))

        def start(*options):
            process = subprocess.Popen(
                [BUILD / "troupe", "run", SCENE, "--headless", "--xr", "sim", "--steps", "7200",
                 *options], cwd=self.folder, env=self.env, text=True, stdout=subprocess.PIPE,
                stderr=subprocess.PIPE)
            self.addCleanup(process.communicate)
            self.addCleanup(process.kill)
            return process

        trainee = start("--host", "0", "--input", "trainee.jsonl")
        port = re.search(r"hosting on 127\.0\.0\.1:(\d+)", trainee.stderr.readline())[1]
        instructor = start("--join", f"127.0.0.1:{port}", "--spectate", "--trace", "-",
                           "--dump", "seen.json")
        seated = (line for line in instructor.stdout if '"Socketed"' in line and "hasp" in line)
        step = json.loads(next(seated))["step"]
        # Anything that the host sent with the padlock's seat has arrived half a second later.
        next(line for line in instructor.stdout if json.loads(line)["step"] > step + 30)
        instructor.terminate()
        self.assertNotRegex(instructor.communicate()[1], "error|warning")
        seen = Dump((self.folder / "seen.json").read_text())
        self.assert_finished(seen)
        self.assertEqual(seen.actors["/board/prompt"]["text"], "The pump is locked out")
        self.assertIn("Zoë-7", seen.actors["/board/score"]["text"])
        self.assertEqual(seen.behaviour("/pump", "Variables")["values"]["bar"], 0)
        self.assertEqual(len(self.rows()), 1)


if __name__ == "__main__":
    unittest.main()

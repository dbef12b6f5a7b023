import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

CHART = Path(__file__).resolve().parents[2] / "tools/bench-chart"
PEERS = {"entt", "entt_bulk", "osg", "ogre", "caf"}
SUBJECTS = {
    "propagate_all": {"limit"},
    "propagate_1pct": {"limit"},
    "send": {"asio", "limit"},
    "send_random": {"asio", "limit"},
    "send_cross_thread": {"asio", "limit"},
    "update": {"virtual", "limit"},
    "spawn": {"limit"},
    "load": {"json_dom"},
    "baked_model": {"assimp_obj", "assimp_glb"},
    "destroy": {"limit"},
    "reparent": {"limit"},
    "toggle_visibility": {"limit"},
    "radius_query": {"limit"},
    "draw_list": {"limit"},
    "still": {"limit"},
    "swarm": {"one_thread"},
    "send_mixed": set(),
    "update_replaced": set(),
    "update_parallel": {"one_thread", "all_cores"},
    "game_frame": set(),
    "spawn_many": {"one_by_one"},
    "stream_in": set(),
    "stream_out": set(),
    "stream_back": set(),
}
SUBJECTS.update({f"edit_{kind}_{layout}": {"opening"} for layout in ("tree", "flat") for kind in (
    "set", "add", "duplicate", "rename", "move", "delete", "undo", "redo")})
DRAWS = os.environ["TROUPE_HAS_RENDERER"] == "true"
IMPORTS = os.environ["TROUPE_HAS_IMPORT"] == "true"
PLAYS_ARENA = all(os.environ[f"TROUPE_HAS_{name}"] == "true"
                  for name in ("NAVIGATION", "PARTICLES", "SCRIPT"))
FRAMES = ("draw_still", "draw_1pct", "draw_all")
if os.environ["TROUPE_HAS_PHYSICS"] == "true":
    SUBJECTS["bodies"] = {"bullet"}
    SUBJECTS.update(shape_life=set(), body_life=set(), joint_life=set())
if os.environ["TROUPE_HAS_SCRIPT"] == "true":
    SUBJECTS.update(script_update={"lua"}, script_pause=set())
if os.environ["TROUPE_HAS_PARTICLES"] == "true":
    SUBJECTS["particles"] = {"actors"}
    if DRAWS:
        SUBJECTS.update(draw_particles={"actors"}, draw_particles_calls=set())
DRAWS_PANELS = DRAWS and os.environ["TROUPE_HAS_UI"] == "true"
if DRAWS_PANELS:
    SUBJECTS.update({"draw_panel" + ending: {"changing"}
                     for ending in ("", "_calls", "_bytes", "_layouts")})
if os.environ["TROUPE_HAS_NAVIGATION"] == "true":
    SUBJECTS["crowd"] = {"detour_crowd"}


def bench(*arguments, actors=1000, rounds=2):
    command = [os.environ["TROUPE_BENCH"], "--actors", str(actors), "--rounds", str(rounds),
               *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def chart(text):
    return subprocess.run([sys.executable, CHART], input=text.encode(), capture_output=True)


class Benchmark(unittest.TestCase):
    def results(self, *arguments, actors=1000):
        run = bench("--json", *arguments, actors=actors)
        self.assertEqual(run.returncode, 0, run.stderr)
        return json.loads(run.stdout)

    @unittest.skipUnless(PLAYS_ARENA, "this build lacks one of the arena's modules")
    def test_seeks_in_the_arena_give_the_hashes_of_the_play(self):
        results = self.results("seek")
        self.assertEqual(list(results), ["seek_longest", "seek_median", "seek_memory"])
        self.assertGreater(results["seek_memory"]["troupe"], 0)

    def test_checksums_agree_and_the_json_names_every_workload_and_subject(self):
        expected = {name: {"troupe", *rest} for name, rest in SUBJECTS.items()}
        if DRAWS:
            expected |= {name + ending: {"troupe"} for name in FRAMES
                         for ending in ("", "_calls", "_bytes")}
        else:
            expected["draw"] = set()
        if not IMPORTS:
            expected["baked_model"] = set()
        for actors in (2, 7, 1500):
            results = self.results(actors=actors)
            names = {name: set(times) - PEERS for name, times in results.items()
                     if not name.endswith("_pixels")}
            self.assertEqual(names, expected)

    @unittest.skipUnless(DRAWS, "this build has no renderer")
    def test_draw_calls_follow_the_meshes_and_uploads_follow_what_moved(self):
        for actors in (200, 2000):
            results = self.results("draw", actors=actors)
            for name, moved in zip(FRAMES, (0, actors // 100, actors)):
                self.assertEqual(results[f"{name}_calls"], {"troupe": 10})
                self.assertEqual(results[f"{name}_bytes"], {"troupe": 64 * moved})

    @unittest.skipUnless(DRAWS, "this build has no renderer")
    def test_the_stereo_workload_runs_when_named_and_its_pictures_can_be_kept(self):
        with tempfile.TemporaryDirectory() as folder:
            results = self.results("draw_stereo", "--pictures", folder, actors=100)
            pictures = {(Path(folder) / f"{name}-troupe.ppm").read_bytes() for name in results}
        self.assertEqual(len(pictures), 7)
        self.assertEqual(results["stereo_all"]["calls"], 11)
        self.assertGreater(results["stereo_sun_all"]["calls"], 11)

    @unittest.skipUnless(DRAWS, "this build has no renderer")
    def test_the_characters_workload_runs_when_named_and_its_characters_move(self):
        pictures = set()
        for rounds in (2, 3):
            with tempfile.TemporaryDirectory() as folder:
                run = bench("--json", "draw_characters", "--pictures", folder, rounds=rounds)
                self.assertEqual(run.returncode, 0, run.stderr)
                pictures.add((Path(folder) / "draw_characters-troupe.ppm").read_bytes())
        self.assertEqual(len(pictures), 2)
        figures = json.loads(run.stdout)["draw_characters"]
        self.assertEqual(set(figures), {"cpu", "step", "draw_list", "gpu", "calls"})
        self.assertGreater(figures["calls"], 1)

    @unittest.skipUnless(DRAWS_PANELS, "this build draws no panels")
    def test_a_thousand_still_controls_take_one_call_with_no_layout_and_no_upload(self):
        results = self.results("draw_panel", actors=100_000)
        self.assertEqual(results["draw_panel_calls"], {"troupe": 1, "changing": 1})
        self.assertEqual(results["draw_panel_layouts"], {"troupe": 0, "changing": 1})
        self.assertEqual(results["draw_panel_bytes"]["troupe"], 0)

    def test_only_the_named_workloads_and_subjects_run(self):
        results = self.results("--subjects", "troupe", "send", "update")
        self.assertEqual({name: list(times) for name, times in results.items()},
                         {"send": ["troupe"], "update": ["troupe"]})

    def test_growth_runs_again_with_ten_times_the_actors(self):
        self.assertEqual(list(self.results("--growth", "send")), ["send", "send_10000"])

    def test_an_unknown_workload_is_wrong_usage(self):
        run = bench("sned")
        self.assertEqual((run.returncode, run.stdout), (2, ""))

    def test_the_chart_has_a_panel_for_each_main_workload(self):
        words = set(ElementTree.fromstring(chart(json.dumps(self.results())).stdout).itertext())
        self.assertLessEqual(set(list(SUBJECTS)[:8]), words)

    def test_the_chart_refuses_input_without_times(self):
        for text in ("", "[]", '{"propagate_all": {"troupe": "fast"}}'):
            run = chart(text)
            self.assertEqual((run.returncode, run.stdout), (1, b""))
            self.assertTrue(run.stderr.startswith(b"error: "))


if __name__ == "__main__":
    unittest.main()

"""Worlds that never stop growing or failing end, or go on, with a short and clear log."""

import resource
import unittest

from workbench import BUILD, HAS_PHYSICS, SANITIZED, Workbench


def cap_memory():
    if not SANITIZED:  # AddressSanitizer maps terabytes as it starts.
        resource.setrlimit(resource.RLIMIT_AS, (1 << 29, 1 << 29))


class Runaways(Workbench):
    def run_scene(self, scene, steps):
        return self.attempt(BUILD / "troupe", "run", self.write("s.json", scene), "--headless",
                            "--threads", "1", "--steps", str(steps), preexec_fn=cap_memory)

    def test_a_loop_that_spawns_is_cut_and_named(self):
        result = self.run_scene({"prefabs": {"p": {}}, "actors": [{
            "name": "hen",
            "behaviours": [{"type": "Spawner", "prefab": "p"}, {"type": "Timer", "seconds": 0}],
            "wires": [{"on": "Timeout", "send": "SpawnBatch"},
                      {"on": "Spawned", "send": "SpawnBatch"}]}]}, 2)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr,
                         r"^error: an endless exchange .* was cut .*SpawnBatch.*/hen")

    @unittest.skipIf(SANITIZED, "a sanitizer cannot run under a cap on memory")
    def test_running_out_of_memory_is_one_error_and_no_crash(self):
        for behaviours in [["Label", "Visual"], ["Health"]] + [["Shape", "Body"]] * HAS_PHYSICS:
            result = self.run_scene({"prefabs": {"p": {"behaviours": behaviours}}, "actors": [{
                "behaviours": [{"type": "Spawner", "prefab": "p", "seconds": 0, "count": 100_000}]}
            ]}, 1000)
            self.assertEqual(result.returncode, 1)
            crowd = r"warning: \S+ is among more than 32 bodies.*\n" if "Body" in behaviours else ""
            self.assertRegex(result.stderr,
                             rf"\A{crowd}error: out of memory, so the run ends here\n\Z")

    def test_a_fault_that_thousands_of_actors_have_does_not_bury_the_log(self):
        failing = {"behaviours": [{"type": "Timer", "seconds": 0}, "Health"], "wires": [
            {"on": "Timeout", "send": "SetParent", "with": {"parent": "."}}]}
        late = {"behaviours": [{"type": "Timer", "seconds": 0.1}], "wires": [
            {"on": "Timeout", "to": "@world", "send": "SaveGame"}]}
        result = self.run_scene({"actors": [failing] * 3000 + [late]}, 10)
        self.assertEqual(result.returncode, 1)
        self.assertLess(len(result.stderr.splitlines()), 30)
        self.assertIn('SaveGame needs a "file"', result.stderr)
        self.assertIn("2980 more errors and warnings were not shown", result.stderr)


if __name__ == "__main__":
    unittest.main()

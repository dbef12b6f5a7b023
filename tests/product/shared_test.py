"""Hosts and clients as real processes, on loopback. The worlds themselves say when to go on."""

import json
import re
import signal
import subprocess
import unittest

from relay import Relay
from workbench import BUILD, HAS_NET, ROOT, Dump, Workbench, needs_physics, press


def when_here(count, to, send, fields=None):
    return {"on": "PeerJoined", "when": {"peer": count}, "to": to, "send": send,
            "with": fields or {}}


def replicated(name, *behaviours, **more):
    return {"name": name, "behaviours": ["Replicated", *behaviours], **more}


# When the first client has joined, the host destroys, reparents, spawns and starts things moving.
# A second after the last has joined it stops them, and six seconds later it leaves.
YARD = {
    "troupe": 1,
    "subsystems": {"net": {"player": "person", "remote": ["Count"]},
                   "input": {"actions": {"forward": ["w"]}}},
    "prefabs": {"person": {"behaviours": ["Replicated", "WalkControls"]},
                "crate": replicated("crate", "Health", position=[0, 2, 0])},
    "actors": [
        replicated("shelf", children=[replicated("vase", "Health", position=[0, 1, 0])]),
        replicated("wheel", {"type": "Spin", "degrees_per_second": 0}, position=[3, 0, 0]),
        {"name": "bell", "behaviours": [{"type": "Replicated", "open": True}, "Counter"]},
        {"name": "ringer", "wires": [{"on": "Joined", "to": "/bell", "send": "Count"}]},
        replicated("script", wires=[
            when_here(1, "/shelf/vase", "SetParent", {"parent": "/wheel"}),
            when_here(1, "/shelf/vase", "Damage", {"amount": 40}),
            when_here(1, "/shelf", "Destroy"),
            when_here(1, "/wheel", "Spawn", {"prefab": "crate"}),
            when_here(1, "/wheel", "Set", {"property": "Spin.degrees_per_second", "value": 77}),
            when_here(2, "/stop", "StartTimer"), when_here(2, "/end", "StartTimer")]),
        replicated("stop", {"type": "Timer", "seconds": 1, "running": False}, wires=[
            {"on": "Timeout", "to": "/wheel", "send": "Set",
             "with": {"property": "Spin.degrees_per_second", "value": 0}}]),
        replicated("end", {"type": "Timer", "seconds": 7, "running": False},
                   wires=[{"on": "Timeout", "to": "@world", "send": "Quit"}]),
        {"name": "exit", "wires": [{"on": "HostLost", "to": "@world", "send": "Quit"}]},
    ],
}
# A trace shows only what is delivered.
LISTENER = {"wires": [{"on": on, "send": "Count"} for on in ("Joined", "HostLost")]}


@unittest.skipUnless(HAS_NET, "the network module is off")
class Shared(Workbench):
    def start(self, scene, name, *options, inputs=None, secret=None):
        if inputs is not None:
            (self.folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, inputs)))
            options += ("--input", f"{name}.jsonl")
        process = subprocess.Popen(
            [BUILD / "troupe", "run", scene, "--headless", "--xr", "sim", "--steps", "7200",
             "--dump", f"{name}.dump", *options],
            cwd=self.folder, env={**self.env, "TROUPE_JOIN_SECRET": secret or ""}, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def host(self, scene, *options, **more):
        process = self.start(scene, "host", "--host", "0", *options, **more)
        line = process.stderr.readline()
        self.assertRegex(line, r"hosting on 127\.0\.0\.1:")
        return process, int(line.rsplit(":")[-1])

    def join(self, scene, name, port, *options, **more):
        return self.start(scene, name, "--join", f"127.0.0.1:{port}", *options, **more)

    def wait_for(self, process, pattern):
        self.assertTrue(any(re.search(pattern, line) for line in process.stdout), pattern)

    def finish(self, process, name):
        errors = process.communicate(timeout=150)[1]
        self.assertEqual(process.returncode, 0, errors)
        self.assertNotIn("refuse", errors)
        return Dump((self.folder / f"{name}.dump").read_text())

    def yard(self):
        (self.folder / "yard.json").write_text(json.dumps(YARD))
        return "yard.json"

    def converge(self, through_relay):
        scene = self.yard()
        host, port = self.host(scene, "--record", "run.jsonl")
        if through_relay:
            relay = Relay(port)
            self.addCleanup(relay.close)
            port = relay.port
        walk = [press(1, "w"), press(200, "w", False)]
        first = self.join(scene, "first", port, "--trace", "-", "--record", "first.jsonl")
        self.wait_for(first, '"Joined"')
        late = self.join(scene, "late", port, inputs=walk)
        dumps = [self.finish(first, "first"), self.finish(late, "late"), self.finish(host, "host")]

        truth = dumps[-1]
        self.assertEqual(truth.behaviour("/bell", "Counter")["value"], 2)
        self.assertNotIn("/shelf", truth.actors)
        self.assertNotEqual(truth.actors["/wheel"]["world"][0], 1)
        for dump in dumps[:-1]:
            self.assertEqual({path: actor["world"] for path, actor in dump.actors.items()},
                             {path: actor["world"] for path, actor in truth.actors.items()})
            self.assertEqual(dump.behaviour("/wheel/vase", "Health")["current"], 60)
            self.assertEqual(dump.behaviour("/bell", "Counter")["value"], 2)
            self.assertIn("/wheel/crate", dump.actors)
        if through_relay:
            self.assertGreater(min(relay.dropped, relay.reordered), 0)

        for recording, dump in [("run.jsonl", truth), ("first.jsonl", dumps[0])]:
            replay = self.attempt(BUILD / "troupe", "run", scene, "--headless", "--input",
                                  recording, "--dump", "-")
            self.assertEqual(Dump(replay.stdout).whole["hash"], dump.whole["hash"])

    def test_two_clients_converge_and_the_hosts_run_replays_offline(self):
        self.converge(through_relay=False)

    def test_they_converge_through_loss_delay_and_reordering(self):
        self.converge(through_relay=True)

    def test_no_datagram_is_too_large_for_a_tunnel(self):
        crowd = [replicated(f"a{i}", "Spin", {"type": "Label", "text": "x" * 3000})
                 for i in range(20)]
        (self.folder / "crowd.json").write_text(json.dumps({"actors": [*crowd, LISTENER]}))
        relay = Relay(self.host("crowd.json")[1])
        self.addCleanup(relay.close)
        self.wait_for(self.join("crowd.json", "client", relay.port, "--trace", "-"), '"Joined"')
        headers_of_ipv6_and_udp = 48
        self.assertIn(relay.largest + headers_of_ipv6_and_udp, range(1000, 1280))

    def test_a_peer_outlives_a_silence_that_is_shorter_than_the_limit_and_no_other(self):
        (self.folder / "wait.json").write_text(json.dumps({"actors": [
            LISTENER,
            {"name": "exit", "behaviours": [{"type": "Timer", "seconds": 16, "running": False}],
             "wires": [{"on": "Joined", "send": "StartTimer"},
                       {"on": "Timeout", "to": "@world", "send": "Quit"}]}]}))
        port = self.host("wait.json")[1]
        clients = {}
        for seconds in (8.5, 12):
            relay = Relay(port)
            self.addCleanup(relay.close)
            clients[seconds] = self.join("wait.json", str(seconds), relay.port, "--trace", "-")
            self.wait_for(clients[seconds], '"Joined"')
            relay.go_down(seconds)
        self.assertEqual({seconds: '"HostLost"' in client.stdout.read()
                          for seconds, client in clients.items()}, {8.5: False, 12: True})

    def test_the_join_secret_must_be_the_hosts(self):
        scene = self.yard()
        host, port = self.host(scene, "--record", "run.jsonl", secret="open sesame")
        for wrong in ["", "open barley"]:
            client = self.join(scene, "client", port, secret=wrong)
            self.assertIn("cannot join: the join secret is wrong", client.communicate()[1])
            self.assertEqual(client.returncode, 1)
        self.wait_for(self.join(scene, "client", port, "--trace", "-", secret="open sesame"),
                      '"Joined"')
        host.send_signal(signal.SIGINT)
        self.assertIn("/player_1", self.finish(host, "host").actors)
        self.assertNotIn("sesame", (self.folder / "run.jsonl").read_text())

    def test_wrong_usage_and_a_taken_port_are_told(self):
        scene = self.yard()
        for options in [["--join", "7777"], ["--host", "70000"], ["--host", ":1"],
                        ["--host", "1", "--join", "127.0.0.1:1"]]:
            self.assertEqual(self.attempt(BUILD / "troupe", "run", scene, *options).returncode, 2)
        port = self.host(scene)[1]
        self.assertIn("cannot listen", self.start(scene, "b", "--host", str(port)).communicate()[1])

    @needs_physics
    def test_in_the_shared_room_a_client_takes_a_thing_from_the_hosts_hand(self):
        def hand(step, position, squeeze):
            return {"step": step, "to": "@xr", "send": "SimulateHand",
                    "with": {"position": position, "squeeze": squeeze}}

        scene = ROOT / "scenes/shared_room.json"
        offer = [hand(5, [0, 1.325, -0.6], 1), hand(6, [0, 1.6, -0.6], 1)]
        host, port = self.host(scene, "--trace", "-", inputs=offer)
        self.wait_for(host, '"Grabbed"')
        # It snatches again and again, since it cannot know when it will have joined.
        take = [hand(step, [0, 1.6, -0.6], step // 30 % 2) for step in range(30, 7000, 30)]
        client = self.join(scene, "client", port, inputs=take)
        self.wait_for(host, r'"Grabbed".*"grabber": null')
        host.send_signal(signal.SIGINT)
        self.finish(host, "host")
        client.send_signal(signal.SIGINT)
        seen = self.finish(client, "client")
        self.assertEqual(seen.behaviour("/people", "Label")["text"], "2 here")
        for got, wanted in zip(seen.position("/player_0/head"), [0, 1.6, 0.6]):
            self.assertAlmostEqual(got, wanted, places=4)

    def test_the_recordings_of_a_host_and_a_client_in_format_1_still_replay(self):
        """Every later version must open these files as they are."""
        kept = ROOT / "tests/product/format_1/shared"
        for name in ("host.jsonl", "client.jsonl"):
            result = self.attempt(BUILD / "troupe", "run", kept / "scene.json", "--headless",
                                  "--input", kept / name, "--dump", "-")
            self.assertEqual((result.returncode, result.stderr.count("warning")), (0, 1), name)
            dump = Dump(result.stdout)
            self.assertEqual([dump.behaviour("/gun", kind)[field] for kind, field in (
                ("Weapon", "shots"), ("Visibility", "visible"), ("Hierarchy", "scale"))],
                [1, True, [5, 6, 7]])


if __name__ == "__main__":
    unittest.main()

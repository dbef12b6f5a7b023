"""Hosts and clients as real processes, on loopback. The worlds themselves say when to go on."""

import json
import re
import shutil
import signal
import socket
import struct
import subprocess
import threading
import time
import unittest
import zlib

from relay import SEALED, Relay
from workbench import BUILD, HAS_NET, ROOT, Dump, Workbench, needs_physics, press


def when_here(count, to, send, fields=None):
    return {"on": "PeerJoined", "when": {"peer": count}, "to": to, "send": send,
            "with": fields or {}}


def worlds_in(dump):
    return {path: actor["world"] for path, actor in dump.actors.items()}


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

    def relay(self, port, **options):
        relay = Relay(port, **options)
        self.addCleanup(relay.close)
        return relay

    def converge(self, through_relay, **link):
        scene = self.yard()
        host, port = self.host(scene, "--record", "run.jsonl")
        if through_relay:
            relay = self.relay(port, **link)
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
            self.assertEqual(worlds_in(dump), worlds_in(truth))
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

    def test_changed_forged_and_replayed_datagrams_are_refused_and_do_no_harm(self):
        self.converge(through_relay=True, attacks=True)

    def test_no_plain_text_crosses_the_relay(self):
        words = "the password is swordfish"
        (self.folder / "talk.json").write_text(json.dumps({"actors": [
            LISTENER, replicated("notice", {"type": "Label", "text": words * 400})]}))
        relay = self.relay(self.host("talk.json", secret="open sesame")[1])
        for name in ("one", "two"):
            client = self.join("talk.json", name, relay.port, "--trace", "-", secret="open sesame")
            self.wait_for(client, '"Joined"')
        sealed = {data for data in relay.carried if data[0] == SEALED}
        keys = {data[5:37] for data in relay.carried if data[0] != SEALED}
        self.assertEqual(len(keys), 4)
        for data in set(relay.carried) - sealed:
            self.assertEqual(data[37:].strip(b"\0"), b"")
        whole = b"".join(data[3:] for data in sealed)
        self.assertGreater(len(whole), 2 * 400 * len(words))
        self.assertGreaterEqual(len(zlib.compress(whole, 9)), len(whole))
        for text in ("swordfish", "sesame", "notice", "Replicated", "talk.json"):
            self.assertNotIn(text.encode(), whole)

    def views_of(self, case, actor, **link):
        """The dumps of an early client, of a late one just as it has joined, and of their host."""
        shutil.copytree(ROOT / "tests/product/cases" / case, self.folder / case)
        scene = self.folder / case / "scene.json"
        given = scene.with_name("host.jsonl")
        inputs = [json.loads(given.read_text())] if given.exists() else []
        inputs.append({"step": 150, "to": actor, "send": "Set",
                       "with": {"property": "Replicated.always", "value": False}})
        host, port = self.host(scene, "--trace", "-", inputs=inputs)
        port = self.relay(port, **link).port if link else port
        clients = {"early": self.join(scene, "early", port, "--record", "early.jsonl")}
        self.wait_for(host, "Replicated.always")
        clients["late"] = self.join(scene, "late", port, "--record", "late.jsonl")
        joined = {name: self.wait_in_recording(f"{name}.jsonl", r'"step": (\d+).*"packet"')
                  for name in clients}
        self.wait_in_recording("early.jsonl", rf'"step": ({joined["early"] + 300}), "hash"')
        dumps = {}
        for name, process in {**clients, "host": host}.items():
            process.send_signal(signal.SIGINT)
            dumps[name] = self.finish(process, name)
            (self.folder / f"{name}.jsonl").rename(self.folder / f"{name}.done")
        late = self.troupe("run", scene, "--headless", "--input", "late.done", "--steps",
                           str(joined["late"]), "--dump", "-")
        return dumps["early"], Dump(late), dumps["host"]

    def wait_in_recording(self, name, pattern):
        """Gives the step of the first line that matches."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            file = self.folder / name
            if found := re.search(pattern, file.read_text() if file.exists() else ""):
                return int(found[1])
            time.sleep(0.05)
        raise AssertionError(f"{name} never has {pattern}")

    def check_the_cases(self, **link):
        *clients, truth = self.views_of("net-clip", "/arm", **link)
        self.assertTrue(truth.behaviour("/arm", "Animator")["layers"][0]["finished"])
        self.assertNotEqual(worlds_in(truth), worlds_in(self.play("net-clip/scene.json", 1)))
        for dump in clients:
            self.assertEqual(worlds_in(dump), worlds_in(truth))
        for dump in self.views_of("net-material", "/wheel", **link):
            self.assertEqual(dump.behaviour("/wheel", "Material")["emissive"], "#997700")

    def test_an_early_and_a_late_client_see_a_finished_clip_and_a_changed_material(self):
        self.check_the_cases()

    def test_they_see_the_same_through_loss_delay_and_a_small_mtu(self):
        self.check_the_cases(mtu=620)

    def test_a_client_that_is_cut_off_comes_back_as_the_same_player(self):
        scene = json.loads(json.dumps(YARD))
        scene["actors"][-1] = LISTENER
        scene["actors"].append(replicated("news", wires=[
            {"on": "PeerCutOff", "to": "/wheel", "send": "Destroy"},
            {"on": "PeerCutOff", "to": "/bell", "send": "Spawn", "with": {"prefab": "crate"}},
            {"on": "PeerReturned", "to": "/end", "send": "StartTimer"}]))
        (self.folder / "yard.json").write_text(json.dumps(scene))
        host, port = self.host("yard.json", "--record", "run.jsonl", "--trace", "-")
        relay = self.relay(port)
        client = self.join("yard.json", "client", relay.port, "--trace", "-", "--record",
                           "back.jsonl", inputs=[press(1, "w")])
        self.wait_for(host, '"Count".*"to": "/bell"')
        relay.go_down(13)
        self.wait_for(client, '"HostLost".*"retrying": true')
        self.wait_for(client, '"Joined".*"peer": 1, "player": "/player_1"')
        self.wait_for(client, '"HostLost".*"retrying": false')
        client.send_signal(signal.SIGINT)
        dumps = {"back.jsonl": self.finish(client, "client"),
                 "run.jsonl": self.finish(host, "host")}
        for recording, dump in dumps.items():
            self.assertEqual([path for path in sorted(dump.actors) if "#" not in path],
                             ["/bell", "/bell/crate", "/end", "/news", "/player_0", "/player_1",
                              "/ringer", "/script", "/stop"])
            self.assertEqual(dump.behaviour("/bell", "Counter")["value"], 2)
            self.assertLess(dump.position("/player_1")[2], -10)
            replay = self.attempt(BUILD / "troupe", "run", "yard.json", "--headless", "--input",
                                  recording, "--dump", "-")
            self.assertEqual(Dump(replay.stdout).whole["hash"], dump.whole["hash"])

    def test_a_player_that_does_not_come_back_in_time_is_removed(self):
        scene = json.loads(json.dumps(YARD))
        scene["subsystems"]["net"]["rejoin_seconds"] = 1
        scene["actors"] = [LISTENER,
                           {"wires": [{"on": "PeerLeft", "to": "@world", "send": "Quit"}]}]
        (self.folder / "yard.json").write_text(json.dumps(scene))
        host, port = self.host("yard.json")
        client = self.join("yard.json", "client", port, "--trace", "-")
        self.wait_for(client, '"Joined"')
        client.kill()
        self.assertNotIn("/player_1", self.finish(host, "host").actors)

    def test_a_host_of_another_protocol_is_named(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as future:
            future.bind(("127.0.0.1", 0))
            future.settimeout(60)

            def answer():
                for _ in range(2):
                    hello, sender = future.recvfrom(2000)
                    future.sendto(b"\xF2" + struct.pack("<I", 77) + bytes(len(hello) - 5), sender)

            thread = threading.Thread(target=answer)
            thread.start()
            client = self.join(self.yard(), "client", future.getsockname()[1])
            self.assertIn("the host speaks protocol 77 and the client 2", client.communicate()[1])
            thread.join()

    def test_a_host_on_every_interface_shows_a_code_and_admits_no_stranger(self):
        scene = self.yard()
        host = self.start(scene, "host", "--host", "0.0.0.0:0", "--record", "run.jsonl")
        port = int(host.stderr.readline().rsplit(":")[-1])
        code = re.fullmatch(r"the join code is (\S+)\n", host.stderr.readline())[1]
        self.assertIn("the join secret is wrong", self.join(scene, "client", port).communicate()[1])
        self.wait_for(self.join(scene, "client", port, "--spectate", "--trace", "-", secret=code),
                      '"Joined"')
        host.send_signal(signal.SIGINT)
        self.assertNotIn("/player_1", self.finish(host, "host").actors)
        self.assertNotIn(code, (self.folder / "run.jsonl").read_text())

        host = self.start(scene, "host", "--host", "0.0.0.0:0", "--open")
        port = int(host.stderr.readline().rsplit(":")[-1])
        self.wait_for(self.join(scene, "client", port, "--trace", "-"), '"Joined"')

    def test_no_datagram_is_too_large_for_a_tunnel(self):
        crowd = [replicated(f"a{i}", "Spin", {"type": "Label", "text": "x" * 3000})
                 for i in range(20)]
        (self.folder / "crowd.json").write_text(json.dumps({"actors": [*crowd, LISTENER]}))
        relay = self.relay(self.host("crowd.json")[1])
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
            relay = self.relay(port)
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
                        ["--host", "1", "--join", "127.0.0.1:1"], ["--spectate"],
                        ["--open"], ["--voice"]]:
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

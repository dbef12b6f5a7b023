"""Where a game may write, and what it is told of its saves and loads."""

import json
import shutil
import unittest

from workbench import BUILD, Workbench


def asking(message, file, on="Fire"):
    return {"on": on, "to": "@world", "send": message, "with": {"file": file}}


def game(*wires, name=None):
    scene = {"actors": [{"name": "a", "behaviours": ["Counter"], "wires": list(wires)}]}
    return scene | ({"game": {"id": name}} if name else {})


class GameFolders(Workbench):
    def fire(self, file, *messages, options=()):
        """Sends each to /a in a step of its own, from an input file in a folder of its own."""
        first = self.play(file, 0).whole["step"] + 1
        self.write("keys/in.jsonl", "\n".join(
            json.dumps({"step": first + 3 * at, "to": "/a", "send": each})
            for at, each in enumerate(messages or ["Fire"])))
        return self.attempt(BUILD / "troupe", "run", file, "--headless", "--steps", "12",
                            "--input", "keys/in.jsonl", "--trace", "-", *options)

    def answers(self, result):
        lines = map(json.loads, result.stdout.splitlines())
        return [(line["type"], line["with"]) for line in lines if line["to"] == "/a"
                and line["type"] in ("GameSaved", "SaveFailed", "GameLoaded", "LoadFailed")]

    def test_a_copied_games_save_never_writes_into_the_folder_that_it_came_from(self):
        for name in (None, "copied"):
            self.write("A/s.json", game(asking("SaveGame", "other.save"), name=name))
            self.fire("A/s.json", options=["--save", "A/slot"])
            theirs = (self.folder / "A/other.save").read_bytes()
            shutil.copytree(self.folder / "A", self.folder / "B", dirs_exist_ok=True)
            (self.folder / "B/other.save").unlink()
            self.assertEqual(self.fire("B/slot").returncode, 0)
            self.assertEqual((self.folder / "A/other.save").read_bytes(), theirs)
            self.assertTrue((self.folder / "B/other.save").exists())

    def test_a_scene_cannot_write_outside_its_folders(self):
        (self.folder / "game").mkdir()
        (self.folder / "game/door").symlink_to("..")
        (self.folder / "game/link").symlink_to("../out")
        for file in ("../out", str(self.folder / "out"), "door/out", "link", "..\\out",
                     "user://../../../../out"):
            with self.subTest(file):
                self.write("game/s.json", game(asking("SaveGame", file), name="walled"))
                result = self.fire("game/s.json")
                self.assertEqual(result.returncode, 1)
                self.assertIn("outside the folders that a game may write to", result.stderr)
                self.assertFalse((self.folder / "out").exists())
                self.assertRegex(self.attempt(BUILD / "troupe", "check", "game/s.json").stderr,
                                 r"s.json:1:\d+: warning: this SaveGame would be refused")

    def test_nor_can_a_later_scene_a_copied_field_or_an_input_file(self):
        self.write("levels/two.json", game(asking("SaveGame", "out", on="Heal")))
        self.write("game/s.json", game(asking("LoadScene", "../levels/two.json")))
        self.assertIn("SaveGame is refused", self.fire("game/s.json", "Fire", "Heal").stderr)
        scene = game(asking("SaveGame", {"$from": "state"}, on="StateEntered"))
        scene["actors"][0]["behaviours"] = [{"type": "StateMachine", "states": ["../levels/out"]}]
        self.write("game/copy.json", scene)
        self.write("keys/in.jsonl", {"step": 1, "to": "@world", "send": "SaveGame",
                                     "with": {"file": "../levels/out"}})
        for words in (["game/copy.json"], ["game/s.json", "--input", "keys/in.jsonl"]):
            result = self.attempt(BUILD / "troupe", "run", *words, "--headless", "--steps", "2")
            self.assertIn("SaveGame is refused", result.stderr)
        self.assertFalse((self.folder / "levels/out").exists())

    def test_user_is_the_games_own_folder_in_later_scenes_in_saves_and_once_moved(self):
        slot = "user://saves/one.save"
        self.write("game/two.json", game(asking("SaveGame", slot, on="Heal"),
                                         asking("LoadScene", "s.json")))
        self.write("game/s.json", game(asking("LoadScene", "two.json"),
                                       asking("LoadGame", slot, on="Reload"), name="my-game_2"))
        self.assertEqual(self.fire("game/s.json", "Fire", "Heal").stderr, "")
        save = self.folder / "data/troupe/games/my-game_2/saves/one.save"
        first = save.read_bytes()
        self.assertEqual(self.fire(save, "Heal").stderr, "")
        self.assertNotEqual(save.read_bytes(), first)
        (self.folder / "game").rename(self.folder / "moved")
        self.assertEqual(self.fire("moved/s.json", "Reload", "Fire").stderr, "")
        self.troupe("run", "moved/s.json", "--headless", "--steps", "0",
                    "--dump", "user://d/d.json")
        self.assertTrue((save.parent.parent / "d/d.json").exists())

    def test_user_with_no_id_and_a_bad_id_are_located_errors(self):
        for scene, words in ((game(asking("SaveGame", "user://a")), "needs the game's id; add"),
                             (game(name="../up"), "a game's id is made of")):
            result = self.attempt(BUILD / "troupe", "check", self.write("s.json", scene))
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, rf"s.json:1:\d+: error: .*{words}")

    def test_an_output_under_user_does_not_hide_a_fault_in_the_scene(self):
        self.write("s.json", '{"game": {"id": "a"}, "actors": [}')
        result = self.attempt(BUILD / "troupe", "run", "s.json", "--save", "user://slot")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"^s.json:1:34: error")

    def test_a_game_that_loads_a_scene_from_user_starts_for_a_new_player(self):
        self.write("game/s.json", game(asking("LoadScene", "user://slot"),
                                       {"on": "LoadFailed", "send": "Count"}, name="a"))
        self.troupe("check", "game/s.json")
        self.troupe("bake", "game/s.json", "-o", "out")
        self.assertEqual([kind for kind, _ in self.answers(self.fire("out"))], ["LoadFailed"])

    def test_a_bake_takes_none_of_the_players_prefabs_or_models(self):
        self.write("data/troupe/games/a/hat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.write("data/troupe/games/a/feather.json", {"behaviours": ["Counter"]})
        self.write("data/troupe/games/a/avatar.json",
                   {"children": [{"name": "feather", "prefab": "feather.json"}]})
        self.write("game/s.json", {"game": {"id": "a"}, "actors": [
            {"name": "hat", "prefab": "user://hat.obj"},
            {"name": "avatar", "prefab": "user://avatar.json"}]})
        self.troupe("bake", "game/s.json", "-o", "out")
        self.assertEqual(sorted(file.name for file in (self.folder / "out").rglob("*")),
                         ["s.json", "troupe-bake.json"])
        self.assertEqual(self.play("out", 1).behaviour("/avatar/feather", "Counter"),
                         self.play("game/s.json", 1).behaviour("/avatar/feather", "Counter"))

    def test_check_warns_of_a_save_over_another_file_or_into_no_folder(self):
        self.write("s.json", game(asking("SaveGame", "s.json"), asking("SaveGame", "no/slot")))
        self.assertRegex(self.attempt(BUILD / "troupe", "check", "s.json").stderr,
                         r"(?s)which is not a save.*there is no folder")

    def test_a_new_project_has_an_id(self):
        self.attempt(BUILD / "troupe", "new", "Space Race")
        self.assertRegex((self.folder / "Space Race/scenes/main.json").read_text(),
                         r'"game": \{ "id": "space[-_]race" \}')

    def test_each_save_and_load_is_answered_once_and_alike_in_a_replay(self):
        heard = [{"on": each, "send": "Count"}
                 for each in ("GameSaved", "SaveFailed", "GameLoaded", "LoadFailed")]
        self.write("game/s.json", game(
            asking("SaveGame", "slot"), asking("SaveGame", "s.json", on="Heal"),
            asking("LoadGame", "slot", on="Reload"), *heard))
        result = self.fire("game/s.json", "Reload", "Fire", "Heal", "Reload",
                           options=["--record", "run.jsonl"])
        answers = self.answers(result)
        self.assertEqual([kind for kind, _ in answers],
                         ["LoadFailed", "GameSaved", "SaveFailed", "GameLoaded"])
        self.assertIn("there is no save", answers[0][1]["reason"])
        self.assertEqual(answers[1][1], {"file": str(self.folder.resolve() / "game/slot")})
        self.assertIn("is not a save", answers[2][1]["reason"])
        replay = self.attempt(BUILD / "troupe", "run", "game/s.json", "--headless", "--input",
                              "run.jsonl", "--trace", "-")
        self.assertEqual((replay.stderr, self.answers(replay)), ("", answers))


if __name__ == "__main__":
    unittest.main()

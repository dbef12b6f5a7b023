"""Scripts, expressions and included files, through the command."""

import json
import shutil
import unittest

from jsonschema import Draft7Validator
from workbench import BUILD, ROOT, Workbench, needs_physics, press

COMMON = {
    "game": {"id": "sky-key"},
    "subsystems": {"input": {"actions": {"jump": ["space"]}}},
    "messages": {"DoorOpened": {"angle": 0, "by": {"type": "actor"}}},
    "scripts": ["overheat.lua"],
    "prefabs": {},
}
LEVEL = {"include": ["common.json"], "actors": [
    {"name": "valve", "rotation.z": 90},
    {"name": "pump", "behaviours": [{"type": "Variables", "values": {"bar": 6}}],
     "bindings": [{"property": "Variables.bar", "using": {"angle": "/valve:rotation.z"},
                   "value": "6 * (1 - angle / 1080)"}]},
    {"name": "mistakes", "behaviours": ["Counter"]},
    {"name": "door", "behaviours": [{"type": "Overheat", "cooling": 1}], "wires": [
        {"on": "DoorOpened", "using": {"bar": "/pump:Variables.bar"}, "if": "bar > 2",
         "to": "/mistakes", "send": "Count"},
        {"on": "DoorOpened", "to": {"$from": "by"}, "after": 0.3, "send": "Damage",
         "with": {"amount": {"$value": "message.angle * 2"}}}]}]}

DICE = """
local Dice = troupe.behaviour("Dice", { state = { text = "" } })
function Dice:update()
    local rolls, list = {}, {}
    for i = 1, 300 do
        rolls["k" .. math.random(200)] = i
    end
    for key, place in pairs(rolls) do
        list[#list + 1] = { key = key, rank = place % 3 }
    end
    table.sort(list, function(a, b) return a.rank < b.rank end)
    self.text = list[#list // 2].key .. next(rolls) .. tostring(list) .. 0.5
end
"""


class Scripts(Workbench):
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "tests/script/overheat.lua", self.folder)
        self.write("common.json", COMMON)
        self.write("level.json", LEVEL)

    def test_an_input_file_sends_a_declared_message_and_explain_shows_the_wires(self):
        dump = self.play("level.json", 2, [{"step": 1, "to": "/door", "send": "DoorOpened"}])
        self.assertEqual(dump.behaviour("/mistakes", "Counter")["value"], 1)
        self.assertEqual(dump.behaviour("/pump", "Variables")["values"], {"bar": 5.5})
        self.assertEqual(dump.whole["subsystems"]["input"]["actions"], {"jump": ["space"]})
        door = self.troupe("explain", "level.json", "/door")
        for words in ("if bar > 2, where bar is /pump:Variables.bar", "Overheat wraps it",
                      "to the message's by after 0.3 s with amount = message.angle * 2"):
            self.assertIn(words, door)
        self.assertIn("Variables.bar = 6 * (1 - angle / 1080), where angle is /valve:",
                      self.troupe("explain", "level.json", "/pump"))

    def test_the_schema_lets_declared_types_pass_and_knows_them_when_given_the_scene(self):
        general = Draft7Validator(json.loads(self.troupe("schema")))
        exact = Draft7Validator(json.loads(self.troupe("schema", "level.json")))
        misspelt = json.loads(json.dumps(LEVEL).replace("cooling", "coling"))
        for scene in (COMMON, LEVEL):
            general.validate(scene)
            exact.validate(scene)
        self.assertTrue(general.is_valid(misspelt))
        self.assertFalse(exact.is_valid(misspelt))
        self.assertFalse(general.is_valid({"actors": LEVEL["actors"]}))
        self.assertFalse(general.is_valid({"messages": {"M": {"a": {"defualt": 1}}}}))

    def test_annotations_cover_the_stock_types_and_the_scenes_own(self):
        text = self.troupe("schema", "level.json", "--lua")
        for words in ("---@class Health: troupe.Behaviour", "---@class message.DoorOpened",
                      "---@field cooling number # Heat lost per second", "function Actor:send(",
                      "---@field within fun(self: proximity, point: vec3, radius: number, tag?"):
            self.assertIn(words, text)

    @needs_physics
    def test_a_spike_hurts_the_player_who_falls_on_it(self):
        self.write("spike.json", {"actors": [
            {"name": "spike", "behaviours": ["Shape"], "wires": [
                {"on": "Contact", "if": "message.other:has_tag('player')",
                 "to": {"$from": "other"}, "after": 0.3, "send": "Damage",
                 "with": {"amount": {"$value": "message.impulse * 2"}}}]},
            *({"name": name, "tags": [name], "position": [x, 2, 0], "scale": 0.3,
               "behaviours": ["Body", "Health"]} for name, x in (("player", 0.3), ("box", -0.3)))]})
        dump = self.play("spike.json", 90)
        self.assertLess(dump.behaviour("/player", "Health")["current"], 100)
        self.assertEqual(dump.behaviour("/box", "Health")["current"], 100)

    def test_separate_processes_agree_and_a_replay_names_a_changed_script(self):
        self.write("dice.lua", DICE)
        self.write("dice.json", {"scripts": ["dice.lua"], "actors": [
            {"lane": lane, "behaviours": ["Dice"]} for lane in ("a", "b", "c")]})
        dumps = [self.play("dice.json", 20, (), "--threads", str(threads), "--record", "run.jsonl")
                 for threads in (1, 2, 3)]
        self.assertEqual({json.dumps(dump.whole) for dump in dumps}, {json.dumps(dumps[0].whole)})
        self.write("dice.lua", DICE.replace("% 3", "% 4"))
        result = self.attempt(BUILD / "troupe", "run", "dice.json", "--headless",
                              "--input", "run.jsonl")
        self.assertEqual(result.returncode, 1)
        self.assertIn("Dice", result.stderr)

    def test_a_replay_compares_the_scripts_of_a_later_level_too(self):
        posting = """troupe.message("Roll", { n = 0 })
            function Dice:start() self.world:post(self.actor, "Roll", { n = 3 }) end
            function Dice.handles:Roll(roll) math.random(roll.n) end"""
        self.write("dice.lua", DICE + posting)
        self.write("two.json", {"scripts": ["dice.lua"], "actors": [{"behaviours": ["Dice"]}]})
        self.play("level.json", 10, [{"step": 2, "to": "@world", "send": "LoadScene",
                                      "with": {"file": "two.json"}}], "--record", "run.jsonl")
        replay = [BUILD / "troupe", "run", "level.json", "--headless", "--input", "run.jsonl"]
        self.assertEqual(self.attempt(*replay).returncode, 0)
        self.write("dice.lua", DICE.replace("% 3", "% 4") + posting)
        self.assertIn("Dice", self.attempt(*replay).stderr)

    def test_a_baked_folder_has_the_scripts_and_the_files_that_they_name(self):
        self.write("game/bullet.json", {"name": "bullet"})
        self.write("game/lib/names.lua", 'return { bullet = "bullet.json" }')
        self.write("game/gun.lua", 'local names = require("lib.names") troupe.behaviour("Gun")'
                   ".start = function(self) self.world:spawn(names.bullet) end")
        self.write("game/main.json", {"include": ["../common.json"], "scripts": ["gun.lua"],
                                      "actors": [{"behaviours": ["Gun", "Overheat"]}]})
        before = self.play("game/main.json", 2)
        self.troupe("bake", "game/main.json", "-o", "baked")
        shutil.rmtree(self.folder / "game")
        for name in ("common.json", "overheat.lua"):
            (self.folder / name).unlink()
        self.assertIn("/bullet", before.actors)
        self.assertEqual(self.play("baked/main.json", 2).whole, before.whole)

    def test_scripts_and_prefabs_in_folders_of_their_own_are_baked(self):
        self.write("game/prefabs/gem.json", {"name": "gem"})
        self.write("game/scripts/lib/names.lua", 'return { gem = "../prefabs/gem.json" }')
        self.write("game/scripts/mine.lua", 'local names = require("lib.names") troupe.behaviour('
                   '"Mine").start = function(self) self.world:spawn(names.gem) end')
        self.write("game/scenes/main.json", {"include": ["../../common.json"], "scripts": [
            "../scripts/mine.lua"], "actors": [{"behaviours": ["Mine", "Overheat"]}]})
        before = self.play("game/scenes/main.json", 2, (), "--record", "run.jsonl")
        self.assertIn("prefabs/gem.json", self.troupe("bake", "game/scenes/main.json", "-o", "out"))
        shutil.rmtree(self.folder / "game")
        (self.folder / "out").rename(self.folder / "moved")
        self.assertIn("/gem", before.actors)
        self.assertEqual(self.play("moved", 2).whole, before.whole)
        self.troupe("run", "moved", "--headless", "--input", "run.jsonl")

    def test_an_error_in_a_stop_at_the_end_of_a_run_is_logged_once_and_fails_the_run(self):
        self.write("end.lua", 'troupe.subsystem("judge").stop = function() error("too soon") end')
        self.write("end.json", {"scripts": ["end.lua"], "subsystems": {"judge": {}}})
        result = self.attempt(BUILD / "troupe", "run", "end.json", "--headless", "--steps", "1")
        self.assertEqual((result.returncode, result.stderr.count("too soon")), (1, 1))

    def test_a_new_lua_project_checks_plays_and_passes_a_test_that_can_fail(self):
        self.assertEqual(self.attempt(BUILD / "troupe", "new", "hops", "--lua").returncode, 0)
        self.assertIn("---@meta", (self.folder / "hops/troupe.d.lua").read_text())
        self.troupe("check", "hops/scenes/main.json")
        schema = json.loads((self.folder / "hops/troupe.schema.json").read_text())
        Draft7Validator(schema).validate(
            json.loads((self.folder / "hops/scenes/main.json").read_text()))
        dump = self.play("hops/scenes/main.json", 90, [press(1, "space")])
        self.assertEqual(dump.behaviour("/score", "Counter")["value"], 1)
        test = [BUILD / "troupe", "run", "hops/tests/hop_test.json", "--headless", "--steps", "200"]
        result = self.attempt(*test)
        self.assertEqual(result.returncode, 0)
        self.assertIn("passed", result.stderr)
        self.assertEqual(self.attempt(*test[:-1], "50").returncode, 1)
        script = self.folder / "hops/scripts/hop.lua"
        script.write_text(script.read_text().replace("9.81", "20"))
        self.assertEqual(self.attempt(*test).returncode, 1)


if __name__ == "__main__":
    unittest.main()

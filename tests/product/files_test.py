"""Scene files on other people's machines, and past the limits."""

import json
import resource
import shutil
import subprocess
import unittest

from workbench import BUILD, ROOT, SANITIZED, Workbench


def cap_memory():
    if not SANITIZED:  # AddressSanitizer maps terabytes as it starts.
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


class Locales(Workbench):
    def go_abroad(self):
        self.output_of("localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8")
        self.env |= {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8",
                     "XDG_CACHE_HOME": str(self.folder / "кэш")}
        self.assertEqual(self.output_of("locale", "decimal_point"), ",\n")

    def test_a_decimal_comma_and_a_non_latin_folder_give_the_same_dump(self):
        example = ROOT / "tests/product/example"
        clean = self.play(example / "scene.json", 5).whole
        shutil.copytree(example, self.folder / "世界 и мир")
        self.go_abroad()
        # The module makes the process adopt the locale, as many toolkits do.
        abroad = self.play("世界 и мир/scene.json", 5, (), "--modules", BUILD / "tests/product")
        text = json.dumps(abroad.whole, ensure_ascii=False)
        self.assertEqual(json.loads(text.replace(str(self.folder / "世界 и мир"), str(example))),
                         clean)

    def test_a_script_formats_and_compares_text_alike_in_every_locale(self):
        (self.folder / "text.lua").write_text("""
            troupe.behaviour("Text", { state = { text = "" } }).start = function(self)
                self.text = ("%.1f %s %s"):format(tonumber("1.5"), 0.25, "a" < "B")
            end""")
        (self.folder / "text.json").write_text(json.dumps(
            {"scripts": ["text.lua"], "actors": [{"name": "it", "behaviours": ["Text"]}]}))
        self.go_abroad()
        abroad = self.play("text.json", 1, (), "--modules", BUILD / "tests/product")
        self.assertEqual(abroad.behaviour("/it", "Text")["text"], "1.5 0.25 false")


class Limits(Workbench):
    def refusal(self, text=None):
        if text is not None:
            (self.folder / "big.json").write_text(text)
        result = subprocess.run([BUILD / "troupe", "check", "big.json"], cwd=self.folder,
                                capture_output=True, text=True, preexec_fn=cap_memory)
        self.assertEqual(result.returncode, 1, result.stderr[:500])
        self.assertIn("limit", result.stderr)
        return result.stderr.replace(",", "")

    def test_too_many_written_actors_are_refused_in_2_gib(self):
        actors = ",".join(f'{{"name":"a{number}"}}' for number in range(4_000_001))
        self.assertIn("4000000", self.refusal(f'{{"actors":[{actors}]}}'))

    def test_prefabs_that_multiply_are_refused_in_2_gib(self):
        prefabs = {f"p{level}": {"children": [{"prefab": f"p{level - 1}"}] * 10 if level else []}
                   for level in range(30)}
        scene = {"prefabs": prefabs, "actors": [{"prefab": "p29"}]}
        self.assertIn("4000000", self.refusal(json.dumps(scene)))

    def test_a_huge_file_is_refused_in_2_gib(self):
        with (self.folder / "big.json").open("wb") as file:
            file.truncate(3 << 30)
        self.assertIn("big.json", self.refusal())

    def test_deep_json_and_deep_prefabs_are_refused_in_2_gib(self):
        self.assertIn("1024", self.refusal('{"actors":' + "[" * 20_000_000))
        chain = {f"p{level}": {"prefab": f"p{level + 1}"} for level in range(100_000)}
        self.assertIn("64", self.refusal(json.dumps({"prefabs": {**chain, "p100000": {}}})))

    def test_a_deep_tree_is_refused_in_2_gib(self):
        prefabs = ",".join(f'"p{level}":' + '{"children":[' * 400 + f'{{"prefab":"p{level + 1}"}}'
                           + "]}" * 400 for level in range(20))
        scene = f'{{"prefabs":{{{prefabs},"p20":{{}}}},"actors":[{{"prefab":"p0"}}]}}'
        self.assertIn("4096", self.refusal(scene))


if __name__ == "__main__":
    unittest.main()

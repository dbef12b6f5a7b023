"""Rows of results, and the recordings that a game asks for."""

import csv
import fcntl
import json
import resource
import signal
import subprocess
import time
import unittest

from workbench import BUILD, Dump, Workbench

SCENE = {"game": {"id": "drill"}, "actors": [
    {"name": name, "behaviours": ["Counter"], "wires": [{"on": on, "send": "Count"}]}
    for name, on in (("written", "Appended"), ("failed", "AppendFailed"))]}


def append(row, file="out.csv", step=1, **more):
    return {"step": step, "to": "@report", "send": "Append",
            "with": {"file": file, "row": row, **more}}


class Report(Workbench):
    def setUp(self):
        super().setUp()
        self.write("scene.json", SCENE)
        self.out = self.folder / "out.csv"
        self.user = self.folder / "data/troupe/games/drill"

    def command(self, lines, *options, name="lines.jsonl"):
        self.write(name, "\n".join(map(json.dumps, lines)))
        return [BUILD / "troupe", "run", "scene.json", "--headless", "--input", name, "--steps",
                str(lines[-1]["step"] + 1), "--dump", "-", *options]

    def add(self, *lines):
        return Dump(self.output_of(*self.command(lines)))

    def rows(self):
        with self.out.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def assert_kept_aside(self, line, words, **how):
        result = self.attempt(*self.command([line]), **how)
        self.assertEqual(result.returncode, 1)
        self.assertIn(words, result.stderr)
        self.assertEqual(Dump(result.stdout).behaviour("/failed", "Counter")["value"], 1)
        kept = json.loads((self.user / "unwritten.jsonl").read_text().splitlines()[-1])
        self.assertEqual(kept["row"], line["with"]["row"])

    def test_rows_keep_their_columns_and_a_new_column_widens_the_header(self):
        dump = self.add(append({"b": 1.5, "a": 'say "hi", twice\n'}), append({"a": True}, step=2))
        self.assertEqual(dump.behaviour("/written", "Counter")["value"], 2)
        self.add(append({"c": {"d": -2}, "b": ["x", "y"], "a": None}, stamps=["step"]))
        self.assertEqual(self.out.read_bytes(), b'b,a,step,c.d\r\n1.5,"say ""hi"", twice\n"\r\n'
                                                b',true\r\n"x, y",,1,-2\r\n')

    def test_json_lines_hold_the_values_as_they_are_under_user(self):
        rows = [{"id": "=1+1", "times": {"a": 0.5}}, {"id": "007 ü\n"}]
        self.add(*(append(row, "user://a/b.jsonl") for row in rows))
        lines = (self.user / "a/b.jsonl").read_text().splitlines()
        self.assertEqual([json.loads(line) for line in lines], rows)

    def test_a_stamp_and_a_column_of_one_name_are_both_kept(self):
        row = {"step": "vent", "to": "/a", "send": "B"}
        for _ in range(2):
            self.add(append(row, "new/out.jsonl", stamps=["step"]))
        lines = (self.folder / "new/out.jsonl").read_text().splitlines()
        self.assertEqual([json.loads(line) for line in lines], [{"step_stamp": 1, **row}] * 2)

    def test_baking_leaves_the_results_out(self):
        self.write("scene.json", {"actors": [{"behaviours": ["Timer"], "wires": [
            {"on": "Timeout", "to": "@report", "send": "Append",
             "with": {"file": "out.csv", "row": {"id": 1}}}]}]})
        self.play("scene.json", 70)
        baked = self.attempt(BUILD / "troupe", "bake", "scene.json", "-o", "b")
        self.assertEqual(baked.returncode, 0, baked.stderr)
        self.assertEqual((len(self.rows()), list(self.folder.glob("b/**/*.csv"))), (1, []))

    def test_text_stays_text_in_a_spreadsheet(self):
        changed = ["=1+1", "+49", "-x", "@SUM(A1)", "\tx", " =A1", "＝1", "007", "1E5", "1-2",
                   "3.10", "DEC-12", "12:30", "true", "1234567890123456"]
        kept = ["4711", "0", "A-17", "Zoë", "Mark 2", "it's", "名前1"]
        self.add(*(append({"id": text}) for text in changed + kept), append({"id": -3}))
        self.assertEqual([row["id"] for row in self.rows()],
                         ["'" + text for text in changed] + kept + ["-3"])

    def test_a_file_gains_the_mark_of_utf8_when_it_first_needs_it(self):
        self.add(append({"id": "Ann"}))
        self.add(append({"id": "Zoë"}))
        self.add(append({"id": "Åsa"}))
        self.assertEqual(self.out.read_bytes().decode(), "\ufeffid\r\nAnn\r\nZoë\r\nÅsa\r\n")

    def test_a_file_that_a_spreadsheet_has_saved_is_added_to_in_its_own_manner(self):
        for before, added in (('\ufeff"s";"id"\r\n1;x\r\n', "2,5;y\r\n"),
                              ("id,s\nx,1", "\ny,2.5\n"),
                              ("s\tnote\tid\r1\tok\tx\r", "2.5\t\ty\r"), ("id,s", "\r\ny,2.5\r\n"),
                              ("S, ID\n1, x\n", "2.5,y\n"), ("sep=;\nid;s\n", "y;2,5\n"),
                              ("Results,\n,\nid,s\nx,1\n", "y,2.5\n")):
            with self.subTest(before):
                self.write("out.csv", before)
                self.add(append({"id": "y", "s": 2.5}))
                self.assertEqual(self.out.read_bytes().decode(), before + added)

    def test_a_row_that_cannot_be_written_is_kept_and_the_file_is_left_alone(self):
        recording = '{"recording": 2, "build": "0.2.0"}\n'
        for name, content, words in (
                ("out.csv", "id\r\nx\r\n".encode("utf-16"), "not in UTF-8"),
                ("out.csv", "id\r\nÅsa\r\n".encode("cp1252"), "not in UTF-8"),
                ("run.jsonl", recording.encode(), "is a recording"),
                ("notes.txt", b"mine", 'does not end in ".csv"')):
            with self.subTest(words):
                self.write(name, content)
                self.assert_kept_aside(append({"id": "Zoë"}, name), words)
                self.assertEqual((self.folder / name).read_bytes(), content)
        self.assert_kept_aside(append({"id": 1}, "../escape.csv"), "outside the folders")
        self.assert_kept_aside(append({"id": 2}, "notes.txt/out.csv"), "Not a directory")
        self.assert_kept_aside(append({"id": 3}, ""), 'needs a "file"')

    def test_a_full_disk_tears_no_row(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (2010, 2010))

        before = "id\r\n" + "x\r\n" * 665
        self.write("out.csv", before)
        self.assert_kept_aside(append({"id": "y" * 50}), "too large", preexec_fn=limit_files,
                               restore_signals=False)
        self.assertEqual(self.out.read_bytes().decode(), before)

    def test_processes_append_at_once_even_while_they_add_columns(self):
        runs = [subprocess.Popen(
            self.command([append({"who": who, "n": n, f"{who}{n // 20}": "x" * 300}, step=n + 1)
                          for n in range(100)], name=f"{who}.jsonl"),
            cwd=self.folder, env=self.env, stdout=subprocess.DEVNULL) for who in "abcd"]
        self.assertEqual([run.wait() for run in runs], [0] * 4)
        rows = self.rows()
        for who in "abcd":
            own = [row for row in rows if row["who"] == who]
            self.assertEqual([row["n"] for row in own], [str(n) for n in range(100)])
            self.assertEqual({row[f"{who}{n // 20}"] for n, row in enumerate(own)}, {"x" * 300})

    def test_a_row_waits_for_a_lock(self):
        with self.out.open("w") as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            run = subprocess.Popen(self.command([append({"id": 1})]), cwd=self.folder,
                                   env=self.env, stdout=subprocess.DEVNULL)
            time.sleep(1)
            self.assertEqual(self.out.read_text(), "")
        self.assertEqual((run.wait(), self.rows()), (0, [{"id": "1"}]))

    def test_a_replay_writes_nothing_and_gets_the_same_answers(self):
        line = append({"id": 1}, stamps=["recording"])
        live = self.output_of(*self.command([line], "--record", "run.jsonl"))
        self.assertEqual(self.rows()[0]["recording"], str(self.folder.resolve() / "run.jsonl"))
        self.out.unlink()
        for options in (), ("--no-compare",):
            self.assertEqual(self.troupe("run", "scene.json", "--headless", "--input", "run.jsonl",
                                         "--dump", "-", *options), live)
        self.assertFalse(self.out.exists())
        self.assertFalse(self.user.exists())

    def test_check_finds_a_row_that_would_go_astray(self):
        for to, fields, words in (
                ("@report", {"file": "../x.csv"}, "outside the folders"),
                ("@report", {"file": "x.txt"}, "does not end in"),
                ("@report", {"file": ""}, "an Append needs"),
                ("@report", {"row": [1]}, "an Append needs"),
                ("@report", {"row": {"a": {"$form": "x"}}}, '"$form" is sent as it is'),
                ("@report", {"row": {"a": [{"$from": "x"}]}}, '"$from" is sent as it is'),
                (".", {}, 'without "to"')):
            self.write("bad.json", {"actors": [{"behaviours": ["Timer"], "wires": [
                {"on": "Timeout", "to": to, "send": "Append",
                 "with": {"file": "x.csv", "row": {}, **fields}}]}]})
            result = self.attempt(BUILD / "troupe", "check", "bad.json")
            self.assertIn(words, result.stdout + result.stderr)

    def test_recording_each_run_needs_an_id_and_yields_to_the_option(self):
        self.write("scene.json", {"game": {"record": True}, "actors": []})
        result = self.attempt(BUILD / "troupe", "check", "scene.json")
        self.assertRegex(result.stdout + result.stderr, r"scene.json:1:21: error: .*\bid\b")
        self.write("scene.json", {"game": {"record": True, "id": "drill"}, "actors": []})
        self.play("scene.json", 3, (), "--record", "run.jsonl")
        self.assertFalse(self.user.exists())
        self.play("scene.json", 3)
        self.assertEqual(len(list(self.user.glob("recordings/*.jsonl"))), 1)


if __name__ == "__main__":
    unittest.main()

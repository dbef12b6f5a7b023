import itertools
import json
import unittest

from yard import Yard, having

FACES = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]


def blocks(*names, lean=0):
    """An OBJ file of blocks, each 4 by 1 by 1 m from its own x, with two materials if it leans."""
    lines = ["mtllib m.mtl"]
    for index, name in enumerate(names):
        lines.append(f"o {name}")
        lines += [f"v {10 * index + x + lean * y} {y} {z}"
                  for x, y, z in itertools.product((0, 4), (0, 1), (0, 1))]
        for number, face in enumerate(FACES):
            lines.append("usemtl " + ("red" if lean and number > 2 else "blue"))
            lines.append("f " + " ".join(str(8 * index + corner) for corner in face))
    return "\n".join(lines)


class NamedMeshes(Yard):
    def setUp(self):
        super().setUp()
        (self.folder / "m.mtl").write_text("newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n")

    def test_a_name_gives_a_shape_and_says_whether_it_is_drawn(self):
        kinds = {"a-col": "mesh", "b-convcol": "hull", "c-col.001": "mesh", "d-colonly": "mesh",
                 "e-convcolonly": "hull", "UCX_f_01": "hull", "UBX_g": "box", "USP_h": "sphere"}
        dump = self.run_model(blocks(*kinds, "protocol", "a-column"), file="m.obj")
        self.assertEqual({path[3:]: dump.behaviour(path, "Shape")["kind"]
                          for path in having(dump, "Shape")}, kinds)
        self.assertEqual([path[3:] for path in having(dump, "Visual")],
                         ["a-col", "b-convcol", "c-col.001", "protocol", "a-column"])
        block = dump.behaviour("/m/UBX_g", "Shape")
        self.assert_near(block["size"] + block["offset"], [4, 1, 1, 62, 0.5, 0.5])

    def test_a_capsule_lies_along_its_mesh(self):
        dump = self.run_model(blocks("UCP_log"), file="m.obj")
        self.assert_near(dump.behaviour("/m/UCP_log/shape", "Shape")["size"], [2**0.5, 4, 2**0.5])
        self.assert_near(dump.actors["/m/UCP_log/shape"]["world"][4:7], [1, 0, 0])

    def test_things_land_on_meshes_that_are_not_drawn_from_a_baked_folder_too(self):
        (self.folder / "m.obj").write_text(blocks("a-colonly", "UBX_b", lean=1))
        crates = [{"name": f"c{x}", "position": [x, 2, 0.5], "behaviours": ["Body"]}
                  for x in (3, 13)]
        (self.folder / "s.json").write_text(json.dumps({"troupe": 1, "actors": [
            {"name": "m", "behaviours": [{"type": "Model", "file": "m.obj"}]}, *crates]}))
        self.troupe("bake", "s.json", "-o", "baked")
        for scene in ("s.json", "baked"):
            dump = self.play(scene, 90)
            self.assertEqual(having(dump, "Visual"), [])
            self.assertEqual(dump.behaviour("/m/UBX_b", "Shape")["kind"], "hull")
            self.assert_near([dump.position("/c3")[1], dump.position("/c13")[1]], [1.5, 1.5], 0.02)

    def test_lines_change_no_shapes_part_and_get_no_shape(self):
        def parts(dump, kind):
            return {path[3:]: dump.behaviour(path, kind).get("part", 0)
                    for path in having(dump, kind)}

        solid = blocks("a-col", "b-colonly", lean=1)
        before = self.run_model(solid, file="m.obj")
        dump = self.run_model(solid + "\nl 1 2\no wire\nl 1 3\no c-col\nl 1 4\n", file="m.obj")
        self.assertEqual(parts(dump, "Shape"), parts(before, "Shape"))
        self.assertEqual(parts(dump, "Shape"), {"a-col": 4, "b-colonly": 5})
        self.assertEqual(parts(dump, "Visual"), {**parts(before, "Visual"), "wire": 7, "c-col": 8})
        self.assertIn("'c-col' is left out: it has only lines or points", self.said[0])

    def test_nothing_collides_with_a_models_lines(self):
        (self.folder / "m.obj").write_text(blocks("a") + "\nv 2 5 0.5\no mast\nl 1 9 8\n")
        crate = {"name": "crate", "position": [2, 3, 0.5], "behaviours": ["Body"]}
        for behaviours, shaped in [
                ([{"type": "Model", "file": "m.obj", "collide": "hull"}], "/m/a"),
                ([{"type": "Model", "file": "m.obj"}, {"type": "Shape", "kind": "hull"}], "/m")]:
            (self.folder / "s.json").write_text(json.dumps({"troupe": 1, "actors": [
                {"name": "m", "behaviours": behaviours}, crate]}))
            dump = self.play("s.json", 90)
            self.assertEqual(having(dump, "Visual"), ["/m/a", "/m/mast"])
            self.assertCountEqual(having(dump, "Shape"), [shaped, "/crate"])
            self.assert_near(dump.position("/crate"), [2, 1.5, 0.5], 0.02)

    def test_a_body_on_the_models_actor_takes_the_shapes_as_its_parts(self):
        (self.folder / "m.obj").write_text(blocks("UBX_a", "UCX_b"))
        whole = [{"type": "Model", "file": "m.obj"}, {"type": "Shape", "kind": "compound"}, "Body"]
        (self.folder / "s.json").write_text(json.dumps({"troupe": 1, "actors": [
            {"name": "m", "position": [0, 2, 0], "behaviours": whole},
            {"scale": [40, 1, 40], "behaviours": ["Shape"]}]}))
        self.assertAlmostEqual(self.play("s.json", 90).position("/m")[1], 0.5, delta=0.02)


if __name__ == "__main__":
    unittest.main()

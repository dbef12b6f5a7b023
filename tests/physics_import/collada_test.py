import json
import math
import re
import unittest

from yard import (CUBE, DRAWN, STILL, Yard, body, box, collada, common, having, instance, model,
                  node, placed, shape, simple, tag)

CENTIMETRES_Z_UP = '<unit meter="0.01"/><up_axis>Z_UP</up_axis>'
RUBBER = '<instance_physics_material url="#rubber"/>'
GROUND = shape("plane", equation="0 1 0 0")
BALL = shape("sphere", radius=0.1)


def geometry(name, *inside):
    return tag("shape", tag("instance_geometry", url="#" + name), *inside)


def constraint(reference, moving, *inside, at=("0 0 0", "0 0 0"), turn=""):
    return tag("rigid_constraint",
               tag("ref_attachment", tag("translate", at[0]), turn, rigid_body=reference),
               tag("attachment", tag("translate", at[1]), rigid_body=moving),
               common(*inside), sid="pin")


def limits(kind, least, most):
    return tag("limits", tag(kind, tag("min", least), tag("max", most)))


class Bodies(Yard):
    def test_each_shape_comes_to_rest_at_its_own_height(self):
        lying = tag("rotate", "1 0 0 90")
        shapes = {
            "box": (box("1 0.3 1"), 0.3),
            "moved": (box("1 0.3 1", tag("translate", "0 -0.5 0")), 0.8),
            "turned": (box("1 1 0.2", lying), 0.2),
            "sphere": (shape("sphere", radius=0.7), 0.7),
            "cylinder": (shape("cylinder", radius="1 1", height=0.8), 0.4),
            "oval": (shape("cylinder", lying, radius="1 0.3", height=2), 0.3),
            "capsule": (shape("capsule", lying, radius="0.4 0.4", height=2), 0.4),
            "cone": (shape("tapered_cylinder", radius1="0 0", radius2="1 1", height=1), 0.5),
            "club": (shape("tapered_capsule", lying, radius1=0.5, radius2=0.3, height=2), 0.398),
            "mesh": (geometry("cube"), 1),
            "hull": (geometry("hull", tag("translate", "0 0.5 0")), 0.5),
            "pair": (box("1 0.1 1", tag("translate", "0 -0.5 0")) + BALL, 0.6),
        }
        nodes = "".join(node(name, f"{6 * at} 1.1 0") for at, name in enumerate(shapes))
        dump = self.run_model(simple(node("ground") + nodes, ground=GROUND,
                                     **{name: each[0] for name, each in shapes.items()}), 90)
        self.assertEqual(self.said, [])
        for name, (_, height) in shapes.items():
            self.assertAlmostEqual(dump.position("/m/" + name)[1], height, delta=0.02, msg=name)

    def test_units_axes_and_a_nodes_scale_each_apply_once(self):
        nodes = (node("floor", "0 0 -100", tag("scale", "500 500 100")) +
                 node("crate", "0 0 100", tag("scale", "2 2 2")))
        text = simple(nodes, asset=CENTIMETRES_Z_UP, floor=STILL + geometry("cube"),
                      crate=box("50 40 15"))
        dump = self.run_model(text, 90)
        self.assert_near(dump.position("/m/crate"), [0, 0.3, 0], 0.01)
        self.assertEqual(dump.behaviour("/m/floor", "Shape")["kind"], "mesh")

    def test_a_small_body_does_not_fall_through_a_thin_floor(self):
        dump = self.run_model(simple(node("floor") + node("die", "0 0 100"), asset=CENTIMETRES_Z_UP,
                                     floor=STILL + box("90 90 0.5"), die=geometry("cube")), 90)
        self.assertAlmostEqual(dump.position("/m/die")[1], 0.015, delta=0.005)

    def test_a_model_with_an_asset_of_its_own_is_in_that_ones_unit_and_axes(self):
        models = model("a", tag("asset", CENTIMETRES_Z_UP), body("crate", box("50 40 15")))
        dump = self.run_model(collada(
            node("ground") + node("crate", "0 1 0"), models + model("b", body("ground", GROUND)),
            instance("a", placed("crate")) + instance("b", placed("ground"))), 90)
        self.assertAlmostEqual(dump.position("/m/crate")[1], 0.15, delta=0.01)

    def test_a_body_that_is_not_dynamic_is_kinematic_and_keeps_its_material(self):
        dump = self.run_model(simple(node("wall", "0 5 0"), wall=STILL + RUBBER + box()), 10)
        wall = dump.behaviour("/m/wall", "Body")
        self.assertTrue(wall["kinematic"])
        self.assert_near([wall["friction"], wall["bounce"]], [0.9, 0.25])
        self.assert_near(dump.position("/m/wall"), [0, 5, 0])

    def test_mass_comes_from_the_body_or_else_from_its_shapes(self):
        dense = tag("density", 0.001)
        dump = self.run_model(simple(
            node("given") + node("summed") + node("cone") +
            node("cube", "0 0 0", tag("scale", "10 10 10")),
            asset=CENTIMETRES_Z_UP,
            given=tag("mass", 7) + tag("mass_frame", tag("translate", "0 0 50")) +
            box("1 1 1", dense),
            summed=box("5 5 5", dense) + box("1 1 1", tag("mass", 3), tag("translate", "100 0 0")),
            cone=shape("tapered_cylinder", dense, radius1=0, radius2=10, height=30),
            cube=geometry("hull", dense)))
        bodies = [dump.behaviour("/m/" + name, "Body")
                  for name in ("given", "summed", "cone", "cube")]
        self.assert_near([each["mass"] for each in bodies], [7, 4, math.pi, 8])
        self.assert_near(bodies[0]["center_of_mass"], [0, 0, 0.5])
        self.assert_near(bodies[1]["center_of_mass"], [0.75, 0, 0])

    def test_instances_give_velocities_and_override_what_is_nested_in_them(self):
        models = (model("inner", body("b", tag("mass", 2), RUBBER, box())) +
                  model("outer", instance("inner", placed("b", tag("mass", 3), on="one"), sid="x"),
                        instance("inner", placed("b", on="two"), sid="y")))
        thrown = placed("x/b", tag("velocity", "0 100 200"), tag("angular_velocity", "0 0 180"),
                        shape("sphere", radius=5), on="one")
        dump = self.run_model(collada(node("one") + node("two"), models, instance("outer", thrown),
                                      CENTIMETRES_Z_UP))
        one, two = dump.behaviour("/m/one", "Body"), dump.behaviour("/m/two", "Body")
        self.assertEqual(self.said, [])
        self.assert_near(one["velocity"] + one["angular_velocity"], [0, 2, -1, 0, math.pi, 0])
        self.assert_near([one["mass"], one["friction"], two["mass"]], [3, 0.9, 2])
        self.assertEqual(dump.behaviour("/m/one", "Shape")["kind"], "sphere")

    def test_velocities_turn_with_the_model_once_however_it_is_made(self):
        thrown = placed("b", tag("velocity", "1 0 0"), tag("angular_velocity", "0 0 180"))
        (self.folder / "m.dae").write_text(collada(
            node("b", "0 0 0", DRAWN), model("all", body("b", BALL)), instance("all", thrown)))
        scene = json.dumps({"troupe": 1, "subsystems": {"physics": {"gravity": [0, 0, 0]}},
                            "actors": [
            {"name": name, "position": [x, 0, 0], "rotation": [0, 90, 0],
             "behaviours": [{"type": "Model", **file}]}
            for name, x, file in [("early", 0, {"file": "m.dae"}), ("late", 5, {})]]})
        (self.folder / "s.json").write_text(scene)
        dump = self.play("s.json", 4, [
            {"step": 1, "to": "/late", "send": "Set",
             "with": {"property": "Model.file", "value": "m.dae"}},
            {"step": 2, "to": "@world", "send": "SaveGame", "with": {"file": "slot.save"}},
            {"step": 3, "to": "@world", "send": "LoadGame", "with": {"file": "slot.save"}}])
        for name in ("/early/b", "/late/b"):
            moving = dump.behaviour(name, "Body")
            self.assert_near(moving["velocity"] + moving["angular_velocity"],
                             [0, 0, -1, math.pi, 0, 0], 0.05)

    def test_a_concave_polygon_leaves_its_notch_open(self):
        notched = CUBE.replace("-1 -1 -1  1 -1 -1  1 1 -1  -1 1 -1",
                               "-2 0 2  0 0 -1  2 0 2  0 0 -2")
        notched = re.sub("<vcount>.*</p>", "<vcount>4</vcount><p>0 1 2 3</p>", notched)
        text = simple(node("floor") + node("in", "0 1 1") + node("on", "0 1 -1.5"),
                      **{"floor": STILL + geometry("cube"), "in": BALL, "on": BALL})
        dump = self.run_model(text.replace(CUBE, notched.replace('count="6"', 'count="1"')), 60)
        self.assertLess(dump.position("/m/in")[1], -1)
        self.assertAlmostEqual(dump.position("/m/on")[1], 0.1, delta=0.01)

    def test_what_physics_leaves_out_is_named(self):
        self.run_model(simple(node("b"), body("spare", BALL), b=tag("inertia", "1 1 1") + BALL))
        self.assertRegex("\n".join(self.said), "'spare' is left out.*\n.*<inertia>")

    def test_a_zero_extent_gets_a_thickness_and_a_warning(self):
        flat = shape("tapered_cylinder", radius1=1, radius2=2, height=0)
        dump = self.run_model(simple(node("sign") + node("disc"), sign=box("2 1 0"), disc=flat))
        self.assert_near(dump.behaviour("/m/sign", "Shape")["size"], [4, 2, 0.01])
        self.assertEqual({round(y, 4) for _, y, _ in dump.behaviour("/m/disc", "Shape")["points"]},
                         {-0.005, 0.005})
        self.assertEqual(["has an extent of zero" in line for line in self.said], [True, True])

    def test_a_faulty_body_is_left_out_with_a_warning_and_the_rest_loads(self):
        for inside, cause in [(box("1 -1 1"), "0 or more"), (box("1 NaN 1"), "0 or more"),
                              (box("1 INF 1"), "finite"), (box("1 1e9 1"), "100 km"),
                              (box("a b c"), "not a number"),
                              (geometry("lost"), "'#lost'"), (tag("mass", -1) + box(), "negative"),
                              (tag("shape"), "no geometry"),
                              (box("1 1 1", tag("rotate", 1)), "needs 4"),
                              (shape("plane", equation="0 0 0 1"), "faces no way")]:
            with self.subTest(inside):
                dump = self.run_model(simple(node("bad") + node("good"), bad=inside, good=box()))
                self.assertEqual(having(dump, "Shape"), ["/m/good"])
                self.assertEqual(len(self.said), 1)
                self.assertRegex(self.said[0], f"m.dae: warning: .*'#bad' is left out: .*{cause}")

    def test_a_model_that_holds_itself_is_a_warning(self):
        dump = self.run_model(collada(node("b"), model("loop", body("b", box()), instance("loop")),
                                      instance("loop", placed("b"))))
        self.assertEqual(having(dump, "Body"), ["/m/b"])
        self.assertIn("it holds itself", self.said[0])

    def test_without_the_driver_the_file_loads_as_visuals_alone(self):
        text = simple(node("crate", "0 5 0", DRAWN), crate=box())
        self.assertLess(self.run_model(text, 30).position("/m/crate")[1], 4)
        options = self.hide("drivers/physics.so", "tests/animation/idle_driver.so")
        dump = self.run_model(text, 30, *options)
        self.assertEqual((self.said, having(dump, "Shape")), ([], []))
        self.assert_near(dump.whole["visuals"]["min"], [-1, 4, -1])


class Constraints(Yard):
    def arm(self, pin, steps=240):
        """A bob 2 m along X from a post. Gives where it comes to."""
        dump = self.run_model(simple(node("post") + node("hook") + node("bob", "2 0 0"), pin,
                                     post=STILL + BALL, bob=box("0.3 0.3 0.3")), steps)
        self.assertEqual(self.said, [])
        return dump.position("/m/bob")

    def test_with_no_limits_it_is_a_weld(self):
        for post in ("post", "#post", "./post", "all/post", "#hook"):
            with self.subTest(post):
                self.assert_near(self.arm(constraint(post, "bob", at=("2 0 0", "0 0 0")), 30),
                                 [2, 0, 0], 0.02)

    def test_a_hinge_stops_at_its_limit_whichever_end_moves(self):
        stop = [math.sqrt(3), -1, 0]
        at = ("0 0 0", "-2 0 0")
        down = limits("swing_cone_and_twist", "0 0 -30", "0 0 10")
        self.assert_near(self.arm(constraint("post", "bob", down, at=at)), stop, 0.05)
        up = limits("swing_cone_and_twist", "0 0 -10", "0 0 30")
        for post in ("post", "#hook"):
            self.assert_near(self.arm(constraint("bob", post, up, at=at[::-1])), stop, 0.05)

    def test_limits_count_from_the_reference_frame_and_not_from_the_files_pose(self):
        pin = constraint("post", "bob", limits("swing_cone_and_twist", "0 0 -50", "0 0 0"),
                         at=("0 0 0", "-2 0 0"), turn=tag("rotate", "0 0 1 20"))
        self.assert_near(self.arm(pin), [math.sqrt(3), -1, 0], 0.05)
        slide = constraint("post", "bob", limits("linear", "0 -0.5 0", "0 INF 0"),
                           at=("2 -1 0", "0 0 0"))
        self.assert_near(self.arm(slide), [2, -1.5, 0], 0.05)

    def test_free_angles_make_a_pendulum(self):
        free = limits("swing_cone_and_twist", "-INF -INF -INF", "INF INF INF")
        x, y, _ = self.arm(constraint("post", "bob", free, at=("0 0 0", "-2 0 0")), 45)
        self.assertAlmostEqual(math.hypot(x, y), 2, delta=0.05)
        self.assertLess(y, -1.8)

    def test_a_spring_sags_by_the_weight_over_its_stiffness(self):
        spring = tag("spring", tag("linear", tag("stiffness", 49.05), tag("damping", 8)))
        pin = constraint("post", "bob", limits("linear", "0 -INF 0", "0 INF 0"), spring,
                         at=("2 0 0", "0 0 0"))
        self.assert_near(self.arm(pin), [2, -0.2, 0], 0.02)

    def test_one_that_is_not_enabled_holds_nothing(self):
        self.assertLess(self.arm(constraint("post", "bob", tag("enabled", "false")), 60)[1], -4)

    def test_one_with_an_end_missing_is_a_warning(self):
        dump = self.run_model(simple(node("bob"), constraint("lost", "bob"), bob=BALL))
        self.assertEqual(having(dump, "Joint"), [])
        self.assertRegex(self.said[0], "the constraint 'pin' is left out: .*'lost'")


if __name__ == "__main__":
    unittest.main()

"""What the driver makes of each format. Every expected number is worked out by hand."""

import math
import shutil
import struct
import unittest
from pathlib import Path

from makers import TRIANGLE, Gltf, Stage, arm, moved, send, turn
from workbench import BUILD, Dump

HALF = math.sqrt(0.5)


class Formats(Stage):
    def warned(self, model, ending):
        (self.folder / f"faulty.{ending}").write_text(str(model))
        result = self.attempt(BUILD / "troupe", "run", f"faulty.{ending}", "--headless",
                              "--steps", "0", "--dump", "-")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.dump = Dump(result.stdout)
        self.assertGreater(self.dump.whole["visuals"]["triangles"], 0)
        return result.stderr


class GltfFiles(Formats):
    def one_track(self, *track, **node):
        gltf = Gltf({"name": "box", "mesh": 0, **node})
        gltf.mesh()
        gltf.clip("go", (0, *track))
        return gltf

    def test_step_keys_hold_until_the_next(self):
        gltf = self.one_track("translation", "STEP", [0.25, 0.5], [[1, 0, 0], [2, 0, 0]])
        self.assertEqual([self.pose(gltf, "go", steps / 60).position("/model/box")[0]
                          for steps in (0, 29, 30)], [1, 1, 2])

    def test_linear_rotation_is_at_an_even_speed_and_the_shorter_way(self):
        gltf = self.one_track("rotation", "LINEAR", [0, 1], [turn(0), turn(120 - 360)])
        self.assert_near(self.pose(gltf, "go", 0.25).actors["/model/box"]["world"][:2],
                         [math.sqrt(0.75), 0.5])

    def test_cubic_keys_follow_their_slopes(self):
        # x = t^3 + t from 0 to 2.
        gltf = self.one_track("translation", "CUBICSPLINE", [0, 2],
                              [[x, 0, 0] for x in (99, 0, 1, 13, 10, 99)])
        self.assert_near(self.pose(gltf, "go", 1.5).position("/model/box"), [4.875, 0, 0])

    def test_cubic_morph_weights_are_counted_right_and_reach_every_material(self):
        gltf = Gltf({"name": "face", "mesh": 0})
        gltf.mesh(gltf.primitive(targets=[[[0, 0, 1]] * 3, [[0, 0, 0]] * 3]),
                  gltf.primitive(targets=[[[0, 0, 0]] * 3, [[0, 0, -1]] * 3]), weights=[0.5, 0.25])
        # The first is t^2, and the second 1 - t.
        gltf.clip("go", (0, "weights", "CUBICSPLINE", [0, 1],
                         [9, 9, 0, 1, 0, -1, 2, -1, 1, 0, 9, 9]))
        self.assert_bounds(self.pose(gltf, "", 0), [0, 0, -0.25], [1, 1, 0.5])
        self.assert_bounds(self.pose(gltf, "go", 0.25), [0, 0, -0.75], [1, 1, 0.0625])

    def test_rotations_may_be_normalised_integers(self):
        gltf = self.one_track("rotation", "LINEAR", [0], [turn(0)])
        gltf.json["animations"][0]["samplers"][0]["output"] = gltf.accessor(
            [[0, 0, 23170, 23170]], "h", normalized=True)
        self.assert_bounds(self.pose(gltf, "go", 0), [-1, 0, 0], [0, 1, 0])

    def test_a_node_keeps_its_negative_scale_and_its_rotation_at_no_scale(self):
        mirrored = self.one_track("rotation", "LINEAR", [0], [turn(90)], scale=[-1, -2, 1])
        self.assert_bounds(self.pose(mirrored, "go", 0), [0, -1, 0], [2, 0, 0])
        grown = self.one_track("scale", "LINEAR", [0], [[1, 1, 1]], scale=[0, 0, 0],
                               rotation=turn(90))
        self.assert_bounds(self.pose(grown, "go", 0), [-1, 0, 0], [0, 1, 0])

    def test_vertices_that_meet_at_rest_still_bend_apart(self):
        self.assert_bounds(self.pose(arm(), "bend", 1), [0, 0, 0], [1, 1, 0])
        model = arm()
        model.clip("part", (1, "translation", "STEP", [0], [[-5, 0, 0]]))
        self.assert_bounds(self.pose(model, "part", 0), [-5, 0, 0], [1, 0.2, 0])

    def test_weights_and_morphs_stay_with_vertices_that_are_out_of_order_or_unused(self):
        for spare in (0, 1):
            with self.subTest(spare=spare):
                gltf = Gltf({"name": "still"}, {"name": "bone", "translation": [3, 0, 0]},
                            {"name": "skin", "mesh": 0, "skin": 0})
                primitive = gltf.primitive(
                    [[9, 9, 9]] * spare + TRIANGLE, [{0: 1}] * spare + [{0: 1}, {1: 1}, {0: 1}],
                    [[[9, 9, 9]] * spare + [[0, 0, 0], [0, 0, 0], [0, 2, 0]]])
                primitive["indices"] = gltf.accessor([spare + i for i in (2, 0, 1)], "B")
                gltf.mesh(primitive, weights=[1])
                gltf.skin([0, 1], [moved(0, 0, 0)] * 2)
                self.assert_bounds(self.pose(gltf, "", 0), [0, 0, 0], [4, 3, 0])

    def test_joints_share_a_vertex_and_its_own_node_plays_no_part(self):
        gltf = Gltf(*({"name": "bone", "translation": [0, 0, z]} for z in (100, 1, 2, 100, 3, 4)),
                    {"name": "skin", "mesh": 0, "skin": 0, "translation": [7, 7, 7]})
        gltf.mesh(gltf.primitive(TRIANGLE, [dict(enumerate([0, .2, .2, 0, .2, .2]))] * 3))
        gltf.skin([*range(6)], [moved(0, 0, 0)] * 6)
        self.assertEqual(self.warned(gltf, "gltf"), "")
        self.assert_bounds(self.dump, [0, 0, 2.5], [1, 1, 2.5])

    def test_clips_and_joints_reach_nodes_whose_names_were_changed(self):
        model = arm()
        for node in model.json["nodes"]:
            node["name"] = "rig:part"
        for clip in model.json["animations"]:
            del clip["name"]
        self.assert_bounds(self.pose(model, "clip", 1), [0, 0, 0], [1, 1, 0])
        self.assert_bounds(self.pose(model, "clip_2", 1), [0, 4, 0], [2, 4.2, 0])

    def test_a_faulty_clip_is_a_warning_and_the_others_still_play(self):
        rows = [[0, 0, 0]] * 2
        for times, values, spoil, reason in [
                ([0, 1, 2], rows, {}, "one value for each time"),
                ([1, 0], rows, {}, "in order of time"),
                ([0, math.nan], rows, {}, "not finite"),
                ([0, 1], rows, {"output": 999}, "999"),
                ([0, 1], rows, {"input": None}, "accessor"),
                ([0, 1], rows, {"interpolation": "WOBBLY"}, "WOBBLY")]:
            with self.subTest(reason):
                model = arm()
                model.clip("bad", (0, "scale", "LINEAR", times, values))["samplers"][0] |= spoil
                self.assertRegex(self.warned(model, "gltf"),
                                 f"warning: the clip 'bad' is left out: .*{reason}")
                result = self.attempt(BUILD / "troupe", "check",
                                      self.scene(self.actor(model, animator={"clip": "lift"})))
                self.assertEqual(result.returncode, 0)

    def test_a_skinned_mesh_s_instances_are_a_warning_that_check_gives_once(self):
        model = arm()
        model.json["nodes"][2]["extensions"] = {
            "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": model.accessor(TRIANGLE)}}}
        self.assertIn("skinned mesh's instances are left out", self.warned(model, "gltf"))
        result = self.attempt(BUILD / "troupe", "check", "faulty.gltf")
        self.assertEqual((result.stdout + result.stderr).count("warning:"), 1)

    def test_a_faulty_skin_is_a_warning(self):
        model = arm()
        model.json["skins"][0]["inverseBindMatrices"] = model.accessor([moved(0, 0, 0)])
        self.assertIn("fewer bind matrices than joints", self.warned(model, "gltf"))
        model = arm()
        model.json["skins"][0]["joints"] = [0, 77]
        self.assertIn("node 77 is not there", self.warned(model, "gltf"))


def source(name, values, stride=1, kind="float"):
    params = "".join(f'<param name="{axis}" type="float"/>' for axis in "XYZ"[:stride])
    return f"""<source id="{name}">
      <{kind}_array id="{name}-array" count="{len(values)}">{" ".join(map(str, values))}
      </{kind}_array><technique_common>
      <accessor source="#{name}-array" count="{len(values) // stride}" stride="{stride}">{params}
      </accessor></technique_common></source>"""


def geometry(name, positions, faces="<triangles count='1'>{}<p>0 1 2</p></triangles>"):
    faces = faces.replace("{}", f'<input semantic="VERTEX" source="#{name}-v" offset="0"/>')
    return f"""<geometry id="{name}"><mesh>{source(name + "-p", positions, 3)}
      <vertices id="{name}-v"><input semantic="POSITION" source="#{name}-p"/></vertices>
      {faces}</mesh></geometry>"""


def channel(name, target, kind, times, values, **tangents):
    inputs = {"INPUT": times, "OUTPUT": values, "INTERPOLATION": [kind] * len(times), **tangents}
    sources = "".join(source(f"{name}-{key}", each, len(each) // len(times),
                             "Name" if key == "INTERPOLATION" else "float")
                      for key, each in inputs.items())
    sampler = "".join(f'<input semantic="{key}" source="#{name}-{key}"/>' for key in inputs)
    return f"""<animation id="{name}">{sources}<sampler id="{name}-s">{sampler}</sampler>
      <channel source="#{name}-s" target="{target}"/></animation>"""


def collada(nodes, animations="", controllers="", geometries="", more=""):
    """In centimetres, with Z up, so that (x, y, z) ends at (x, z, -y) / 100."""
    return f"""<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
      <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
      <library_geometries>{geometry("g", [0, 0, 0, 100, 0, 0, 0, 0, 100])}{geometries}
      </library_geometries><library_controllers>{controllers}</library_controllers>
      <library_animations>{animations}</library_animations>{more}
      <library_visual_scenes><visual_scene id="s">{nodes}</visual_scene></library_visual_scenes>
      <scene><instance_visual_scene url="#s"/></scene></COLLADA>"""


BOX = """<node id="box" name="box"><translate sid="t">0 0 0</translate>
  <rotate sid="r">0 0 1 0</rotate><matrix sid="m">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>
  <instance_geometry url="#g"/></node>"""

MORPH = f"""<controller id="morph"><morph source="#g" method="METHOD">
  {source("shapes", ["tall"], kind="IDREF")}{source("weights", [0.25])}<targets>
  <input semantic="MORPH_TARGET" source="#shapes"/>
  <input semantic="MORPH_WEIGHT" source="#weights"/></targets></morph></controller>"""
TALL = geometry("tall", [0, 0, 0, 100, 0, 0, 0, 0, 500])


def skin(of):
    """The bind shape doubles X. The vertex along X is on "hand", and the others on the shape."""
    return f"""<controller id="skin"><skin source="#{of}">
      <bind_shape_matrix>2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>
      {source("joints", ["hand"], kind="Name")}{source("amounts", [1])}
      {source("binds", [1, 0, 0, -100, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], 16)}
      <joints><input semantic="JOINT" source="#joints"/>
        <input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
      <vertex_weights count="3"><input semantic="JOINT" source="#joints" offset="0"/>
        <input semantic="WEIGHT" source="#amounts" offset="1"/>
        <vcount>1 1 0</vcount><v>-1 0 0 0</v></vertex_weights></skin></controller>"""


SKELETONS = """<node id="decoy" name="bone" sid="hand"><translate>0 0 900</translate></node>
  <node id="real" name="bone" sid="hand"><translate>100 0 0</translate>
    <rotate sid="r">0 0 1 0</rotate></node>
  <node name="body"><instance_controller url="#skin"><skeleton>#real</skeleton>
  </instance_controller></node>"""


class ColladaFiles(Formats):
    def box(self, seconds, *track, **tangents):
        model = collada(BOX, channel("a", *track, **tangents))
        return self.pose(model, "clip", seconds, "dae").actors["/model/box"]["world"]

    def test_a_channel_moves_a_node_in_metres_with_y_up(self):
        for target, values in [("box/t", [0, 0, 0, 0, 400, 0]), ("box/t.Y", [0, 400]),
                               ("box/t(1)", [0, 400]), ("box/m(3)(1)", [0, 400])]:
            with self.subTest(target):
                self.assert_near(self.box(0.5, target, "LINEAR", [0, 2], values)[12:15], [0, 0, -1])

    def test_step_keys_jump(self):
        self.assertEqual([round(self.box(steps / 60, "box/t.X", "STEP", [0, 0.5, 1],
                                         [0, 100, 300])[12], 5) for steps in (29, 30, 60)],
                         [0, 1, 3])

    def test_bezier_and_hermite_keys_follow_their_tangents(self):
        # Halfway along this curve the time is 0.75, and the value 3/8 of 400 plus 1/8 of 100.
        world = self.box(0.75, "box/t.X", "BEZIER", [0, 3], [0, 100],
                         OUT_TANGENT=[0.25, 400, 9, 9], IN_TANGENT=[9, 9, 0.75, 0])
        self.assertAlmostEqual(world[12], 1.625, delta=2e-4)
        for kind, tangent in [("BEZIER", 400), ("HERMITE", 1200)]:
            world = self.box(1, "box/t.X", kind, [0, 2], [100, 100],
                             OUT_TANGENT=[tangent, 9], IN_TANGENT=[9, 0])
            self.assertAlmostEqual(world[12], 1 + 1.5, delta=2e-4)

    def test_whole_turns_between_two_keys_are_kept(self):
        self.assert_near(self.box(0.25, "box/r.ANGLE", "LINEAR", [0, 2], [0, 720])[:3], [0, 0, -1])

    def test_a_matrix_turns_between_its_keys_without_shrinking(self):
        quarter = [0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
        self.assert_near(self.box(0.5, "box/m", "LINEAR", [0, 1], moved(0, 0, 0) + quarter)[:3],
                         [HALF, 0, -HALF])

    def test_each_animation_clip_is_a_stretch_of_time(self):
        model = collada(BOX, channel("a", "box/t.X", "LINEAR", [0, 4], [0, 400]), more="""
          <library_animation_clips><animation_clip name="late" start="2" end="3">
          <instance_animation url="#a"/></animation_clip></library_animation_clips>""")
        self.assert_near([self.pose(model, "late", seconds, "dae").position("/model/box")[0]
                          for seconds in (0, 0.5, 2)], [2, 2.5, 3])

    def test_a_skin_has_its_bind_shape_and_finds_its_own_skeleton(self):
        model = collada(SKELETONS, channel("a", "real/r.ANGLE", "LINEAR", [0, 1], [0, 90]),
                        skin("g"))
        self.assert_bounds(self.pose(model, "", 0, "dae"), [0, 0, 0], [2, 1, 0])
        self.assert_bounds(self.pose(model, "clip", 1, "dae"), [0, 0, -1], [1, 1, 0])

    def test_a_strip_is_skinned_too(self):
        strip = geometry("strip", [0, 0, 0, 100, 0, 0, 0, 0, 100],
                         "<tristrips count='1'>{}<p>0 1 2 1</p></tristrips>")
        self.assert_bounds(self.pose(collada(SKELETONS, "", skin("strip"), strip), "", 0, "dae"),
                           [0, 0, 0], [2, 1, 0])

    def test_a_morph_controller_has_its_weights_at_rest_and_in_a_clip(self):
        node = '<node name="face"><instance_controller url="#morph"/></node>'
        grow = channel("a", "weights(0)", "LINEAR", [0, 1], [0, 1])
        model = collada(node, grow, MORPH.replace("METHOD", "NORMALIZED"), TALL)
        self.assert_bounds(self.pose(model, "", 0, "dae"), [0, 0, 0], [1, 2, 0])
        self.assert_bounds(self.pose(model, "clip", 0.5, "dae"), [0, 0, 0], [1, 3, 0])
        relative = collada(node, grow, MORPH.replace("METHOD", "RELATIVE"), TALL)
        self.assert_bounds(self.pose(relative, "", 0, "dae"), [0, 0, 0], [1.25, 2.25, 0])

    def test_a_morph_can_be_skinned(self):
        model = collada(SKELETONS, "", MORPH.replace("METHOD", "NORMALIZED") + skin("morph"), TALL)
        self.assert_bounds(self.pose(model, "", 0, "dae"), [0, 0, 0], [2, 2, 0])

    def test_two_morph_controllers_on_one_geometry_each_have_their_own_weights(self):
        first = MORPH.replace("METHOD", "NORMALIZED")
        second = first.replace('"morph"', '"other"').replace("weights", "more").replace(
            "shapes", "forms").replace("0.25", "1")
        model = collada('<node name="a"><instance_controller url="#morph"/></node>'
                        '<node name="b"><instance_controller url="#other"/></node>',
                        "", first + second, TALL)
        dump = self.pose(model, "", 0, "dae")
        self.assertEqual([dump.behaviour("/model/" + name, "Morph")["weights"] for name in "ab"],
                         [[0.25], [1]])
        self.assert_bounds(dump, [0, 0, 0], [1, 5, 0])

    def test_animation_that_is_left_out_is_named(self):
        model = collada(BOX, channel("a", "box/t.X", "BSPLINE", [0, 1], [0, 1]) +
                        channel("b", "paint/diffuse.R", "LINEAR", [0, 1], [0, 1]))
        said = self.warned(model, "dae")
        self.assertEqual(len(said.splitlines()), 1)
        self.assertRegex(said, "BSPLINE curves are made linear; .* other things than poses")

    def test_faulty_animation_is_a_warning(self):
        for target, times, values, reason in [("box/t.X", [1, 0], [0, 1], "in order of time"),
                                              ("box/t.X", [0, 1], [0, "far"], "'far'"),
                                              ("box/t(7)", [0, 1], [0, 1], "more numbers")]:
            with self.subTest(reason):
                model = collada(BOX, channel("a", target, "LINEAR", times, values))
                self.assertRegex(self.warned(model, "dae"), f"warning: .*left out: .*{reason}")


def fbx_keys(*keys):
    """A key is (seconds, value, flags, four numbers). A text file spells a float as its bits."""
    def array(name, numbers):
        return f"{name}: *{len(numbers)} {{ a: {','.join(map(str, numbers))} }}\n"

    bits = [each if isinstance(each, int) else struct.unpack("<i", struct.pack("<f", each))[0]
            for key in keys for each in (*key[3:], 0, 0, 0, 0)[:4]]
    return (array("KeyTime", [round(key[0] * 46186158000) for key in keys]) +
            array("KeyValueFloat", [key[1] for key in keys]) +
            array("KeyAttrFlags", [key[2] for key in keys]) + array("KeyAttrDataFloat", bits) +
            array("KeyAttrRefCount", [1] * len(keys)))


PLAIN_KEYS = f"""KeyTime: *2 {{ a: 0,{2 * 46186158000} }}
    KeyValueFloat: *2 {{ a: 0,90 }}"""


def fbx(objects, connections, keys=PLAIN_KEYS):
    """In centimetres, with Z up. Object 1 is a triangle's node, and 2 its geometry.

    The take "go" takes the curve node 12 from 0 to 90 in two seconds.
    """
    settings = "\n".join(f'P: "{name}", "int", "Integer", "",{value}' for name, value in [
        ("UpAxis", 2), ("UpAxisSign", 1), ("FrontAxis", 1), ("FrontAxisSign", -1),
        ("CoordAxis", 0), ("CoordAxisSign", 1), ("TimeMode", 6)])
    links = "\n".join(f"C: {each}" for each in ['"OO",1,0', '"OO",2,1', '"OO",11,10', '"OO",12,11',
                                                *connections])
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
  FBXVersion: 7400
}}
GlobalSettings: {{
  Properties70: {{
    {settings}
    P: "UnitScaleFactor", "double", "Number", "",1
  }}
}}
Objects: {{
  Geometry: 2, "Geometry::", "Mesh" {{
    Vertices: *9 {{ a: 0,0,0,200,0,0,0,0,100 }}
    PolygonVertexIndex: *3 {{ a: 0,1,-3 }}
  }}
  AnimationStack: 10, "AnimStack::go", "" {{ }}
  AnimationLayer: 11, "AnimLayer::", "" {{ }}
  AnimationCurveNode: 12, "AnimCurveNode::", "" {{ }}
  AnimationCurve: 13, "AnimCurve::", "" {{
    {keys}
  }}
  {objects}
}}
Connections: {{
{links}
}}
"""


def fbx_node(number, name, kind, **vectors):
    properties = "\n".join(f'P: "{key.replace("_", " ")}", "Vector3D", "Vector", "",{value}'
                           for key, value in vectors.items())
    body = f"Properties70: {{\n{properties}\n}}"
    return f'Model: {number}, "Model::{name}", "{kind}" {{\n{body}\n}}\n'


def fbx_skin(number, geometry, bone, mesh_x, bone_x):
    """Binds the second vertex, with the mesh and the bone at those places along X."""
    def matrix(x):
        return f'*16 {{ a: {",".join(map(str, moved(x, 0, 0)))} }}'

    return f"""
      Deformer: {number}, "Deformer::", "Skin" {{ }}
      Deformer: {number + 1}, "SubDeformer::", "Cluster" {{
        Indexes: *1 {{ a: 1 }}
        Weights: *1 {{ a: 1 }}
        Transform: {matrix(mesh_x - bone_x)}
        ; Transform: {matrix(999)}
        TransformLink: {matrix(bone_x)}
      }}
      """, [f'"OO",{number},{geometry}', f'"OO",{number + 1},{number}', f'"OO",{bone},{number + 1}']


class FbxFiles(Formats):
    def test_a_node_turns_about_its_pivot_in_seconds(self):
        model = fbx(fbx_node(1, "door", "Mesh", RotationPivot="100,0,0", Lcl_Translation="0,0,300"),
                    ['"OP",12,1, "Lcl Rotation"', '"OP",13,12, "d|Z"'])
        self.assert_bounds(self.pose(model, "go", 0, "fbx"), [0, 3, 0], [2, 4, 0])
        self.assert_bounds(self.pose(model, "go", 1, "fbx"),
                           [1 - HALF, 3, -HALF], [1 + HALF, 4, HALF])

    def test_keys_come_after_a_pre_rotation(self):
        model = fbx(fbx_node(1, "door", "Mesh", PreRotation="0,0,90", Lcl_Translation="0,0,300"),
                    ['"OP",12,1, "Lcl Rotation"', '"OP",13,12, "d|Y"'])
        self.assert_bounds(self.pose(model, "go", 0, "fbx"), [0, 3, -2], [0, 4, 0])
        self.assert_bounds(self.pose(model, "go", 2, "fbx"), [0, 1, -1], [0, 3, 0])

    def test_keys_come_before_the_inverse_of_a_post_rotation_and_a_geometric_transform(self):
        links = ['"OP",12,1, "Lcl Rotation"', '"OP",13,12, "d|Y"']
        turned = fbx(fbx_node(1, "door", "Mesh", PostRotation="0,0,90"), links)
        self.assert_bounds(self.pose(turned, "go", 2, "fbx"), [0, 0, 0], [1, 0, 2])
        shifted = fbx(fbx_node(1, "door", "Mesh", GeometricTranslation="100,0,0"), links)
        self.assert_bounds(self.pose(shifted, "go", 2, "fbx"), [0, -3, 0], [1, -1, 0])

    def test_a_skin_follows_its_bone_and_not_the_bone_s_own_geometry(self):
        skin, links = fbx_skin(4, 2, 3, mesh_x=0, bone_x=100)
        model = fbx(fbx_node(1, "body", "Mesh") +
                    fbx_node(3, "rig:hand", "LimbNode", Lcl_Translation="100,0,0",
                             GeometricTranslation="50,0,0") + skin,
                    ['"OO",3,0', *links, '"OP",12,3, "Lcl Rotation"', '"OP",13,12, "d|Z"'])
        self.assert_bounds(self.pose(model, "", 0, "fbx"), [0, 0, 0], [2, 1, 0])
        self.assert_bounds(self.pose(model, "go", 2, "fbx"), [0, 0, -1], [1, 1, 0])

    def test_each_skin_is_where_it_was_bound_whatever_its_node_and_its_name(self):
        first, first_links = fbx_skin(4, 2, 3, mesh_x=300, bone_x=100)
        second, second_links = fbx_skin(24, 22, 3, mesh_x=-700, bone_x=100)
        model = fbx(fbx_node(1, "body", "Mesh") + fbx_node(21, "body", "Mesh") +
                    fbx_node(3, "hand", "LimbNode", Lcl_Translation="100,0,0") + first + second +
                    """Geometry: 22, "Geometry::", "Mesh" {
                      Vertices: *9 { a: 0,0,0,200,0,0,0,0,100 }
                      PolygonVertexIndex: *3 { a: 0,1,-3 }
                    }""", ['"OO",3,0', '"OO",21,0', '"OO",22,21', *first_links, *second_links])
        self.assert_bounds(self.pose(model, "", 0, "fbx"), [-5, 0, 0], [5, 1, 0])

    def test_two_rigs_whose_bones_share_a_name_each_follow_their_own(self):
        first, first_links = fbx_skin(4, 2, 3, mesh_x=0, bone_x=100)
        second, second_links = fbx_skin(24, 22, 23, mesh_x=1000, bone_x=1100)
        model = fbx(fbx_node(1, "hand", "Mesh") + fbx_node(21, "body", "Mesh") +
                    fbx_node(3, "hand", "LimbNode", Lcl_Translation="100,0,0") +
                    fbx_node(23, "hand", "LimbNode", Lcl_Translation="1100,0,0") + first + second +
                    """Geometry: 22, "Geometry::", "Mesh" {
                      Vertices: *9 { a: 0,0,0,200,0,0,0,0,100 }
                      PolygonVertexIndex: *3 { a: 0,1,-3 }
                    }""", ['"OO",3,0', '"OO",23,0', '"OO",21,0', '"OO",22,21', *first_links,
                           *second_links, '"OP",12,23, "Lcl Rotation"', '"OP",13,12, "d|Z"'])
        self.assert_bounds(self.pose(model, "", 0, "fbx"), [0, 0, 0], [12, 1, 0])
        self.assert_bounds(self.pose(model, "go", 2, "fbx"), [0, 0, -1], [11, 1, 0])

    def test_a_mesh_of_a_binary_file_may_have_its_bone_s_name(self):
        def last_pose(name):
            shutil.copy(Path(__file__).parent / "cases" / name, self.folder)
            actor = {"name": "model", "behaviours": [{"type": "Model", "file": name},
                                                     {"type": "Animator", "loop": False}]}
            return self.play(self.scene(actor), 70, [send(1, "PlayClip")])

        apart = last_pose("renamed.fbx").whole["visuals"]
        self.assert_bounds(last_pose("part.fbx"), apart["min"], apart["max"])

    def test_a_blend_shape_rests_at_its_weight_and_passes_its_in_between_shapes(self):
        shapes = "".join(f"""
          Geometry: {number}, "Geometry::", "Shape" {{
            Indexes: *1 {{ a: 2 }}
            Vertices: *3 {{ a: 0,0,{height} }}
            Normals: *3 {{ a: 0,0,0 }}
          }}""" for number, height in [(6, 400), (7, 200)])
        model = fbx(fbx_node(1, "face", "Mesh") + """
          Deformer: 4, "Deformer::", "BlendShape" { }
          Deformer: 5, "SubDeformer::tall", "BlendShapeChannel" {
            DeformPercent: 22.5
            FullWeights: *2 { a: 45,90 }
          }""" + shapes, ['"OO",4,2', '"OO",5,4', '"OO",6,5', '"OO",7,5',
                          '"OP",12,5, "DeformPercent"', '"OP",13,12, "d|DeformPercent"'])
        for clip, seconds, height in [("", 0, 3), ("go", 1, 5), ("go", 1.5, 4), ("go", 2, 3)]:
            self.assert_bounds(self.pose(model, clip, seconds, "fbx"), [0, 0, 0], [2, height, 0])

    def test_a_file_of_only_a_skeleton_lends_its_take_to_another_file_s_skin(self):
        hand = fbx_node(3, "mixamorig:hand", "LimbNode", Lcl_Translation="100,0,0")
        self.write("clip.fbx", fbx(fbx_node(1, "Armature", "Null") + hand, [
            '"OO",3,1', '"OP",12,3, "Lcl Rotation"', '"OP",13,12, "d|Z"']))
        skin, links = fbx_skin(4, 2, 3, mesh_x=0, bone_x=100)
        body = fbx(fbx_node(1, "body", "Mesh") + hand + skin, ['"OO",3,0', *links])
        scene = self.scene(self.actor(body, "fbx", {
            "clip": "turn", "loop": False, "clips": {"turn": {"file": "clip.fbx"}}}))
        self.assert_bounds(self.play(scene, 120), [0, 0, -1], [1, 1, 0])

    def test_a_camera_has_its_whole_angle(self):
        model = fbx(fbx_node(1, "wall", "Mesh") + fbx_node(3, "eye", "Camera") + """
          NodeAttribute: 4, "NodeAttribute::eye", "Camera" {
            Properties70: {
              P: "FieldOfView", "FieldOfView", "", "A",50
            }
          }""", ['"OO",3,0', '"OO",4,3'])
        camera = self.pose(model, "", 0, "fbx").behaviour("/model/eye/camera", "Camera")
        self.assertAlmostEqual(camera["field_of_view"], 50, places=3)

    def test_a_blend_shape_is_in_per_cent(self):
        model = fbx(fbx_node(1, "face", "Mesh") + """
          Deformer: 4, "Deformer::", "BlendShape" { }
          Deformer: 5, "SubDeformer::tall", "BlendShapeChannel" {
            DeformPercent: 0
          }
          Geometry: 6, "Geometry::tall", "Shape" {
            Indexes: *1 { a: 2 }
            Vertices: *3 { a: 0,0,200 }
            Normals: *3 { a: 0,0,0 }
          }""", ['"OO",4,2', '"OO",5,4', '"OO",6,5', '"OP",12,5, "DeformPercent"',
                 '"OP",13,12, "d|DeformPercent"'])
        self.assert_bounds(self.pose(model, "", 0, "fbx"), [0, 0, 0], [2, 1, 0])
        self.assert_bounds(self.pose(model, "go", 1, "fbx"), [0, 0, 0], [2, 1.9, 0])


class FbxTangents(Formats):
    CONSTANT, CONSTANT_NEXT, LINEAR = 0x2, 0x102, 0x4
    USER, AUTO, TCB = 0x408, 0x2108, 0x208
    CLAMPED, PROGRESSIVE, WEIGHTED = 0x1000, 0x4000, 0x3000000

    def assert_path(self, keys, metres_by_second):
        model = fbx(fbx_node(1, "door", "Mesh"),
                    ['"OP",12,1, "Lcl Translation"', '"OP",13,12, "d|X"'], fbx_keys(*keys))
        self.assert_near([self.pose(model, "go", seconds, "fbx").position("/model/door")[0]
                          for seconds in metres_by_second], list(metres_by_second.values()), 3e-4)

    def test_each_key_says_whether_its_segment_is_constant_or_linear(self):
        self.assert_path([(0, 0, self.CONSTANT), (1, 100, self.LINEAR),
                          (2, 200, self.CONSTANT_NEXT), (3, 500, self.LINEAR)],
                         {0.9: 0, 1.5: 1.5, 2.1: 5})

    def test_a_user_s_slopes_are_in_units_a_second(self):
        self.assert_path([(0, 0, self.USER, 400.0, -200.0), (2, 100, self.USER)],
                         {0.5: 1.46875, 1: 2, 2: 1})

    def test_weights_move_the_handles_in_time(self):
        # Halfway along the curve's own parameter, the time is (3 * 0.8 + 3 * 0.8 + 1) / 8 of 2 s.
        self.assert_path([(0, 0, self.USER | self.WEIGHTED, 50.0, 0.0, 2000 << 16 | 8000),
                          (2, 100, self.USER)], {1.45: 0.8})

    def test_an_automatic_tangent_follows_the_neighbours_unless_it_is_clamped(self):
        for flags, middle in [(self.AUTO, 1.0625), (self.AUTO | self.CLAMPED, 1),
                              (self.AUTO | self.PROGRESSIVE, 1), (self.TCB, 1.0625)]:
            with self.subTest(hex(flags)):
                self.assert_path([(0, 0, flags), (1, 100, flags), (2, 100, flags)], {1.5: middle})
        eased = self.AUTO | self.PROGRESSIVE
        self.assert_path([(0, 0, eased), (2, 100, eased)], {0.5: 0.15625})

    def test_a_rotation_eases_about_its_pivot_after_its_pre_rotation(self):
        model = fbx(fbx_node(1, "door", "Mesh", RotationPivot="100,0,0", PreRotation="0,0,-25",
                             Lcl_Translation="0,0,300"),
                    ['"OP",12,1, "Lcl Rotation"', '"OP",13,12, "d|Z"'],
                    fbx_keys((0, 0, self.USER), (2, 448, self.USER)))
        self.assert_near(self.pose(model, "go", 0.5, "fbx").position("/model/door"),
                         [1 - HALF, 3, HALF], 4e-4)

    def test_a_binary_file_s_keys_have_their_flags(self):
        linear = (Path(__file__).parent / "cases/part.fbx").read_bytes()
        ahead = b"KeyAttrFlagsi" + struct.pack("<3I", 1, 0, 4)
        self.write("part.fbx", linear.replace(ahead + struct.pack("<I", 0x6104),
                                              ahead + struct.pack("<I", self.CONSTANT)))
        scene = self.scene({"name": "model", "behaviours": [
            {"type": "Model", "file": "part.fbx"}, {"type": "Animator", "speed": 0.25}]})
        # The file has 24 frames a second, so each lasts for ten steps.
        early, late, next_frame = [
            self.play(scene, steps, [send(1, "PlayClip")]).whole["visuals"]["max"]
            for steps in (62, 68, 72)]
        self.assert_near(early, late, 1e-6)
        self.assertGreater(math.dist(late, next_frame), 1e-3)

    def test_a_blend_shape_has_its_tangents_too(self):
        model = fbx(fbx_node(1, "face", "Mesh") + """
          Deformer: 4, "Deformer::", "BlendShape" { }
          Deformer: 5, "SubDeformer::tall", "BlendShapeChannel" { }
          Geometry: 6, "Geometry::tall", "Shape" {
            Indexes: *1 { a: 2 }
            Vertices: *3 { a: 0,0,200 }
            Normals: *3 { a: 0,0,0 }
          }""", ['"OO",4,2', '"OO",5,4', '"OO",6,5', '"OP",12,5, "DeformPercent"',
                 '"OP",13,12, "d|DeformPercent"'], fbx_keys((0, 0, self.USER), (2, 100, self.USER)))
        self.assert_near(
            self.pose(model, "go", 0.5, "fbx").behaviour("/model/face", "Morph")["weights"],
            [0.15625])


if __name__ == "__main__":
    unittest.main()

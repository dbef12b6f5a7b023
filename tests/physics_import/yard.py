"""Makes COLLADA files with physics, and runs them."""

from workbench import BUILD, Dump, Workbench

# A cube from -1 to 1.
CUBE = """<geometry id="cube"><mesh>
  <source id="corners"><float_array id="numbers" count="24">
    -1 -1 -1  1 -1 -1  1 1 -1  -1 1 -1  -1 -1 1  1 -1 1  1 1 1  -1 1 1</float_array>
    <technique_common><accessor source="#numbers" count="8" stride="3">
      <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
    </accessor></technique_common></source>
  <vertices id="points"><input semantic="POSITION" source="#corners"/></vertices>
  <polylist count="6"><input semantic="VERTEX" source="#points" offset="0"/>
    <vcount>4 4 4 4 4 4</vcount><p>3 2 1 0  4 5 6 7  0 1 5 4  2 3 7 6  1 2 6 5  0 4 7 3</p>
  </polylist></mesh></geometry>
  <geometry id="hull"><convex_mesh convex_hull_of="#cube"/></geometry>"""
DRAWN = '<instance_geometry url="#cube"/>'
STILL = "<dynamic>false</dynamic>"


def tag(name, /, *inside, **attributes):
    written = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{name}{written}>{''.join(map(str, inside))}</{name}>"


def common(*inside):
    return tag("technique_common", *inside)


def shape(kind, *inside, **sizes):
    return tag("shape", tag(kind, *(tag(name, size) for name, size in sizes.items())), *inside)


def box(half_extents="1 1 1", *inside):
    return shape("box", *inside, half_extents=half_extents)


def node(name, at="0 0 0", *inside):
    return tag("node", tag("translate", at), *inside, id=name, name=name)


def body(sid, *inside):
    return tag("rigid_body", common(*inside), sid=sid)


def placed(sid, *inside, on=None):
    return tag("instance_rigid_body", common(*inside), body=sid, target="#" + (on or sid))


def model(name, *inside):
    return tag("physics_model", *inside, id=name)


def instance(name, *inside, **attributes):
    return tag("instance_physics_model", *inside, url="#" + name, **attributes)


def collada(nodes, models, instances, asset=""):
    rubber = common(tag("dynamic_friction", 0.9), tag("restitution", 0.25))
    return tag(
        "COLLADA", tag("asset", asset), tag("library_geometries", CUBE),
        tag("library_visual_scenes", tag("visual_scene", nodes, id="seen")),
        tag("library_physics_materials", tag("physics_material", rubber, id="rubber")),
        tag("library_physics_models", models),
        tag("library_physics_scenes", tag("physics_scene", instances, id="felt")),
        tag("scene", tag("instance_physics_scene", url="#felt"),
            tag("instance_visual_scene", url="#seen")), version="1.4.1")


def simple(nodes, extra="", asset="", **bodies):
    """One model, whose bodies are on the nodes of their names."""
    return collada(nodes, model("all", *(body(*each) for each in bodies.items()), extra),
                   instance("all", *map(placed, bodies)), asset)


class Yard(Workbench):
    def run_model(self, text, steps=0, *options, file="m.dae"):
        """Leaves each thing that standard error says in `self.said`."""
        (self.folder / file).write_text(text)
        result = self.attempt(BUILD / "troupe", "run", file, "--headless", "--steps", str(steps),
                              "--dump", "-", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        lines = [line.rpartition("warning: ") for line in result.stderr.splitlines()]
        self.said = [where + mark + part for where, mark, parts in lines
                     for part in parts.split("; ") if "no triangles" not in part]
        return Dump(result.stdout)

    def assert_near(self, got, wanted, delta=1e-4):
        self.assertEqual(len(got), len(wanted))
        for one, other in zip(got, wanted):
            self.assertAlmostEqual(one, other, delta=delta, msg=f"{got} is not {wanted}")


def having(dump, name):
    return [path for path, actor in dump.actors.items()
            if any(each["type"] == name for each in actor["behaviours"])]

"""A model with material variants."""

import base64
import struct


def swatch():
    """A white triangle called "card", with the variants "red" and "blue"."""
    data = struct.pack("9f", -1, 0, 0, 1, 0, 0, 0, 2, 0)
    colors = [[1, 1, 1, 1], [1, 0, 0, 1], [0, 0, 1, 1]]
    mappings = [{"material": 1, "variants": [0]}, {"material": 2, "variants": [1]}]
    return {
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "red"}, {"name": "blue"}]}},
        "nodes": [{"name": "card", "mesh": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": each, "metallicFactor": 0}}
                      for each in colors],
        "meshes": [{"primitives": [{
            "attributes": {"POSITION": 0}, "material": 0,
            "extensions": {"KHR_materials_variants": {"mappings": mappings}}}]}],
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [-1, 0, 0], "max": [1, 2, 0]}]}

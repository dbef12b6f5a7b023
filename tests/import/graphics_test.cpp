#include "collada_text.hpp"
#include "drawing.hpp"
#include "workshop.hpp"

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <map>

using namespace troupe;
using namespace troupe::test;
using Json = nlohmann::json;
using Warnings = std::vector<std::string>;

namespace {

/// Writes a glTF file of one triangle, with the given material and the picture "my wood.ppm".
std::filesystem::path write_gltf(Workshop& workshop, const std::string& material) {
    const std::array<float, 15> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0.25F, 0.125F, 1, 0, 0, 1};
    workshop.write("data.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)});
    workshop.write("my wood.ppm", picture_of("abc"));
    return workshop.write("sign.gltf", R"({"asset": {"version": "2.0"}, "scene": 0,
      "scenes": [{"nodes": [0]}],
      "nodes": [{"name": "post", "translation": [0, 2, 0], "children": [1]},
                {"name": "sign", "mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
      "buffers": [{"uri": "data.bin", "byteLength": 60}],
      "bufferViews": [{"buffer": 0, "byteLength": 60}],
      "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
      "images": [{"uri": "my%20wood.ppm"}], "textures": [{"source": 0}],
      "materials": [)" + material + "]}");
}

}  // namespace

TEST_CASE_FIXTURE(Workshop, "the COLLADA duck is yellow, textured, and has 4,212 triangles") {
    const auto [inputs, warnings, model, files] = load(public_models / "Collada/duck.dae");
    CHECK(warnings.empty());
    const Drawing drawing{model};
    REQUIRE(drawing.corners.size() == 1);
    CHECK(drawing.corners.at("/LOD3sp").size() == 3 * 4212);

    const MaterialData& material = model.materials.at(model.meshes.at(0).material);
    CHECK(material.base_color == glm::vec4{1});
    CHECK(material.alpha_mode == AlphaMode::opaque);
    const TextureData& texture = model.textures.at(material.base_color_texture.value().texture);
    CHECK(texture.width == 512);
    CHECK(texture.pixels.at(0) == 225);
    CHECK(texture.pixels.at(1) == 191);
    CHECK(texture.pixels.at(2) == 0);
}

TEST_CASE_FIXTURE(Workshop, "centimetres and Z up become metres and Y up, with no scaled node") {
    const std::string asset = R"(<unit meter="0.01"/><up_axis>Z_UP</up_axis>)";
    const std::string nodes = R"(<node name="arm"><translate>0 0 300</translate>
        <node name="hand"><translate>0 50 0</translate>)" +
                              tri + "</node></node>";
    const ModelData model = load(write("arm.dae", collada(asset, nodes))).model;
    const std::vector<glm::vec3> corners = Drawing{model}.corners.at("/arm/hand");
    CHECK(near(corners.at(0), {0, 3, -0.5F}));
    CHECK(near(corners.at(1), {1, 3, -0.5F}));
    CHECK(near(corners.at(2), {0, 5, -0.5F}));
    CHECK(model.prefab.find("scale") == std::string::npos);
}

TEST_CASE_FIXTURE(Workshop,
                  "an FBX file's unit and axes are applied, and its pivots make no nodes") {
    write("mast.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXVersion: 7400
}
GlobalSettings: {
 Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "FrontAxis", "int", "Integer", "",1
  P: "FrontAxisSign", "int", "Integer", "",-1
  P: "UnitScaleFactor", "double", "Number", "",10
 }
}
Objects: {
 Geometry: 1, "Geometry::", "Mesh" {
  Vertices: *9 { a: 0,0,0,10,0,0,0,10,20 }
  PolygonVertexIndex: *3 { a: 0,1,-3 }
 }
 Model: 2, "Model::mast", "Mesh" {
  Properties70: {
   P: "RotationPivot", "Vector3D", "Vector", "",1,2,3
   P: "Lcl Translation", "Lcl Translation", "", "A",0,0,30
  }
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",1,2
}
)");
    const std::vector<glm::vec3> corners = Drawing{load("mast.fbx").model}.corners.at("/mast");
    CHECK(near(corners.at(1), {1, 3, 0}));
    CHECK(near(corners.at(2), {0, 5, -1}));
}

TEST_CASE_FIXTURE(Workshop, "COLLADA's sets of texture coordinates need not start from 0") {
    std::string text = collada("", "<node>" + tri + "</node>");
    text.insert(text.find("<p>"), R"(<input semantic="TEXCOORD" source="#p" offset="0" set="1"/>)");
    CHECK(load(write("max.dae", text)).model.meshes.at(0).vertices.at(1).uv.x == 100);
}

TEST_CASE_FIXTURE(Workshop, "nodes of one name get their own paths, and share their mesh") {
    const std::string leg = R"(<node name="rig:leg">)" + tri + "</node>";
    const ModelData model =
        load(write("legs.dae", collada("", leg + leg + "<node>" + tri + "</node>"))).model;
    const Drawing drawing{model};
    CHECK(drawing.corners.contains("/rig_leg"));
    CHECK(drawing.corners.contains("/rig_leg_2"));
    CHECK(drawing.corners.contains("/node"));
    CHECK(model.meshes.size() == 1);
}

TEST_CASE_FIXTURE(Workshop, "shear reaches a node's mesh and its descendants") {
    const std::string nodes = R"(<node name="a"><matrix>1 0 1 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>)" +
                              tri + R"(<node name="b"><translate>0 0 5</translate>)" + tri +
                              "</node></node>" + R"(<node name="upright">)" + tri + "</node>";
    const Drawing drawing{load(write("lean.dae", collada("", nodes))).model};
    CHECK(near(drawing.corners.at("/a").at(2), {200, 0, 200}));
    CHECK(near(drawing.corners.at("/a/b").at(2), {205, 0, 205}));
    CHECK(near(drawing.corners.at("/upright").at(2), {0, 0, 200}));
}

TEST_CASE_FIXTURE(Workshop, "a model with no mesh is given none") {
    const assets::BakedModel baked = load(write("rig.dae", collada("", R"(<node name="hip"/>)")));
    CHECK(baked.model.meshes.empty());
    CHECK(Json::parse(baked.model.prefab).at("children").at(0).at("name") == "hip");
    CHECK(baked.warnings == Warnings{"it has no triangles, lines or points to draw"});
}

TEST_CASE_FIXTURE(Workshop, "a node with two materials has a child for each") {
    write("flag.mtl", "newmtl red\nKd 1 0 0\nnewmtl grey\nKd 0.5 0.5 0.5\nd 0.25\n");
    write("flag.obj",
          "mtllib flag.mtl\no flag\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
          "usemtl red\nf 1 2 3 4\nusemtl grey\nf 3 2 1\n");
    const ModelData model = load("flag.obj").model;
    CHECK(Drawing{model}.corners.at("/flag/red").size() == 6);
    CHECK(Drawing{model}.corners.at("/flag/grey").size() == 3);
    CHECK(model.meshes.at(0).vertices.size() == 4);
    CHECK(model.meshes.at(0).vertices.at(0).normal == glm::vec3{0, 0, 1});
    CHECK(model.meshes.at(1).vertices.at(0).normal == glm::vec3{0, 0, -1});

    const MaterialData& grey = model.materials.at(model.meshes.at(1).material);
    CHECK(grey.base_color.r == doctest::Approx(0.214).epsilon(0.001));
    CHECK(grey.base_color.a == 0.25F);
    CHECK(grey.alpha_mode == AlphaMode::blend);
}

TEST_CASE_FIXTURE(Workshop, "a glTF file keeps its root node, and its alpha counts once") {
    const auto [inputs, warnings, model, files] = load(write_gltf(*this, R"({
        "alphaMode": "MASK", "alphaCutoff": 0.75, "doubleSided": true, "pbrMetallicRoughness":
        {"baseColorFactor": [0.5, 1, 1, 0.5], "baseColorTexture": {"index": 0}}})"));
    CHECK(warnings.empty());
    CHECK(near(Drawing{model}.corners.at("/post/sign").at(2), {0, 3, 0}));
    CHECK(model.meshes.at(0).vertices.at(0).uv == glm::vec2{0.25F, 0.125F});
    const MaterialData& material = model.materials.at(0);
    CHECK(material.base_color == glm::vec4{0.5F, 1, 1, 0.5F});
    CHECK(material.alpha_mode == AlphaMode::mask);
    CHECK(material.alpha_cutoff == 0.75F);
    CHECK(material.double_sided);
    CHECK(model.textures.at(0).pixels.at(0) == 'a');
}

TEST_CASE_FIXTURE(Workshop, "the bottom of an OBJ file's texture is its last row") {
    write_crate("map_Kd wood.ppm");
    write("wood.ppm", picture_of("toplow"));
    const ModelData model = load("crate.obj").model;
    CHECK(model.meshes.at(0).vertices.at(0).uv == glm::vec2{0, 1});
    CHECK(model.textures.at(0).pixels ==
          std::vector<std::uint8_t>{'t', 'o', 'p', 255, 'l', 'o', 'w', 255});
}

TEST_CASE_FIXTURE(Workshop, "an embedded texture is the same as the file that it was made from") {
    const ModelData outside = load(public_models / "glTF2/BoxTextured-glTF/BoxTextured.gltf").model;
    for (const char* name : {"glTF2/BoxTextured-glTF-Binary/BoxTextured.glb",
                             "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf"}) {
        const assets::BakedModel inside = load(public_models / name);
        CHECK(inside.warnings.empty());
        CHECK(inside.model.textures.at(0).pixels == outside.textures.at(0).pixels);
    }
}

TEST_CASE_FIXTURE(Workshop, "a texture is found as another machine would have named it") {
    write("maps/oak.ppm", picture_of("oak"));
    write("elm.ppm", picture_of("elm"));
    for (const auto& [reference, red] :
         {std::pair{R"(Maps\OAK.ppm)", 'o'}, std::pair{R"(\maps\oak.ppm)", 'o'},
          std::pair{R"(C:\Users\Ann\elm.ppm)", 'e'}}) {
        write_crate(std::string{"map_Kd "} + reference);
        CHECK(load("crate.obj").model.textures.at(0).pixels.at(0) == red);
    }
    write("maps/Oak.ppm", picture_of("two"));
    write_crate("map_Kd maps/OAK.ppm");
    CHECK(load("crate.obj").warnings == Warnings{"the texture 'maps/OAK.ppm' is missing"});
}

TEST_CASE_FIXTURE(Workshop,
                  "a texture that cannot be decoded is a warning and a magenta stand-in") {
    write_crate("map_Kd wood.png");
    write("wood.png", "this is not a picture at all");
    const assets::BakedModel baked = load("crate.obj");
    CHECK(baked.warnings.at(0).starts_with("the texture 'wood.png' cannot be decoded"));
    CHECK(baked.model.textures.at(0).pixels.at(0) == 255);
    CHECK(baked.model.textures.at(0).pixels.at(1) == 0);
}

TEST_CASE_FIXTURE(Workshop, "a vertex that is not finite is an error") {
    write("void.obj", "o void\nv 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n");
    CHECK(refusal("void.obj") == "a vertex of the mesh 'void' is not finite");
}

TEST_CASE_FIXTURE(Workshop, "UTF-16 and a byte-order mark give the same model as plain text") {
    const auto drawn = [&](const std::filesystem::path& file) {
        return Drawing{load(file).model}.corners;
    };
    const std::vector<glm::vec3> box = drawn(public_models / "OBJ/box.obj").at("/1");
    CHECK(drawn(public_models / "OBJ/box_UTF16BE.obj").at("/1") == box);

    const std::string plain = collada("", R"(<node name="a">)" + tri + "</node>");
    std::string wide = "\xFF\xFE";
    for (const char c : plain) {
        wide += {c, '\0'};
    }
    CHECK(drawn(write("wide.dae", wide)).at("/a") == drawn(write("plain.dae", plain)).at("/a"));
    CHECK(
        drawn(write("mark.obj", "\xEF\xBB\xBF" + std::string{triangle_obj})).contains("/triangle"));
    CHECK(refusal(write("torn.dae", wide + '!')) ==
          "the file starts as UTF-16 but is damaged; save it as UTF-8");
    CHECK(refusal(write("bare.obj", wide.substr(2))).c_str() ==
          doctest::Contains("without a byte-order mark"));
}

TEST_CASE_FIXTURE(Workshop, "stray bytes in a model's names or comments do not refuse it") {
    const auto draws = [&](const char* file, const std::string& bytes) {
        return Drawing{load(write(file, bytes)).model}.corners.contains("/caf\uFFFD");
    };
    const std::string corners = "\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    CHECK(draws("a.obj", "# \xFF\xFE\no caf\xE9" + corners));
    CHECK(draws("a.dae", collada("<!-- \xFF -->", "<node name=\"caf\xE9\">" + tri + "</node>")));
    CHECK(draws("a.stl",
                "solid caf\xE9\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"
                "vertex 0 1 0\nendloop\nendfacet\nendsolid\n"));
    // The name ends in half of a surrogate pair.
    std::string wide = "\xFF\xFE";
    for (const char c : "o caf?" + corners) {
        wide += c == '?' ? std::string{"\0\xD8", 2} : std::string{c, '\0'};
    }
    CHECK(draws("wide.obj", wide));
}

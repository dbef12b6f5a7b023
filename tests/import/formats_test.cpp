// FBX, OBJ, STL and PLY.

#include "drawing.hpp"
#include "import/fbx/records.hpp"
#include "workshop.hpp"

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <cmath>
#include <fstream>

using namespace troupe;
using namespace troupe::test;
using doctest::Approx;
using Bytes = std::vector<std::uint8_t>;
using Warnings = std::vector<std::string>;

namespace {

/// In centimetres. Geometry 1 is the origin, (100, 0, 0) and (0, 100, 0).
std::string fbx(const std::string& objects, const std::string& connections) {
    return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
           "GlobalSettings: {\n Properties70: {\n }\n}\nObjects: {\n"
           "Geometry: 1, \"Geometry::\", \"Mesh\" {\n Vertices: *9 { a: 0,0,0,100,0,0,0,100,0 }\n"
           " PolygonVertexIndex: *3 { a: 0,1,-3 }\n}\n" +
           objects + "}\nConnections: {\n" + connections + "\n}\n";
}

std::string object(const std::string& heading, const std::vector<std::string>& properties) {
    std::string text = heading + " {\n Properties70: {\n";
    for (const std::string& property : properties) {
        text += "  P: " + property + "\n";
    }
    return text + " }\n}\n";
}

Bytes pixels_of(const ModelData& model, std::optional<TextureUse> MaterialData::* map) {
    return model.textures.at((model.materials.at(0).*map).value().texture).pixels;
}

constexpr std::string_view facet =
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";

}  // namespace

TEST_CASE_FIXTURE(Workshop,
                  "an FBX post-rotation turns back, and a geometric offset is not inherited") {
    const std::string objects =
        object(R"(Model: 2, "Model::arm", "Mesh")",
               {R"("PostRotation", "Vector3D", "Vector", "",0,0,90)",
                R"("GeometricTranslation", "Vector3D", "Vector", "",0,0,500)"}) +
        object(R"(Model: 3, "Model::hand", "Mesh")", {});
    const Drawing drawing{load(write("arm.fbx", fbx(objects, R"(C: "OO",2,0
        C: "OO",1,2
        C: "OO",3,2
        C: "OO",1,3)")))
                              .model};
    CHECK(near(drawing.corners.at("/arm").at(1), {0, -1, 5}));
    CHECK(near(drawing.corners.at("/arm/hand").at(1), {0, -1, 0}));
}

TEST_CASE_FIXTURE(Workshop, "an FBX camera looks along X, and a spot down, whatever their names") {
    const std::string objects =
        object(R"(Model: 2, "Model::x", "Camera")", {}) +
        object(R"(Model: 3, "Model::x", "Light")", {}) +
        object(R"(NodeAttribute: 4, "NodeAttribute::", "Camera")",
               {R"("FieldOfView", "FieldOfView", "", "A",90)",
                R"("NearPlane", "double", "Number", "",20)",
                R"("AspectWidth", "double", "Number", "",200)",
                R"("AspectHeight", "double", "Number", "",100)"}) +
        object(R"(NodeAttribute: 5, "NodeAttribute::", "Light")",
               {R"("LightType", "enum", "", "",2)", R"("Intensity", "Number", "", "A",50)",
                R"("InnerAngle", "Number", "", "A",30)", R"("OuterAngle", "Number", "", "A",40)"});
    const Drawing drawing{load(write("stage.fbx", fbx(objects, R"(C: "OO",2,0
        C: "OO",3,0
        C: "OO",4,2
        C: "OO",5,3)")))
                              .model};
    const Drawing::Optic& camera = drawing.optics.at("/x/camera");
    CHECK(near(camera.forward, {1, 0, 0}));
    CHECK(camera.fields.at("field_of_view") == Approx(53.1301));
    CHECK(camera.fields.at("near_plane") == Approx(0.2));
    const Drawing::Optic& spot = drawing.optics.at("/x_2/light");
    CHECK(near(spot.forward, {0, -1, 0}));
    CHECK(spot.fields.at("intensity") == Approx(0.5));
    CHECK(spot.fields.at("cone_degrees") == Approx(40));
    CHECK(spot.fields.at("cone_softness") == Approx(0.25));
}

TEST_CASE("a binary FBX file's arrays are read, deflated or not, in either layout") {
    for (const char* name : {"phong_cube.fbx", "boxWithUncompressedCTypeArray.FBX"}) {
        CAPTURE(name);
        std::ifstream file{public_models / "FBX" / name, std::ios::binary};
        const std::string bytes{std::istreambuf_iterator{file}, {}};
        const std::vector records = import::fbx_records(bytes, {"C", "Vertices"});
        const std::vector<std::string>& cube = records.at(0).values;
        CHECK(cube.size() == 8 * 3);
        for (const std::string& number : cube) {
            CHECK(std::abs(std::stod(number)) == Approx(0.5));
        }
        CHECK(records.back().values.at(0) == "OO");
    }
}

TEST_CASE_FIXTURE(Workshop, "shininess becomes roughness, unless there is no highlight") {
    for (const auto& [lines, roughness] :
         {std::pair{"Ks 1 1 1\nNs 30", 0.5}, std::pair{"Ks 0 0 0\nNs 30", 1.0},
          std::pair{"Ks 1 1 1\nNs 30\nPr 0.125", 0.125}}) {
        write_crate(lines);
        CHECK(load("crate.obj").model.materials.at(0).roughness == Approx(roughness));
    }
}

TEST_CASE_FIXTURE(Workshop, "an opacity map becomes the alpha of the base colour") {
    write_crate("map_Kd leaf.ppm\nmap_d shape.ppm");
    write("leaf.ppm", picture_of("abc"));
    write("shape.ppm", picture_of({"\0\0\0\xFF\xFF\xFF", 6}));
    const ModelData leaf = load("crate.obj").model;
    CHECK(pixels_of(leaf, &MaterialData::base_color_texture) ==
          Bytes{'a', 'b', 'c', 0, 'a', 'b', 'c', 255});
    CHECK(leaf.materials.at(0).alpha_mode == AlphaMode::mask);
    CHECK(leaf.textures.size() == 1);

    write("shape.ppm", picture_of("ddd"));
    CHECK(load("crate.obj").model.materials.at(0).alpha_mode == AlphaMode::blend);
}

TEST_CASE_FIXTURE(Workshop, "a bump map of heights becomes normals, and one of normals stays") {
    write_crate("map_bump -bm 2 bump.ppm");
    write("bump.ppm", picture_of("\x80\x90\xF0"));
    CHECK(pixels_of(load("crate.obj").model, &MaterialData::normal_texture) ==
          Bytes{0x80, 0x90, 0xF0, 255});

    // The top row is the highest, so the middle one faces down the picture.
    write("bump.ppm", "P5 100 3 255\n" + std::string(100, '\xFF') + std::string(200, '\0'));
    const ModelData slope = load("crate.obj").model;
    const Bytes normals = pixels_of(slope, &MaterialData::normal_texture);
    CHECK(Bytes{&normals.at(400), &normals.at(403)} == Bytes{128, 70, 242});
    CHECK(slope.materials.at(0).normal_scale == 2);
}

TEST_CASE_FIXTURE(Workshop, "maps of roughness and metal are packed into one") {
    write_crate("map_Pr rough.ppm\nmap_Pm metal.ppm\nKe 1 0 0");
    write("rough.ppm", picture_of("rrr"));
    write("metal.ppm", picture_of("mmm"));
    const ModelData model = load("crate.obj").model;
    CHECK(pixels_of(model, &MaterialData::metallic_roughness_texture) == Bytes{255, 'r', 'm', 255});
    CHECK(model.materials.at(0).metallic == 1);
    CHECK(near(model.materials.at(0).emissive, {1, 0, 0}));
}

TEST_CASE_FIXTURE(Workshop, "an OBJ file may be indented, and end its lines in any way") {
    write("loose.obj", "  o a\r\tv 0 0 0\r\n v 1 0 0\n\n   v 0 1 0\r  f 1 2 3");
    CHECK(near(Drawing{load("loose.obj").model}.corners.at("/a").at(2), {0, 1, 0}));
}

TEST_CASE_FIXTURE(Workshop, "a polygon with a hole is covered once, and the hole is not") {
    // A ring, as one polygon of 66 corners. Its area is by the shoelace formula.
    const MeshData mesh = load(public_models / "OBJ/concave_polygon.obj").model.meshes.at(0);
    float area = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](int k) { return mesh.vertices[mesh.indices[i + k]].position; };
        area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    CHECK(mesh.indices.size() == 3 * 64);
    CHECK(area == Approx(0.245497));
}

TEST_CASE_FIXTURE(Workshop, "a missing file of materials is a warning") {
    CHECK(load(write("bare.obj", "mtllib gone.mtl\n" + std::string{triangle_obj})).warnings ==
          Warnings{"the materials in 'gone.mtl' are missing"});
}

TEST_CASE_FIXTURE(Workshop, "vertex colours are not dimmed by a material that the file lacks") {
    const ModelData model =
        load(write("red.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n")).model;
    CHECK(near(model.meshes.at(0).vertices.at(0).color * model.materials.at(0).base_color,
               {1, 0, 0}));
}

TEST_CASE_FIXTURE(Workshop, "an empty STL solid does not spoil the others") {
    const assets::BakedModel baked =
        load(write("parts.stl", "\xEF\xBB\xBFsolid gap\nendsolid gap\nsolid lid\n" +
                                    std::string{facet} + "endsolid lid\n"));
    CHECK(baked.warnings.empty());
    CHECK(Drawing{baked.model}.corners.at("/lid").size() == 3);
}

TEST_CASE_FIXTURE(Workshop, "Blender's material is the same in every format that it writes") {
    for (const char* name : {"tile.glb", "tile.fbx", "tile.obj", "tile.dae"}) {
        CAPTURE(name);
        const assets::BakedModel baked = load(cases / "blender" / name);
        const MaterialData material = Drawing{baked.model}.materials.begin()->second;
        CHECK(near(material.base_color, {0.6F, 0.2F, 0.03F}));
        CHECK(near({material.roughness, material.metallic, 0}, {0.5F, 0, 0}));
        CHECK(baked.warnings.empty());
    }
}

TEST_CASE_FIXTURE(Workshop, "an FBX material's finish is what its exporter meant") {
    const auto finish = [&](const std::string& creator, std::vector<std::string> properties) {
        properties.emplace_back(R"("SpecularColor", "Color", "", "A",1,1,1)");
        std::string text = fbx(object(R"(Model: 2, "Model::a", "Mesh")", {}) +
                                   object(R"(Material: 3, "Material::m", "")", properties),
                               "C: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,2");
        text.insert(text.find("PolygonVertexIndex"), R"(LayerElementMaterial: 0 {
            MappingInformationType: "AllSame"
            ReferenceInformationType: "IndexToDirect"
            Materials: *1 { a: 0 }
        }
        Layer: 0 {
            LayerElement: {
                Type: "LayerElementMaterial"
                TypedIndex: 0
            }
        }
)");
        text.insert(text.find("FBXVersion"), "Creator: \"" + creator + "\"\n ");
        const MaterialData material = load(write("m.fbx", text)).model.materials.at(0);
        return glm::vec3{material.roughness, material.metallic, 0};
    };
    const std::string mirrors = R"("ReflectionFactor", "Number", "", "A",0.75)";
    const auto shininess = [](const std::string& n) {
        return R"("ShininessExponent", "Number", "", "A",)" + n;
    };
    CHECK(near(finish("Blender (stable FBX IO) - 3.4.1", {shininess("49"), mirrors}),
               {0.3F, 0.75F, 0}));
    CHECK(near(finish("FBX SDK", {shininess("30"), mirrors}), {0.5F, 0, 0}));
    CHECK(near(finish("FBX SDK", {R"("Maya|metallic", "Float", "", "",0.5)",
                                  R"("Maya|roughness", "Float", "", "",0.125)"}),
               {0.125F, 0.5F, 0}));
}

TEST_CASE_FIXTURE(Workshop, "the options of an MTL file's map apply") {
    write("oak plank.ppm", picture_of("\x10\x20\x30"));
    write_crate("map_Kd -blendu on -s 4 2 -o 0.25 0.5 0 -clamp on oak plank.ppm");
    const TextureUse use = load("crate.obj").model.materials.at(0).base_color_texture.value();
    // The file counts from the bottom of the picture, and a model from its top.
    CHECK(near({use.transform * glm::vec3{1, 0, 1}, 0}, {4.25F, -1.5F, 0}));
    CHECK(use.wrap_u == TextureWrap::clamp);

    write_crate("map_Kd -imfchan g -mm 0 2 oak plank.ppm");
    CHECK(pixels_of(load("crate.obj").model, &MaterialData::base_color_texture) ==
          Bytes{0x40, 0x40, 0x40, 255});

    write_crate("map_Kd -t 1 oak plank.ppm\nmap_Ks shine.ppm\ndisp deep.ppm\nPc 1\nPs 0");
    CHECK(load("crate.obj").warnings ==
          Warnings{"the turbulence of the texture 'oak plank.ppm' is left out; its materials' "
                   "clearcoat is left out; its specular maps are left out; its displacement maps "
                   "are left out"});
}

TEST_CASE_FIXTURE(Workshop, "an OBJ vertex with no colour is white beside those that have one") {
    const MeshData mesh =
        load(write("part.obj", "v 0 0 0\nv .5 0 0\nv 0 .5 0 1 0 0\nf 1 2 3\n")).model.meshes.at(0);
    CHECK(near(mesh.vertices.at(1).color, {1, 1, 1}));
    CHECK(near(mesh.vertices.at(2).color, {1, 0, 0}));
    CHECK(near(mesh.vertices.at(2).position, {0, 0.5F, 0}));
}

TEST_CASE_FIXTURE(Workshop, "a binary model is read whatever its first bytes are") {
    const auto bytes_of = [](std::initializer_list<float> numbers) {
        return std::string{reinterpret_cast<const char*>(numbers.begin()), 4 * numbers.size()};
    };
    const std::string corners = bytes_of({0, 0, 0, 1, 0, 0, 0, 1, 0});
    const std::string one_facet =
        std::string{"\1\0\0\0", 4} + bytes_of({0, 0, 1}) + corners + std::string(2, '\0');
    for (std::string header : std::initializer_list<std::string>{
             "{", "solid facet", "\xFF\xFE", "\xEF\xBB\xBF", {"a\0b\0c\0", 6}, {"\0a\0b", 4}}) {
        CAPTURE(header);
        header.resize(80, ' ');
        const MeshData mesh = load(write("part.stl", header + one_facet)).model.meshes.at(0);
        CHECK(near(mesh.vertices.at(2).position, {0, 1, 0}));
    }
    // The first byte of the data is that of a line feed.
    write("part.ply",
          "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\n"
          "property float y\nproperty float z\nelement face 1\n"
          "property list uchar uchar vertex_indices\nend_header\n\n" +
              corners.substr(1) + std::string{"\3\0\1\2", 4});
    CHECK(near(load("part.ply").model.meshes.at(0).vertices.at(2).position, {0, 1, 0}));
}

TEST_CASE_FIXTURE(Workshop, "an object to which Blender gave no material has none") {
    const std::string head = "# Blender 3.4.1\nmtllib b.mtl\n";
    write("b.mtl", "# Blender 3.4.1\n");
    CHECK(load(write("b.obj", head + std::string{triangle_obj})).warnings.empty());

    write("b.mtl", "newmtl red\nKd 1 0 0\n");
    write("b.obj", head + "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\no b\nf 1 2 3\n");
    const Drawing drawing{load("b.obj").model};
    CHECK(near(drawing.materials.at("/a").base_color, {1, 0, 0}));
    CHECK(drawing.materials.at("/b").base_color.g > 0.3F);
}

TEST_CASE_FIXTURE(Workshop, "a lamp from Blender is as bright as the same watts are in its GLB") {
    std::string text =
        fbx(object(R"(Model: 2, "Model::a", "Mesh")", {}) +
                object(R"(Model: 3, "Model::lamp", "Light")",
                       {R"("Lcl Translation", "Lcl Translation", "", "A",0,0,900)"}) +
                object(R"(NodeAttribute: 4, "NodeAttribute::", "Light")",
                       {R"("Intensity", "Number", "", "A",100000)"}),
            "C: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,0\nC: \"OO\",4,3");
    text.insert(text.find("FBXVersion"), "Creator: \"Blender (stable FBX IO) - 3.4.1\"\n ");
    constexpr double candela_in_glb = 54351.4;
    CHECK(Drawing{load(write("lit.fbx", text)).model}.optics.at("/lamp").fields.at("intensity") ==
          Approx(candela_in_glb / 683 / 3.14159265));
}

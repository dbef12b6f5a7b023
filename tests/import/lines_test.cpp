#include "collada_text.hpp"
#include "drawing.hpp"
#include "gltf_studio.hpp"

#include <doctest/doctest.h>

using namespace troupe;
using namespace troupe::test;
using Indices = std::vector<std::uint32_t>;
using Warnings = std::vector<std::string>;

namespace {

std::string with_mode(int mode, const std::string& more = "") {
    return R"("meshes": [{"primitives": [{"material": 0, "mode": )" + std::to_string(mode) +
           R"(, "attributes": {"POSITION": 0)" + more + "}}]}]";
}

std::string ply_cloud(const std::string& further_header, const std::string& rows) {
    return "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
           "property float z\n" +
           further_header + "end_header\n" + rows;
}

}  // namespace

TEST_CASE_FIXTURE(GltfStudio, "glTF's points, lines, loops and strips become lists") {
    for (const auto& [mode, points, lines] : {std::tuple{0, Indices{0, 1, 2}, Indices{}},
                                              {1, {}, {0, 1}},
                                              {2, {}, {0, 1, 1, 2, 2, 0}},
                                              {3, {}, {0, 1, 1, 2}}}) {
        const assets::BakedModel baked = load(file(with_mode(mode)));
        const MeshData& mesh = baked.model.meshes.at(0);
        CHECK(baked.warnings.empty());
        CHECK(mesh.indices.empty());
        CHECK(mesh.points == points);
        CHECK(mesh.lines == lines);
        CHECK(mesh.vertices.at(1).position == glm::vec3{1, 0, 0});
        CHECK(Drawing{baked.model}.materials.at("/sign").unlit);
    }
}

TEST_CASE_FIXTURE(GltfStudio, "lines that have normals are lit, and keep their colours") {
    const ModelData sign = model(with_mode(3, R"(, "NORMAL": 3, "COLOR_0": 5)"));
    CHECK_FALSE(sign.materials.at(0).unlit);
    CHECK(sign.meshes.at(0).vertices.at(1).normal == glm::vec3{0, 0, 1});
    CHECK(sign.meshes.at(0).vertices.at(1).color == glm::vec4{1, 0, 0, 1});
}

TEST_CASE_FIXTURE(GltfStudio, "lines morph as triangles do") {
    const ModelData sign = model(R"("meshes": [{"primitives": [
        {"mode": 3, "attributes": {"POSITION": 0}, "targets": [{"POSITION": 5}]}]}])");
    CHECK(sign.meshes.at(0).lines == Indices{0, 1, 1, 2});
    CHECK(sign.meshes.at(0).morph_targets.at(0).positions.at(2) == glm::vec3{0, 1, 1});
}

TEST_CASE_FIXTURE(Workshop, "lines and points change no part's number and no node's path") {
    const assets::BakedModel baked = load(
        write("wire.obj", std::string{triangle_obj} + "vn 0 0 1\nl 1 2 3\np 3\no next\nf 3 2 1\n"));
    CHECK(baked.warnings.empty());
    const std::vector<MeshData>& meshes = baked.model.meshes;
    REQUIRE(meshes.size() == 4);
    CHECK(meshes[0].indices.size() == 3);
    CHECK(meshes[1].indices.size() == 3);
    CHECK(meshes[2].lines == Indices{0, 1, 1, 2});
    CHECK(meshes[3].vertices.at(meshes[3].points.at(0)).position == glm::vec3{0, 1, 0});
    const Drawing drawing{baked.model};
    CHECK_FALSE(drawing.materials.at("/triangle").unlit);
    CHECK(drawing.materials.at("/triangle/lines").unlit);
    CHECK(drawing.materials.at("/triangle/points").unlit);
}

TEST_CASE_FIXTURE(Workshop, "a file with only vertices is a point cloud") {
    write("scan.obj", "v 0 0 0 0 0 0\nv 1 0 0 1 0 0\nv 0 1 0 0 0 0\n");
    write("scan.ply", ply_cloud("property uchar red\nproperty uchar green\nproperty uchar blue\n",
                                "0 0 0 0 0 0\n1 0 0 255 0 0\n0 1 0 0 0 0\n"));
    for (const char* name : {"scan.obj", "scan.ply"}) {
        const assets::BakedModel baked = load(name);
        const MeshData& cloud = baked.model.meshes.at(0);
        const MaterialData& material = baked.model.materials.at(0);
        CHECK(baked.warnings.empty());
        CHECK(cloud.points == Indices{0, 1, 2});
        CHECK(near(cloud.vertices.at(1).color * material.base_color, {1, 0, 0}));
        CHECK(material.unlit);
    }
}

TEST_CASE_FIXTURE(Workshop, "what a point cloud loses is named") {
    const assets::BakedModel baked =
        load(write("scan.ply", ply_cloud("element edge 1\nproperty int vertex1\n"
                                         "property int vertex2\n",
                                         "0 0 0\nnan nan nan\n0 1 0\n0 2\n")));
    CHECK(baked.model.meshes.at(0).points.size() == 2);
    CHECK(baked.warnings == Warnings{"its edges are left out; export lines as OBJ or glTF; its "
                                     "points that are not finite are left out"});
}

TEST_CASE_FIXTURE(Workshop, "a point cloud keeps the colours that photogrammetry calls diffuse") {
    const ModelData model =
        load(
            write("scan.ply", ply_cloud("property uchar diffuse_red\nproperty uchar diffuse_green\n"
                                        "property uchar diffuse_blue\n",
                                        "0 0 0 0 0 0\n1 0 0 255 0 0\n0 1 0 0 0 0\n")))
            .model;
    CHECK(near(model.meshes.at(0).vertices.at(1).color * model.materials.at(0).base_color,
               {1, 0, 0}));
}

TEST_CASE_FIXTURE(Workshop, "a point cloud that is cut short has a warning") {
    const Warnings cut{"it is shorter than its header says, so it is damaged or cut short"};
    CHECK(load(write("text.ply", ply_cloud("", "0 0 0\n1 0 0\n"))).warnings == cut);
    CHECK(load(write("unended.ply", ply_cloud("", "0 0 0\n1 0 0\n0 1 0"))).warnings.empty());

    constexpr std::size_t vertex_size = (3 * sizeof(float)) + sizeof(double) + sizeof(short) + 1;
    std::string binary = ply_cloud("property double a\nproperty uint16 b\nproperty uchar c\n",
                                   std::string(3 * vertex_size, '0'));
    binary.replace(binary.find("ascii"), 5, "binary_little_endian");
    CHECK(load(write("whole.ply", binary)).warnings.empty());
    binary.pop_back();
    CHECK(load(write("binary.ply", binary)).warnings == cut);
}

TEST_CASE_FIXTURE(Workshop, "COLLADA's lines are converted to metres") {
    std::string text =
        collada(R"(<unit meter="0.01"/>)", R"(<node name="wire">)" + tri + "</node>");
    text.replace(text.find("<triangles"), 10, "<lines");
    text.replace(text.find(" 2</p></triangles>"), 18, "</p></lines>");
    const ModelData wire = load(write("wire.dae", text)).model;
    CHECK(wire.meshes.at(0).lines == Indices{0, 1});
    CHECK(near(wire.meshes.at(0).vertices.at(1).position, {1, 0, 0}));
    CHECK(Drawing{wire}.materials.at("/wire").unlit);
}

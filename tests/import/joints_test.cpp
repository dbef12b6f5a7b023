#include "gltf_studio.hpp"

#include <doctest/doctest.h>

using namespace troupe;
using namespace troupe::test;
using doctest::Approx;

namespace {

/// The triangle's first vertex has `count` joints, and joint j weighs j + 1. Joint 0 alone moves
/// the other vertices.
struct JointStudio : GltfStudio {
    assets::BakedModel skinned(int count) {
        Json json = Json::parse(triangle_gltf);
        std::vector<std::uint16_t> numbers;
        for (int set = 0; 4 * set < count; ++set) {
            for (const std::string name : {"JOINTS_", "WEIGHTS_"}) {
                json["meshes"][0]["primitives"][0]["attributes"][name + std::to_string(set)] =
                    json["accessors"].size();
                json["accessors"].push_back({{"bufferView", 2},
                                             {"byteOffset", 2 * numbers.size()},
                                             {"componentType", 5123},
                                             {"count", 3},
                                             {"type", "VEC4"}});
                for (int i = 0; i < 12; ++i) {
                    const int joint = (4 * set) + (i % 4);
                    const bool moves = joint < (i < 4 ? count : 1);
                    numbers.push_back(moves ? joint + (name == "JOINTS_" ? 0 : 1) : 0);
                }
            }
        }
        for (int joint = 1; joint <= count; ++joint) {
            json["nodes"].push_back({{"name", "bone"}});
            json["scenes"][0]["nodes"].push_back(joint);
            json["skins"][0]["joints"].push_back(joint);
        }
        json["nodes"][0]["skin"] = 0;
        json["buffers"].push_back({{"uri", "skin.bin"}, {"byteLength", 2 * numbers.size()}});
        json["bufferViews"].push_back({{"buffer", 1}, {"byteLength", 2 * numbers.size()}});
        write("skin.bin", {reinterpret_cast<const char*>(numbers.data()), 2 * numbers.size()});
        return load(write("sign.gltf", json.dump()));
    }
};

}  // namespace

TEST_CASE_FIXTURE(JointStudio, "a vertex's joints beyond four go into further sets") {
    CHECK(skinned(4).model.meshes.at(0).more_influences.empty());

    const assets::BakedModel baked = skinned(6);
    const MeshData& mesh = baked.model.meshes.at(0);
    CHECK(baked.warnings.empty());
    REQUIRE(mesh.more_influences.size() == 1);
    CHECK(mesh.influences.at(0).joints == glm::u16vec4{5, 4, 3, 2});
    CHECK(mesh.influences.at(0).weights.x == Approx(6.0 / 21));
    const std::vector<Influences>& more = mesh.more_influences[0];
    CHECK(more.at(0).joints.x == 1);
    CHECK(glm::distance(more.at(0).weights * 21.0F, {2, 1, 0, 0}) < 1e-5F);
    CHECK(mesh.influences.at(1).weights == glm::vec4{1, 0, 0, 0});
    CHECK(more.at(1).weights == glm::vec4{0});
}

TEST_CASE_FIXTURE(JointStudio, "a vertex keeps its 16 strongest joints") {
    CHECK(skinned(16).warnings.empty());

    const assets::BakedModel baked = skinned(17);
    const MeshData& mesh = baked.model.meshes.at(0);
    CHECK(baked.warnings ==
          std::vector<std::string>{"a vertex's joints beyond its 16 strongest are left out"});
    REQUIRE(mesh.more_influences.size() == 3);
    CHECK(mesh.more_influences[2].at(0).joints.w == 1);
    CHECK(mesh.more_influences[2].at(0).weights.w == Approx(2.0 / 152));
}

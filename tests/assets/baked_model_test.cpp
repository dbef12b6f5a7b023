#include "assets/baked_model.hpp"
#include "assets/fingerprint.hpp"

#include <troupe/ext/files.hpp>

#include <doctest/doctest.h>

#include <cstring>
#include <limits>
#include <utility>

namespace {

using namespace troupe;
using namespace troupe::assets;

constexpr std::size_t version_at = 12;
constexpr std::size_t checksum_at = 16;
constexpr std::size_t body_at = 24;

BakedModel example() {
    BakedModel baked{.inputs = {{"/a/lamp.obj", 7}}, .warnings = {"careful"}, .model = {}};
    baked.model.prefab = R"({"children": []})";
    baked.model.top_nodes = {"shade"};
    baked.model.meshes = {{{{.position = {1, 2, 3}}, {.uv = {4, 5}}, {}}, {2, 0, 1}, 1}};
    baked.model.materials = {{}, {{0.5F, 0, 0, 1}, TextureUse{}, AlphaMode::mask, 0.25F, true}};
    baked.model.textures = {{2, 1, {1, 2, 3, 4, 5, 6, 7, 8}}};
    return baked;
}

std::string with_right_checksum(std::string bytes) {
    const std::uint64_t checksum = fingerprint_of_bytes(bytes.substr(body_at));
    std::memcpy(&bytes[checksum_at], &checksum, sizeof(checksum));
    return bytes;
}

void check_refused(const BakedModel& baked, const char* reason) {
    CHECK_THROWS_WITH_AS((void)decode(encode(baked)), doctest::Contains(reason), BadBakedModel);
}

}  // namespace

TEST_CASE("a baked model reads back as it was written") {
    const auto [inputs, warnings, model, files] = decode(encode(example()));
    CHECK(inputs.at(0).path == "/a/lamp.obj");
    CHECK(inputs.at(0).fingerprint == 7);
    CHECK(warnings == example().warnings);
    CHECK(model.prefab == example().model.prefab);
    CHECK(model.top_nodes == example().model.top_nodes);
    CHECK(model.meshes.at(0).vertices.at(0).position == glm::vec3{1, 2, 3});
    CHECK(model.meshes.at(0).vertices.at(1).uv == glm::vec2{4, 5});
    CHECK(model.meshes.at(0).indices == std::vector<std::uint32_t>{2, 0, 1});
    CHECK(model.meshes.at(0).material == 1);
    CHECK_FALSE(model.materials.at(0).base_color_texture.has_value());
    CHECK(model.materials.at(1).base_color == glm::vec4{0.5F, 0, 0, 1});
    CHECK(model.materials.at(1).base_color_texture == TextureUse{});
    CHECK(model.materials.at(1).alpha_mode == AlphaMode::mask);
    CHECK(model.materials.at(1).alpha_cutoff == 0.25F);
    CHECK(model.materials.at(1).double_sided);
    CHECK(model.textures.at(0).width == 2);
    CHECK(model.textures.at(0).pixels == example().model.textures[0].pixels);
}

TEST_CASE("a baked model with any one byte changed is refused") {
    const std::string whole = encode(example());
    for (std::size_t i = 0; i < whole.size(); ++i) {
        std::string changed = whole;
        changed[i] ^= 1;
        CHECK_THROWS_AS((void)decode(changed), BadBakedModel);
    }
}

TEST_CASE("a baked model of the wrong length is refused, even with a right checksum") {
    const std::string whole = encode(example());
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const std::string cut = whole.substr(0, size);
        CHECK_THROWS_AS((void)decode(size < body_at ? cut : with_right_checksum(cut)),
                        BadBakedModel);
    }
    CHECK_THROWS_WITH((void)decode(with_right_checksum(whole + '!')), "something follows its end");
}

TEST_CASE("a huge count in a baked model is refused before anything is allocated") {
    // The count of the inputs, and then the length of the first one's path.
    for (const std::size_t count_at : {body_at, body_at + 8}) {
        std::string bytes = encode(example());
        bytes.replace(count_at, 8, 8, '\x7F');
        CHECK_THROWS_WITH((void)decode(with_right_checksum(bytes)), "it ends early");
    }
}

TEST_CASE("a baked model of another format says which it has") {
    std::string bytes = encode(example());
    bytes[version_at] = 99;
    CHECK_THROWS_WITH((void)decode(bytes), doctest::Contains("format 99"));
}

TEST_CASE("a baked model that would make the renderer read out of bounds is refused") {
    BakedModel baked = example();
    ModelData& model = baked.model;
    SUBCASE("a vertex index") {
        model.meshes[0].indices[0] = 3;
        check_refused(baked, "missing vertex");
    }
    SUBCASE("half a triangle") {
        model.meshes[0].indices.pop_back();
        check_refused(baked, "middle of a triangle");
    }
    SUBCASE("a material index") {
        model.meshes[0].material = 2;
        check_refused(baked, "names a material");
    }
    SUBCASE("a texture index") {
        model.materials[0].base_color_texture = TextureUse{.texture = 1};
        check_refused(baked, "names a texture");
    }
    SUBCASE("the texture index of a further map") {
        model.materials[0].anisotropy_texture = TextureUse{.texture = 1};
        check_refused(baked, "names a texture");
    }
    SUBCASE("a variant's material") {
        model.variants = {"red"};
        model.meshes[0].variant_materials = {2};
        check_refused(baked, "names a material");
        model.meshes[0].variant_materials = {0, 1};
        check_refused(baked, "one material for each variant");
        model.variants = {"red", "red"};
        check_refused(baked, "no name of its own");
    }
    SUBCASE("lines and points") {
        model.meshes[0].lines = {0, 1};
        check_refused(baked, "mixes triangles, lines and points");
        model.meshes[0].indices.clear();
        model.meshes[0].lines = {0, 1, 2};
        check_refused(baked, "middle of a line");
        model.meshes[0].lines = {0, 3};
        check_refused(baked, "missing vertex");
        model.meshes[0].points = std::exchange(model.meshes[0].lines, {});
        check_refused(baked, "missing vertex");
    }
    SUBCASE("a level of detail") {
        model.meshes[0].indices.resize(9);
        model.meshes[0].levels = {{{0, 1, 3}, 1}};
        check_refused(baked, "missing vertex");
        model.meshes[0].levels = {{{0, 1, 2}, 1}, {{0, 1, 2}, 2}};
        check_refused(baked, "not in order");
        model.meshes[0].levels = {{{0, 1, 2, 2, 1, 0}, 2}, {{0, 1, 2}, 1}};
        check_refused(baked, "not in order");
    }
    SUBCASE("further joints") {
        model.meshes[0].more_influences = {std::vector<Influences>(3)};
        check_refused(baked, "not as long as one another");
        model.meshes[0].influences.resize(3);
        model.meshes[0].more_influences.emplace_back();
        check_refused(baked, "not as long as one another");
    }
    SUBCASE("a picture file") {
        baked.picture_files = {"", ""};
        check_refused(baked, "one picture file for each texture");
        model.textures[0].pixels.clear();
        baked.picture_files = {"GIF89a"};
        check_refused(baked, "not a PNG, JPEG or WebP");
        baked.picture_files = {ext::read_file(FORMATS "/two_pixels.webp").substr(0, 30)};
        check_refused(baked, "a texture cannot be decoded");
        model.textures[0].width = 3;
        check_refused(baked, "file of its size");
    }
    SUBCASE("an alpha mode") {
        model.materials[0].alpha_mode = AlphaMode{3};
        check_refused(baked, "alpha mode");
    }
    SUBCASE("a texture size whose bytes overflow") {
        model.textures[0] = {1U << 31U, 1U << 31U, {}};
        check_refused(baked, "do not match its size");
    }
    SUBCASE("a position") {
        model.meshes[0].vertices[2].position.y = std::numeric_limits<float>::quiet_NaN();
        check_refused(baked, "not finite");
    }
}

#include "support/play.hpp"

#include <troupe/behaviours/material.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

struct Gallery : Play {
    Gallery()
        : Play{R"({"troupe": 1, "actors": [
            {"name": "gold", "behaviours": [{"type": "Material", "metallic": 1}], "children": [
              {"name": "a", "position": [1, 0, 0], "behaviours": ["Visual"]},
              {"name": "b", "position": [2, 0, 0],
               "behaviours": ["Visual", {"type": "Material", "roughness": 0.1}]}]},
            {"name": "c", "position": [3, 0, 0], "behaviours": ["Visual"]}]})"} {}

    const DrawList& list() { return world.subsystem<Visuals>().draw_list(); }

    const DrawBatch& batch_at(float x) {
        const auto is_there = [x](const DrawInstance& each) { return each.world[3].x == x; };
        const std::vector<DrawBatch>& batches = list().batches;
        const auto found = std::ranges::find_if(batches, [&](const DrawBatch& batch) {
            return std::ranges::any_of(batch.instances, is_there);
        });
        REQUIRE(found != batches.end());
        return *found;
    }

    float metallic_at(float x) { return batch_at(x).material_data().metallic; }
};

TEST_CASE_FIXTURE(Gallery, "the nearest Material decides, and follows changes, moves and removal") {
    CHECK(metallic_at(1) == 1);
    CHECK(metallic_at(2) == 0);
    CHECK(batch_at(2).material_data().roughness == 0.1F);
    CHECK(metallic_at(3) == 0);

    at("/gold").set("Material.metallic", 0.5F);
    at("/c").set_parent(at("/gold"));
    at("/gold/b").remove<Material>();
    CHECK(list().batches.size() == 1);
    CHECK(metallic_at(3) == 0.5F);

    at("/gold").remove<Material>();
    CHECK(metallic_at(1) == 0);
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(Gallery, "equal materials share a batch, with one shader") {
    const std::string file = write("glow.glsl", "\xEF\xBB\xBFuniform vec3 tint; void shade() {}");
    const std::size_t before = list().batches.size();
    for (int index = 0; index < 50; ++index) {
        world.spawn<Visual, Material>({.position = glm::vec3{9}})
            .get<Material>()
            ->set_settings({.shader = {file}, .uniforms = {{"tint", "#ff0000"}}});
    }
    CHECK(list().batches.size() == before + 1);
    CHECK(near(batch_at(9).material->uniforms.at("tint"), {1, 0, 0}));
    CHECK(batch_at(9).material->shader->source.starts_with("uniform"));
}

TEST_CASE_FIXTURE(Gallery, "a faulty shader file or uniform is refused, and changes nothing") {
    Material& material = *at("/gold").get<Material>();
    const AssetPath good{write("good.glsl", "uniform float speed; void shade() {}")};
    const auto refuses = [&](const MaterialSettings& settings, const char* why) {
        CHECK_THROWS_WITH_AS(material.set_settings(settings), doctest::Contains(why), Error);
    };
    refuses({.shader = {path() / "absent.glsl"}}, "cannot read the shader");
    refuses({.shader = {write("empty.glsl", "")}}, "must define void shade");
    refuses({.shader = good, .uniforms = {{"spee", 1}}}, R"("spee" is not in)");
    refuses({.shader = good, .uniforms = {{"speed", "fast"}}}, "a number, a bool, a vector");
    refuses({.vertex_shader = good}, "must define void move(inout Vertex vertex)");
    refuses({.uniforms = {{"speed", 1}}}, R"(give a "shader")");
    CHECK(metallic_at(1) == 1);
}

TEST_CASE("a Material sets each of glTF's further terms") {
    Play play{R"({"troupe": 1, "actors": [{"behaviours": ["Visual", {"type": "Material",
        "ior": 1.25, "specular": 0.5, "specular_color": "#ff0000", "clearcoat": 1,
        "clearcoat_roughness": 0.25, "sheen_color": "#00ff00", "transmission": 0.75, "thickness": 2,
        "attenuation_color": "#0000ff", "iridescence": 0.125, "iridescence_ior": 2,
        "iridescence_thickness": 300, "anisotropy": 0.375, "anisotropy_degrees": 90}]}]})"};
    MaterialData data = play.world.subsystem<Visuals>().draw_list().batches.at(0).material_data();
    CHECK(near(data.specular_color + 2.0F * data.sheen_color + 4.0F * data.attenuation_color,
               {1, 2, 4}));
    data.specular_color = data.attenuation_color = glm::vec3{1};
    data.sheen_color = glm::vec3{0};
    CHECK(data == MaterialData{.ior = 1.25F,
                               .specular = 0.5F,
                               .clearcoat = 1,
                               .clearcoat_roughness = 0.25F,
                               .sheen_roughness = 0.5F,
                               .transmission = 0.75F,
                               .thickness = 2,
                               .attenuation_distance = 1,
                               .iridescence = 0.125F,
                               .iridescence_ior = 2,
                               .iridescence_thickness = {300, 300},
                               .anisotropy = 0.375F,
                               .anisotropy_rotation = glm::radians(90.0F)});
}

TEST_CASE_FIXTURE(Gallery, "a visual that casts no shadows has a batch of its own") {
    at("/gold/a").set_parent({});
    at("/a").set("Visual.shadows", false);
    CHECK(!batch_at(1).state.shadows);
    CHECK(batch_at(3).state.shadows);
}

TEST_CASE("a camera with a texture is not the view's, and a material can show its picture") {
    Play play{R"({"troupe": 1, "actors": [
        {"name": "spy", "behaviours": [{"type": "Camera", "texture_size": [64, 32]}]},
        {"behaviours": [{"type": "Camera", "field_of_view": 70}]},
        {"behaviours": ["Visual", {"type": "Material", "camera": "/spy", "emissive": "#ffffff"}]}]})"};
    const DrawList& list = play.world.subsystem<Visuals>().draw_list();
    CHECK(list.camera.value_or(DrawCamera{}).field_of_view == 70);
    REQUIRE(list.texture_cameras.size() == 1);
    CHECK(list.texture_cameras[0].size == glm::ivec2{64, 32});
    const DrawMaterial& material = *list.batches.at(0).material;
    CHECK(material.camera == list.texture_cameras[0].id);
    CHECK(material.data.base_color_texture);
    CHECK(material.data.emissive_texture == material.data.base_color_texture);
}

TEST_CASE_FIXTURE(Gallery, "a batch says which few of its instances have changed") {
    std::vector<Actor> boxes;
    boxes.reserve(10);
    for (int index = 0; index < 10; ++index) {
        boxes.push_back(world.spawn<Visual>({.position = glm::vec3{10 + index, 0, 0}}));
    }
    const DrawBatch before = batch_at(3);
    boxes[2].destroy();
    boxes[6].set("position", glm::vec3{50});
    const DrawBatch after = batch_at(3);
    CHECK(after.previous_revision == before.revision);
    REQUIRE(after.instances.size() == 10);
    std::vector<std::uint32_t> differing;
    for (std::uint32_t index = 0; index < after.instances.size(); ++index) {
        if (after.instances[index] != before.instances[index]) {
            differing.push_back(index);
        }
    }
    CHECK(differing.size() == 2);
    CHECK(after.changed == differing);
}

TEST_CASE_FIXTURE(Gallery, "a debug line lasts until the next step, or for its time") {
    auto& visuals = world.subsystem<Visuals>();
    visuals.draw_line({0, 0, 0}, {1, 0, 0});
    visuals.draw_line({0, 0, 0}, {2, 0, 0}, {1, 0, 0}, 0.5);
    CHECK(list().lines.size() == 2);
    CHECK(list().lines.size() == 2);
    steps(1);
    REQUIRE(list().lines.size() == 1);
    CHECK(near(list().lines[0].color, {1, 0, 0}));
    steps(29);
    CHECK(list().lines.size() == 1);
    steps(1);
    CHECK(list().lines.empty());
}

TEST_CASE("the oldest enabled Sky and Fog are the ones in the list") {
    Play play{R"({"troupe": 1, "actors": [
        {"behaviours": [{"type": "Sky", "light": 1, "enabled": false}, {"type": "Fog", "to": 30}]},
        {"behaviours": [{"type": "Sky", "light": 2}, {"type": "Fog", "to": 40}]}]})"};
    const DrawList& list = play.world.subsystem<Visuals>().draw_list();
    CHECK(list.sky.value_or(DrawSky{}).light == 2);
    CHECK(list.fog.value_or(DrawFog{}).to == 30);
}

}  // namespace
}  // namespace troupe::test

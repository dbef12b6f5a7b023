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
    refuses({.uniforms = {{"speed", 1}}}, R"(give a "shader")");
    CHECK(metallic_at(1) == 1);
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

#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/light.hpp>
#include <troupe/behaviours/style.hpp>
#include <troupe/behaviours/visibility.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/core.hpp>
#include <troupe/visuals/visuals.hpp>

#include <doctest/doctest.h>

namespace troupe {
namespace {

struct Stage {
    World world{Registry{}.add<Visual, Camera, Light, Style, Visibility>(),
                {.on_error = OnError::rethrow}};
    Visuals& visuals = world.subsystem<Visuals>();

    Actor box_at(float x, Actor parent = {}) {
        return world.spawn<Visual>({.parent = parent, .position = glm::vec3{x, 0, 0}});
    }

    /// Where each instance is along X, in rising order.
    std::vector<float> places(float blend = 1) {
        std::vector<float> found;
        for (const DrawBatch& batch : visuals.draw_list(blend).batches) {
            for (const DrawInstance& instance : batch.instances) {
                found.push_back(instance.world[3].x);
            }
        }
        std::ranges::sort(found);
        return found;
    }

    Value dumped(Actor actor = {}) {
        Value::Map entries;
        visuals.dump(actor, entries);
        REQUIRE(entries.size() == 1);
        return entries.front().second;
    }
};

using Places = std::vector<float>;

TEST_CASE_FIXTURE(Stage, "visuals of one mesh share a batch, whatever their colour") {
    box_at(1).set("color", "#ff0000");
    box_at(2);
    box_at(0);
    CHECK(visuals.draw_list().batches.size() == 1);
    CHECK(places() == Places{0, 1, 2});
}

TEST_CASE_FIXTURE(Stage, "a hidden visual is absent, unless it shows itself inside its group") {
    const Actor group = world.spawn();
    const Actor plain = box_at(1, group);
    const Actor proud = box_at(2, group);
    proud.set("visible", true);
    CHECK(places() == Places{1, 2});

    group.set("visible", false);
    CHECK(places() == Places{2});
    CHECK(dumped(plain) == false);
    CHECK(dumped(proud) == true);
    CHECK(dumped(group) == false);

    plain.set_parent({});
    CHECK(places() == Places{1, 2});
}

TEST_CASE_FIXTURE(Stage, "a visual with opacity 0, or disabled, is still drawn") {
    box_at(1).set("opacity", 0);
    box_at(2).get<Visual>()->enabled = false;
    CHECK(places() == Places{1, 2});
}

TEST_CASE_FIXTURE(Stage, "a destroyed or removed visual leaves the list, and the rest stay right") {
    const std::array boxes{box_at(1), box_at(2), box_at(3)};
    CHECK(places() == Places{1, 2, 3});
    boxes[0].destroy();
    boxes[2].set("position", glm::vec3{7, 0, 0});
    CHECK(places() == Places{2, 7});
    boxes[2].remove<Visual>();
    boxes[1].destroy();
    CHECK(visuals.draw_list().batches.empty());
}

TEST_CASE_FIXTURE(Stage, "inherited style and mirroring reach the batch") {
    const Actor group = world.spawn();
    box_at(0, group).get<Visual>()->set_mesh(Primitive::sphere);
    CHECK(visuals.draw_list().batches.at(0).state == DrawState{});

    group.set("color", Color{1, 0.5F, 0});
    group.set("opacity", 0.25F);
    group.set("cutout", 0.125F);
    group.set("scale", glm::vec3{1, -1, 1});
    const DrawBatch& batch = visuals.draw_list().batches.at(0);
    CHECK(batch.part == static_cast<std::uint32_t>(Primitive::sphere));
    CHECK(batch.state == DrawState{.cutout = 0.125F, .blended = true, .mirrored = true});
    CHECK(batch.instances.at(0).color.g == doctest::Approx{0.214041});
    CHECK(batch.instances.at(0).color.a == 0.25F);
}

TEST_CASE_FIXTURE(Stage, "a move alone keeps the colour, and may mirror a visual or set it right") {
    const Actor box = box_at(0);
    box.set("color", "#ff0000");
    const glm::vec4 red = visuals.draw_list().batches.at(0).instances.at(0).color;
    CHECK(red.r == doctest::Approx{1});
    CHECK(red.g == 0);
    for (const float width : {2.0F, -2.0F, -3.0F, 1.0F}) {
        box.set("scale", glm::vec3{width, 1, 1});
        const std::vector<DrawBatch>& batches = visuals.draw_list().batches;
        REQUIRE(batches.size() == 1);
        CHECK(batches[0].state.mirrored == (width < 0));
        CHECK(batches[0].instances.at(0).world[0].x == width);
        CHECK(batches[0].instances.at(0).color == red);
    }
}

TEST_CASE_FIXTURE(Stage, "a visual that moves while hidden comes back where it is") {
    const Actor box = box_at(1);
    CHECK(places() == Places{1});
    box.set("visible", false);
    box.set("position", glm::vec3{2, 0, 0});
    CHECK(places().empty());
    box.set("position", glm::vec3{3, 0, 0});
    CHECK(places().empty());
    box.set("visible", true);
    CHECK(places() == Places{3});
}

TEST_CASE_FIXTURE(Stage, "poses are drawn between the last two steps, and come to rest") {
    const Actor parent = world.spawn<Hierarchy>();
    box_at(1, parent);
    world.step();
    CHECK(places() == Places{1});
    world.post(parent, Set{.property = "position", .value = glm::vec3{8, 0, 0}});
    world.step();
    CHECK(places(0.25F) == Places{3});
    CHECK(places(0.5F) == Places{5});
    world.step();
    CHECK(places(0.25F) == Places{9});
}

TEST_CASE_FIXTURE(Stage, "only a batch that has changed gets a new revision") {
    const Actor mover = box_at(1);
    box_at(2).set("Visual.mesh", "plane");
    const std::vector<DrawBatch> before = visuals.draw_list().batches;
    mover.set("position", glm::vec3{5, 0, 0});
    const std::vector<DrawBatch> after = visuals.draw_list().batches;
    CHECK(after.at(0).revision != before.at(0).revision);
    CHECK(after.at(1).revision == before.at(1).revision);
}

TEST_CASE_FIXTURE(Stage, "a dump counts and bounds what is drawn") {
    CHECK(dumped().find("min")->is_null());
    box_at(10);
    box_at(50).set("visible", false);
    const Value summary = dumped();
    CHECK(*summary.find("count") == 1);
    CHECK(*summary.find("triangles") == 12);
    CHECK(summary.find("min")->as<glm::vec3>() == glm::vec3{9.5F, -0.5F, -0.5F});
    CHECK(summary.find("max")->as<glm::vec3>() == glm::vec3{10.5F, 0.5F, 0.5F});
}

TEST_CASE_FIXTURE(Stage, "the oldest enabled camera is used, without its scale") {
    const Actor first = world.spawn<Camera>({.position = glm::vec3{1, 0, 0}});
    const Actor second = world.spawn<Camera>({.position = glm::vec3{2, 0, 0}});
    first.set("scale", glm::vec3{-3, 2, 0});
    CHECK(visuals.draw_list().camera->pose[3].x == 1);
    CHECK(glm::mat3{visuals.draw_list().camera->pose} == glm::mat3{1});

    first.get<Camera>()->enabled = false;
    CHECK(visuals.draw_list().camera->pose[3].x == 2);
    second.destroy();
    CHECK_FALSE(visuals.draw_list().camera);
}

TEST_CASE_FIXTURE(Stage, "a camera that could see nothing is an error") {
    const auto spoil = [](Actor actor) { actor.get<Camera>()->far_plane = 0.01F; };
    CHECK_THROWS_WITH(world.spawn<Camera>({}, spoil), doctest::Contains{"more than near_plane"});
}

TEST_CASE_FIXTURE(Stage, "a light shines along its -Z, and is black while disabled") {
    const Actor lamp = world.spawn<Light, Camera>();
    lamp.set("rotation", glm::vec3{-90, 0, 0});
    lamp.set("Light.intensity", 3);
    CHECK(visuals.draw_list().lights.at(0).direction.y == doctest::Approx{-1});
    CHECK(visuals.draw_list().lights.at(0).color.r == doctest::Approx{3});

    lamp.get<Light>()->enabled = false;
    CHECK(visuals.draw_list().lights.at(0).color == glm::vec3{0});
    lamp.remove<Light>();
    CHECK(visuals.draw_list().lights.empty());
    CHECK(visuals.draw_list().camera);
}

}  // namespace
}  // namespace troupe

#include "spatial/stage.hpp"

#include <limits>

namespace troupe::test {
namespace {

TEST_CASE_FIXTURE(Stage, "an actor is hidden under a hidden parent, and shown once detached") {
    const Actor group = bare();
    group.set("visible", false);
    const Actor actor = bare();
    CHECK(visible(actor));
    actor.set_parent(group);
    CHECK_FALSE(visible(actor));
    actor.set_parent({});
    CHECK(visible(actor));
}

TEST_CASE_FIXTURE(Stage, "a child can show itself inside a hidden group, and inherit again") {
    const Actor grandparent = bare();
    const Actor child = bare(bare(grandparent));
    grandparent.set("visible", false);
    CHECK_FALSE(visible(child));
    child.set("visible", true);
    CHECK(visible(child));
    CHECK(visible(bare(child)));
    child.set("visible", nullptr);
    CHECK_FALSE(visible(child));
}

TEST_CASE_FIXTURE(Stage, "removing Visibility takes its value back") {
    const Actor group = bare();
    const Actor child = bare(group);
    group.set("visible", false);
    group.remove<Visibility>();
    CHECK(visible(child));
}

TEST_CASE_FIXTURE(Stage, "a Visibility that replaces another within one callback holds") {
    const Actor group = bare();
    const Actor child = bare(group);
    group.set("visible", true);
    step_with([&] {
        group.remove<Visibility>();
        group.add<Visibility>().set_visible(false);
    });
    CHECK_FALSE(visible(child));
}

TEST_CASE_FIXTURE(Stage, "ToggleVisibility flips the inherited value") {
    const Actor group = bare();
    group.set("visible", false);
    const Actor child = world.spawn<Visibility>({.parent = group});
    child.call(ToggleVisibility{});
    CHECK(visible(child));
    child.call(ToggleVisibility{});
    CHECK_FALSE(visible(child));
}

TEST_CASE_FIXTURE(Stage, "a hidden actor still moves") {
    const Actor group = at({0, 0, 0});
    const Actor child = at({0, 1, 0}, group);
    group.set("visible", false);
    step_with([&] { group.set("position", glm::vec3{2, 0, 0}); });
    CHECK(place(child) == glm::vec3{2, 1, 0});
}

TEST_CASE_FIXTURE(Stage, "color, opacity and cutout each inherit by themselves") {
    const Actor top = bare();
    const Actor middle = bare(top);
    const Actor leaf = bare(middle);
    top.set("color", Color{1, 0, 0});
    top.set("opacity", 0.5F);
    middle.set("opacity", 0);
    leaf.set("cutout", 0.25F);
    CHECK(spatial().appearance(leaf) == Appearance{true, Color{1, 0, 0}, 0.0F, 0.25F});
    middle.set("opacity", nullptr);
    CHECK(spatial().appearance(middle) == Appearance{true, Color{1, 0, 0}, 0.5F, {}});
}

TEST_CASE_FIXTURE(Stage, "a style that is out of range is refused and changes nothing") {
    const Actor actor = bare();
    auto& style = actor.add<Style>();
    CHECK_THROWS_AS(style.set_opacity(1.5F), Error);
    CHECK_THROWS_AS(style.set_cutout(std::numeric_limits<float>::quiet_NaN()), Error);
    CHECK_THROWS_AS(style.set_color(Color{0, -1, 0}), Error);
    CHECK(spatial().appearance(actor) == Appearance{});
}

}  // namespace
}  // namespace troupe::test

#include "support/scratch_folder.hpp"
#include "visuals/framing_camera.hpp"

#include <troupe/behaviours/gauge.hpp>
#include <troupe/behaviours/label.hpp>
#include <troupe/behaviours/style.hpp>
#include <troupe/behaviours/visibility.hpp>
#include <troupe/core.hpp>
#include <troupe/visuals/visuals.hpp>

#include <doctest/doctest.h>

#include <cmath>

namespace troupe {
namespace {

struct Street {
    World world{Registry{}.add<Label, Gauge, Style, Visibility>(), {.on_error = OnError::rethrow}};
    Visuals& visuals = world.subsystem<Visuals>();

    DrawLabel label() { return visuals.draw_list().labels.at(0); }
    DrawGauge gauge() { return visuals.draw_list().gauges.at(0); }

    Value dumped(Actor actor = {}) {
        Value::Map entries;
        visuals.dump(actor, entries);
        return entries.at(0).second;
    }
};

TEST_CASE_FIXTURE(Street, "a label's fields reach the draw list as soon as they change") {
    const Actor actor = world.spawn<Label>({.position = glm::vec3{1, 2, 3}});
    CHECK(label().text.empty());
    CHECK(label().align == Align::center);

    actor.set("Label.text", "Grüße");
    actor.set("Label.align", "right");
    actor.set("Label.billboard", true);
    actor.set("Label.size", 2);
    CHECK(label().text == "Grüße");
    CHECK(label().align == Align::right);
    CHECK(label().size == 2);
    CHECK(label().sign.billboard);
    CHECK(label().sign.world[3] == glm::vec3{1, 2, 3});
}

TEST_CASE_FIXTURE(Street, "default sizes differ between the world and the screen") {
    const Actor actor = world.spawn<Label, Gauge>();
    CHECK(label().size == 0.25F);
    CHECK(gauge().size == glm::vec2{1, 0.1F});

    actor.set("Label.screen", glm::vec2{0.5F, 0});
    actor.set("Gauge.screen", glm::vec2{0, 1});
    CHECK(label().sign.screen == glm::vec2{0.5F, 0});
    CHECK(gauge().sign.screen == glm::vec2{0, 1});
    CHECK(label().size == 0.05F);
    CHECK(gauge().size == glm::vec2{0.3F, 0.03F});
    CHECK_THROWS_WITH(actor.set("Gauge.size", glm::vec2{1, -1}), doctest::Contains{"at least 0"});
}

TEST_CASE_FIXTURE(Street, "a gauge's fill stays from 0 to 1, whatever its value and maximum") {
    Gauge& bar = *world.spawn<Gauge>().get<Gauge>();
    CHECK(gauge().fill == 1);
    const auto fill_of = [&](float value, float max) {
        bar.value = value;
        bar.max = max;
        return gauge().fill;
    };
    CHECK(fill_of(25, 100) == 0.25F);
    CHECK(fill_of(200, 100) == 1);
    CHECK(fill_of(-5, 100) == 0);
    CHECK(fill_of(1, 0) == 0);
    CHECK(fill_of(std::nanf(""), 1) == 0);
}

TEST_CASE_FIXTURE(Street, "labels and gauges inherit colour and opacity") {
    const Actor group = world.spawn();
    world.spawn<Label, Gauge>({.parent = group});
    CHECK(label().sign.color.r == doctest::Approx{1});
    CHECK(gauge().sign.color.g > gauge().sign.color.r);

    group.set("color", Color{0, 0.5F, 0});
    group.set("opacity", 0.25F);
    CHECK(label().sign.color.g == doctest::Approx{0.214041});
    CHECK(label().sign.color.a == 0.25F);
    CHECK(gauge().sign.color == label().sign.color);
}

TEST_CASE_FIXTURE(Street, "hidden labels and gauges are absent from the list and the dump") {
    const Actor group = world.spawn();
    const Actor text = world.spawn<Label>({.parent = group});
    const Actor bar = world.spawn<Gauge>({.parent = group});
    CHECK(dumped(text) == true);
    CHECK(dumped(bar) == true);
    CHECK(dumped(group) == false);
    CHECK(*dumped().find("count") == 2);

    group.set("visible", false);
    CHECK(dumped(text) == false);
    CHECK(dumped(bar) == false);
    CHECK(visuals.draw_list().labels.empty());
    CHECK(visuals.draw_list().gauges.empty());

    bar.set("visible", true);
    CHECK(dumped(bar) == true);
    CHECK(*dumped().find("count") == 1);
}

TEST_CASE_FIXTURE(Street, "an actor is drawn until it has lost both its label and its gauge") {
    const Actor actor = world.spawn<Label, Gauge>();
    actor.remove<Label>();
    CHECK(visuals.draw_list().labels.empty());
    CHECK(dumped(actor) == true);
    actor.remove<Gauge>();
    CHECK(visuals.draw_list().gauges.empty());
    CHECK(dumped(actor) == false);
}

TEST_CASE_FIXTURE(Street, "a file that is not a whole font is refused, and the last one stays") {
    test::ScratchFolder folder;
    Label& sign = *world.spawn<Label>().get<Label>();
    const auto use = [&](const char* name, std::string_view bytes) {
        sign.set_font({folder.write(name, bytes).string()});
    };
    const std::string font{text::Font::standard(true).bytes()};
    use("good.otf", font);
    CHECK_THROWS_WITH(use("page.ttf", "<html></html>"), doctest::Contains{"is not a font"});
    CHECK_THROWS_WITH(use("empty.ttf", ""), doctest::Contains{"is not a font"});
    CHECK_THROWS_WITH(use("cut.otf", font.substr(0, font.size() - 40)),
                      doctest::Contains{"is cut short"});
    CHECK_THROWS_WITH(sign.set_font({folder.path().string()}), doctest::Contains{"cannot load"});
    CHECK(sign.font().path.ends_with("good.otf"));
    CHECK(label().fonts->main->bytes() == font);
}

TEST_CASE_FIXTURE(Street, "with no camera, signs in the world are framed and those on screen not") {
    world.spawn<Label>({.position = glm::vec3{100, 0, 0}}).set("Label.text", "Far away");
    world.spawn<Gauge>().set("Gauge.screen", glm::vec2{0.5F});
    const DrawCamera camera = visuals::FramingCamera{}.look_at(visuals.draw_list(), 1);
    CHECK(glm::distance(glm::vec3{camera.pose[3]}, {100, 0, 0}) < 3);
}

}  // namespace
}  // namespace troupe

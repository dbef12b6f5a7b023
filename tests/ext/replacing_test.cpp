// Replacing a dynamic type with a new version of itself.

#include "ext/oven.hpp"
#include "support/play.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/hooks.hpp>
#include <troupe/ext/worlds.hpp>
#include <troupe/scene/live_scene.hpp>
#include <troupe/scene/save.hpp>

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

struct Kitchen : Play {
    explicit Kitchen(std::string_view scene = kitchen) : Play{scene, with_ovens()} {}

    static Registry with_ovens() {
        Registry registry = stock_registry();
        add_kitchen(registry);
        return registry;
    }
    [[nodiscard]] Value of_oven(const std::string& field) const {
        return at("/oven").value("Oven." + field);
    }
};

/// It has lost `gain`, has renamed `degrees`, and counts each `Heat` as one degree.
ext::BehaviourBuilder second_oven() {
    return bare_oven()
        .property("label", meta::Kind::string, "new")
        .state("warmth", meta::Kind::integer, 0, {.was = "degrees"})
        .handles("Heat", [](const ext::Instance& self, const ext::Fields& /*heat*/) {
            self.set("warmth", self.get("warmth").as<int>() + 1);
        });
}

}  // namespace

TEST_CASE("a replaced behaviour keeps its place and its fields, and runs the new code") {
    Kitchen play;
    play.steps(2);
    const meta::BehaviourDescription& first = ext::behaviour_named(play.world, "Oven");
    const Behaviour* before = ext::get(play.at("/oven"), first);
    int starts = 0;
    const auto second = ext::add_type(play.world, second_oven().needs("Health").on_start(
                                                      [&starts](auto& /*self*/) { ++starts; }));
    CHECK(ext::get(play.at("/oven"), *second) == before);
    CHECK(starts == 0);
    CHECK(play.at("/oven").has<Health>());
    CHECK(play.of_oven("warmth") == Value{40});
    CHECK(play.of_oven("label") == Value{"new"});
    CHECK_THROWS_AS(static_cast<void>(play.of_oven("gain")), Error);
    play.steps(3);
    CHECK(play.of_oven("warmth") == Value{43});
    CHECK(play.log.empty());
}

TEST_CASE("a value that no longer fits its field becomes the initial one") {
    Kitchen play;
    ext::add_type(play.world, bare_oven().property("gain", meta::Kind::string, "high"));
    CHECK(play.of_oven("gain") == Value{"high"});
}

TEST_CASE("waiting messages, timers and wires follow a replaced message") {
    Kitchen play;
    const AnyMessage old = play.world.message("Heat", Value::Map{{"amount", 100}});
    play.at("/oven").send(old);
    play.world.post(play.at("/oven"), old);
    ext::send_after(play.at("/oven"), 0, old);
    const auto joules = ext::MessageBuilder{"Heat"}
                            .field("source", meta::Kind::string, "gas")
                            .field("joules", meta::Kind::real, 0, {.was = "amount"});
    ext::add_type(play.world, joules);

    const std::string save = (play.path() / "a.save").string();
    save_game(play.world, save);
    World other{ext::registry_of(play.world), {.on_error = OnError::rethrow}};
    load_game(other, save);
    CHECK(other.hash() == play.world.hash());
    CHECK(other.statistics().warnings == 0);

    play.steps(1);
    other.step();
    CHECK(play.of_oven("degrees") == Value{20 + 300 + 10});
    CHECK(other.hash() == play.world.hash());
    CHECK(play.log.empty());
}

TEST_CASE("a wire, a binding or a listener that cannot follow is removed with a warning") {
    Kitchen play{R"({"actors": [
        {"name": "oven", "behaviours": ["Oven", "Health"],
         "wires": [{"on": "Heat", "when": {"amount": 1}, "send": "Damage", "with": {"amount": 5}}],
         "bindings": [{"property": "Health.max", "from": ".:Oven.gain"}]}]})"};
    const auto ignore = [](const ext::Instance& /*self*/, const ext::Fields& /*message*/) {};
    const auto first = ext::add_type(play.world, oven().listens("Died", ignore));
    const Ticket listener = ext::listen(*ext::get(play.at("/oven"), *first), play.at("/oven"),
                                        ext::description_of<Died>());
    ext::add_type(play.world, second_oven());
    CHECK_SAYS(play.log, R"(/oven: a binding is removed, since Oven no longer has "gain")");
    CHECK_SAYS(play.log, "/oven: a listener is removed, since Oven no longer listens to Died");
    CHECK(!listener.active());
    ext::add_type(play.world, ext::MessageBuilder{"Heat"});
    CHECK_SAYS(play.log, R"(/oven: a wire on Heat is removed, since Heat no longer has "amount")");
    const float health = play.at("/oven").get<Health>()->current;
    play.at("/oven").send(play.world.message("Heat"));
    play.steps(1);
    CHECK(play.at("/oven").get<Health>()->current == health);
    CHECK(play.of_oven("warmth") == Value{21});
}

TEST_CASE("a prefab that was loaded before a replacement spawns the new version") {
    Kitchen play{R"({"prefabs": {"range": {"behaviours": [{"type": "Oven", "gain": 5}]}}})"};
    const Prefab range = load_prefab(play.world, "range");
    play.world.spawn(range);
    ext::add_type(play.world, bare_oven()
                                  .needs("Health")
                                  .property("label", meta::Kind::string)
                                  .property("gain", meta::Kind::integer));
    const Actor made = play.world.spawn(range);
    CHECK(made.value("Oven.gain") == Value{5});
    CHECK(made.has<Health>());

    ext::add_type(play.world, bare_oven().property("gain", meta::Kind::boolean));
    CHECK_THROWS_WITH_AS(play.world.spawn(range), doctest::Contains("has changed its type"), Error);
}

TEST_CASE("a live scene reloads after a replacement, and keeps its state") {
    Kitchen play{"{}"};
    LiveScene scene{play.world, play.write("live.json", kitchen).string()};
    play.steps(2);
    ext::add_type(play.world, oven().property("label", meta::Kind::string));
    std::string text{kitchen};
    text.replace(text.find(R"("gain": 2)"), 9, R"("gain": 4, "label": "hot")");
    REQUIRE(scene.set_text(text));
    CHECK(play.of_oven("label") == Value{"hot"});
    play.steps(1);
    CHECK(play.of_oven("degrees") == Value{60});
}

TEST_CASE("an actor that was away in a region comes back as the new version") {
    Kitchen play{R"({"actors": [{"name": "cook", "position": [0, 0, 0]}]})"};
    play.write("room.json", R"({"actors": [{"name": "oven", "behaviours": ["Oven"]}]})");
    load_scene(play.world, play.write("house.json", R"({"actors": [{"name": "room", "behaviours": [
        {"type": "Region", "file": "room.json", "target": "/cook", "radius": 5}]}]})")
                               .string());
    const Actor member = play.wait_for("/room/oven");
    play.steps(3);
    member.send(play.world.message("Heat"));
    play.steps(1);
    play.at("/cook").set("position", glm::vec3{100, 0, 0});
    play.steps(10);
    REQUIRE(member.away());
    ext::add_type(play.world, bare_oven()
                                  .property("gain", meta::Kind::real)
                                  .state("warmth", meta::Kind::integer, 0, {.was = "degrees"}));
    play.at("/cook").set("position", glm::vec3{0});
    play.steps(10);
    CHECK(member.value("Oven.warmth") == Value{21});
}

TEST_CASE("a callback can replace a type, which takes effect when the step has ended") {
    Kitchen play;
    const auto has_warmth = [&play] {
        return ext::find_field(ext::behaviour_named(play.world, "Oven"), "warmth") != nullptr;
    };
    const ext::Connection hook = ext::on_step(play.world, ext::StepStage::after_inputs, [&] {
        CHECK_THROWS_WITH(ext::add_type(play.world, second_oven()), doctest::Contains("callbacks"));
        ext::add_type_later(play.world, ext::BehaviourBuilder{"Broken"}.needs("Nothing"));
        ext::add_type_later(play.world, ext::MessageBuilder{"Cool"});
        ext::add_type_later(play.world,
                            second_oven().handles("Cool", [](const auto&, const auto&) {}));
        CHECK(!has_warmth());
    });
    play.steps(1);
    CHECK(has_warmth());
    CHECK_SAYS(play.log, "add_type_later failed: ");
    CHECK_SAYS(play.log, "Nothing");
}

TEST_CASE("types that several lanes add in one step are added in the order of the lanes") {
    Play play{"{}"};
    ext::add_type(
        play.world,
        ext::BehaviourBuilder{"Author"}.on_update([](const ext::Instance& self, float /*dt*/) {
            ext::add_type_later(self.world(), ext::MessageBuilder{"Note"}.field(
                                                  self.actor().name(), meta::Kind::real, 0));
        }));
    for (const char* lane : {"first", "second", "last"}) {
        play.world.spawn({.name = lane, .lane = lane}).add("Author");
    }
    play.steps(1);
    CHECK(ext::message_named(play.world, "Note").fields.at(0).name == "last");
}

}  // namespace troupe::test

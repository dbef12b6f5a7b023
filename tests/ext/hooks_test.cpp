#include "support/play.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/spin.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/hooks.hpp>
#include <troupe/scene/save.hpp>

#include <doctest/doctest.h>

#include <set>

namespace troupe::test {
namespace {

/// Writes down what the hooks on actors report.
struct Witness {
    explicit Witness(World& world) {
        const auto noting = [this](const char* what) {
            return [this, what](Actor actor) { seen += what + actor.path() + ' '; };
        };
        hooks.push_back(ext::on_created(
            world, [noting](Actor actor, bool restored) { noting(restored ? "*" : "+")(actor); }));
        hooks.push_back(ext::on_destroyed(world, noting("-")));
        hooks.push_back(ext::on_reparented(world, noting(">")));
        hooks.push_back(ext::on_dormancy(world, [this](Actor actor, bool dormant) {
            seen += (dormant ? "z" : "w") + std::to_string(actor.id()) + ' ';
        }));
    }

    std::string take() { return std::exchange(seen, {}); }

    std::string seen;
    std::vector<ext::Connection> hooks;
};

/// Keeps a saved count of births and deaths, and an unsaved set of the actors that are awake.
struct Census : Subsystem {
    static void describe(SubsystemType<Census>& type) {
        type.name("census").state("births", &Census::births).state("deaths", &Census::deaths);
    }

    void start() override {
        hooks = {ext::on_created(world(),
                                 [this](Actor actor, bool /*restored*/) {
                                     if (actor && actor.name() == "stowaway") {
                                         throw Error{"no ticket"};
                                     }
                                     actor.send(Damage{.amount = 1});
                                     write([this, actor] {
                                         ++births;
                                         awake.insert(actor.id());
                                     });
                                 }),
                 ext::on_destroyed(world(),
                                   [this](Actor actor) {
                                       write([this, actor] {
                                           ++deaths;
                                           awake.erase(actor.id());
                                       });
                                   }),
                 ext::on_dormancy(world(), [this](Actor actor, bool dormant) {
                     write([this, actor, dormant] {
                         dormant ? void(awake.erase(actor.id())) : void(awake.insert(actor.id()));
                     });
                 })};
    }

    int births = 0;
    int deaths = 0;
    std::set<std::uint64_t> awake;
    std::array<ext::Connection, 3> hooks;
};

}  // namespace

TEST_CASE("each stage of a step calls all its listeners, in the order of their connecting") {
    using enum ext::StepStage;
    Play play{"{}"};
    std::string order;
    std::vector<ext::Connection> hooks;
    for (const auto& [stage, mark] : {std::pair{end, 'e'},
                                      {after_physics, 'd'},
                                      {before_physics, 'c'},
                                      {after_inputs, 'b'},
                                      {before_inputs, 'a'},
                                      {polling, '?'},
                                      {end, 'f'}}) {
        hooks.push_back(ext::on_step(play.world, stage, [&order, mark = mark] { order += mark; }));
    }
    hooks.push_back(ext::on_input(play.world, [&](Actor, const AnyMessage&) { order += '!'; }));
    play.world.post(play.world.spawn(), Damage{});
    play.steps(1);
    CHECK(std::exchange(order, {}) == "?a!bcdef");
    play.world.pause();
    hooks.front().disconnect();
    play.steps(1);
    CHECK(order == "?abf");
}

TEST_CASE("actors are reported as they are created, reparented and destroyed") {
    Play play{R"({"actors": [{"name": "old"}]})"};
    Witness first{play.world};
    Witness second{play.world};
    const Actor box = play.world.spawn({.name = "box"});
    play.world.spawn({.name = "toy", .parent = box});
    box.set_parent(play.at("/old"));
    CHECK(first.take() == "+/box +/box/toy >/old/box ");
    play.at("/old").destroy();
    CHECK(first.take() == "-/old/box/toy -/old/box -/old ");
    CHECK(second.take() == "+/box +/box/toy >/old/box -/old/box/toy -/old/box -/old ");
}

TEST_CASE("a new actor has its fields when it is reported, and a failed load reports nothing") {
    Play play{"{}"};
    std::vector<float> seen;
    const ext::Connection hook = ext::on_created(play.world, [&seen](Actor actor, bool) {
        seen.push_back(actor.get<Health>()->max);
        actor.destroy();
    });
    const std::string sound = R"({"actors": [{"behaviours": [{"type": "Health", "max": 7}]})";
    const auto faulty =
        play.write("b.json", sound + R"(, {"wires": [{"on": "Died", "to": "/x"}]}]})");
    CHECK_THROWS_AS(load_scene(play.world, faulty.string()), SceneError);
    load_scene(play.world, play.write("a.json", sound + "]}").string());
    CHECK(seen == std::vector{7.0F});
    CHECK(play.world.roots().empty());
}

TEST_CASE("loading a save destroys the old actors and creates its own") {
    Play play{R"({"actors": [{"name": "hero"}]})"};
    save_game(play.world, (play.path() / "a.save").string());
    Witness witness{play.world};
    load_game(play.world, (play.path() / "a.save").string());
    CHECK(witness.take() == "-/hero */hero ");
}

TEST_CASE("a region's actors are reported as they fall dormant and wake, and never as dead") {
    Play play{R"({"actors": [{"name": "hero", "position": [0, 0, 0]}]})"};
    play.write("camp.json", R"({"actors": [{"name": "tent"}]})");
    load_scene(play.world, play.write("land.json", R"({"actors": [{"name": "camp", "behaviours": [
        {"type": "Region", "file": "camp.json", "target": "/hero", "radius": 5}]}]})")
                               .string());
    const std::string id = std::to_string(play.wait_for("/camp/tent").id());
    play.steps(3);
    Witness witness{play.world};
    for (const float x : {100.0F, 0.0F}) {
        play.at("/hero").set("position", glm::vec3{x, 0, 0});
        play.steps(10);
    }
    CHECK(witness.take() == 'z' + id + " w" + id + ' ');
}

TEST_CASE("an actor of a loading region is reported as dormant before it wakes") {
    Play play{R"({"actors": [{"name": "hero", "position": [0, 0, 0]}]})"};
    play.write("camp.json", R"({"actors": [{"name": "tent"}]})");
    load_scene(play.world, play.write("land.json", R"({"actors": [{"name": "camp", "behaviours": [
        {"type": "Region", "file": "camp.json", "target": "/hero", "radius": 5}]}]})")
                               .string());
    Witness witness{play.world};
    const std::string id = std::to_string(play.wait_for("/camp/tent").id());
    play.steps(3);
    CHECK(witness.take() == "+/camp/tent z" + id + " w" + id + ' ');
}

TEST_CASE("what a subsystem counts and indexes through hooks is the same after a load") {
    const Registry registry = stock_registry().add<Census>();
    Play play{R"({"subsystems": {"census": {}}, "actors": [
        {"name": "hero", "position": [0, 0, 0], "behaviours": ["Health"]},
        {"name": "moth", "lane": "air"}]})",
              registry};
    play.write("camp.json", R"({"actors": [{"name": "tent", "behaviours": ["Health"]}]})");
    load_scene(play.world, play.write("land.json", R"({"actors": [{"name": "camp", "behaviours": [
        {"type": "Region", "file": "camp.json", "target": "/hero", "radius": 5}]}]})")
                               .string());
    play.wait_for("/camp/tent");
    play.at("/moth").destroy();
    play.at("/hero").set("position", glm::vec3{100, 0, 0});
    play.steps(10);
    const std::string save = (play.path() / "a.save").string();
    save_game(play.world, save);
    Play resumed{"{}", registry};
    for (int load = 0; load < 2; ++load) {
        load_game(resumed.world, save);
        CHECK(resumed.world.subsystem<Census>().awake == play.world.subsystem<Census>().awake);
    }
    for (Play* each : {&play, &resumed}) {
        each->at("/hero").set("position", glm::vec3{0});
        each->steps(10);
        const Census& census = each->world.subsystem<Census>();
        CHECK(census.births == 4);
        CHECK(census.deaths == 1);
        CHECK(census.awake.size() == 3);
    }
    CHECK(resumed.world.hash() == play.world.hash());
}

TEST_CASE("a change of enabled is reported once, to each listener for that type") {
    Play play{R"({"actors": [{"name": "top", "behaviours": ["Spin", "Health"]}]})"};
    std::string seen;
    const auto note = [&seen](const Behaviour& each) { seen += each.enabled ? "on " : "off "; };
    const ext::Connection first = ext::on_enabled(play.world, ext::description_of<Spin>(), note);
    const ext::Connection second = ext::on_enabled(play.world, ext::description_of<Spin>(), note);
    play.at("/top").get<Spin>()->enabled = false;
    play.at("/top").get<Health>()->enabled = false;
    play.steps(2);
    CHECK(std::exchange(seen, {}) == "off off ");
    play.at("/top").set("Spin.enabled", true);
    ext::report_enabled_changes(play.world);
    CHECK(seen == "on on ");
}

TEST_CASE("a subsystem's step listener does not run while the subsystem is disabled") {
    Play play{R"({"subsystems": {"input": {}}})"};
    Subsystem& owner = play.world.subsystem<Input>();
    int calls = 0;
    const ext::Connection fails = ext::on_step(owner, ext::StepStage::end, [&calls] {
        ++calls;
        throw Error{"no room"};
    });
    play.steps(3);
    CHECK(calls == 1);
    owner.enabled = true;
    play.steps(3);
    CHECK(calls == 2);
}

TEST_CASE("a listener that throws is logged, and the others still run") {
    ext::Connection outlives_the_world;
    Play play{"{}"};
    outlives_the_world = ext::on_created(play.world, [](Actor, bool) { throw Error{"no room"}; });
    Witness witness{play.world};
    CHECK(play.world.spawn({.name = "guest"}).alive());
    CHECK(witness.take() == "+/guest ");
    CHECK_SAYS(play.log, "/guest: a listener of on_created threw: no room");
}

TEST_CASE("the error of a listener names the type that connected it") {
    Play play{R"({"subsystems": {"census": {}}})", stock_registry().add<Census>()};
    play.world.spawn({.name = "stowaway"});
    CHECK_SAYS(play.log,
               "/stowaway: a listener of on_created that @census connected threw: no ticket");
}

}  // namespace troupe::test

#include "authoring/land.hpp"

#include <troupe/behaviours/counter.hpp>
#include <troupe/behaviours/follow.hpp>
#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/save.hpp>

#include <array>

using namespace troupe;
using namespace troupe::test;

TEST_CASE("a region loads as its target nears, a few actors in a step, and unloads past a margin") {
    Land land{village, each_lane()};
    land.steps(3);
    CHECK(land.present() == 0);
    CHECK(land.arrive() == 3);
    CHECK(land.present() == villagers);
    CHECK(near(land.position("/r/yard/cat"), {100, 0, 5}));
    CHECK(land.at("/r/dog").get<Follow>()->target == land.at("/r/yard/cat"));
    CHECK(land.at("/r/yard/cat").get<Follow>()->target == land.at("/r/dog"));

    land.walk_to(86);
    land.steps(20);
    CHECK(land.loaded());
    CHECK(land.leave() == 3);
    CHECK(land.present() == 0);
    CHECK(land.world.find("/r/sign").alive());
    CHECK(land.at("/score").value("Counter.value") == Value{0});
    CHECK(land.log.empty());
}

TEST_CASE("what changed in a region is still changed when it comes back, and across a save") {
    bool saves = false;
    std::string lane;
    SUBCASE("in the same run") {
        lane = each_lane();
    }
    SUBCASE("after a save") {
        saves = true;
        lane = each_lane();
    }
    Land land{village, lane};
    land.arrive();
    const Actor old_cat = land.at("/r/yard/cat");
    old_cat.send(Damage{30});
    land.at("/r/b").destroy();
    land.at("/r/c").set_parent(land.at("/r/yard/e"));
    land.at("/r/d").set_parent(land.at("/r/sign"));
    land.at("/r/yard").send(land.world.message("SpawnBatch"));
    land.at("/r/door").send_after(1, Heal{});
    land.leave();
    land.steps(100);
    CHECK(land.present() == 1);

    if (saves) {
        save_game(land.world, (land.path() / "slot").string());
        load_game(land.world, (land.path() / "slot").string());
    }
    CHECK(land.arrive() <= 3);
    const Actor cat = land.at("/r/yard/cat");
    CHECK((old_cat == cat) == !saves);
    CHECK(cat.get<Health>()->current == 70);
    CHECK(cat.get<Health>()->enabled);
    CHECK(land.at("/r/dog").get<Follow>()->target == cat);
    CHECK_FALSE(land.world.find("/r/b"));
    CHECK_FALSE(land.world.find("/r/d"));
    CHECK(land.world.find("/r/yard/e/c"));
    CHECK(land.world.find("/r/yard/hen"));

    CHECK(land.at("/r/door").value("StateMachine.state") == Value{"shut"});
    cat.send(Damage{70});
    land.at("/r/yard").send(land.world.message("SpawnBatch"));
    land.steps(60);
    CHECK(land.at("/r/door").value("StateMachine.state") == Value{"open"});
    CHECK(land.at("/score").value("Counter.value") == Value{1});
    CHECK(land.at("/r/dog").get<Follow>()->distance == 0);
    CHECK(land.present() == villagers + 1);
    CHECK(land.log.empty());
}

TEST_CASE("an actor put into a region while it unloads is not lost") {
    Land land;
    land.arrive();
    land.walk_to(0);
    land.steps(3);
    REQUIRE_FALSE(land.loaded());
    land.world.spawn({.name = "late", .parent = land.at("/r/dog")});
    land.world.spawn({.name = "later", .parent = land.at("/r")});
    land.until<RegionUnloaded>();
    CHECK(land.present() == 0);
    land.arrive();
    CHECK(land.world.find("/r/dog/late"));
    CHECK(land.world.find("/r/later"));
}

TEST_CASE("an actor that is moved before its turn to be stowed goes or stays with its parent") {
    Land land;
    land.arrive();
    land.walk_to(0);
    land.steps(1);
    REQUIRE_FALSE(land.loaded());
    land.at("/r/c").set_parent(land.at("/r/yard/cat"));
    land.at("/r/d").set_parent(land.at("/r/sign"));
    land.until<RegionUnloaded>();
    CHECK(land.world.find("/r/sign/d"));
    land.arrive();
    CHECK(land.world.find("/r/yard/cat/c"));
    CHECK(land.log.empty());
}

TEST_CASE("an actor may die or move before those that name it have come") {
    bool dies = false;
    SUBCASE("it moves") {}
    SUBCASE("it dies") {
        dies = true;
    }
    Land land{R"({"actors": [
        {"name": "yard", "children": [{"name": "cat", "behaviours": ["Health"]}]},
        {}, {}, {}, {}, {}, {}, {}, {},
        {"name": "dog", "behaviours": [{"type": "Follow", "target": "../yard/cat", "speed": 0}],
         "bindings": [{"property": "Follow.distance", "from": "/yard/cat:Health.current"}],
         "wires": [{"on": "Heal", "to": "/yard/cat", "send": "Damage", "with": {"amount": 1}},
                   {"on": "Died", "send": "SetParent", "with": {"parent": "/yard"}},
                   {"on": "Died", "send": "Set",
                    "with": {"property": "Follow.target", "value": "/yard"}}]}]})"};
    land.walk_to(100);
    land.until<RegionRead>();
    const Actor cat = land.at("/r/yard/cat");
    if (dies) {
        cat.parent().destroy();
    } else {
        cat.parent().set_parent(land.at("/r/sign"));
    }
    land.until<RegionLoaded>();
    land.at("/r/dog").send(Heal{});
    land.steps(1);
    CHECK(land.at("/r/dog").get<Follow>()->target == (dies ? Actor{} : cat));
    CHECK(land.at("/r/dog").get<Follow>()->distance == (dies ? 0 : 99));
    CHECK(land.log == "");
}

TEST_CASE("a region goes on with the file that it began, across a save too") {
    Land land;
    land.walk_to(100);
    land.until<RegionRead>();
    land.at("/r").get<Region>()->file = {land.write("empty.json", "{}").string()};
    save_game(land.world, (land.path() / "slot").string());
    Play second{"{}"};
    load_game(second.world, (land.path() / "slot").string());
    land.steps(20);
    second.steps(20);
    CHECK(land.present() == villagers);
    CHECK(second.world.hash() == land.world.hash());
}

TEST_CASE("a file that an input file sets is found from that file's folder") {
    Land land;
    land.write("empty.json", "{}");
    play_inputs(
        land.world,
        land.write("inputs.jsonl", R"({"step": 1, "to": "/r", "send": "Set", )"
                                   R"("with": {"property": "Region.file", "value": "empty.json"}})")
            .string());
    land.steps(1);
    land.arrive();
    CHECK(land.present() == 0);
    CHECK(land.log.empty());
}

TEST_CASE("a save is refused if what a region has stowed could not come back") {
    Land land;
    land.arrive();
    land.leave();
    save_game(land.world, (land.path() / "slot").string());
    const std::uint64_t hash = land.world.hash();
    for (const auto& [old, with, fault] :
         {std::array<std::string, 3>{R"(\"Spawner\")", R"(\"Hatchery\")", "needs the behaviour"},
          {R"(\"current\": 100)", R"(\"current\": [])", "current"},
          {R"("members": [)", R"("members": [999, )", "nothing with this number"}}) {
        std::string text = land.read("slot");
        REQUIRE(text.find(old) != std::string::npos);
        const auto file = land.write("damaged", text.replace(text.find(old), old.size(), with));
        std::string refusal;
        try {
            load_game(land.world, file.string());
        } catch (const SceneError& error) {
            refusal = error.faults().back().text();
        }
        CHECK_SAYS(refusal, "in what /r has stowed");
        CHECK_SAYS(refusal, fault);
        CHECK(land.world.hash() == hash);
    }
}

TEST_CASE("a save at any step of streaming, and a recording of it all, go on the same") {
    Land first{village, each_lane()};
    const std::string recording = (first.path() / "run.jsonl").string();
    const auto slot = [&](std::size_t step) {
        return (first.path() / std::to_string(step)).string();
    };
    save_game(first.world, slot(0));
    start_recording(first.world, recording);
    first.walk_to(100);
    first.until<RegionRead>();
    const std::uint64_t read_at = first.world.steps();
    for (int step = 0; step < 30; ++step) {
        save_game(first.world, slot(first.world.steps()));
        if (step == 6 || step == 20) {
            first.walk_to(step == 6 ? 0 : 100);
        }
        first.steps(1);
    }
    stop_recording(first.world);
    REQUIRE(first.loaded());

    for (std::uint64_t step = read_at - 1; step < first.world.steps(); ++step) {
        Play second{"{}"};
        load_game(second.world, slot(step < read_at ? 0 : step));
        const std::uint64_t last = play_inputs(second.world, recording);
        second.steps(static_cast<int>(last - second.world.steps()));
        INFO(step, second.log);
        CHECK(second.world.statistics().errors == 0);
        CHECK(second.world.hash() == first.world.hash());
    }
}

TEST_CASE("a region inside a region comes back with its own changes") {
    Land land{R"({"actors": [{"name": "inner", "behaviours": [
        {"type": "Region", "file": "cellar.json", "target": "/player", "actors_per_step": 1}]}]})"};
    land.write("cellar.json", R"({"actors": [{"name": "n", "behaviours": ["Counter"]}, {}, {}]})");
    land.arrive();
    while (!land.at("/r/inner").get<Region>()->loaded()) {
        land.steps(1);
    }
    land.at("/r/inner/n").send(Count{7});
    land.walk_to(-50);
    land.until<RegionUnloaded>();
    land.arrive();
    land.steps(20);
    CHECK(land.at("/r/inner/n").value("Counter.value") == Value{7});
    CHECK(land.present() == 4);
    CHECK(land.log.empty());
}

TEST_CASE("a faulty region file is logged once with its place, and the world goes on") {
    Land land{"{\"actors\": [\n{\"behaviours\": [\"Spinn\"]}]}"};
    land.arrive();
    land.leave();
    land.arrive();
    CHECK_SAYS(land.log, "village.json:2:17: error:");
    CHECK(land.world.statistics().errors == 1);
    CHECK(land.present() == 0);
}

TEST_CASE("checking a scene tries its regions' files where they will be") {
    Land land;
    const std::string scene = (land.path() / "land.json").string();
    CHECK(check_scene(stock_registry(), scene).empty());
    land.write("village.json", R"({"actors": [{"wires": [{"on": "Died", "to": "/scor"}],
        "behaviours": [{"type": "Region", "file": "village.json"}]}]})");
    const std::vector<Fault> faults = check_scene(stock_registry(), scene);
    REQUIRE(faults.size() == 1);
    CHECK_SAYS(faults[0].text(), "village.json:1:");
    CHECK_SAYS(faults[0].text(), R"(did you mean "score")");
}

TEST_CASE("an actor that is destroyed while it is dormant or away stays dead") {
    Land land{village, each_lane()};
    land.arrive();
    const Actor dog = land.at("/r/dog");
    const Actor cat = land.at("/r/yard/cat");
    land.walk_to(0);
    land.steps(1);
    REQUIRE(dog.get<Follow>()->dormant());
    dog.destroy();
    land.until<RegionUnloaded>();
    cat.destroy();
    save_game(land.world, (land.path() / "slot").string());
    load_game(land.world, (land.path() / "slot").string());

    land.arrive();
    CHECK(land.present() == villagers - 2);
    CHECK_FALSE(land.world.find("/r/dog"));
    CHECK_FALSE(land.world.find("/r/yard/cat"));
    CHECK(land.at("/score").get<Counter>()->value == 100);
    CHECK(land.log == "");
}

namespace {

struct Owner : Behaviour {
    Actor owned;

    static void describe(BehaviourType<Owner>& type) {
        type.name("Owner").property("owned", &Owner::owned);
    }
    void stop() override { owned.destroy(); }
};

}  // namespace

TEST_CASE("what a stop destroys as its region leaves comes back with the rest") {
    Land land{R"({"actors": [
        {"name": "a"}, {"name": "b", "behaviours": [{"type": "Owner", "owned": "../a"}]},
        {"name": "c"}, {"name": "d"}, {"name": "e"}, {"name": "f"},
        {"name": "g", "behaviours": [{"type": "Owner", "owned": "../b"}]}]})",
              each_lane(), stock_registry().add<Owner>()};
    land.arrive();
    land.leave();
    land.arrive();
    CHECK(land.present() == 7);
}

TEST_CASE("a region comes back from a save that does not list the spared") {
    Land land;
    land.arrive();
    land.leave();
    save_game(land.world, (land.path() / "slot").string());
    std::string older = land.read("slot");
    constexpr std::string_view field = R"(, "spared": [])";
    REQUIRE(older.find(field) != std::string::npos);
    for (auto at = older.find(field); at != std::string::npos; at = older.find(field)) {
        older.erase(at, field.size());
    }
    load_game(land.world, land.write("slot", older).string());
    land.arrive();
    CHECK(land.present() == villagers);
}

// Navigation with the other features.

#include "live/live.hpp"
#include "navigation/yard.hpp"
#include "net/room.hpp"

#include <troupe/app/run.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/world_control.hpp>

namespace troupe::test {
namespace {

std::string pillars() {
    std::string actors;
    Random random{5};
    for (int index = 0; index < 25; ++index) {
        const glm::vec3 place{random.uniform(-9, 8), 0, random.uniform(-9, 8)};
        actors += block(fmt::format("p{}", index), place, place + glm::vec3{0.5F, 2, 0.5F});
    }
    return actors;
}

/// Chasers in four lanes, a target that circles, a door that slides, a link and a character.
std::string busy_scene() {
    std::string actors = yard_floor + wall_with_gap + pillars() + door(R"(
        {"type": "Tween", "property": "position", "from": [0, 1, 5], "to": [0, 4, 5], "seconds": 0.9, "repeat": "bounce"},)");
    actors +=
        R"({"name": "hub", "behaviours": ["Spin"], "children": [{"name": "t", "position": [7, 0, 0]}]},
        {"position": [-1, 0, -6], "behaviours": [{"type": "NavigationLink", "to": [2, 0, 0], "arc": 3}]},
        {"position": [-5, 0.5, 3], "behaviours": ["Shape", {"type": "Body", "mass": 5}]},
        {"position": [-2, 0, 4], "behaviours": ["Character"]},
        {"position": [-4, 1, -3], "scale": [3, 1, 0.2], "behaviours": ["Spin", "Shape", {"type": "Body", "kinematic": true}]},)";
    for (int index = 0; index < 140; ++index) {
        const int row = index / 14;
        actors += agent(
            fmt::format("a{}", index), {-9 + (index % 14 * 1.3), 0, -8 + (row * 1.7)},
            fmt::format(R"("target": "/hub/t", "radius": {})", index % 9 == 0 ? 0.5 : 0.2),
            index % 20 == 0 ? R"("Character",)" : "", fmt::format(R"("lane": "l{}",)", index % 4));
    }
    return R"({"actors": [)" + actors + "]}";
}

TEST_CASE("a crowd is exact across threads, replays, and a save at any step") {
    Play play{busy_scene(), with_navigation()};
    const std::string scene = (play.path() / "scene.json").string();
    const std::string recording = (play.path() / "run.jsonl").string();
    start_recording(play.world, recording);
    std::vector<std::uint64_t> hashes{0};
    for (int step = 1; step <= 240; ++step) {
        play.steps(1);
        hashes.push_back(play.world.hash());
        if (step % 37 == 1) {
            save_game(play.world, (play.path() / std::to_string(step)).string());
        }
    }
    stop_recording(play.world);
    CHECK(glm::distance(play.position("/a1"), {-7.7F, 0, -8}) > 2);

    World replay{with_navigation(), {.threads = 4}};
    load_scene(replay, scene);
    for (std::uint64_t left = play_inputs(replay, recording); left > 0; --left) {
        replay.step();
    }
    CHECK(replay.hash() == hashes.back());
    for (int saved = 1; saved < 200; saved += 37) {
        // Every other save is loaded into the world that is already running.
        World fresh{with_navigation(), {.threads = 2}};
        World& resumed = saved % 2 == 0 ? replay : fresh;
        load_game(resumed, (play.path() / std::to_string(saved)).string());
        for (int step = saved + 1; step <= saved + 40; ++step) {
            resumed.step();
            INFO("saved in ", saved, ", step ", step);
            REQUIRE(resumed.hash() == hashes.at(step));
        }
    }
}

TEST_CASE("scripts on any lane find the same paths, also when they start the subsystem") {
    std::string actors = yard_floor + wall_with_gap;
    for (int index = 0; index < 4; ++index) {
        actors +=
            fmt::format(R"({{"name": "s{0}", "lane": "l{0}", "behaviours": ["Scout"]}},)", index);
    }
    Play play{
        R"({"scripts": ["a.lua"], "actors": [)" + actors + "]}", with_navigation(), {{"a.lua", R"(
        local Scout = troupe.behaviour("Scout", { state = { length = 0, corners = 0, x = 0 } })
        function Scout:update()
            local navigation = self.world:subsystem("navigation")
            local path = navigation:find_path(vec3(-5, 0, 0), vec3(5, 0, 0))
            self.length, self.corners = path.complete and path.length or -1, #path.points
            self.x = navigation:nearest_point(vec3(-0.2, 0, 0), 1).x
        end)"}}};
    World threaded{with_navigation(), {.threads = 4}};
    load_scene(threaded, (play.path() / "scene.json").string());
    for (int step = 0; step < 3; ++step) {
        play.steps(1);
        threaded.step();
        CHECK(threaded.hash() == play.world.hash());
        CHECK(play.at("/s3").value("Scout.length").as<double>() ==
              doctest::Approx(14).epsilon(0.03));
    }
    CHECK(play.at("/s1").value("Scout.x").as<double>() == doctest::Approx(-1.1).epsilon(0.06));
    CHECK(play.log == "");
}

const std::string bridge_in_region = yard_floor + block("island", {20, -1, -5}, {30, 0, 5}) +
                                     R"({"name": "player", "position": [15, 99, 0]},
    {"name": "r", "position": [15, 0, 0], "behaviours": [{"type": "Region", "file": "bridge.json", "target": "/player", "radius": 20}]},)";
const Files bridge_file{
    {"bridge.json", R"({"actors": [)" + block("deck", {-5, -1, -1}, {5, 0, 1}) + "]}"}};

TEST_CASE("a query in start is refused, and one in a message that start sends sees every shape") {
    Play play{
        R"({"scripts": ["a.lua"], "actors": [{"name": "s", "lane": "x", "behaviours": ["Scout"]},)" +
            yard_floor + wall_with_gap + "]}",
        with_navigation(),
        {{"a.lua", R"(
        troupe.message("Look")
        local Scout = troupe.behaviour("Scout", { state = { length = 0, fault = "" } })
        local function length(self)
            return self.world:subsystem("navigation"):find_path(vec3(-5, 0, 0), vec3(5, 0, 0)).length
        end
        function Scout:start()
            self.fault = select(2, pcall(length, self))
            self.actor:send("Look")
        end
        function Scout.handles:Look() self.length = length(self) end)"}}};
    for (int load = 0; load < 2; ++load) {
        play.steps(2);
        CHECK_SAYS(play.at("/s").value("Scout.fault").text(), "cannot be made in start");
        CHECK(play.at("/s").value("Scout.length").as<double>() ==
              doctest::Approx(14).epsilon(0.02));
        play.at("@world").send(LoadScene{});
    }
}

TEST_CASE("the mesh gains and loses a region's ground") {
    Play play{R"({"actors": [)" + bridge_in_region + agent("a", {0, 0, 0}) + "]}",
              with_navigation(), bridge_file};
    const Probe<Unreachable> blocked{play.at("/a")};
    play.at("/a").send(GoTo{{25, 0, 3}});
    play.steps(10);
    CHECK(blocked.size() == 1);
    play.at("/player").set("position.y", 0);
    play.wait_for("/r/deck");
    play.steps(600);
    CHECK(near(play.position("/a"), {25, 0, 3}));
    play.at("/player").set("position.y", 99);
    play.steps(10);
    play.at("/a").send(GoTo{{0, 0, 0}});
    play.steps(300);
    CHECK(blocked.size() == 2);
    CHECK(play.position("/a").x > 20);
}

/// How many tiles a new world must build for the scene and its region, and its hash after a walk.
std::pair<std::size_t, std::uint64_t> tiles_for(const std::filesystem::path& scene,
                                                std::string* log) {
    World world{with_navigation(),
                {.log = [log](Severity, std::string_view text) { log->append(text); }}};
    load_scene(world, scene.string());
    const Actor walker = world.spawn(load_prefab(world, "walker"));
    walker.send(GoTo{{5, 0, 5}});
    world.advance(1);
    const std::uint64_t hash = world.hash();
    world.find("/player").set("position.y", 0);
    while (!world.find("/r").get<Region>()->loaded()) {
        world.step();
    }
    world.step();
    return {world.subsystem<Navigation>().tiles_built(), hash};
}

TEST_CASE("tiles come from the cache or a baked folder, for regions and prefabs too") {
    ScratchFolder folder;
    folder.write("game/bridge.json", bridge_file.begin()->second);
    const std::filesystem::path scene = folder.write(
        "game/main.json",
        R"({"prefabs": {"walker": {"behaviours": [{"type": "Navigator", "radius": 0.5}]}}, "actors": [)" +
            bridge_in_region + pillars() + "]}");
    std::string log;
    const auto [built, hash] = tiles_for(scene, &log);
    CHECK(built > 16);
    CHECK(tiles_for(scene, &log) == std::pair<std::size_t, std::uint64_t>{0, hash});

    const std::string out = (folder.path() / "out").string();
    const std::array words{"troupe", "bake", scene.c_str(), "-o", out.c_str()};
    REQUIRE(run(with_navigation(), words.size(), words.data()) == 0);
    CHECK(tiles_for(out + "/main.json", &log) == std::pair<std::size_t, std::uint64_t>{0, hash});
    CHECK(log == "");

    std::string bytes = folder.read("out/main.json.navigation");
    bytes[bytes.size() / 2] ^= 1;
    folder.write("out/main.json.navigation", bytes);
    CHECK(tiles_for(out + "/main.json", &log) == std::pair{built, hash});
    CHECK_SAYS(log, "main.json.navigation is damaged, so its tiles are built again");
}

TEST_CASE("a navigator takes the way that an edit has opened") {
    Live live{with_navigation()};
    live.open(R"({"actors": [)" + yard_floor + wall_with_gap + door() +
              R"({"name": "t", "position": [5, 0, 0]},)" +
              agent("a", {-5, 0, 0}, R"("target": "/t")") + "]}");
    live.steps(200);
    CHECK(live.at("/a").get<Navigator>()->course().unreachable);
    live.edit(door(), "");
    live.steps(400);
    CHECK(near(live.at("/a").value("position").as<glm::vec3>(), {5, 0, 0}));
}

TEST_CASE("the host steers a replicated navigator, and a client sees it go round the wall") {
    Room room{R"({"actors": [)" + yard_floor + wall_with_gap +
                  R"({"name": "n", "behaviours": ["Counter"]},)" +
                  agent("a", {-5, 0, 0}, R"("speed": 9)", R"("Replicated",)",
                        R"("wires": [{"on": "Arrived", "to": "/n", "send": "Count"}],)") +
                  "]}",
              with_navigation()};
    Play& client = room.join();
    room.host.at("/a").send(GoTo{{5, 0, 0}});
    float farthest = 0;
    REQUIRE(room.until([&] {
        farthest = std::max(farthest, client.position("/a").z);
        return near(client.position("/a"), {5, 0, 0}) &&
               room.host.at("/n").value("Counter.value") == 1;
    }));
    CHECK(farthest > 4);
    CHECK(client.at("/n").value("Counter.value") == 0);
}

}  // namespace
}  // namespace troupe::test

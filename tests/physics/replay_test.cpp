#include "lab.hpp"

#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>

namespace troupe::test {
namespace {

/// Bodies on three lanes that fall in one heap. Those that are struck too hard die.
std::string heap() {
    std::string actors = floor_actor;
    for (int index = 0; index < 30; ++index) {
        actors += R"({"name": "b)" + std::to_string(index) + R"(", "lane": "l)" +
                  std::to_string(index % 3) + R"(", "position": [)" +
                  std::to_string(index % 4 * 0.3) + "," + std::to_string(1 + (index * 1.1)) +
                  R"(, 0], "behaviours": ["Body", "Health"], "wires": [
                    {"on": "Contact", "send": "Damage", "with": {"amount": {"$from": "impulse"}}},
                    {"on": "Died", "send": "Destroy"}]},)";
    }
    return R"({"troupe": 1, "actors": [)" + actors + "]}";
}

/// Goes on by 0.8 m after the bodies have moved.
struct Straggler : Behaviour {
    static void describe(BehaviourType<Straggler>& type) {
        type.name("Straggler").needs<Hierarchy>().phase(Phase::late);
    }

    void update(float /*dt*/) override {
        Hierarchy& place = *actor().get<Hierarchy>();
        place.set_position(place.position() + glm::vec3{0.8F, 0, 0});
    }
};

}  // namespace

TEST_CASE("queries between steps, which a replay does not make, change nothing") {
    const std::string actors = floor_actor + R"(
        {"name": "paddle", "position": [-9, 0.5, 0],
         "behaviours": [{"type": "Body", "kinematic": true}, "Straggler"]},
        {"name": "crate", "position": [0, 0.5, 0.3], "behaviours": ["Body"]})";
    Lab asked{actors, with_physics().add<Straggler>()};
    Lab alone{actors, with_physics().add<Straggler>()};
    bool pauses = false;
    SUBCASE("running") {}
    SUBCASE("with pauses") {
        pauses = true;
    }
    for (int step = 0; step < 40; ++step) {
        for (Lab* lab : {&asked, &alone}) {
            lab->world.pause(pauses && step % 5 < 2);
            const glm::vec3 onward = lab->position("/paddle") + glm::vec3{0.7F, 0, 0};
            lab->world.post(lab->at("/paddle"), Set{.property = "position", .value = onward});
            lab->world.step();
        }
        REQUIRE(asked.world.hash() == alone.world.hash());
        CHECK(asked.world.subsystem<Physics>().cast({{-20, 5, 9}, {0, -1, 0}, 10}));
    }
    CHECK(asked.position("/crate").x != 0);
}

TEST_CASE("a query between steps changes nothing while physics is disabled") {
    const std::string actors = floor_actor + R"(
        {"name": "crate", "position": [0, 0.5, 0], "behaviours": ["Body", "Health"],
         "wires": [{"on": "ContactEnded", "send": "Damage", "with": {"amount": 1}}]})";
    Lab asked{actors};
    Lab alone{actors};
    for (Lab* lab : {&asked, &alone}) {
        lab->steps(60);
        lab->world.subsystem<Physics>().enabled = false;
        lab->at("/floor").destroy();
    }
    CHECK(!asked.world.subsystem<Physics>().cast({{-20, 5, 9}, {0, -1, 0}, 10}));
    for (Lab* lab : {&asked, &alone}) {
        lab->steps(2);
    }
    CHECK(asked.world.hash() == alone.world.hash());
}

TEST_CASE("a recording with physics replays to the same hashes on any number of threads") {
    ScratchFolder folder;
    const std::string scene = folder.write("heap.json", heap());
    const std::string recording = folder.path() / "run.jsonl";
    std::vector<std::uint64_t> hashes;
    {
        World world{with_physics(), {.threads = 1}};
        load_scene(world, scene);
        start_recording(world, recording);
        for (int step = 0; step < 300; ++step) {
            if (const Actor body = world.find("/b" + std::to_string(step % 40))) {
                world.post(body, Impulse{{0.5F, 0, 0.2F}});
            }
            world.step();
            hashes.push_back(world.hash());
        }
        stop_recording(world);
    }
    for (const unsigned threads : {1U, 2U, 4U}) {
        World world{with_physics(), {.threads = threads, .on_error = OnError::rethrow}};
        load_scene(world, scene);
        play_inputs(world, recording);
        for (const std::uint64_t hash : hashes) {
            world.step();
            REQUIRE(world.hash() == hash);
        }
    }
}

TEST_CASE("a save restores poses, velocities and pushes, and repeats no contact") {
    Lab lab{floor_actor + R"({"name": "rest", "position": [5, 0.5, 0], "behaviours": ["Body"]},
        {"name": "fly", "position": [0, 30, 0], "behaviours": [
           {"type": "Body", "velocity": [1, 2, 3], "angular_velocity": [0, 1, 2]}]})"};
    lab.at("/fly").send(Force{.linear = {5, 0, 0}, .seconds = 1});
    lab.steps(20);
    const std::string file = lab.path() / "game.save";
    save_game(lab.world, file);
    const std::uint64_t hash = lab.world.hash();
    lab.steps(60);
    const glm::mat4 expected = lab.at("/fly").get<Hierarchy>()->world_matrix();

    World fresh{with_physics()};
    load_scene(fresh, file);
    load_game(lab.world, file);
    for (World* world : {&fresh, &lab.world}) {
        CHECK(world->hash() == hash);
        const Probe<Contact> began{world->find("/floor")};
        const Probe<ContactEnded> ended{world->find("/floor")};
        for (int step = 0; step < 60; ++step) {
            world->step();
        }
        const glm::mat4 reached = world->find("/fly").get<Hierarchy>()->world_matrix();
        CHECK(near(reached[3], expected[3]));
        CHECK(near(reached[0], expected[0]));
        CHECK(began.size() + ended.size() == 0);
    }
}

}  // namespace troupe::test

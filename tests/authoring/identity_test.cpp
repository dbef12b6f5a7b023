// What makes two actors, or two worlds, the same.

#include "support/play.hpp"

#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/spatial/spatial.hpp>

#include <map>

using namespace troupe;
using namespace troupe::test;

namespace {

Actor kept_by_setter;
glm::vec3 place_at_stop;

struct Keepsake : Behaviour {
    AssetPath file;

    static void describe(BehaviourType<Keepsake>& type) {
        type.name("Keepsake")
            .property("file", &Keepsake::file)
            .property("number", &Keepsake::number, &Keepsake::set_number);
    }
    [[nodiscard]] int number() const { return 0; }
    void set_number(int /*number*/) { kept_by_setter = actor(); }
    void stop() override { place_at_stop = world().subsystem<Spatial>().world_matrix(actor())[3]; }
};

Registry with_keepsake() {
    return stock_registry().add<Keepsake>();
}

}  // namespace

TEST_CASE("an actor that was numbered for a sibling's sake gets its name back when it leaves") {
    Play play{R"({"actors": [{"name": "cube"}, {"name": "box", "children": [{"name": "cube"}]}]})"};
    const Actor cube = play.at("/cube");
    cube.set_parent(play.at("/box"));
    CHECK(cube.path() == "/box/cube#1");
    cube.set_parent({});
    CHECK(cube.path() == "/cube");
}

TEST_CASE("the hash tells apart texts, and files, that differ only before their last slash") {
    Play play{R"({"actors": [{"name": "a", "behaviours": ["Label", "Keepsake"]}]})",
              with_keepsake()};
    const auto hash_with = [&](const char* property, const std::string& value) {
        play.at("/a").set(property, value);
        return play.world.hash();
    };
    CHECK(hash_with("Label.text", "/a/door") != hash_with("Label.text", "/b/door"));
    const auto file = [&](const char* name) { return play.write(name, "").string(); };
    CHECK(hash_with("Keepsake.file", file("a/x/door")) !=
          hash_with("Keepsake.file", file("b/x/door")));
}

TEST_CASE("a handle that is kept from a failed load never comes to mean another actor") {
    Play play{"{}", with_keepsake()};
    const std::uint64_t hash = play.world.hash();
    const auto faulty = play.write("faulty.json", R"({"actors": [
        {"behaviours": [{"type": "Keepsake", "number": 1}], "wires": [{"on": "Died", "to": "/no"}]}]})");
    CHECK_THROWS_AS(load_scene(play.world, faulty.string()), SceneError);
    REQUIRE(kept_by_setter != Actor{});
    CHECK(play.world.hash() == hash);
    CHECK(play.world.spawn() != kept_by_setter);
    CHECK_FALSE(kept_by_setter.alive());
}

TEST_CASE("a sorted map does not take an actor from a save for the one that it replaced") {
    Play play{R"({"actors": [{"name": "a"}]})"};
    const std::map<Actor, int> scores{{play.at("/a"), 1}};
    save_game(play.world, (play.path() / "slot").string());
    load_game(play.world, (play.path() / "slot").string());
    REQUIRE(play.at("/a") != scores.begin()->first);
    CHECK_FALSE(scores.contains(play.at("/a")));
}

TEST_CASE("an actor still has its place in the world as it stops") {
    Play play{R"({"actors": [{"name": "a", "position": [1, 0, 0], "children": [
        {"position": [0, 2, 0], "behaviours": ["Keepsake"]}]}]})",
              with_keepsake()};
    play.at("/a").destroy();
    CHECK(near(place_at_stop, {1, 2, 0}));
}

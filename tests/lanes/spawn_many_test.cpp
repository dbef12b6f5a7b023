#include "support/play.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>

#include <doctest/doctest.h>

namespace troupe::test {

namespace {

constexpr std::string_view barracks = R"({"prefabs": {"guard": {
    "name": "guard", "tags": ["foe"], "rotation": [0, 90, 0], "scale": 2,
    "behaviours": [{"type": "Health", "max": 7}, {"type": "Visual", "mesh": "sphere"},
                   {"type": "Follow", "target": "/king"}],
    "wires": [{"on": "Died", "to": "plume", "send": "Destroy"}],
    "children": [{"name": "plume", "color": "#ff0000",
                  "behaviours": [{"type": "Label", "text": "x"}],
                  "bindings": [{"property": "Label.text", "from": "..:Health.current", "format": "{}"}]}]}},
  "actors": [{"name": "king", "position": [9, 0, 0]}, {"name": "yard", "lane": "far"}]})";

struct Recruiter : Behaviour {
    static void describe(BehaviourType<Recruiter>& type) { type.name("Recruiter"); }

    void update(float /*dt*/) override {
        enabled = false;
        returned = world().spawn_many(guard, 3, {.parent = world().find("/yard")}).size();
    }

    Prefab guard;
    std::size_t returned = 1;
};

}  // namespace

TEST_CASE("spawn_many makes what as many calls of spawn make") {
    Play one{barracks};
    Play many{barracks};
    const SpawnOptions options{.position = glm::vec3{0, 1, 0}, .tags = {"new"}};
    const auto prepare = [](Actor actor, std::size_t index) {
        actor.get<Health>()->max += static_cast<float>(index);
    };
    for (std::size_t index = 0; index < 5; ++index) {
        one.world.spawn(load_prefab(one.world, "guard"), options,
                        [&](Actor actor) { prepare(actor, index); });
    }
    const std::vector<Actor> made =
        many.world.spawn_many(load_prefab(many.world, "guard"), 5, options, prepare);
    REQUIRE(made.size() == 5);
    CHECK(made[4].get<Health>()->current == 11);
    CHECK(made[4].get<Hierarchy>()->scale() == glm::vec3{2});
    CHECK(many.world.hash() == one.world.hash());
    for (Play* play : {&one, &many}) {
        play->world.broadcast(Damage{9}, "new");
        play->steps(2);
    }
    CHECK(!made[2].find("plume"));
    CHECK(made[3].find("plume"));
    CHECK(many.world.hash() == one.world.hash());
    CHECK(many.log.empty());
}

TEST_CASE("spawn_many makes nothing if anything throws") {
    Play play{barracks};
    const Prefab guard = load_prefab(play.world, "guard");
    const auto picky = [](Actor /*actor*/, std::size_t index) {
        if (index == 3) {
            throw Error{"too many"};
        }
    };
    CHECK_THROWS_WITH(play.world.spawn_many(guard, 5, {}, picky), "too many");
    CHECK_THROWS_WITH(play.world.spawn_many(guard, SIZE_MAX),
                      doctest::Contains("a lane holds at most"));
    CHECK_THROWS_WITH(play.world.spawn_many({}, 1), "there is no prefab to spawn");
    CHECK(play.world.spawn_many(guard, 0).empty());
    play.steps(1);
    CHECK(play.world.statistics().actors == 2);
}

TEST_CASE("a prepare that throws leaves the same world in spawn_many as in spawn, ready to save") {
    std::function<void(Actor made, Actor king)> act;
    SUBCASE("it has destroyed another actor") {
        act = [](Actor /*made*/, Actor king) { king.destroy(); };
    }
    SUBCASE("it has destroyed its own actor too") {
        act = [](Actor made, Actor king) {
            made.destroy();
            king.destroy();
        };
    }
    SUBCASE("it has adopted another actor") {
        act = [](Actor made, Actor king) { king.set_parent(made); };
    }
    const auto prepare = [&act](Actor made, std::size_t /*index*/ = 0) {
        act(made, made.find("/king"));
        throw Error{"no"};
    };
    Play one{barracks};
    Play many{barracks};
    const std::uint64_t before = one.world.hash();
    CHECK_THROWS_WITH(one.world.spawn(load_prefab(one.world, "guard"), {}, prepare), "no");
    CHECK_THROWS_WITH(many.world.spawn_many(load_prefab(many.world, "guard"), 1, {}, prepare),
                      "no");
    CHECK(one.world.hash() != before);
    CHECK(many.world.hash() == one.world.hash());
    CHECK(many.world.statistics().actors == 1);
    for (Play* play : {&one, &many}) {
        const std::string save = (play->path() / "a.save").string();
        const std::uint64_t saved = play->world.hash();
        save_game(play->world, save);
        load_game(play->world, save);
        CHECK(play->world.hash() == saved);
    }
}

TEST_CASE("spawn_many does not prepare an instance that an earlier prepare has destroyed") {
    Play play{barracks};
    const Actor tent = play.world.spawn<Hierarchy>();
    int prepared = 0;
    play.world.spawn_many(load_prefab(play.world, "guard"), 3, {.parent = tent},
                          [&](Actor /*made*/, std::size_t /*index*/) {
                              ++prepared;
                              tent.destroy();
                          });
    CHECK(prepared == 1);
    CHECK(play.world.statistics().actors == 2);
}

TEST_CASE("spawn_many into another lane makes the actors at the exchange") {
    Play play{barracks, stock_registry().add<Recruiter>()};
    auto& recruiter = play.at("/king").add<Recruiter>();
    recruiter.guard = load_prefab(play.world, "guard");
    play.steps(1);
    CHECK(recruiter.returned == 0);
    CHECK(play.at("/yard").children().size() == 3);
    CHECK(play.log.empty());
}

}  // namespace troupe::test

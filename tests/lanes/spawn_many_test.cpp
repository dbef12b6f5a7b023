#include "support/play.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/scene/dump.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/scene/scene.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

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

/// Its constructor throws when `fuse` runs out.
struct Squib : Behaviour {
    static inline int fuse = 0;
    static inline int living = 0;

    Squib() {
        if (--fuse == 0) {
            throw Error{"bang"};
        }
        ++living;
    }
    ~Squib() override { --living; }

    static void describe(BehaviourType<Squib>& type) { type.name("Squib"); }
};

/// Counts its siblings as it attaches, and spawns a child.
struct Scout : Behaviour {
    static void describe(BehaviourType<Scout>& type) {
        type.name("Scout").attaches<&Scout::attach>().state("seen", &Scout::seen);
    }

    void attach() {
        seen = actor().parent().children().size();
        world().spawn({.name = "dog", .parent = actor()});
    }

    std::uint64_t seen = 0;
};

/// Its setters draw random numbers.
struct Gambler : Behaviour {
    static void describe(BehaviourType<Gambler>& type) {
        type.name("Gambler")
            .property("first", &Gambler::stake<0>, &Gambler::bet<0>)
            .property("second", &Gambler::stake<1>, &Gambler::bet<1>);
    }

    template <std::size_t Number>
    [[nodiscard]] float stake() const {
        return stakes[Number];
    }
    template <std::size_t Number>
    void bet(float most) {
        stakes[Number] = world().random().uniform(0, most);
    }

    std::array<float, 2> stakes{};
};

std::string dump(World& world) {
    std::ostringstream text;
    write_dump(world, text);
    return text.str();
}

/// A scene with the prefab "it", and a yard that holds that many instances of it.
std::string yard_of(std::string_view prefab, int instances = 0) {
    std::string children;
    for (int index = 0; index < instances; ++index) {
        children += R"({"prefab": "it"},)";
    }
    return R"({"prefabs": {"it": )" + std::string{prefab} +
           R"(}, "actors": [{"name": "yard", "color": "#00ff00", "position": [1, 2, 3], "children": [)" +
           children + "]}]}";
}

}  // namespace

TEST_CASE("a crowd is the same from a scene, from spawn_many and from a loop of spawn") {
    constexpr int crowd = 700;
    const Registry registry = stock_registry().add<Scout, Gambler>();
    for (const std::string_view prefab : {
             R"({"name": "foe", "tags": ["foe"], "position": [0, 1, 0], "behaviours": [
                 {"type": "Health", "max": 7}, {"type": "Visual", "mesh": "sphere"}, "Spin"],
                 "wires": [{"on": "Died", "send": "Destroy"}]})",
             R"({"scale": 2, "behaviours": ["Health"], "children": [{"position": [1, 0, 0]},
                 {"name": "hat", "position": [0, 1, 0]}, {"opacity": 0.5, "children": [{}]}]})",
             R"({"behaviours": ["Scout"]})",
             R"({"behaviours": [{"type": "Gambler", "first": 1, "second": 1}]})"}) {
        CAPTURE(prefab);
        Play loaded{yard_of(prefab, crowd), registry};
        Play many{yard_of(prefab), registry};
        Play one{yard_of(prefab), registry};
        many.world.spawn_many(load_prefab(many.world, "it"), crowd, {.parent = many.at("/yard")});
        for (int index = 0; index < crowd; ++index) {
            one.world.spawn(load_prefab(one.world, "it"), {.parent = one.at("/yard")});
        }
        for (Play* play : {&loaded, &many, &one}) {
            play->at("/yard").children().at(300).send(Damage{9});
            play->steps(2);
            CHECK(play->log.empty());
        }
        CHECK(many.world.hash() == one.world.hash());
        CHECK(loaded.world.hash() == one.world.hash());
        CHECK(dump(many.world) == dump(one.world));
        CHECK(dump(loaded.world) == dump(one.world));
    }
}

TEST_CASE("a constructor that throws in the middle of a crowd leaves no actor and no behaviour") {
    Play play{
        yard_of(
            R"({"name": "a", "tags": ["b"], "position": [0, 1, 0], "behaviours": ["Squib", "Health"]})"),
        stock_registry().add<Squib>()};
    const Prefab squib = load_prefab(play.world, "it");
    Squib::fuse = 200;
    CHECK_THROWS_WITH(play.world.spawn_many(squib, 500, {.parent = play.at("/yard")}),
                      doctest::Contains("bang"));
    CHECK(Squib::living == 0);
    CHECK(play.world.statistics().actors == 1);
    play.world.spawn_many(squib, 500, {.parent = play.at("/yard")});
    play.steps(1);
    CHECK(play.at("/yard").children().size() == 500);
    CHECK(play.at("/yard").children().front() == play.at("/yard/a"));
    CHECK(Squib::living == 500);
}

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

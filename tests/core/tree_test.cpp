#include "core/stage.hpp"

#include <troupe/ext/actors.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

TEST_CASE_FIXTURE(Stage, "paths lead from the root, from an actor and upward") {
    const Actor top = cast("top");
    const Actor gun = cast("gun", top);
    const Actor hat = cast("hat", top);
    CHECK(gun.path() == "/top/gun");
    CHECK(world.find("/top/gun") == gun);
    CHECK(top.find("gun") == gun);
    CHECK(gun.find("../hat") == hat);
    CHECK(gun.find(".") == gun);
    CHECK(gun.find("/top") == top);
    CHECK(top.find("gun/nothing") == Actor{});
    CHECK(top.children() == std::vector{gun, hat});
    CHECK(world.roots() == std::vector{top});
}

TEST_CASE_FIXTURE(Stage, "siblings get different names") {
    const Actor first = cast("enemy");
    const Actor second = cast("enemy");
    const Actor unnamed = world.spawn<>();
    CHECK(first.name() == "enemy");
    CHECK(second.name() == "enemy#" + std::to_string(second.id()));
    CHECK(unnamed.name() == "#" + std::to_string(unnamed.id()));
    CHECK(world.find(second.path()) == second);
    CHECK(world.find(unnamed.path()) == unnamed);

    first.set_name("boss");
    CHECK(world.find("/boss") == first);
    CHECK(world.find("/enemy") == Actor{});
    CHECK_THROWS_AS(first.set_name("a/b"), Error);
}

TEST_CASE_FIXTURE(Stage, "SetParent moves an actor, and a null parent makes it a root") {
    const Actor a = cast("a");
    const Actor b = cast("b");
    b.send(SetParent{.parent = a});
    play();
    CHECK(world.find("/a/b") == b);
    CHECK(world.roots() == std::vector{a});
    b.send(SetParent{});
    play();
    CHECK(b.path() == "/b");
    CHECK(a.children().empty());
}

TEST_CASE_FIXTURE(Stage, "moving an actor under its own descendant is refused") {
    const Actor top = cast("top");
    const Actor leaf = cast("leaf", top);
    CHECK_THROWS_AS(top.set_parent(top), Error);
    top.send(SetParent{.parent = leaf});
    play();
    CHECK(world.statistics().errors == 1);
    CHECK(leaf.path() == "/top/leaf");
}

TEST_CASE("a tree cannot grow past the depth limit, by spawning or by moving") {
    Stage stage{{.limits = {.tree_depth = 3}}};
    const Actor second = stage.cast("2", stage.cast("1"));
    const Actor third = stage.cast("3", second);
    const Actor pair = stage.cast("pair");
    stage.cast("child", pair);
    CHECK_THROWS_AS(stage.cast("4", third), Error);
    CHECK_THROWS_AS(pair.set_parent(second), Error);
    CHECK(pair.path() == "/pair");
}

TEST_CASE("depths stay right in a tree hundreds deep, as it grows and as its parts move") {
    World world{Registry{}, {.limits = {.tree_depth = 700}}};
    std::vector<Actor> chain{world.spawn()};
    while (chain.size() < 600) {
        chain.push_back(world.spawn({.parent = chain.back()}));
    }
    const auto is_at = [&](std::size_t first, std::uint32_t depth) {
        return std::all_of(chain.begin() + static_cast<std::ptrdiff_t>(first), chain.end(),
                           [&](Actor actor) { return ext::depth_of(actor) == depth++; });
    };
    CHECK(is_at(0, 0));
    chain[300].set_parent({});
    CHECK(is_at(300, 0));
    chain[300].set_parent(chain[199]);
    CHECK(is_at(300, 200));
    Actor end = chain[299];
    while (ext::depth_of(end) < 400) {
        end = world.spawn({.parent = end});
    }
    CHECK_THROWS_AS(chain[300].set_parent(end), Error);
    chain[300].set_parent(end.parent());
    CHECK(is_at(300, 400));
}

TEST_CASE_FIXTURE(Stage, "Set writes a property, and logs a value that does not fit") {
    const Actor a = cast("a");
    a.send(Set{.property = "Player.score", .value = 12.0});
    a.send(Set{.property = "Player.score", .value = -1});
    a.send(Set{.property = "Player.scroe", .value = 1});
    play();
    CHECK(a.value("Player.score") == Value{12});
    CHECK(world.statistics().errors == 2);
    CHECK(logged("at least 0"));
    CHECK(logged(R"(did you mean "score"?)"));
    CHECK(player(a).enabled);
}

TEST_CASE_FIXTURE(Stage, "an actor field is written as a path from the actor that holds it") {
    const Actor top = cast("top");
    const Actor gun = cast("gun", top);
    gun.send(world.message("SetParent", Value::Map{{"parent", cast("shelf").path()}}));
    play();
    CHECK(gun.path() == "/shelf/gun");
    CHECK(Value{gun}.text() == "/shelf/gun");
    CHECK_THROWS_WITH_AS((void)world.message("SetParent", Value::Map{{"parent", "/nowhere"}}),
                         doctest::Contains("/nowhere"), Error);
}

}  // namespace
}  // namespace troupe::test

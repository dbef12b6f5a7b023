#include "support/play.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/feeds.hpp>

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

constexpr std::string_view cart_scene = R"({"actors": [
    {"name": "cart", "position": [0, 0, 0], "children": [{"name": "load", "position": [0, 1, 0]}]},
    {"name": "post", "position": [5, 0, 0]}]})";

std::string names_from(ext::Feed& feed) {
    std::string names;
    for (const Actor actor : feed.take()) {
        names += actor.name() + ' ';
    }
    return names;
}

}  // namespace

TEST_CASE("each reader of moves has a cursor of its own") {
    Play play{cart_scene};
    ext::Feed eager{play.world, ext::Feed::Of::moves};
    ext::Feed lazy{play.world, ext::Feed::Of::moves};
    CHECK(names_from(eager) == "cart load post ");
    CHECK(names_from(lazy) == "cart load post ");
    play.at("/cart").set("position", glm::vec3{1, 0, 0});
    CHECK(names_from(eager) == "cart load ");
    play.at("/post").set("position", glm::vec3{6, 0, 0});
    play.steps(3);
    CHECK(names_from(eager) == "post ");
    CHECK(names_from(eager).empty());
    play.at("/cart/load").destroy();
    CHECK(names_from(lazy) == "cart post ");
}

TEST_CASE("a feed follows lanes that come later, and goes on when another has gone") {
    Play play{"{}"};
    std::optional<ext::Feed> gone{std::in_place, play.world, ext::Feed::Of::moves};
    ext::Feed feed{play.world, ext::Feed::Of::moves};
    gone.reset();
    play.world.spawn({.name = "far", .position = glm::vec3{1}, .lane = "east"});
    play.steps(1);
    CHECK(names_from(feed) == "far ");
}

TEST_CASE("a change of visibility is reported for the whole subtree that inherits it") {
    Play play{cart_scene};
    ext::Feed feed{play.world, ext::Feed::Of::appearance};
    play.at("/post").set("position", glm::vec3{6, 0, 0});
    play.at("/cart").set("visible", false);
    CHECK(names_from(feed) == "cart load ");
    const ext::LaneView view{play.world, 0};
    CHECK(!view.visible(ext::index_of(play.at("/cart/load"))));
    CHECK(view.visible(ext::index_of(play.at("/post"))));
}

}  // namespace troupe::test

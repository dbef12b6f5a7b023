#include "opened.hpp"

namespace troupe::test {
namespace {

constexpr std::string_view crate_at_1 = R"({"actors": [{"name": "crate", "position": [1, 0, 0]}]})";
constexpr std::string_view crate_at_22 =
    R"({"actors": [{"name": "crate", "position": [22, 0, 0]}]})";

void look_at_disk(Opened& opened) {
    for (int round = 0; round < 3; ++round) {
        opened.session.poll();
    }
}

TEST_CASE("an edit reaches the world at once, and a faulty one changes nothing") {
    Opened opened{crate_at_1};
    CHECK(opened.set("/crate", "position", glm::vec3{2, 0, 0}));
    CHECK(opened.place("/crate").x == 2);

    const std::string text = opened.session.document().text();
    CHECK_FALSE(opened.set("/crate", "opacity", 7));
    CHECK(opened.session.document().text() == text);
    CHECK(opened.session.status().severity == Severity::error);
    CHECK_SAYS(opened.session.status().text, "opacity");
    CHECK(opened.session.faults().empty());
}

TEST_CASE("an unnamed actor is found by the document's path, in both worlds") {
    Opened opened{R"({"actors": [{"name": "a"}, {"position": [1, 0, 0]},
        {"position": [2, 0, 0], "children": [{"name": "b", "children": [{"position": [0, 3, 0]}]}]}]})"};
    for (int round = 0; round < 2; ++round) {
        CHECK(opened.place("/#2/b/#1") == glm::vec3{2, 3, 0});
        for (const std::string path : {"/a", "/#1", "/#2", "/#2/b", "/#2/b/#1"}) {
            CHECK(opened.session.path_of(opened.session.shown_at(path)) == path);
        }
        CHECK_FALSE(opened.session.shown_at("/#3"));
        REQUIRE(opened.session.start_playback() != nullptr);
    }
}

TEST_CASE("the selection forgets an actor that is gone") {
    Opened opened{crate_at_1};
    opened.session.select({"/crate"});
    opened.session.edit(
        [](editor::Document& document) { document.actors().remove_actors({"/crate"}); });
    CHECK(opened.session.selection().empty());
}

TEST_CASE("a change on disk is taken, unless there is unsaved work") {
    Opened opened{crate_at_1};
    opened.write("scene.json", crate_at_22);
    look_at_disk(opened);
    CHECK(opened.place("/crate").x == 22);

    opened.set("/crate", "position", glm::vec3{5, 0, 0});
    opened.write("scene.json", crate_at_1);
    look_at_disk(opened);
    CHECK(opened.place("/crate").x == 5);
    CHECK_SAYS(opened.session.status().text, "changed on disk");
}

TEST_CASE(
    "a file that is moved away, half written and then finished keeps the old world meanwhile") {
    Opened opened{crate_at_1};
    const Actor crate = opened.session.actor_at("/crate");
    std::filesystem::remove(opened.path() / "scene.json");
    look_at_disk(opened);
    for (const std::size_t written : {0, 20}) {
        CHECK(opened.place("/crate").x == 1);
        opened.write("scene.json", crate_at_22.substr(0, written));
        look_at_disk(opened);
    }
    CHECK(opened.place("/crate").x == 1);
    CHECK_SAYS(opened.session.status().text, "scene.json:1:");

    opened.write("scene.json", crate_at_22);
    look_at_disk(opened);
    CHECK(opened.place("/crate").x == 22);
    CHECK(crate.alive());
    CHECK(opened.session.status().text.empty());
}

TEST_CASE("a faulty scene opens with its fault, cannot be played, and appears once it is mended") {
    Opened opened{R"({"actors": [{"name": "crate", "position": "here"}]})"};
    CHECK_SAYS(opened.session.status().text, "scene.json:1:43: error");
    CHECK(opened.session.start_playback() == nullptr);
    opened.write("scene.json", crate_at_1);
    look_at_disk(opened);
    CHECK(opened.place("/crate").x == 1);
}

TEST_CASE("a prefab file opens with its actors, though it names actors of the scene that uses it") {
    Opened opened{R"({"name": "part", "behaviours": [{"type": "Follow", "target": "/bench"}],
      "wires": [{"on": "Heal", "to": "/trainer/mistakes", "send": "Count"},
                {"on": "Heal", "to": "../neighbour", "send": "Count"}],
      "children": [{"name": "tip", "position": [0, 1, 0], "behaviours": ["Label"],
        "bindings": [{"property": "Label.size", "from": "/hud:Gauge.value"}]}]})"};
    CHECK(opened.place("/part/tip") == glm::vec3{0, 1, 0});
    CHECK(opened.set("/part/tip", "position", glm::vec3{0, 2, 0}));
    CHECK(opened.place("/part/tip") == glm::vec3{0, 2, 0});
    CHECK_SAYS(opened.session.document().text(), "/trainer/mistakes");
}

TEST_CASE("problems go when the scene changes, and each leads to its actor") {
    Opened opened{R"({"actors": [{"name": "shed", "children": [
      {"name": "é door", "behaviours": ["Alien"]}, {"name": "é"}]}]})"};
    editor::Session& session = opened.session;
    CHECK(session.actor_of(session.faults().at(0)) == "/shed/é door");

    session.say(Severity::error, "a/shed and /shed/é door: it is stuck");
    CHECK(session.actor_named_in(session.problems().at(0).text) == "/shed/é door");
    CHECK(!opened.set("/shed", "Health.max", "many"));
    CHECK(session.problems().size() == 1);
    CHECK(opened.set("/shed", "position", glm::vec3{1}));
    CHECK(session.problems().empty());
}

TEST_CASE("renaming a state tells of the prefab files that still use its old name") {
    Opened opened{R"({"actors": [
      {"name": "door", "behaviours": [{"type": "StateMachine", "states": ["shut", "open"]}]}]})"};
    opened.write("bell.json", R"({"wires": [
      {"on": "StateEntered", "when": {"state": "open"}, "send": "Count"}]})");
    REQUIRE(
        opened.session.edit([](editor::Document& file) { file.actors().place("", "bell.json"); }));
    REQUIRE(opened.set("/door", "StateMachine.states", Value::List{"closed", "open"}));
    CHECK(opened.session.problems().empty());
    REQUIRE(opened.set("/door", "StateMachine.states", Value::List{"closed", "ajar"}));
    CHECK_SAYS(opened.session.status().text, R"(bell.json still says "open")");
}

}  // namespace
}  // namespace troupe::test

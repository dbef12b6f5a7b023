#include "as_label.hpp"
#include "panels/actor_commands.hpp"
#include "panels/arithmetic.hpp"
#include "panels/choices.hpp"
#include "panels/tree_rows.hpp"
#include "stand_ins.hpp"
#include "support/play.hpp"

#include <troupe/spatial/spatial.hpp>

#include <algorithm>
#include <cstdlib>

namespace troupe::test {
namespace {

using namespace editor;
using Texts = std::vector<std::string>;

struct Open : ScratchFolder {
    explicit Open(std::string_view scene) : session{stock_registry(), prepare(scene)} {}

    std::string prepare(std::string_view scene) {
        ::setenv("XDG_STATE_HOME", (path() / ".state").c_str(), 1);
        return write("scene.json", scene).string();
    }

    glm::mat4 matrix(const std::string& actor) {
        REQUIRE(session.actor_at(actor));
        return session.world().subsystem<Spatial>().world_matrix(session.actor_at(actor));
    }

    Session session;
};

Texts paths_in(TreeRows& tree) {
    Texts paths;
    for (std::size_t row = 0; row < tree.rows().size(); ++row) {
        paths.push_back(tree.path(row));
    }
    return paths;
}

Texts names_of(const Choices& choices) {
    Texts names;
    for (const Choice& choice : choices) {
        names.push_back(choice.name);
    }
    return names;
}

constexpr std::string_view yard = R"({
  "prefabs": { "lamp": { "name": "lamp", "children": [{ "name": "bulb", "visible": false }] } },
  "actors": [
    { "name": "crane", "position": [1, 2, 3], "rotation": [10, 70, 0], "scale": [-2, 2, 2],
      "children": [{ "name": "hook", "tags": ["Steel"], "behaviours": ["Health"] }] },
    { "name": "crate", "position": [5, 0, 0], "rotation": [0, 30, 45], "scale": [1, 0, 3],
      "behaviours": ["CoolDown"] },
    { "prefab": "lamp" }, { "prefab": "lamp" }, { "scale": 0 }
  ]
})";

TEST_CASE("a user's text in a label hides nothing, and cannot take the place of its id") {
    CHECK(as_label("enemy#12 %s") == "enemy#12 %s");
    CHECK(as_label("a###b") == "a#\u200B#\u200B#b");
    CHECK(as_label("C#") + "##id" == "C#\u200B##id");
}

TEST_CASE("an actor that gets another parent stays where it is in the world") {
    Open open{yard};
    const glm::mat4 before = open.matrix("/crate");
    REQUIRE(reparent(open.session, {"/crate"}, "/crane/hook"));
    CHECK(open.session.selection() == Texts{"/crane/hook/crate"});
    for (int column = 0; column < 4; ++column) {
        CHECK(near(open.matrix("/crane/hook/crate")[column], before[column]));
    }
    open.session.edit([](Document& document) { document.undo(); });
    CHECK(open.session.document().text() == yard);
    CHECK_FALSE(reparent(open.session, {"/crate"}, "/#2"));
    CHECK_SAYS(open.session.status().text, "scaled to nothing");
}

TEST_CASE("the tree lists actors in the file's order, under the document's paths") {
    Open open{yard};
    TreeRows tree{open.session};
    tree.set_open(open.session.actor_at("/crane"), false);
    CHECK(paths_in(tree) ==
          Texts{"/crane", "/crate", "/lamp", "/lamp/bulb", "/#1", "/#1/bulb", "/#2"});
    REQUIRE(shift_actor(open.session, "/crate", -1));
    CHECK_FALSE(shift_actor(open.session, "/crate", -1));
    open.session.select({"/crate"});
    REQUIRE(duplicate_selection(open.session));
    open.session.select({"/lamp"});
    REQUIRE(delete_selection(open.session));
    CHECK(paths_in(tree) == Texts{"/crate", "/crate-2", "/crane", "/lamp", "/lamp/bulb", "/#1"});
    for (std::size_t row = 0; row < tree.rows().size(); ++row) {
        CHECK(open.session.actor_at(tree.path(row)) == tree.rows()[row].actor);
    }
}

TEST_CASE("a search finds names and tags inside closed actors, and lists what is above them") {
    Open open{yard};
    TreeRows tree{open.session};
    tree.set_open(open.session.actor_at("/crane"), false);
    tree.search("steel");
    CHECK(paths_in(tree) == Texts{"/crane", "/crane/hook"});
    CHECK_FALSE(tree.rows().front().matches);
    tree.search("RAT");
    CHECK(paths_in(tree) == Texts{"/crate"});
}

TEST_CASE("the eye writes only what an actor would not inherit") {
    Open open{yard};
    const auto own = [&](const char* actor) {
        return open.session.document().contents().value(actor, "visible");
    };
    toggle_visible(open.session, {"/crane"});
    toggle_visible(open.session, {"/crane/hook"});
    toggle_visible(open.session, {"/lamp/bulb"});
    CHECK(own("/crane")->text() == "false");
    CHECK(own("/crane/hook")->text() == "true");
    CHECK(own("/lamp/bulb")->text() == "true");
    for (const char* actor : {"/crane/hook", "/crane", "/lamp/bulb"}) {
        toggle_visible(open.session, {actor});
    }
    CHECK(open.session.document().text() == yard);
}

TEST_CASE("a prefab of actors from different parents leaves them where they were") {
    Open open{yard};
    const glm::vec3 before = open.matrix("/crane/hook")[3];
    open.session.edit(
        [](Document& document) { document.actors().add_actor("/crane/hook", "rope"); });
    open.session.select({"/crate", "/crane/hook"});
    REQUIRE(make_prefab_of_selection(open.session, "load"));
    CHECK(near(open.matrix("/load/hook/rope")[3], before));
    open.session.focus = {0, 0, -4};
    REQUIRE(place_prefab(open.session, "load"));
    CHECK(near(open.matrix("/load/crate")[3], {5, 0, 0}));
    CHECK(near(open.matrix("/load-2")[3], {0, 0, -4}));
    CHECK(near(open.matrix("/load-2/crate")[3] - open.matrix("/load-2")[3],
               open.matrix("/load/crate")[3] - open.matrix("/load")[3]));
}

TEST_CASE("the lists come from what the actors' behaviours describe") {
    Open open{yard};
    const Types& types = open.session.document().types();
    CHECK(messages_from(open.session, types, "/crate").front().name == "Fired");
    const Texts taken = names_of(messages_to(open.session, types, "/crane/hook"));
    CHECK(std::ranges::count(taken, "Damage") == 1);
    CHECK(std::ranges::count(taken, "Fire") == 0);
    const Choices addable = behaviours_to_add(open.session, types, "/crane");
    CHECK(addable.at(matching(addable, "cooldown").front()).note == "brings Weapon");
    CHECK(std::ranges::count(names_of(addable), "Hierarchy") == 0);
    for (const Reading reading : {Reading::no, Reading::yes}) {
        const Texts properties = names_of(properties_of(open.session, types, "/crate", reading));
        CHECK(std::ranges::count(properties, "Weapon.shots") == (reading == Reading::yes ? 1 : 0));
    }
}

TEST_CASE("every behaviour in the list can be added as it is, and removed again") {
    Open open{R"({"actors": [{"name": "a"}]})"};
    const Choices all = behaviours_to_add(open.session, open.session.document().types(), "/a");
    CHECK(all.size() > 30);
    for (const Choice& type : all) {
        open.session.edit(
            [&](Document& document) { document.contents().add_behaviour("/a", type.name); });
        INFO(type.name, ": ", open.session.status().text);
        CHECK(open.session.document().contents().behaviours("/a") == Texts{type.name});
        open.session.edit(
            [&](Document& document) { document.contents().remove_behaviour("/a", type.name); });
        CHECK(open.session.document().text() == R"({"actors": [{"name": "a"}]})");
    }
}

TEST_CASE("prefab files and models beside the scene can be placed, and other files cannot") {
    Open open{yard};
    open.write("parts/ball.json", R"({"scale": 2})");
    open.write("Tree.GLB", "");
    open.write("other.json", R"({"actors": []})");
    open.write("broken.json", "{");
    CHECK(names_of(things_to_place(open.session)) == Texts{"lamp", "Tree.GLB", "parts/ball.json"});
}

TEST_CASE("a number may be typed with a decimal comma, or as arithmetic, and as nothing else") {
    for (const auto& [typed, number] : {std::pair{"0,25", 0.25},
                                        {"0,125", 0.125},
                                        {"1,5000", 1.5},
                                        {"2*3", 6},
                                        {" 1 + 2 * -3 ", -5},
                                        {"(1,5+.5)/8", 0.25},
                                        {"1e-2", 0.01},
                                        {"8/2/2-1-1", 0}}) {
        CAPTURE(typed);
        CHECK(evaluate(typed) == number);
    }
    for (const char* typed : {"", "2m", "1,000", "2*12,500", "1,000.5", "1 2", "2*", "(1", "1/0",
                              "nan", "inf", "0x10"}) {
        CAPTURE(typed);
        CHECK_THROWS_AS((void)evaluate(typed), Error);
    }
}

TEST_CASE("a text box is shown one line of short characters, from which the text comes back") {
    const std::string text = "Go 🙂\n\tand ↵ 𝄞 é\r\n";
    const std::string shown = with_stand_ins(text);
    CHECK(shown.find_first_of("\r\n\xF0") == std::string::npos);
    CHECK(without_stand_ins(shown + "!") == text + "!");
}

}  // namespace
}  // namespace troupe::test

// An edit reads again only what it has changed. The result must be that of reading everything.

#include "opened.hpp"
#include "panels/actor_commands.hpp"
#include "panels/prefab_commands.hpp"
#include "view/picking.hpp"

#include <troupe/core/random.hpp>

namespace troupe::test {
namespace {

struct Tallied : Behaviour {
    static void describe(BehaviourType<Tallied>& type) {
        type.name("Tallied").property("mark", &Tallied::mark, &Tallied::set_mark);
    }
    [[nodiscard]] int mark() const { return marked; }
    void set_mark(int mark) {
        marked = mark;
        ++sets;
    }

    static inline int sets = 0;
    int marked = 0;
};

std::string tallied_actors(int count) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text += R"({"name": "n)" + std::to_string(number) +
                R"(", "behaviours": [{"type": "Tallied", "mark": 1}]},)" + '\n';
    }
    return text;
}

TEST_CASE("an edit in a large scene leaves the other actors alone, wherever the edit's parts are") {
    Opened opened{R"({"actors": [{"name": "first", "wires": [{"on": "Died", "to": "/group/n499"}]},
                      {"name": "group", "children": [)" +
                      tallied_actors(500) + "]}," + tallied_actors(500) + "]}",
                  stock_registry().add<Tallied>()};
    editor::Session& session = opened.session;
    Tallied::sets = 0;
    CHECK(editor::rename_actor(session, "/group/n499", "last"));
    session.select({"/group/n7", "/n400"});
    CHECK(editor::duplicate_selection(session));
    CHECK(editor::reparent(session, {"/n3"}, "/group/n250"));
    CHECK(editor::delete_selection(session));
    CHECK(session.edit([](editor::Document& document) { document.undo(); }));
    CHECK(session.authored("/first")->wires.at(0).target == session.actor_at("/group/last"));
    CHECK(session.world().statistics().actors == 1004);
    CHECK(Tallied::sets < 40);
}

TEST_CASE("a text that spoils the actors which it leaves alone is refused, at the right place") {
    const std::string text = R"({"actors": [
        {"name": "a", "wires": [{"on": "Died", "to": "/c/inner"}]},
        {"name": "b", "lane": "side"},
        {"name": "c", "children": [{"name": "inner"}]},
        {"name": "d"}]})";
    for (const auto& [from, to, fault] : std::initializer_list<std::array<std::string, 3>>{
             {R"("d")", R"("b")", R"(:5:18: error: a sibling is already named "b")"},
             {R"("a")", R"("d")", R"(:5:18: error: a sibling is already named "d")"},
             {R"("c")", R"("e")", ":2:54: error: "},
             {R"({"name": "inner"})", "", ":2:54: error: "},
             {R"({"name": "d"})", "0", ":5:9: error: an actor must be"},
             {R"({"name": "b", "lane": "side"})",
              R"({"children": [{"name": "b", "lane": "side"}]})",
              "a child is in its parent's lane"},
             {R"({"name": "b")", R"(/* {"name": "b")", "comment"}}) {
        const ScratchFolder folder;
        World world{stock_registry()};
        LiveScene scene{world, (folder.path() / "scene.json").string(), {.text = text}};
        REQUIRE_FALSE(scene.set_text(std::string{text}.replace(text.find(from), from.size(), to)));
        CHECK_SAYS(scene.faults().at(0).text(), fault);
        CHECK(world.statistics().actors == 5);
    }
}

constexpr std::string_view farm = R"({
  "prefabs": {
    "lamp": { "name": "lamp", "behaviours": ["Health"], "children": [
      { "name": "bulb", "behaviours": ["Visual"], "wires": [{ "on": "Died", "to": "..", "send": "Damage" }] }] }
  },
  "actors": [
    // The first of its kind.
    { "prefab": "lamp" }, { "prefab": "lamp", "overrides": { "bulb": { "color": "#f00", "children": [{}, {}] } } },
    { "name": "shed", "position": [1, 0, 0], "children": [
      { "behaviours": ["Visual"] },  // It has no name.
      { "name": "door", "wires": [{ "on": "Died", "to": "/gate/post" }], "children": [{}, { "name": "knob" }] },
      { "position": [0, 2, 0] }
    ] },
    { "name": "gate", "children": [{ "name": "post", "bindings": [{ "property": "visible", "from": "../bar:visible" }] },
                                   { "name": "bar", "visible": true }] },
    { "tags": ["stray"] },
  ]
})";

void edit_at_random(editor::Session& session, Random& random) {
    const std::vector<Actor> actors = editor::subtrees(session.world().roots());
    const auto any = [&] {
        return actors.empty() ? ""
                              : session.path_of(actors[random.integer(0, std::ssize(actors) - 1)]);
    };
    session.select({any(), any()});
    const auto number = random.integer(0, 3);
    const std::vector<std::function<void()>> edits{
        [&] { editor::add_actor(session, number == 0 ? "" : any()); },
        [&] { editor::place_prefab(session, "lamp"); },
        [&] { editor::duplicate_selection(session); },
        [&] { editor::delete_selection(session); },
        [&] { editor::rename_actor(session, any(), "n" + std::to_string(number)); },
        [&] { editor::reparent(session, session.selection(), number == 0 ? "" : any()); },
        [&] { editor::shift_actor(session, any(), number < 2 ? -1 : 1); },
        [&] { editor::paste(session, editor::copy_selection(session), any()); },
        [&] { editor::unpack_selection(session); },
        [&] {
            session.edit([&](editor::Document& it) {
                it.contents().set(any(), "position", glm::vec3(number, 0, 0));
            });
        },
        [&] { session.edit([](editor::Document& it) { it.undo(); }); },
        [&] { session.edit([](editor::Document& it) { it.undo(), it.undo(), it.redo(); }); }};
    edits[random.integer(0, std::ssize(edits) - 1)]();
}

TEST_CASE("after any run of edits and undos, the scene is what opening its text gives") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Opened opened{farm};
        Random random{seed};
        for (int count = 0; count < 40; ++count) {
            edit_at_random(opened.session, random);
            const std::string& text = opened.session.document().text();
            editor::Session fresh{stock_registry(), opened.write("fresh.json", text).string()};
            INFO("seed " << seed << ", edit " << count << ": " << text);
            REQUIRE(fresh.faults().empty());
            const auto expected = contents_of(fresh);
            const auto found = contents_of(opened.session);
            REQUIRE(found.size() == expected.size());
            for (const auto& [path, contents] : expected) {
                REQUIRE(found.at(path) == contents);
                REQUIRE(opened.session.authored(path)->offset == fresh.authored(path)->offset);
                REQUIRE(opened.session.document().actors().offset_of(path) ==
                        fresh.document().actors().offset_of(path));
            }
        }
    }
}

}  // namespace
}  // namespace troupe::test

// Prefabs, the clipboard and tabs, which all move what is written from one place to another.

#include "opened.hpp"
#include "panels/actor_commands.hpp"
#include "panels/prefab_commands.hpp"

namespace troupe::test {
namespace {

using editor::Document;
using editor::Session;

constexpr std::string_view lamps = R"({
  "prefabs": {
    "spark": { "behaviours": ["Lifetime"] },
    "lamp": { "tags": ["light"], "behaviours": ["Health", "Spin", { "type": "Variables", "values": { "a": 1, "b": 2 } },
                                                { "type": "Spawner", "prefab": "spark" }],
      "children": [
        // It glows.
        { "name": "bulb", "behaviours": [{ "type": "Model", "file": "art/bulb.json" }] },
        { "name": "shade", "position": [0, 1, 0] }, { "name": "cord" }] }
  },
  "actors": [
    { "name": "plain", "prefab": "lamp" },
    { "name": "odd", "prefab": "lamp", "position": [3, 0, 0], "tags": ["odd"], "without": ["Spin", "cord"],
      "Health.max": 5, "behaviours": [{ "type": "Variables", "values": { "b": 7 } }],
      "wires": [{ "on": "Died", "to": "/odd/shade", "send": "Destroy" }],
      "overrides": { "shade": { "position.x": 2, "color": "#f00" }, "bulb/wire": { "visible": false } },
      "children": [{ "name": "tag" }] },
    { "name": "switch", "wires": [{ "on": "Died", "to": "/plain/shade", "send": "Destroy" }] }
  ]
})";

struct Tabs : ScratchFolder {
    Session& now() { return workspace.current(); }
    [[nodiscard]] std::string file(const std::string& name) const {
        return (path() / name).string();
    }
    float health(const std::string& actor) {
        return now().actor_at(actor).value("Health.max").as<float>();
    }
    bool set(const std::string& actor, const std::string& property, const Value& value) {
        return now().edit(
            [&](Document& document) { document.contents().set(actor, property, value); });
    }

    editor::Workspace workspace{
        stock_registry(), [this] {
            setenv("XDG_STATE_HOME", (path() / "state").c_str(), 1);
            write("art/bulb.json", R"({"children": [{"name": "wire"}]})");
            write("far/other.json",
                  R"({"prefabs": {"spark": {"tags": ["other"]}}, "actors": [{"name": "odd"}]})");
            return write("scene.json", lamps).string();
        }()};
    Session& scene = now();
};

TEST_CASE("an open prefab is shown alone, and its instances follow each edit and each undo") {
    Tabs tabs;
    REQUIRE(open_prefab(tabs.workspace, "lamp"));
    CHECK(tabs.scene.world().statistics().actors == 5);
    CHECK(tabs.scene.path_of(tabs.scene.world().roots().at(0).children().at(1)) == "/:lamp/shade");
    REQUIRE(tabs.set("/:lamp", "Health.max", 40));
    REQUIRE(editor::add_actor(tabs.scene, {}));
    CHECK(tabs.scene.selected() == "/:lamp/actor");
    CHECK(tabs.health("/:lamp") == 40);
    CHECK(tabs.health("/plain") == 40);
    CHECK(tabs.health("/odd") == 5);
    CHECK(tabs.scene.actor_at("/odd/actor"));
    tabs.scene.edit([](Document& document) { document.undo(); });
    CHECK_FALSE(tabs.scene.actor_at("/:lamp/actor"));
    CHECK_FALSE(tabs.scene.actor_at("/odd/actor"));
    REQUIRE(tabs.scene.start_playback() != nullptr);
    CHECK(tabs.scene.opened_prefab().empty());
    CHECK(tabs.scene.shown_at("/plain").value("Health.max") == Value{40});
}

TEST_CASE("renaming or deleting a prefab's part keeps its instances' overrides and wires right") {
    Tabs tabs;
    REQUIRE(tabs.scene.open_prefab("lamp"));
    REQUIRE(editor::rename_actor(tabs.scene, "/:lamp/shade", "hood"));
    REQUIRE(editor::rename_actor(tabs.scene, "/:lamp/cord", "flex"));
    REQUIRE(editor::rename_actor(tabs.scene, "/:lamp", "light"));
    CHECK(tabs.scene.opened_prefab() == "/:light");
    CHECK(tabs.scene.actor_at("/odd/hood").value("position.x") == Value{2});
    CHECK_FALSE(tabs.scene.actor_at("/odd/flex"));
    CHECK(tabs.scene.authored("/switch")->wires.at(0).to == "/plain/hood");
    tabs.scene.select({"/:light/hood", "/:light/flex"});
    CHECK(tabs.scene.document().actors().references_into(tabs.scene.selection()).size() == 4);
    REQUIRE(editor::delete_selection(tabs.scene));
    CHECK(tabs.scene.authored("/switch")->wires.empty());
}

TEST_CASE("unpacking and moving a prefab to a file change the text, and leave the world as it is") {
    Tabs tabs;
    // The name by which a dump shows a prefab is the same for the files.
    const auto before = contents_of(tabs.scene);
    SUBCASE("from the scene") {}
    SUBCASE("from a file in another folder") {
        REQUIRE(move_prefab_to_file(tabs.scene, "lamp", "parts/lamp"));
        CHECK(tabs.scene.document().actors().prefabs().empty());
        CHECK(tabs.scene.document().actors().prefab_of("/odd") == "parts/lamp.json");
        CHECK_SAYS(tabs.read("parts/lamp.json"), R"("file": "../art/bulb.json")");
        CHECK_SAYS(tabs.read("parts/lamp.json"), R"("prefab": "spark.json")");
        CHECK(contents_of(tabs.scene) == before);
    }
    tabs.scene.select({"/odd", "/plain"});
    REQUIRE(unpack_selection(tabs.scene));
    CHECK(tabs.scene.document().actors().prefab_of("/odd").empty());
    CHECK(tabs.scene.document().actors().writes("/odd/shade"));
    CHECK_SAYS(tabs.scene.document().text().substr(tabs.scene.document().text().find("\"actors\"")),
               "// It glows.");
    Session fresh{stock_registry(),
                  tabs.write("fresh.json", tabs.scene.document().text()).string()};
    CHECK(contents_of(fresh) == before);
}

TEST_CASE("a prefab is not moved over another file, and nothing is left of the attempt") {
    Tabs tabs;
    tabs.write("spark.json", "{}");
    CHECK_FALSE(move_prefab_to_file(tabs.scene, "lamp", "lamp.json"));
    CHECK_SAYS(tabs.scene.status().text, "spark.json exists already");
    CHECK_FALSE(std::filesystem::exists(tabs.file("lamp.json")));
    CHECK(tabs.read("spark.json") == "{}");
    CHECK_FALSE(tabs.scene.document().modified());
}

TEST_CASE("applying gives an instance's changes to its prefab, in the scene or in a file") {
    Tabs tabs;
    SUBCASE("in the scene") {}
    SUBCASE("in a file") {
        REQUIRE(move_prefab_to_file(tabs.scene, "lamp", "parts/lamp"));
    }
    const std::string odd = contents_of(tabs.scene).at("/odd");
    REQUIRE(apply_override(tabs.workspace, "/odd/shade", "color", "#f00"));
    CHECK(tabs.scene.actor_at("/plain/shade").value("color").as<Color>() == Color{1, 0, 0});
    CHECK(tabs.health("/plain") == 100);
    REQUIRE(apply_overrides(tabs.workspace, "/odd"));
    CHECK(contents_of(tabs.scene).at("/odd") == odd);
    CHECK(tabs.health("/plain") == 5);
    CHECK(tabs.scene.actor_at("/plain").value("Variables.a") == Value{1});
    CHECK(tabs.scene.actor_at("/plain").value("Variables.b") == Value{7});
    CHECK(tabs.scene.authored("/plain")->wires.at(0).target == tabs.scene.actor_at("/plain/shade"));
    CHECK(tabs.scene.actor_at("/plain/tag"));
    CHECK_FALSE(tabs.scene.actor_at("/plain/cord"));
    CHECK_SAYS(tabs.scene.document().text(), R"(, "position": [3, 0, 0] },)");
    CHECK(tabs.scene.faults().empty());
}

TEST_CASE("if the scene refuses what an apply would do, the prefab's file is left as it was") {
    Tabs tabs;
    REQUIRE(move_prefab_to_file(tabs.scene, "lamp", "lamp"));
    REQUIRE(tabs.set("/plain/cord", "visible", false));
    CHECK_FALSE(apply_overrides(tabs.workspace, "/odd"));
    CHECK_FALSE(tabs.workspace.open(tabs.file("lamp.json")).document().modified());
    CHECK(tabs.health("/plain") == 100);
    CHECK(tabs.scene.faults().empty());
}

TEST_CASE("an apply to a file is undone and redone in both tabs, from either") {
    Tabs tabs;
    REQUIRE(move_prefab_to_file(tabs.scene, "lamp", "lamp"));
    const std::string before = tabs.scene.document().text();
    REQUIRE(apply_overrides(tabs.workspace, "/odd"));
    Session& prefab = tabs.workspace.open(tabs.file("lamp.json"));
    CHECK(tabs.workspace.partners_of(tabs.scene) == std::vector{&prefab});
    tabs.workspace.undo(true);
    CHECK(tabs.scene.document().text() == before);
    CHECK(tabs.scene.faults().empty());
    CHECK_FALSE(prefab.document().modified());

    tabs.workspace.show(prefab);
    tabs.workspace.undo(false);
    REQUIRE(tabs.set("/lamp", "Health.max", 40));
    tabs.workspace.show(tabs.scene);
    CHECK(tabs.health("/odd") == 40);
    tabs.workspace.undo(true);
    CHECK_SAYS(tabs.scene.status().text, "lamp.json too, which has been edited since");
    CHECK(tabs.health("/odd") == 40);
}

TEST_CASE("a prefab of several actors has its origin among them, and they stay where they are") {
    Opened opened{
        R"({"actors": [{"name": "a", "position": [3, 1, 1]}, {"name": "b", "position": [4, 2, 2]}]})"};
    opened.session.select({"/a", "/b"});
    REQUIRE(editor::make_prefab_of_selection(opened.session, "pair"));
    CHECK(opened.place("/pair") == glm::vec3{3.5, 1, 1.5});
    CHECK(opened.place("/pair/b") == glm::vec3{4, 2, 2});
    REQUIRE(editor::place_inside(opened.session, "Box", "/pair/b"));
    CHECK(opened.place("/pair/b/box") == glm::vec3{4, 2, 2});
}

TEST_CASE("a reload gives a shared name to the first instance in the file, as opening it would") {
    Opened opened{
        R"({"prefabs": {"lamp": {"name": "lamp"}}, "actors": [{"prefab": "lamp", "tags": ["old"]}]})"};
    const Actor old = opened.session.actor_at("/lamp");
    opened.write(
        "scene.json",
        R"({"prefabs": {"lamp": {"name": "lamp"}}, "actors": [{"prefab": "lamp"}, {"prefab": "lamp", "tags": ["old"]}]})");
    REQUIRE(opened.session.edit([](Document& document) { document.reload(); }));
    CHECK_FALSE(opened.session.actor_at("/lamp").has_tag("old"));
    CHECK(opened.session.actor_at("/#1") == old);
}

TEST_CASE("steps keep their comments when they are reordered, and a new one gets its own line") {
    Opened opened{R"({"actors": [{"name": "p", "behaviours": [{"type": "Procedure", "steps": [
  // First.
  {"name": "a", "on": "Died"}, // A.
  {"on": "Fired", "name": "b"}, // B.
  {"name": "c", "on": "Died"} // C.
]}]}]})"};
    const auto set = [&](const std::function<void(Value::List&)>& change) {
        REQUIRE(opened.session.edit([&](Document& it) {
            auto steps = it.contents().value("/p", "Procedure.steps").value().as<Value::List>();
            change(steps);
            it.contents().set("/p", "Procedure.steps", steps);
        }));
    };
    set([](Value::List& steps) { std::ranges::reverse(steps); });
    set([](Value::List& steps) { steps.erase(steps.begin()); });
    CHECK_SAYS(opened.session.document().text(), R"(
  {"on": "Fired", "name": "b"}, // B.
  // First.
  {"name": "a", "on": "Died"} // A.
)");
    REQUIRE(opened.session.edit([](Document& it) {
        Value::List rules;
        for (const char* name : {"x", "y"}) {
            rules.emplace_back(Value::Map{{"name", name}, {"on", "Died"}});
            it.contents().set("/p", "Procedure.rules", rules);
        }
    }));
    CHECK_SAYS(opened.session.document().text(), "{\"name\": \"x\", \"on\": \"Died\"},\n");
}

TEST_CASE("a check finds what the command finds, in the text as it is now") {
    Opened opened{
        R"({"actors": [{"name": "a", "behaviours": [{"type": "StateMachine", "states": ["idle", "busy", "off"]}],
        "wires": [{"on": "StateEntered", "when": {"state": "busy"}, "send": "Destroy"}]}]})"};
    opened.session.check();
    CHECK(opened.session.findings().empty());
    REQUIRE(opened.session.edit([](Document& it) {
        it.contents().set("/a", "StateMachine.states", Value::List{"idle", "off"});
    }));
    opened.session.check();
    REQUIRE(opened.session.findings().size() == 1);
    CHECK_SAYS(opened.session.findings()[0].message, R"(the state "busy")");
    CHECK(opened.session.actor_of(opened.session.findings()[0]) == "/a");
}

TEST_CASE("a scene and its play follow a prefab file that is being edited, until its tab closes") {
    Tabs tabs;
    REQUIRE(move_prefab_to_file(tabs.scene, "lamp", "lamp"));
    REQUIRE(open_prefab(tabs.workspace, "lamp.json"));
    Session& prefab = tabs.now();
    REQUIRE(tabs.set("/lamp", "Health.max", 40));
    tabs.workspace.show(tabs.scene);
    CHECK(tabs.health("/plain") == 40);
    REQUIRE(tabs.scene.start_playback() != nullptr);
    CHECK(tabs.scene.shown_at("/plain").value("Health.max") == Value{40});
    tabs.workspace.close(prefab);
    CHECK(tabs.health("/plain") == 100);
    CHECK(tabs.scene.shown_at("/plain").value("Health.max") == Value{100});
}

TEST_CASE("what is pasted into another scene brings its prefabs, and its paths hold there") {
    Tabs tabs;
    tabs.scene.select({"/odd", "/switch"});
    const std::string text = editor::copy_selection(tabs.scene);
    CHECK_FALSE(tabs.scene.document().modified());
    tabs.workspace.show(tabs.workspace.open(tabs.file("far/other.json")));
    Session& other = tabs.now();
    REQUIRE(editor::paste(other, text));
    CHECK(other.selection() == std::vector<std::string>{"/odd-2", "/switch"});
    CHECK_SAYS(other.status().text, "without what led to /plain/shade");
    CHECK(other.authored("/odd-2")->wires.at(0).target == other.actor_at("/odd-2/shade"));
    CHECK(other.actor_at("/odd-2").value("Spawner.prefab").text() == "spark-2");
    CHECK_SAYS(other.document().text(), R"("../art/bulb.json")");
    REQUIRE(editor::paste(other, text, "/odd"));
    CHECK(other.document().actors().prefabs() ==
          std::vector<std::string>{"spark", "lamp", "spark-2"});

    tabs.workspace.show(tabs.scene);
    REQUIRE(editor::paste(tabs.scene, text));
    CHECK(tabs.scene.authored("/switch-2")->wires.at(0).to == "/plain/shade");
    CHECK(tabs.scene.document().actors().prefabs().size() == 2);
}

TEST_CASE("any scene, actor or list can be pasted, and other text changes nothing") {
    Tabs tabs;
    for (const char* text :
         {"", "words", "3", "{}", "[3]", R"({"behaviours": ["Health"], "Health.max": -1})"}) {
        CHECK_FALSE(editor::paste(tabs.scene, text));
        CHECK_FALSE(tabs.scene.document().modified());
    }
    REQUIRE(editor::paste(
        tabs.scene,
        R"([{"name": "plain"}, {"wires": [{"on": "Died", "to": "../plain"}]}] // two)"));
    CHECK(tabs.scene.authored("/actor")->wires.at(0).to == "../plain-2");
}

TEST_CASE("saving as another file keeps the paths right, and the old file as it was") {
    Tabs tabs;
    REQUIRE(tabs.set("/plain", "Health.max", 40));
    CHECK_THROWS_AS(tabs.workspace.save_as(tabs.file("scene.json/copy.json")), Error);
    tabs.workspace.save_as(tabs.file("far/copy.json"));
    CHECK(tabs.workspace.sessions().size() == 1);
    CHECK(tabs.health("/plain") == 40);
    CHECK(tabs.now().faults().empty());
    CHECK_FALSE(tabs.now().document().modified());
    CHECK(tabs.read("scene.json") == lamps);
    CHECK(editor::Workspace::recent_files() ==
          std::vector{tabs.file("far/copy.json"), tabs.file("scene.json")});
    CHECK_FALSE(tabs.workspace.open(tabs.file("scene.json")).document().can_recover());
}

}  // namespace
}  // namespace troupe::test

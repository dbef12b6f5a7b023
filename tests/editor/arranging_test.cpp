// Several actors at once, gizmos and graphs.

#include "gizmos.hpp"
#include "panels/actor_commands.hpp"
#include "panels/graph.hpp"
#include "panels/properties.hpp"
#include "view/selecting.hpp"

#include <troupe/behaviours/state_machine.hpp>

namespace troupe::test {
namespace {

using namespace editor;

constexpr std::string_view crates =
    R"({"prefabs": {"pair": {"children": [{"name": "top", "behaviours": ["Visual"]}]}}, "actors": [
    {"name": "a", "position": [-2, 3, 0], "behaviours": ["Visual", "Health", {"type": "Variables", "values": {"x": 1, "y": 2}}]},
    {"name": "b", "position": [2, 5, 0], "prefab": "pair", "behaviours": [{"type": "Variables", "values": {"x": 3, "y": 4}}]},
    {"name": "table", "position": [2, 0.5, 0], "scale": [2, 1, 2], "behaviours": ["Visual", "Health"]},
    {"name": "nowhere"}]})";

TEST_CASE("a change goes to each selected actor that has the property, and only where it changed") {
    Viewed viewed{crates};
    const std::vector<std::string> all{"/nowhere", "/table", "/b", "/a"};
    const auto change = [&](const std::string& key, const Value& value) {
        const Value shown = value_to_edit(viewed.session, "/a", key).value();
        REQUIRE(viewed.session.edit([&](Document& it) {
            set_for_all(viewed.session, it, all, key, shown, constant(value));
        }));
    };
    change("position", glm::vec3{-2, 3, 7});
    change("Health.max", 8);
    change("Variables.values", Value::Map{{"x", 9}, {"y", 2}});
    CHECK(viewed.place("/b") == glm::vec3{2, 5, 7});
    CHECK(viewed.place("/nowhere") == glm::vec3{0, 0, 7});
    CHECK(viewed.session.actor_at("/table").value("Health.max") == Value{8});
    CHECK(viewed.session.actor_at("/b").value("Variables.values").text() == "{x: 9, y: 4}");
    CHECK(differ_in(viewed.session, all, "position"));
    CHECK_FALSE(differ_in(viewed.session, {"/a", "/table"}, "Health.max"));
}

TEST_CASE("several actors turn and scale about a pivot, by the chosen steps") {
    Viewed viewed{crates};
    viewed.session.select({"/a", "/b"});
    const auto drag = [&](Tool tool, Handle handle, glm::vec3 from, glm::vec3 to) {
        Manipulation hand{
            viewed.session,
            {{.tool = tool, .is_pivot = true}, handle, viewed.lens, *viewed.lens.pixel(from)}};
        hand.drag_to(*viewed.lens.pixel(to), snap_to(viewed.session.world(), {}),
                     {.degrees = 90, .scale = 0.5F});
        hand.commit();
    };
    drag(Tool::scale, along_x, {1, 0, 0}, {1.6F, 0, 0});
    CHECK(viewed.place("/a") == glm::vec3{-3, 3, 0});
    drag(Tool::turn, along_y, {1, 0, 0}, {0.5F, 0, -1});
    CHECK(viewed.place("/a") == glm::vec3{0, 3, 3});
    CHECK(viewed.place("/b") == glm::vec3{0, 5, -3});
    CHECK(viewed.session.document().contents().value("/b", "rotation")->text() == "[0, 90, 0]");
    CHECK(snap_to(viewed.session.world(), {}, 0.25F)({0.3F, 1.1F, -0.4F}) ==
          glm::vec3{0.25F, 1, -0.5F});
}

TEST_CASE("a box in a flat view selects what is in it, and an instance for its parts") {
    Viewed viewed{crates};
    OrbitCamera camera;
    camera.look_from(0, 0);
    const Lens front{camera.camera(), {1600, 1200}};
    CHECK(front.pixel({1, 1, 0}) == front.pixel({1, 1, -5}));
    CHECK(actors_in_box(viewed.session, viewed.list(), {}, front, *front.pixel({3, 6, 0}),
                        *front.pixel({-3, 2, 0})) == std::vector<std::string>{"/a", "/b"});
    camera.look_from(0, -1);
    CHECK(close_to(Lens{camera.camera(), {4, 4}}.ray({1, 1}).direction, {0, -1, 0}));
}

TEST_CASE(
    "actors drop onto the surface under them, or the ground, and what is placed stands there") {
    Viewed viewed{crates};
    viewed.session.select({"/a", "/b"});
    REQUIRE(drop_selection(viewed.session, viewed.list()));
    CHECK(viewed.place("/a") == glm::vec3{-2, 0.5F, 0});
    CHECK(viewed.place("/b") == glm::vec3{2, 1.5F, 0});
    const std::string before = viewed.session.document().text();
    REQUIRE(place_on_surface(viewed.session, "Capsule", {5, 1, 5}));
    CHECK(viewed.place("/capsule") == glm::vec3{5, 2, 5});
    viewed.session.edit([](Document& document) { document.undo(); });
    CHECK(viewed.session.document().text() == before);
}

TEST_CASE("a mechanism's stops are dragged, through several turns and from where it stands") {
    Viewed viewed{R"({"actors": [
        {"name": "valve", "behaviours": [{"type": "Turnable", "min": 0, "max": 90}, {"type": "Grabbable", "points": [{"position": [0, 2, 0]}]}]},
        {"name": "drawer", "behaviours": [{"type": "Slidable", "axis": [1, 0, 0], "min": 0, "max": 2, "offset": 1}]}]})"};
    CHECK(drag_gizmo(viewed, "/valve", {{0, 0, -2}, {-2, 0, 0}, {0, 0, 2}, {2, 0, 0}, {0, 0, -2}},
                     {2, 0, 0}) == "Turnable.max 450");
    const glm::vec3 right = viewed.lens.camera.pose[0];
    CHECK(drag_gizmo(viewed, "/valve", {{0, 2, 0}, glm::vec3{0, 2, 0} + right}) ==
          R"(Grabbable.points [{position: [0.85, 2, -0.55]}])");
    const Figures figures = gizmos_of(viewed, "/drawer");
    const auto stop = std::ranges::find(figures.handles, "Slidable.max", &FieldHandle::property);
    REQUIRE(stop != figures.handles.end());
    CHECK(stop->value_at(stop->pixel, true) == Value{2});
    CHECK(stop->pixel.x > viewed.lens.pixel({1.5F, 0, 0})->x);
}

struct Aura : Behaviour {
    static void describe(BehaviourType<Aura>& type) {
        type.name("Aura")
            .property("reach", &Aura::reach, {.max = 4})
            .property("on", &Aura::on)
            .gizmo({.radius = "reach", .when = "on"});
    }
    float reach = 2;
    bool on = true;
};

struct Misdrawn : Behaviour {
    static void describe(BehaviourType<Misdrawn>& type) {
        type.name("Misdrawn").gizmo({.radius = "reach"});
    }
};

TEST_CASE("a user's type has the gizmo that it declares, within its field's bounds") {
    Viewed viewed{R"({"actors": [{"name": "a", "behaviours": ["Aura"]}]})",
                  stock_registry().add<Aura>()};
    const glm::vec3 left = -viewed.lens.camera.pose[0];
    CHECK(drag_gizmo(viewed, "/a", {left * 2.0F, left * 3.0F, left * 5.0F}) == "Aura.reach 3");
    const FieldHandle handle = gizmos_of(viewed, "/a").handles.at(0);
    FieldDrag{viewed.session, handle}.drag_to(*viewed.lens.pixel(left), false);
    CHECK(viewed.session.actor_at("/a").value("Aura.reach") == Value{3});
    viewed.set("/a", "Aura.on", false);
    CHECK(gizmos_of(viewed, "/a").lines.empty());
    CHECK_THROWS_WITH(Registry{}.add<Misdrawn>(),
                      doctest::Contains{R"(has a gizmo that names "reach")"});
}

std::string text_of(const Graph& graph) {
    std::string text;
    for (const GraphBox& box : graph) {
        text += std::to_string(box.column) + box.key + '(';
        for (const GraphLine& line : box.lines) {
            text += line.text + (line.to ? '>' + graph[*line.to].key : "") +
                    (line.place ? "" : "!") + ';';
        }
        text += std::string(box.next.size(), '+') + ") ";
    }
    return text;
}

TEST_CASE("the graph has each wire and binding, and each box is to the right of what leads to it") {
    Viewed viewed{
        R"({"prefabs": {"foe": {"wires": [{"on": "Died", "send": "Destroy"}]}}, "actors": [
        {"name": "sign", "behaviours": ["Gauge"], "bindings": [{"property": "Gauge.value", "from": "/foe:Health.current"}]},
        {"name": "foe", "prefab": "foe", "behaviours": ["Health"], "wires": [{"on": "Died", "to": "@world", "send": "Quit"}]},
        {"name": "idle"}, {"name": "chosen"}]})"};
    viewed.session.select({"/chosen"});
    CHECK(text_of(graph_of_wires(viewed.session)) ==
          "1/sign(Health.current → Gauge.value>/foe;) 0/foe(Died → Destroy>/foe!;Died → "
          "Quit>@world;) 1@world() 0/chosen() ");
}

TEST_CASE("a diagram has its states with their transitions, or its steps in their groups") {
    const Diagram states = ext::description_of<StateMachine>().diagrams.at(0);
    CHECK(
        text_of(graph_of(
            states, json::parse_value(R"(["shut", "open"])"),
            json::parse_value(
                R"([{"from": "shut", "on": "Entered", "to": "open"}, {"after": 3, "to": "shut"}])"))) ==
        "0shut(on Entered>open;) 1open() 0(after 3>shut;) ");
    CHECK(
        text_of(graph_of(
            {.is_sequence = true},
            json::parse_value(
                R"([{"name": "a", "on": "X"}, {"name": "b", "group": "g"}, {"name": "c", "group": "g"}])"),
            {})) == "0a(on X!;++) 1b(!;) 1c(!;) ");
}

TEST_CASE("a step's uses follow its name, and a deleted actor leaves its highlight") {
    Viewed viewed{
        R"({"actors": [{"name": "lamp"}, {"name": "trainer", "behaviours": [{"type": "Procedure",
        "steps": [{"name": "a", "on": "Died", "highlight": ["/lamp", "."]}, {"name": "b", "on": "Died"}],
        "rules": [{"name": "r", "on": "Damage", "after": "b"}]}],
        "wires": [{"on": "StepDone", "when": {"step": "b"}, "send": "Destroy"}]}]})"};
    viewed.session.select({"/lamp"});
    REQUIRE(delete_selection(viewed.session));
    CHECK_SAYS(viewed.session.document().text(), R"("highlight": ["."])");
    REQUIRE(viewed.set(
        "/trainer", "Procedure.steps",
        json::parse_value(R"([{"name": "a", "on": "Died"}, {"name": "z", "on": "Died"}])")));
    CHECK_SAYS(viewed.session.document().text(), R"("after": "z")");
    CHECK_SAYS(viewed.session.document().text(), R"({"step": "z"})");
}

}  // namespace
}  // namespace troupe::test

// The editor with physics, scripts, navigation and interfaces.

#include "gizmos.hpp"
#include "panels/actor_commands.hpp"
#include "panels/expressions.hpp"
#include "panels/presets.hpp"
#include "playing.hpp"
#include "source_line.hpp"
#include "view/widgets.hpp"

#include <troupe/navigation/navigation.hpp>
#include <troupe/physics/physics.hpp>
#include <troupe/script/script.hpp>
#include <troupe/ui/ui.hpp>

namespace troupe::test {
namespace {

using namespace editor;

Registry with_modules() {
    Registry registry = stock_registry();
    for (const auto add : {add_physics, add_navigation, add_scripts, add_ui}) {
        add(registry);
    }
    return registry;
}

TEST_CASE("each preset can be placed twice with no finding, and the player walks and jumps") {
    for (const Preset& preset : presets()) {
        Opened opened{R"({"subsystems": {"input": {"actions": {"jump": ["j"]}}}})", with_modules()};
        CAPTURE(preset.name);
        REQUIRE(place_prefab(opened.session, std::string{preset.name}));
        CHECK(faults_in(opened.session.document().text(), with_modules()) == "");
        CHECK_SAYS(opened.session.document().text(), R"("jump": ["j"])");
        CHECK(place_prefab(opened.session, std::string{preset.name}));
    }
    Playing playing{"{}", with_modules()};
    REQUIRE(place_prefab(playing.session, "Floor"));
    REQUIRE(place_prefab(playing.session, "Player"));
    playing.steps(10);
    playing.play().tell_input(InputButton{Button::w, true});
    playing.shoot();
    playing.steps(15);
    CHECK(playing.place("/player").z < -1);
    CHECK(playing.place("/player").y > 0.5F);
    CHECK(playing.session.problems().empty());
}

TEST_CASE("a copy brings the scripts and the includes that it needs, in one undo step") {
    Opened opened{"{}", with_modules()};
    opened.write("a/hit.txt", "");
    opened.write("a/game.lua",
                 R"(troupe.behaviour("Reach", { properties = { notes = { type = "file" } } }))");
    opened.write("a/common.json", R"({"prefabs": {"coin": {"tags": ["gold"]}}})");
    Session source{
        with_modules(),
        opened
            .write("a/level.json", R"({"include": ["common.json"], "scripts": ["game.lua"],
        "actors": [{"name": "arm", "behaviours": [{"type": "Reach", "notes": "hit.txt"}]},
                   {"name": "coin", "prefab": "coin"}, {"name": "plain"}]})")
            .string()};
    const auto bring = [&](const std::string& actor) {
        source.select({actor});
        REQUIRE(paste(opened.session, copy_selection(source)));
        CHECK(opened.session.faults().empty());
        std::string text = opened.session.document().text();
        opened.session.edit([](Document& document) { document.undo(); });
        CHECK(opened.session.document().text() == "{}");
        return text;
    };
    CHECK(bring("/plain").find("a/") == std::string::npos);
    CHECK_SAYS(bring("/coin"), R"("a/common.json")");
    const std::string arm = bring("/arm");
    CHECK_SAYS(arm, R"("a/game.lua")");
    CHECK_SAYS(arm, R"("a/hit.txt")");
    CHECK_FALSE(
        paste(opened.session, R"({"scripts": ["a/game.lua"], "actors": [{"position": "high"}]})"));
    CHECK(opened.session.document().text() == "{}");
}

TEST_CASE("the game's id and the scene's scripts are set like any setting") {
    Opened opened{"{\n  \"actors\": []\n}", with_modules()};
    opened.write("game.lua", R"(troupe.behaviour("Hop", {}))");
    REQUIRE(opened.session.edit([](Document& it) {
        it.contents().set("game", "id", "hopper");
        it.contents().set("scene", "scripts", Value::List{"game.lua"});
    }));
    CHECK(opened.session.document().types().behaviour("Hop") != nullptr);
    CHECK(opened.session.document().text() ==
          R"({
  "scripts": ["game.lua"],
  "game": { "id": "hopper" },
  "actors": []
})");
    REQUIRE(opened.session.edit([](Document& it) {
        it.contents().revert("game", "id");
        it.contents().revert("scene", "scripts");
    }));
    CHECK_FALSE(opened.session.document().modified());
}

TEST_CASE("every stock gizmo draws, for every kind that it is declared for") {
    const Registry registry = with_modules();
    for (const meta::BehaviourDescription* type : registry.behaviours()) {
        for (const Gizmo& gizmo : type->subsystem ? std::vector<Gizmo>{} : type->gizmos) {
            World world{registry, {.log = [](Severity, std::string_view) {}}};
            Figures figures;
            CAPTURE(type->name + ' ' + gizmo.when);
            ext::spawn(world, std::array{type}, {}, [&](Actor actor) {
                if (gizmo.when.starts_with("kind=")) {
                    actor.set(type->name + ".kind", gizmo.when.substr(5));
                }
                if (gizmo.shape == Gizmo::Shape::screen) {
                    actor.set(type->name + '.' + gizmo.offset, glm::vec2{0.5F});
                } else if (type->name == "Shape") {
                    actor.set("Shape.points",
                              std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
                }
                add_gizmos(world, Types{registry}, actor, {}, {OrbitCamera{}.camera(), {800, 600}},
                           figures);
            });
            CHECK(figures.lines.size() + figures.handles.size() > 0);
        }
    }
}

TEST_CASE("the handles of a shape, a hinge and a spot set their fields, under the actor's scale") {
    Viewed viewed{R"({"actors": [
        {"name": "box", "scale": 2, "behaviours": ["Shape"]},
        {"name": "drum", "behaviours": [{"type": "Shape", "kind": "cylinder"}]},
        {"name": "door", "behaviours": [{"type": "Shape", "size": 0.01}, "Body", {"type": "Joint", "kind": "hinge", "min": -90, "max": 0}]},
        {"name": "spot", "behaviours": [{"type": "Light", "kind": "spot", "range": 2, "cone_degrees": 180}]}]})",
                  with_modules()};
    CHECK(drag_gizmo(viewed, "/box", {{0, 1, 0}, {0, 3, 0}}) == "Shape.size [1, 3, 1]");
    CHECK(drag_gizmo(viewed, "/drum", {{-0.5F, 0, 0}, {-1, 0, 0}}) == "Shape.size [2, 1, 2]");
    CHECK(drag_gizmo(viewed, "/door", {{2, 0, 0}, {2, 0, -2}}, {2, 0, 0}) == "Joint.max 45");
    CHECK(drag_gizmo(viewed, "/spot", {{0, 2, 0}, {0, 1, -1}}) == "Light.cone_degrees 90");
    CHECK(drag_gizmo(viewed, "/spot", {{0, 0, -2}, {0, 0, -3}}) == "Light.range 3");
}

TEST_CASE("a widget is found where it is drawn, and a drag moves, sizes or reorders it") {
    Viewed viewed{R"({"actors": [
        {"name": "hud", "behaviours": [{"type": "Panel", "screen": [0, 0], "size": [0.4, 0]}], "children": [
          {"name": "one", "behaviours": ["Button"]}, {"name": "two", "behaviours": ["Button"]}]},
        {"name": "board", "behaviours": [{"type": "Panel", "layout": "free", "size": 3, "padding": 0}], "children": [
          {"name": "pin", "behaviours": [{"type": "Button", "size": 1}]}]}]})",
                  with_modules()};
    Session& session = viewed.session;
    const auto widgets = [&] { return Widgets{session.world(), viewed.lens}; };
    const auto middle_of = [&](const char* path) {
        return glm::vec2{widgets().find(session.actor_at(path))->rect *
                         glm::vec4{0.5F, 0.5F, 0, 1}} *
               viewed.lens.size;
    };
    const auto drag = [&](const FieldHandle& handle, glm::vec2 to) {
        FieldDrag hand{session, handle};
        hand.drag_to(to, true);
        hand.commit();
    };
    const auto at = [&](glm::vec3 point) { return *viewed.lens.pixel(point); };
    CHECK(widgets().at(middle_of("/hud/two"), 1)->actor == session.actor_at("/hud/two"));
    CHECK(widgets().at(at({0.4F, 0.4F, 0}), 100)->actor == session.actor_at("/board/pin"));
    CHECK(widgets().at(at({0.4F, 0.4F, 0}), 1) == nullptr);

    drag(widgets().mover(*widgets().find(session.actor_at("/board/pin")), at({0, 0, 0})),
         at({1, 0.5F, 0}));
    CHECK(session.actor_at("/board/pin").value("Button.anchor").text() == "[1, 0.25]");
    Figures figures;
    widgets().add_figure(*widgets().find(session.actor_at("/board")), figures);
    drag(figures.handles.at(0), at({2, -1.5F, 0}));
    CHECK(session.actor_at("/board").value("Panel.size").text() == "[4, 3]");

    const auto gap =
        widgets().gap_at(*widgets().find(session.actor_at("/hud/one")), middle_of("/hud/two"));
    REQUIRE(gap);
    CHECK((gap->sibling == session.actor_at("/hud/two") && gap->is_after));
    drag(widgets().mover(*widgets().find(session.actor_at("/hud")), middle_of("/hud")),
         viewed.lens.size / 2.0F);
    CHECK(session.actor_at("/hud").value("Panel.screen").text() == "[0.5, 0.5]");
}

TEST_CASE("an expression's fault is told before it is written") {
    Opened opened{"{}", with_modules()};
    const ExpressionScope scope{.uses = Value::Map{{"left", "/a:Health.current"}}, .on = "Damage"};
    CHECK(fault_in(opened.session, "left < message.amount", scope) == "");
    CHECK_SAYS(fault_in(opened.session, "lift < 1", scope), "lift");
    CHECK_SAYS(fault_in(opened.session, "message.amont", scope), "amont");
    CHECK(fault_in(opened.session, "left <", scope) != "");
    CHECK(name_for("Health.left", scope.uses) == "left2");
}

TEST_CASE("a script's type has its gizmo and a timeline, and its error leads to its line") {
    Playing playing{"{}", with_modules()};
    playing.session.stop_playback();
    const std::string script = playing
                                   .write("my code/ticker.lua", R"(
local Ticker = troupe.behaviour("Ticker", { properties = { reach = 2 }, state = { ticks = 0 },
                                            gizmos = { { shape = "circle", radius = "reach" } } })
function Ticker:update()
    self.ticks = self.ticks + 1
    assert(self.ticks < 30)
end)")
                                   .string();
    REQUIRE(paste(
        playing.session,
        R"({"scripts": ["my code/ticker.lua"], "actors": [{"name": "a", "behaviours": ["Ticker"]}]})"));
    CHECK(playing.session.document().types().behaviour("Ticker")->gizmos.at(0).shape ==
          Gizmo::Shape::circle);
    REQUIRE(playing.session.start_playback() != nullptr);
    CHECK_THROWS_AS(playing.session.breakpoints.add(playing.play().world(),
                                                    {"/a", {}, "Ticker.ticks", "value >"}),
                    Error);
    playing.session.breakpoints.add(playing.play().world(),
                                    {"/a", {}, "Ticker.ticks", "value > 11"});
    playing.play().set_running(true);
    playing.finish();
    CHECK(playing.play().world().steps() == 12);
    playing.go_to(5);
    CHECK(playing.session.shown_at("/a").value("Ticker.ticks") == Value{5});
    playing.steps(30);
    REQUIRE(playing.session.problems().size() == 1);
    const auto place = source_line_in(playing.session, playing.session.problems()[0].text);
    REQUIRE(place);
    CHECK(place->file == script);
    CHECK(place->line == 6);
}

TEST_CASE("a timeline is exact from snapshots of bodies that collide, joints and navigators") {
    Play play{R"({"prefabs": {"crate": {"behaviours": ["Shape", "Body"]}}, "actors": [
        {"position": [0, -0.5, 0], "scale": [20, 1, 20], "behaviours": ["Shape"]},
        {"position": [0, 3, 0], "behaviours": [{"type": "Spawner", "prefab": "crate", "seconds": 0.2, "radius": 0.5}]},
        {"name": "flap", "position": [1, 1, 0], "behaviours": ["Shape", "Body", {"type": "Joint", "kind": "hinge", "axis": [0, 0, 1]}]},
        {"position": [8, 0, 8], "behaviours": [{"type": "Navigator", "target": "/flap"}]}]})",
              with_modules()};
    Timeline timeline{play.world, {.seconds_between_snapshots = 0}};
    std::vector<std::uint64_t> hashes{play.world.hash()};
    for (int step = 0; step < 240; ++step) {
        play.world.step();
        hashes.push_back(play.world.hash());
    }
    for (const std::uint64_t step : {200, 33, 239, 120, 0, 240}) {
        timeline.rewind(step);
        CHECK((play.world.steps() > 0 || step < 100));
        play.steps(static_cast<int>(step - play.world.steps()));
        CHECK(play.world.hash() == hashes[step]);
    }
    CHECK(play.log.empty());
}

}  // namespace
}  // namespace troupe::test

#include "script/game.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/scene/trace.hpp>

#include <set>
#include <sstream>

namespace troupe::test {

namespace {

const std::string plant =
    R"~({"messages": {"DoorOpened": {"angle": 0, "by": {"type": "actor"}}}, "actors": [
    {"name": "valve", "behaviours": [{"type": "Variables", "values": {"angle": 0}}]},
    {"name": "pump", "behaviours": [{"type": "Variables", "values": {"bar": 6}}],
     "bindings": [{"property": "Variables.bar", "using": {"angle": "/valve:Variables.angle"}, "value": "6 * (1 - angle / 1080)"}]},
    {"name": "mistakes", "behaviours": ["Counter"]},
    {"name": "door", "wires": [
      {"on": "DoorOpened", "using": {"bar": "/pump:Variables.bar"}, "if": "bar > 2", "to": "/mistakes", "send": "Count"},
      {"on": "DoorOpened", "if": "message.by and message.by:has_tag('player')", "to": {"$from": "by"}, "after": 0.3,
       "send": "Damage", "with": {"amount": {"$value": "message.angle * 2"}}}]},
    {"name": "player", "tags": ["player"], "behaviours": ["Health"]}]})~";

TEST_CASE("a mistake is counted if the door opens while the pressure is above 2") {
    Play play{plant, with_scripts()};
    AnyMessage opened = play.world.message("DoorOpened");
    for (const auto& [angle, mistakes] : {std::pair{0, 1}, {540, 2}, {900, 2}}) {
        play.at("/valve").set("Variables.angle", angle);
        play.steps(1);
        play.at("/door").send(opened);
        play.steps(1);
        CHECK(play.at("/mistakes").value("Counter.value") == Value{mistakes});
    }
    CHECK(play.at("/pump").value("Variables.bar").as<double>() == doctest::Approx(1));
    CHECK(play.log == "");
}

TEST_CASE(
    "a wire sends a computed value to the message's actor after a delay, through a save and into "
    "the trace") {
    Play play{plant, with_scripts()};
    std::ostringstream trace;
    start_trace(play.world, trace);
    play.at("/door").send(
        play.world.message("DoorOpened", Value::Map{{"angle", 10}, {"by", play.at("/player")}}));
    play.steps(5);
    Resumed resumed{play};
    for (World* world : {&play.world, &resumed.world}) {
        for (int step = 5; step < 18; ++step) {
            world->step();
        }
        CHECK(world->find("/player").value("Health.current") == Value{100});
        world->step();
        CHECK(world->find("/player").value("Health.current") == Value{80});
        world->find("/door").send(world->message("DoorOpened"));
        world->step();
    }
    CHECK(play.world.hash() == resumed.world.hash());
    CHECK_SAYS(
        trace.str(),
        R"("cause": 1, "type": "Damage", "from": "/door", "to": "/player", "with": {"amount": 20)");
    stop_trace(play.world);
}

TEST_CASE("each new key of a wire or a binding changes the hash") {
    std::set<std::uint64_t> hashes{Play{plant, with_scripts()}.world.hash()};
    for (const auto& [from, to] : {std::pair<std::string, std::string>{"bar > 2", "bar > 3"},
                                   {"0.3", "0.4"},
                                   {"angle * 2", "angle * 3"},
                                   {"/pump:Variables.bar", "/valve:Variables.angle"},
                                   {"1080", "1081"},
                                   {R"({"$from": "by"})", R"(".")"}}) {
        CHECK(hashes
                  .insert(Play{std::string{plant}.replace(plant.find(from), from.size(), to),
                               with_scripts()}
                              .world.hash())
                  .second);
    }
}

TEST_CASE("a wire whose condition fails has not matched, so a message goes on upward") {
    Game game{
        R"({"name": "top", "behaviours": ["Counter"], "children": [{"name": "it", "wires": [{"on": "Count", "if": "message.amount > 5", "send": "Fire"}]}]})"};
    for (const int amount : {1, 10}) {
        game.at("/top/it").send(game.world.message("Count", Value::Map{{"amount", amount}}),
                                Route::up);
    }
    game.steps(1);
    CHECK(game.get("/top", "Counter.value") == 1);
}

TEST_CASE("a wire of a dead actor reads the values that the actor last had") {
    Game game{R"({"name": "score", "behaviours": ["Counter"]},
        {"name": "foe", "behaviours": [{"type": "Variables", "values": {"points": 7}}], "wires": [
          {"on": "Destroyed", "using": {"points": ".:Variables.points"}, "to": "/score", "send": "Count", "with": {"amount": {"$value": "points"}}}]},
        {"name": "fan", "wires": [{"on": "Fire", "using": {"points": "/foe:Variables.points"}, "if": "points > 1", "send": "Destroy"}]})"};
    game.at("/foe").destroy();
    Resumed resumed{game};
    resumed.world.step();
    CHECK(resumed.world.find("/score").value("Counter.value") == Value{7});
    game.send("/fan", "Fire");
    CHECK(game.get("/score", "Counter.value") == 7);
    CHECK_SAYS(game.log, R"(the actor of "points" is gone)");
}

TEST_CASE(
    "expressions see vectors, rotations, colours and subsystems, and a binding can format one") {
    Game game{R"({"name": "a", "position": [3, 4, 0], "rotation": [0, 90, 0], "color": "#ff0000"},
        {"name": "b", "behaviours": ["Label"], "bindings": [
          {"property": "position", "using": {"p": "/a:position", "r": "/a:rotation"}, "value": "p + r * vec3(0, 0, -1) "},
          {"property": "color", "using": {"c": "/a:color"}, "value": "c:lerp(color('#0000ff'), 1) "},
          {"property": "visible", "using": {"paused": "@world:paused"}, "value": "paused"},
          {"property": "Label.text", "using": {"p": "/a:position"}, "value": "p:length() + #actor:name() ", "format": "{:.1f} m"}]})"};
    CHECK(near(game.position("/b"), {2, 4, 0}));
    CHECK(game.get<std::string>("/b", "color") == "#0000ff");
    CHECK_FALSE(game.get<bool>("/b", "visible"));
    CHECK(game.get<std::string>("/b", "Label.text") == "6.0 m");
    CHECK(game.log == "");
}

TEST_CASE("a state machine's transition takes using and if, with a message, a delay or neither") {
    Game game{R"({"name": "pump", "behaviours": [{"type": "Variables", "values": {"bar": 0}}]},
        {"name": "it", "behaviours": [{"type": "StateMachine", "states": ["a", "b", "c", "d"], "transitions": [
          {"from": "a", "on": "Count", "using": {"bar": "../pump:Variables.bar"}, "if": "message.amount > bar", "to": "b"},
          {"from": "b", "using": {"bar": "/pump:Variables.bar"}, "if": "bar > 2", "to": "c"},
          {"from": "c", "after": 0.1, "if": "actor:has_tag('go') ", "to": "d"}]}]})"};
    const auto state = [&] { return game.get<std::string>("/it", "StateMachine.state"); };
    game.send("/it", "Count", Value::Map{{"amount", 0}});
    CHECK(state() == "a");
    game.send("/it", "Count", Value::Map{{"amount", 1}});
    game.steps(5);
    CHECK(state() == "b");
    game.at("/pump").set_name("renamed");
    Resumed resumed{game};
    resumed.world.find("/renamed").set("Variables.bar", 3);
    resumed.world.advance(0.5);
    CHECK(resumed.world.find("/it").value("StateMachine.state") == Value{"c"});
    resumed.world.find("/it").add_tag("go");
    resumed.world.step();
    CHECK(resumed.world.find("/it").value("StateMachine.state") == Value{"d"});
}

TEST_CASE("a faulty expression is an error at its place when the file is checked") {
    const auto wire = [](const std::string& keys) {
        return faults_of(
            R"({"behaviours": [{"type": "Variables", "values": {"bar": 1}}], "wires": [{"on": "Damage", "send": "Destroy",)"
            "\n" +
            keys + "}]}");
    };
    CHECK(wire(R"("using": {"bar": ".:Variables.bar"}, "if": "bar > message.amount")") == "");
    CHECK_SAYS(wire(R"("using": {"bar": ".:Variables.bar"}, "if": "baar > 2")"),
               R"(2:44: error: this expression has no name "baar"; did you mean "bar"?)");
    for (const auto& [keys, words] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"("if": "message.amout > 2")", R"(did you mean "amount"?)"},
             {R"("if": "amount > 2")", R"(did you mean "message.amount"?)"},
             {R"("if": "math.flor(1) ")", R"(did you mean "floor"?)"},
             {R"("if": "math.random() > 0")", "cannot change anything"},
             {R"("if": "1 != 2")", R"("~=")"},
             {R"("if": "1, 2")", "not an expression"},
             {R"("if": "")", "not an expression"},
             {R"("if": "(function() end)() ")", "cannot define a function"},
             {R"("if": "_ENV")", "no name"},
             {R"("if": "os.exit() ")", R"(no name "os")"},
             {R"("if": true)", "in quotes"},
             {R"("using": {"end": ".:position"}, "if": "true")", "cannot be a name"},
             {R"("using": {"a": "position"}, "if": "a")", "a path, a colon and a property"},
             {R"("using": {"a": "/nobody:position"}, "if": "a")", "there is no actor"},
             {R"("using": {"a": ".:Variables.baar"}, "if": "a")", R"(did you mean "bar"?)"},
             {R"("using": {"a": ".:Health.max"}, "if": "a")", "has no Health"},
             {R"("to": {"$from": "amount"})", "not the kind of value"},
             {R"("after": -1)", "at least 0"}}) {
        CHECK_SAYS(wire(keys), words);
    }
    CHECK_SAYS(faults_of(R"({"bindings": [{"property": "visible", "value": "message.x"}]})"),
               "no message sets it off");
    CHECK_SAYS(
        faults_of(
            R"({"behaviours": [{"type": "StateMachine", "states": ["a"], "transitions": [{"to": "a", "if": "x"}]}]})"),
        R"(no name "x")");
    CHECK_SAYS(faults_in(R"({"bindings": [{"property": "visible", "value": "true"}]})"),
               R"(the module "script")");
}

TEST_CASE("an expression that tries to change something fails, and changes nothing") {
    for (const std::string change :
         {"actor:destroy()", "actor:set('position.x', 1)", "actor:send('Destroy')",
          "actor:get('Meddler'):meddle()", "actor:get('Hierarchy'):set_world_position(vec3(1))",
          "math['ran' .. 'dom']()"}) {
        Game game{
            R"({"name": "it", "position": [0, 0, 0], "behaviours": ["Meddler"], "wires": [{"on": "Fire", "send": "Destroy", "if": ")" +
                change + R"( or true"}]})",
            R"(local M = troupe.behaviour("Meddler", { state = { n = 0 } }) function M:meddle() self.n = 1 end)"};
        game.send("/it", "Fire");
        CHECK_SAYS(game.log, "cannot change anything");
        CHECK(game.position("/it").x + game.get("/it", "Meddler.n") == 0);
    }
}

}  // namespace

}  // namespace troupe::test

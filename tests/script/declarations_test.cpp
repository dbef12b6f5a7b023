#include "script/game.hpp"

#include <troupe/ext/worlds.hpp>

namespace troupe::test {

namespace {

TEST_CASE("a scene and a script declare fields in the same form") {
    Play play{R"({"scripts": ["game.lua"], "messages": {"InJson": {
        "a": 1, "b": true, "c": "x", "d": [1, 2, 3], "e": {"type": "integer", "default": 2, "min": 0, "doc": "Whole"},
        "f": {"type": ["up", "down"]}, "g": {"type": "list of actor"}, "h": {"type": "color", "default": "#00f"},
        "i": {"type": "optional number", "was": "old", "published": true, "replicated": true}, "j": []}}})",
              with_scripts(),
              {{"game.lua", R"(troupe.message("InLua", {
        a = 1, b = true, c = "x", d = vec3(1, 2, 3), e = { type = "integer", default = 2, min = 0, doc = "Whole" },
        f = { type = { "up", "down" } }, g = { type = "list of actor" }, h = color("#00f"),
        i = { type = "optional number", was = "old", published = true, replicated = true }, j = {} }))"}}};
    using enum meta::Kind;
    const std::vector kinds{real,        boolean, string, vector,   integer,
                            enumeration, list,    color,  optional, any};
    for (const char* name : {"InJson", "InLua"}) {
        const std::vector<meta::Field>& fields = ext::message_named(play.world, name).fields;
        CHECK(std::ranges::equal(fields, kinds, {},
                                 [](const meta::Field& field) { return field.type->kind; }));
        CHECK((fields[4].doc == "Whole" && fields[4].min == 0 && fields[8].was == "old" &&
               fields[8].published && fields[8].replicated));
        for (const meta::Field& field : fields) {
            CHECK(play.world.message(name).value(field.name) ==
                  play.world.message("InJson").value(field.name));
        }
    }
    CHECK(play.world.message("InLua").value("h") == Value{"#0000ff"});
}

TEST_CASE("check finds a syntax error or a faulty declaration, at its line") {
    const std::string a = "local A = troupe.behaviour('A')\n";
    for (
        const auto& [script, words] : std::initializer_list<std::pair<std::string, const char*>>{
            {"\nif true then\n  x = = 1", "3:3: error: unexpected symbol near '='"},
            {"troupe.behavour('A')", R"(1:1: error: troupe has no "behavour"; did you mean)"},
            {"troupe.behaviour('A', {\npropertys = {} })",
             R"(2:1: error: a type's declaration has no key "propertys"; did you mean "properties"?)"},
            {"troupe.behaviour('A', {\nneeds = { 'Helth' } })",
             R"(2:1: error: there is no behaviour or subsystem "Helth"; did you mean "Health"?)"},
            {"troupe.behaviour('A', { sends = { 'Fyre' } })", R"(did you mean "Fire"?)"},
            {"troupe.behaviour('A', { after = { 'Spinn' } })", R"(did you mean "Spin"?)"},
            {"troupe.behaviour('A', { phase = 'soon' })", R"(one of "input")"},
            {"troupe.behaviour('A', { needs = 'Health' })", "must be a list"},
            {"troupe.behaviour('A', { state = {\n\nn = { default = -1, min = 0 } } })",
             "3:1: error: A.n:"},
            {"troupe.behaviour('A', { state = { actor = 0 } })",
             R"(every behaviour has "actor" already)"},
            {"troupe.behaviour('A', { state = { n = 0 }, properties = { n = 0 } })", "two fields"},
            {"troupe.behaviour('A', { needs = { 'B' } }) troupe.behaviour('B', { needs = { 'A' } "
             "})",
             "cycle"},
            {"troupe.behaviour('A', { after = { 'B' } }).update = print troupe.behaviour('B', { "
             "after = { 'A' } }).update = print",
             "cycle"},
            {a + "function A.handles:Damge() end",
             R"(2:1: error: there is no message "Damge"; did you mean "Damage"?)"},
            {a + "function A.handle:Damage() end", R"(did you mean "handles"?)"},
            {a + "function A:phase() end", "only a subsystem"},
            {a + "A.update = 3", "must be a function"},
            {a + a, "2:1: error: A is already declared"},
            {"require('nothing')", R"(there is no script "nothing.lua")"},
            {"require('../secret')", "cannot name a script"},
            {"require('game')", "requires itself"},
            {"local n = math.random()", "while the script loads"},
            {"\nwhile true do end", "2:1: error: this has run past its budget"},
            {"\x1bLuaT", "binary chunk"}}) {
        INFO(script);
        CHECK_SAYS(faults_of("", script), words);
    }
    CHECK_SAYS(faults_in(R"({"scripts": ["a.lua"]})", with_scripts(),
                         {{"a.lua", "require('b')"}, {"b.lua", "\n\nx ="}}),
               "3:1: error: unexpected symbol");
    CHECK_SAYS(faults_in(R"({"scripts": ["a.lua"]})", stock_registry(), {{"a.lua", ""}}),
               R"(the module "script")");
}

TEST_CASE("state outside the declared fields is refused when the script loads") {
    for (const char* script :
         {"local n = 0\nlocal function count() n = n + 1 end",
          "local n = 0 local function outer()\nreturn function() n = 1 end end",
          "local function counter() local n = 0\nreturn function() n = n + 1 end end "
          "troupe.behaviour('A').update = counter()",
          "\nfunction helper() end"}) {
        const std::string faults = faults_of("", script);
        CHECK_SAYS(faults, "2:1: error:");
        CHECK_SAYS(faults, "declare a field");
    }
    CHECK_SAYS(faults_of("",
                         "local each = ('a b'):gmatch('%a') troupe.behaviour('A').update = "
                         "function() each() end"),
               "an iterator cannot be kept");
    CHECK(faults_of("",
                    "local n = 0 n = n + 1 troupe.behaviour('A').update = function() local m = n; "
                    "(function() m = 2 end)() end") == "");
}

TEST_CASE("check warns of a function that Troupe would not call as it was meant") {
    const std::string a = "local A = troupe.behaviour('A')\n";
    for (const auto& [script, words] : std::initializer_list<std::pair<const char*, const char*>>{
             {"function A:Update() end", R"(nothing calls A:Update; did you mean "update"?)"},
             {"function A:udpate() end", R"(nothing calls A:udpate; did you mean "update"?)"},
             {"function A:Damage() end",
              "nothing calls A:Damage; to handle the message, write A.handles:Damage"},
             {"function A.update(dt) end", "this function's first parameter gets the behaviour"},
             {"function A.handles.Damage(hit) end",
              "this function's first parameter gets the behaviour"}}) {
        CHECK_SAYS(faults_of("", a + script), std::string{"2:1: warning: "} + words);
    }
    CHECK(faults_of("", a + "function A:Fire() end function A.update(me, dt) me:Fire() end "
                            "function A:heal() end "
                            "A.start = function(this) end A.handles.Reload = function(self) end") ==
          "");
    CHECK_SAYS(
        faults_of(R"({"behaviours": ["A"]})",
                  "troupe.subsystem('s', { state = { n = { default = 0, replicated = true } } })"),
        "s.n cannot be replicated");
    CHECK_SAYS(faults_of("", "troupe.behaviour('A', { state = { stats = { hp = 1 } } })"),
               R"(put them under "default")");
}

TEST_CASE(
    "check warns where a game's own message has taken the name of one that a behaviour knows") {
    const auto faults_on = [](const std::string& actor) {
        return faults_in(
            R"({"messages": {"Died": {}, "Damage": {}}, "scripts": ["game.lua"], "actors": [)" +
                actor + "]}",
            with_scripts(),
            {{"game.lua", "troupe.behaviour('Mourner').handles.Died = function() end"}});
    };
    CHECK_SAYS(
        faults_on(R"({"behaviours": ["Health"], "wires": [{"on": "Died", "send": "Destroy"}]})"),
        R"(Health knows is now "troupe.Died")");
    CHECK_SAYS(
        faults_on(R"({"behaviours": ["Health"], "wires": [{"on": "Fire", "send": "Damage"}]})"),
        R"(Health knows is now "troupe.Damage")");
    CHECK_SAYS(faults_on(R"({"behaviours": ["Health", "Mourner"]})"),
               R"(Health knows is now "troupe.Died")");
    CHECK(
        faults_on(
            R"({"behaviours": ["Health"], "wires": [{"on": "troupe.Died", "send": "Destroy"}]}, {"behaviours": ["Mourner"]})") ==
        "");
}

}  // namespace

}  // namespace troupe::test

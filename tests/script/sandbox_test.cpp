#include "script/game.hpp"

#include <lua.hpp>

namespace troupe::test {

namespace {

TEST_CASE("a script has no way to a file, a process, native code or bytecode") {
    for (const std::string name :
         {"io", "os", "debug", "package", "coroutine", "load", "loadfile", "dofile",
          "collectgarbage", "_G", "string.dump", "('').dump", "math.randomseed"}) {
        CHECK_SAYS(log_of_update("local _ = " + name), "scripts do without it");
    }
    CHECK(log_of_update("assert(not getmetatable('') and not getmetatable(self) and not "
                        "getmetatable(vec3()) and not getmetatable(math))") == "");
    CHECK_SAYS(log_of_update("setmetatable({}, { __gc = print })"), "cannot have __gc");
    CHECK_SAYS(log_of_update("setmetatable({}, { __mode = 'k' })"), "cannot have __mode");
}

TEST_CASE("a script saves only where a scene may") {
    const ScratchFolder elsewhere;
    const std::string file = (elsewhere.path() / "slot").string();
    CHECK_SAYS(
        log_of_update("self.world:find('@world'):send('SaveGame', { file = '" + file + "' })"),
        "outside the folders");
    CHECK_FALSE(std::filesystem::exists(file));
}

TEST_CASE("a script that runs away ends in an error, also inside pcall, and the world goes on") {
    for (const auto& [body, words] : std::initializer_list<std::pair<std::string, const char*>>{
             {"while true do end", "instructions"},
             {"local function f() return f() end f()", "instructions"},
             {"xpcall(error, function() while true do end end)", "instructions"},
             {"local _ <close> = setmetatable({}, { __close = function() while true do end end })",
              "instructions"},
             {"table.move({}, 1, 1e15, 2)", "instructions"},
             {"table.insert(setmetatable({}, { __len = function() return 1e15 end }), 1, 1)",
              "instructions"},
             {"table.concat(setmetatable({}, { __index = table.concat }), '', 1, 1e15)", "budget"},
             {"(''):rep(1e15)", "instructions"},
             {"('a'):rep(120):find(('a*'):rep(9) .. 'b')", "instructions"},
             {"('a'):rep(120):match(('.-'):rep(9) .. 'b')", "instructions"},
             {"for _ in ('a'):rep(1e5):gmatch('.*b') do end", "instructions"},
             {"('('):rep(1e5):gsub('%b()', '')", "instructions"},
             {"('a'):rep(1e5):gsub('', ('%0'):rep(1e5))", "instructions"},
             {"('a'):rep(1e6):find(('a'):rep(5e5) .. 'b', 1, true)", "instructions"},
             {"while true do self.actor:send('Heal') end", "budget"},
             {"self.world:spawn_many('x', 4e9)", "instructions"},
             {"local t = {} for _ = 1, 30 do t = { t, t } end self.list = t", "budget"},
             {"local s = 'x' while true do s = s .. s end", "memory"},
             {"local t = {} while true do t[#t + 1] = ('x'):rep(1e3):rep(1e3) end", "memory"},
             {"local s, t = ('x'):rep(1e6), {} for i = 1, 1e3 do t[i] = s end table.concat(t)",
              "memory"},
             {"string.pack('c2000000000', '')", "memory"}}) {
        INFO(body);
        const std::string log = log_of_update("while true do pcall(function() " + body +
                                              " end) self.n = 1 print('went on') end");
        CHECK_SAYS(log, "Trial is disabled");
        CHECK_SAYS(log, words);
        CHECK(log.find("went on") == std::string::npos);
    }
    CHECK_SAYS(log_of_update("local function f() return 1 + f() end f()"), "stack overflow");
    CHECK_SAYS(
        log_of_update(
            "local t = setmetatable({}, { __index = function(t, k) return t[k] end }) return t.x"),
        "stack overflow");
    CHECK_SAYS(log_of_update("('x'):rep(1e12)"), "memory limit");
}

TEST_CASE("a script whose instructions are very slow is stopped by the clock") {
    Play play{scene_with(R"({"behaviours": ["Slow"]})", "x"),
              with_scripts(),
              {{"game.lua", R"(troupe.behaviour("Slow").update = function()
        local a, b = ("\0"):rep(1e6), ("\0"):rep(1e6)
        while true do pcall(function() while a <= b do end end) end end)"}},
              Limits{}};
    play.steps(1);
    CHECK_SAYS(play.log, "budget of 0.75 seconds");
}

TEST_CASE("a handler that runs away does not take its caller with it") {
    Game game{R"({"name": "it", "behaviours": ["Caller", "Stuck"]})", R"(
        troupe.behaviour("Stuck").handles.Fire = function() while true do end end
        local Caller = troupe.behaviour("Caller", { state = { n = 0 } })
        function Caller:update() self.actor:call("Fire") self.n = self.n + 1 end
        function Caller.handles:Heal() self.actor:call("Heal") end)"};
    game.steps(2);
    CHECK(game.get("/it", "Caller.n") == 2);
    CHECK_FALSE(game.get<bool>("/it", "Stuck.enabled"));
    game.send("/it", "Heal");
    CHECK_SAYS(game.log, "Caller is disabled");
}

TEST_CASE("many actors that run away use little more than a few budgets") {
    std::string actors;
    for (int count = 0; count < 200; ++count) {
        actors += R"({"behaviours": ["Stuck"]},)";
    }
    Game game{actors, R"(local Stuck = troupe.behaviour("Stuck", { state = { n = 0 } })
        function Stuck:update() while true do for _ = 1, 1000 do end self.n = self.n + 1 end end)"};
    game.steps(1);
    double total = 0;
    for (const Actor actor : game.world.roots()) {
        total += actor.value("Stuck.n").as<double>();
    }
    CHECK(game.world.statistics().errors == 200);
    CHECK(total < 2 * game.world.roots().front().value("Stuck.n").as<double>());
}

TEST_CASE("the string and table functions give what Lua's own give") {
    const std::string cases = text_of_file("library.lua");
    const std::unique_ptr<lua_State, void (*)(lua_State*)> lua{luaL_newstate(), lua_close};
    luaL_openlibs(lua.get());
    REQUIRE(luaL_loadstring(lua.get(), cases.c_str()) == LUA_OK);
    lua_call(lua.get(), 0, 1);
    Play play{scene_with(R"({"name": "it", "behaviours": ["T"]})", "x"),
              with_scripts(),
              {{"library.lua", cases}, {"game.lua", R"(local results = require("library")
                  troupe.behaviour("T", { state = { text = "" } }).update = function(self) self.text = results(self.world:steps()) end)"}}};
    for (int seed = 1; seed <= 40; ++seed) {
        play.steps(1);
        lua_pushvalue(lua.get(), -1);
        lua_pushinteger(lua.get(), seed);
        lua_call(lua.get(), 1, 1);
        REQUIRE(play.at("/it").value("T.text").text() == lua_tostring(lua.get(), -1));
        lua_pop(lua.get(), 1);
    }
    CHECK(play.log == "");
}

}  // namespace

}  // namespace troupe::test

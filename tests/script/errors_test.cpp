#include "script/game.hpp"

namespace troupe::test {

namespace {

TEST_CASE(
    "an error gives the actor, the file, the line and a stack trace, and disables only its "
    "behaviour") {
    Game game{R"({"name": "it", "behaviours": ["Bad", "Spin"]})",
              R"(local Bad = troupe.behaviour("Bad", { state = { n = 0, list = {} } })
        local function helper(value)
            return value.field
        end
        function Bad:update()
            self.n = self.n + 1
            self.list[1] = 5
            helper(nil)
        end)"};
    game.steps(3);
    for (const char* part :
         {"/it: Bad is disabled", "game.lua:3: attempt to index a nil value",
          "stack traceback:", "game.lua:3: in helper", "game.lua:8: in the function at line 5"}) {
        CHECK_SAYS(game.log, part);
    }
    CHECK(game.get("/it", "Bad.n") == 1);
    CHECK(game.at("/it").value("Bad.list") == Value{Value::List{5}});
    CHECK(game.get<bool>("/it", "Spin.enabled"));
}

TEST_CASE("a wrong name or value gets its line and a hint") {
    for (const auto& [body, words] : std::initializer_list<std::pair<const char*, const char*>>{
             {"self.m = self.lst", R"(Trial has no field "lst"; did you mean "list"?)"},
             {"self.speed = 1", "declare a field"},
             {"self.actor:get('Helth')", R"(did you mean "Health"?)"},
             {"local _ = self.actor:get('Health').curent", R"(did you mean "current"?)"},
             {"self.actor:sned('Fire')", R"(did you mean "send"?)"},
             {"self.actor:send('Fyre')", R"(did you mean "Fire"?)"},
             {"self.actor:send('Damage', { amout = 1 })", R"(did you mean "amount"?)"},
             {"self.actor:send('Damage', 5)", "must be a table"},
             {"self.actor.send('Fire')", "with a colon"},
             {"self.world.time()", "with a colon"},
             {"self.world:subsystem('imput')", R"(did you mean "input"?)"},
             {"self.actor.position = vec3()", "an actor's set"},
             {"self.actor:set('position', 1)", "a list of 3 numbers"},
             {"self.actor:get('Hierarchy').position = vec3(0 / 0)", "finite"},
             {"self.n = 'x'", "cannot set Trial.n"},
             {"prnt(1)", R"(did you mean "print"?)"},
             {"math.flor(1)", R"(did you mean "floor"?)"},
             {"vec3():lenght()", R"(did you mean "length"?)"},
             {"table.insert(nil, 1)", "bad argument #1 to 'insert'"},
             {"table.sort({ 1, 'a' })", "attempt to compare"},
             {"require('x')", "at the top of the script"},
             {"local _ = self.actor.position", R"(value("position"))"},
             {"local _ = self + 1", "arithmetic on a behaviour or message value"},
             {"self.actor:add('StateMachine').states = { 'a', 2 }", R"("states[2]" must be)"},
             {"error({ code = 12 })", "not a string: {code: 12}"}}) {
        const std::string log = log_of_update(body);
        CHECK_SAYS(log, "game.lua:2: ");
        CHECK_SAYS(log, words);
    }
    CHECK_SAYS(log_of_update("self.list[self.actor] = 1"), "cannot set Trial.list");
}

TEST_CASE(
    "a write to a global, or to a table that outlives the callback, is an error when it happens") {
    for (const char* body :
         {"count = 1", "kept.n = 1", "kept.inner[1] = 2", "table.insert(kept.inner, 1)",
          "rawset(kept, 'x', 1)", "Trial.x = 1", "math.pi = 3", "string.x = 1",
          "getmetatable(object).x = 1", "getmetatable(setmetatable({}, kept)).x = 1",
          "object.x = 1", "_ENV.x = 1"}) {
        const std::string log = log_of_update(body,
                                              "local kept = { n = 0, inner = { 1 } } local object "
                                              "= setmetatable({}, { __newindex = rawset })");
        CHECK_SAYS(log, "game.lua:2: ");
        CHECK_SAYS(log, "declare a field");
    }
    CHECK_SAYS(log_of_update("setmetatable(kept, nil)", "local kept = {}"), "cannot change");
    CHECK(log_of_update("self.list = kept self.list[1] = 2 assert(kept[1] == 1)",
                        "local kept = { 1 }") == "");
}

TEST_CASE("a message or a behaviour that a script has kept cannot be used after it has gone") {
    CHECK_SAYS(log_of_update("local made = self.world:spawn({ 'Health' }) local health = "
                             "made:get('Health') made:remove('Health') health.max = 1"),
               "this Health is gone");
    Game game{R"({"name": "it", "behaviours": ["Thief"]})", R"(
        local Thief = troupe.behaviour("Thief", { state = { bag = {} } })
        function Thief.wraps:Damage(damage, next) self.bag[1], self.bag[2] = damage, next end
        function Thief:update()
            local bag = self.bag
            self.actor:call("Damage")
            local damage, next = table.remove(bag, 1), table.remove(bag, 1)
            print(select(2, pcall(function() return damage.amount end)), select(2, pcall(next)))
        end)"};
    game.steps(1);
    CHECK_SAYS(game.log, "this Damage is gone\tthis Damage is gone");
}

}  // namespace

}  // namespace troupe::test

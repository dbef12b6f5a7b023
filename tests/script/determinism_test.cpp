#include "script/game.hpp"

namespace troupe::test {

namespace {

TEST_CASE("pairs and next go through booleans, numbers, strings and actors in order") {
    CHECK(log_of_update(R"(
        local t = { "x", "y", zebra = 1, apple = 1, [-1.5] = 1, [true] = 1, [false] = 1, [self.actor] = 1, [10] = 1, B = 1 }
        local a, b = "", ""
        for key in pairs(t) do a = a .. tostring(key) .. " " end
        for key in next, t do b = b .. tostring(key) .. " " t[key] = nil end
        assert(a == b and next(t) == nil)
        print(a))") == "false true -1.5 1 2 10 B apple zebra /it \n");
    CHECK(
        log_of_update(
            "local t = { a = 1, b = 2, c = 3 } for key in pairs(t) do t.b = nil print(key) end") ==
        "a\nc\n");
    for (const char* body :
         {"pairs({ [{}] = 1 })", "next({ [print] = 1 })", "pairs({ [vec3()] = 1 })"}) {
        CHECK_SAYS(log_of_update(body), "keys that have an order");
    }
}

TEST_CASE("sort is stable, and no text holds an address") {
    CHECK(log_of_update(R"(
        local t = {}
        for i = 1, 1000 do t[i] = { key = i % 3, place = i } end
        table.sort(t, function(a, b) return a.key < b.key end)
        for i = 2, 1000 do assert(t[i - 1].key < t[i].key or t[i - 1].place < t[i].place) end
        print(tostring({}), print, ("%s %5s"):format({}, self), self.world))") ==
          "table\tfunction\ttable Trial\tthe world\n");
    CHECK_SAYS(log_of_update("('%5p'):format({})"), "%p is not allowed");
}

TEST_CASE("a script that runs away stops at the same point, whatever its machine has done before") {
    for (const std::string work :
         {"self.actor:get('Health')", "local _ = { self.actor, ('k'):rep(30) .. self.n }",
          "kept[#kept + 1] = ('x'):rep(500) .. self.n"}) {
        Game game{R"({"name": "it", "behaviours": ["Health", "Stuck"]})",
                  R"(local Stuck = troupe.behaviour("Stuck", { state = { n = 0 } })
            function Stuck:update()
                local kept = {}
                for i = 1, 2000 do kept[i % 7 + 1] = "s" .. i .. self.actor:get("Health").max end
                while self.world:steps() > 20 do for _ = 1, 20 do end self.n = self.n + 1 )" +
                      work + " end end"};
        game.steps(20);
        save_game(game.world, (game.path() / "slot").string());
        World fresh{with_scripts(), {.limits = untimed, .log = [](Severity, std::string_view) {}}};
        load_game(fresh, (game.path() / "slot").string());
        game.steps(1);
        fresh.step();
        CHECK(game.get("/it", "Stuck.n") > 1000);
        CHECK(game.world.hash() == fresh.hash());
    }
}

}  // namespace

}  // namespace troupe::test

#include "script/game.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/weapon.hpp>
#include <troupe/ext/functions.hpp>

#include <sstream>

namespace troupe::test {

namespace {

struct Coins {
    int count = 0;

    static void describe(MessageType<Coins>& type) {
        type.name("Coins").field("count", &Coins::count);
    }
};

struct Shop : Behaviour {
    enum class Mood : std::uint8_t { calm, cross };

    Mood mood = Mood::calm;
    std::map<std::string, int> prices{{"key", 3}};
    int taken = 0;

    static void describe(BehaviourType<Shop>& type) {
        type.name("Shop")
            .property("mood", &Shop::mood)
            .property("prices", &Shop::prices)
            .handles<&Shop::take>();
        ext::expose<&Shop::price>(type, "price(item, count?)");
    }

    void take(const Coins& coins) { taken += coins.count; }
    [[nodiscard]] int price(std::string_view item, std::optional<int> count) const {
        return prices.at(std::string{item}) * count.value_or(1);
    }
};

TEST_CASE("each case of api.lua passes") {
    const auto play = [](const std::string& name) {
        auto made = std::make_unique<Play>(
            R"({"scripts": ["api.lua"], "prefabs": {"crate": {"behaviours": ["Health"]}},
            "subsystems": {"input": {"actions": {"jump": ["space"]}}}, "actors": [
            {"name": "it", "behaviours": [{"type": "Case", "name": ")" +
                name + R"("}]},
            {"name": "ball", "position": [0, 0, -5], "behaviours": ["RayTarget"]},
            {"name": "peer", "behaviours": ["Health", {"type": "Peer", "friend": "/it"},
                                           {"type": "Variables", "values": {"bar": 6, "aim": [1, 2, 3]}}]}]})",
            with_scripts(), Files{{"api.lua", text_of_file("api.lua")}});
        World& world = made->world;
        world.post(world.find("@input"),
                   world.message("InputButton", Value::Map{{"button", "space"}}));
        world.post(world.find("@xr"),
                   world.message("SimulateHand", Value::Map{{"hand", "right"},
                                                            {"trigger", 1},
                                                            {"position", glm::vec3{1, 2, 3}}}));
        world.step();
        return made;
    };
    std::istringstream names{play("")->at("/it").value("Case.names").text()};
    int count = 0;
    for (std::string name; names >> name; ++count) {
        const auto each = play(name);
        each->steps(1);
        INFO(name);
        CHECK(each->log == "");
        CHECK(each->at("/it").value("Case.passed") == Value{true});
    }
    CHECK(count > 10);
}

TEST_CASE("the manual's Overheat jams a weapon, cools, and is cleared by a reload") {
    Game game{R"({"name": "gun", "behaviours": [{"type": "Overheat", "cooling": 0}],
                  "wires": [{"on": "Jammed", "to": "/jams", "send": "Count", "with": {"amount": {"$from": "heat"}}}]},
                 {"name": "jams", "behaviours": ["Counter"]})",
              text_of_file("overheat.lua")};
    for (int shot = 0; shot < 5; ++shot) {
        game.send("/gun", "Fire");
    }
    CHECK(game.get("/gun", "Weapon.shots") == 3);
    CHECK(game.get("/jams", "Counter.value") == 6);
    game.at("/gun").set("Overheat.cooling", 1);
    game.steps(60);
    CHECK(game.get("/gun", "Overheat.heat") == doctest::Approx(2));
    game.send("/gun", "Reload");
    CHECK(game.get("/gun", "Overheat.heat") == 0);
    CHECK(game.log == "");
}

TEST_CASE("a user's C++ types appear in a script, and C++ addresses the script's types by name") {
    Game game{R"({"name": "shop", "behaviours": ["Shop"]})", R"(
        troupe.message("Buy", { item = "key" })
        local Buyer = troupe.behaviour("Buyer", { needs = { "Shop" }, state = { spent = 0 } })
        function Buyer.handles:Buy(buy)
            local shop = self.actor:get("Shop")
            self.spent = shop:price(buy.item, 2) + shop:price(buy.item)
            self.actor:send("Coins", { count = self.spent })
            shop.mood = "cross"
            shop.prices.lamp = 5
        end
        function Buyer.wraps:Fire() self.actor:get("Shop"):price("nothing") end)",
              with_scripts().add<Shop>()};
    game.at("/shop").add("Buyer");
    game.send("/shop", "Buy");
    const Shop& shop = *game.at("/shop").get<Shop>();
    CHECK(game.get("/shop", "Buyer.spent") == 9);
    CHECK(shop.taken == 9);
    CHECK(shop.mood == Shop::Mood::cross);
    CHECK(shop.prices.at("lamp") == 5);
    game.send("/shop", "Fire");
    CHECK_SAYS(game.log, "game.lua:11: map::at");
}

TEST_CASE("scripts start, update and stop in the order that they declare") {
    Game game{R"({"name": "it", "behaviours": ["A", "B", "Early"]})", R"(
        local function noting(type, name)
            function type:start() print("start " .. name) end
            function type:update() print(name) end
            function type:stop() print("stop " .. name) end
        end
        noting(troupe.behaviour("A", { after = { "B" }, needs = { "C", "clock" } }), "A")
        noting(troupe.behaviour("B", { after = { "C" } }), "B")
        noting(troupe.behaviour("C"), "C")
        noting(troupe.behaviour("Early", { phase = "input" }), "Early")
        local Clock = troupe.subsystem("clock")
        function Clock:phase(phase) if phase == "late" then print(phase) end end)"};
    game.steps(1);
    game.at("/it").destroy();
    CHECK(game.log ==
          "start C\nstart A\nstart B\nstart Early\nEarly\nC\nB\nA\nlate\nstop Early\nstop B\nstop "
          "A\nstop C\n");
}

TEST_CASE("a script's timers, listeners, routes and broadcasts work, also across a save") {
    Game game{
        R"({"name": "top", "tags": ["x"], "behaviours": ["Counter"], "children": [{"name": "it", "behaviours": ["Watcher"]}]},
                 {"name": "other", "behaviours": ["Health"]})",
        R"(
        troupe.message("Ring", { n = 0 })
        local W = troupe.behaviour("Watcher", { state = { rung = 0, hurt = 0, late = { type = "ticket" } } })
        function W:start()
            if self:restored() then return end
            self:listen(self.world:find("/other"), "Damage")
            self.actor:send_after(0.1, "Ring", { n = 1 })
            self.late = self.actor:send_after(0.2, "Ring", { n = 100 })
        end
        function W.handles:Ring(ring)
            self.rung = self.rung + ring.n
            assert(self.late:active())
            self.late:cancel()
            self.actor:send("Count", "up")
            self.world:broadcast("Count", { amount = 10 }, "x")
        end
        function W.listens:Damage(damage) self.hurt = self.hurt + damage.amount end)"};
    game.steps(2);
    Resumed resumed{game};
    for (World* world : {&game.world, &resumed.world}) {
        world->find("/other").send(Damage{5});
        world->advance(0.5);
        CHECK(world->find("/top/it").value("Watcher.rung") == Value{1});
        CHECK(world->find("/top/it").value("Watcher.hurt") == Value{5});
        CHECK(world->find("/top").value("Counter.value") == Value{11});
    }
    CHECK(game.world.hash() == resumed.world.hash());
}

TEST_CASE("require finds a script beside the requiring one or beside the scene, and runs it once") {
    const Play play{
        R"({"scripts": ["lua/a.lua", "lua/b.lua"], "actors": [{"name": "it", "behaviours": ["A", "B"]}]})",
        with_scripts(),
        {{"lua/a.lua",
          R"(troupe.behaviour("A", { state = { n = require("lib.sums").two + require("top") } }))"},
         {"lua/b.lua",
          R"(troupe.behaviour("B", { state = { same = require("lua/lib/sums") == require("lib.sums") } }))"},
         {"lua/lib/sums.lua", R"(troupe.message("Once") return { two = 2 * require("one") })"},
         {"lua/lib/one.lua", "\xEF\xBB\xBFreturn 1\r\n"},
         {"top.lua", "#!/usr/bin/env lua\nreturn 10"}}};
    CHECK(play.at("/it").value("A.n") == Value{12});
    CHECK(play.at("/it").value("B.same") == Value{true});
}

TEST_CASE("a scripted type wins over a stock type of its name") {
    const Game game{R"({"name": "it", "behaviours": ["Spin", "troupe.Spin"]})",
                    R"(troupe.behaviour("Spin", { properties = { turns = 2 } }))"};
    CHECK(game.get("/it", "Spin.turns") == 2);
    CHECK(game.at("/it").value("troupe.Spin.axis.y") == Value{1});
}

TEST_CASE("a table in a field comes back with its keys and its kinds of value, also from a save") {
    Game game{R"({"name": "it", "behaviours": ["Keeper"]})", R"(
        local Keeper = troupe.behaviour("Keeper", { state = { bag = {}, ids = { type = "map of integer" }, checks = 0 } })
        function Keeper:update()
            if self.world:steps() == 1 then
                self.bag = { "first", [-3] = quat(0, 90, 0), [1 << 40] = color(1, 0, 0), name = { [500] = vec4(1) } }
                self.ids[1] = 5
                return
            end
            local bag = self.bag
            assert(bag[1] == "first" and bag[-3] == quat(0, 90, 0) and bag[1 << 40].r == 1)
            assert((bag[-3] * vec3(0, 0, -1)).x < -0.99 and next(bag.name) == 500 and bag.name[500] == vec4(1))
            assert(self.ids[1] == 5)
            self.checks = self.checks + 1
        end)"};
    game.steps(2);
    CHECK(game.log == "");
    CHECK(game.at("/it").value("Keeper.ids") == Value{Value::Map{{"[1]", 5}}});
    Resumed resumed{game};
    resumed.world.step();
    CHECK(resumed.world.find("/it").value("Keeper.checks") == Value{2});
    CHECK_SAYS(log_of_update("self.list = { ['[5]'] = 1 }"), "would come back as the integer 5");
}

TEST_CASE("a C++ method sees what a script has just changed in its table") {
    Registry registry = with_scripts();
    registry.add<Shop>();
    Game game{R"({"behaviours": ["Shop", "Stocker"]})",
              R"(troupe.behaviour("Stocker").start = function(self)
        local shop = self.actor:get("Shop") shop.prices.bow = 7 print(shop:price("bow")) end)",
              registry};
    CHECK(game.log == "7\n");
}

TEST_CASE("a message can stand for the fields of another") {
    CHECK(log_of_update(
              "local heal = self.world:message('Heal', { amount = 7 }) self.actor:call('Damage', "
              "heal) print(self.actor:get('Health').current)") == "93.0\n");
}

}  // namespace

}  // namespace troupe::test

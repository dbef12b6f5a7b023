// A small update in a script, and the pauses of the collector.

#include "scripts.hpp"

#include "stage.hpp"
#include "temporary_file.hpp"

#include <troupe/ext/functions.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/script/script.hpp>
#include <troupe/stock.hpp>

#include <lua.hpp>

#include <chrono>

namespace troupe::benchmark {

namespace {

using Clock = std::chrono::steady_clock;

constexpr const char* cooling_function =
    "function(self, dt) self.heat = math.max(0, self.heat - self.cooling * dt) end";

/// Notes the longest time between two of its calls.
struct Stopwatch : Subsystem {
    Clock::time_point last;
    Clock::duration longest{};

    static void describe(SubsystemType<Stopwatch>& type) {
        type.name("stopwatch");
        ext::expose<&Stopwatch::lap>(type, "lap()");
    }

    void phase(Phase /*phase*/, float /*dt*/) override { last = Clock::now(); }
    void lap() {
        const Clock::time_point now = Clock::now();
        longest = std::max(longest, now - std::exchange(last, now));
    }
};

/// A world whose actors each have the script's type "Scripted".
struct ScriptedWorld : World {
    ScriptedWorld(std::size_t count, const std::string& script) : World{types(), on_threads(1)} {
        const TemporaryFile lua{[&](std::ostream& out) { out << script; }, ".lua"};
        const TemporaryFile scene{[&](std::ostream& out) {
            out << R"({"scripts": [")" << lua.path()
                << R"("], "prefabs": {"one": {"behaviours": ["Scripted"]}}})";
        }};
        load_scene(*this, scene.path());
        actors = spawn_many(load_prefab(*this, "one"), count);
    }

    static Registry types() {
        Registry registry = stock_registry();
        add_scripts(registry.add<Stopwatch>());
        return registry;
    }

    std::vector<Actor> actors;
};

class InScripts : public Subject {
public:
    explicit InScripts(std::size_t count)
        : world_{
              count,
              std::string{
                  R"(troupe.behaviour("Scripted", { state = { heat = 100, cooling = 0.5 } }).update = )"} +
                  cooling_function} {}

    void run(unsigned /*pass*/) override { world_.step(); }

    double checksum() override {
        double sum = 0;
        for (const Actor actor : world_.actors) {
            sum += actor.value("Scripted.heat").as<double>();
        }
        return sum;
    }

private:
    ScriptedWorld world_;
};

/// Calls the same function from C++ for each of a list of plain tables, under a hook like Troupe's.
class InPlainLua : public Subject {
public:
    explicit InPlainLua(std::size_t count) : count_{static_cast<lua_Integer>(count)} {
        lua_State* lua = lua_.get();
        luaL_openlibs(lua);
        luaL_loadstring(lua, (std::string{"local all = {} for i = 1, ... do all[i] = { heat = "
                                          "100.0, cooling = 0.5 } end return all, "} +
                              cooling_function)
                                 .c_str());
        lua_pushinteger(lua, count_);
        lua_call(lua, 1, 2);
        constexpr int hook_interval = 64;
        lua_sethook(
            lua, [](lua_State* /*lua*/, lua_Debug* /*where*/) {}, LUA_MASKCOUNT, hook_interval);
    }

    void run(unsigned /*pass*/) override {
        lua_State* lua = lua_.get();
        for (lua_Integer index = 1; index <= count_; ++index) {
            lua_pushvalue(lua, 2);
            lua_rawgeti(lua, 1, index);
            lua_pushnumber(lua, 1.0F / 60);
            if (lua_pcall(lua, 2, 0, 0) != LUA_OK) {
                throw Error{lua_tostring(lua, -1)};
            }
        }
    }

    double checksum() override {
        lua_State* lua = lua_.get();
        double sum = 0;
        for (lua_Integer index = 1; index <= count_; ++index, lua_pop(lua, 2)) {
            lua_rawgeti(lua, 1, index);
            lua_getfield(lua, -1, "heat");
            sum += lua_tonumber(lua, -1);
        }
        return sum;
    }

private:
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_{luaL_newstate(), lua_close};
    lua_Integer count_;
};

}  // namespace

Workload script_update() {
    return {.name = "script_update",
            .item = "update",
            .entrants = {{"troupe", make<InScripts>}, {"lua", make<InPlainLua>, 1 / 3.0}},
            .tolerance = 1e-9};
}

Result script_pause(std::size_t actors, unsigned rounds) {
    ScriptedWorld world{actors, R"(
        local Scripted = troupe.behaviour("Scripted", { needs = { "Hierarchy", "stopwatch" }, state = { velocity = vec3(1, 2, 3) } })
        function Scripted:update(dt)
            local hierarchy = self.actor:get("Hierarchy")
            self.velocity = self.velocity - hierarchy.position:normalized() * dt
            hierarchy.position = hierarchy.position + self.velocity * dt
            self.world:subsystem("stopwatch"):lap()
        end)"};
    // A round has hundreds of whole cycles of the collector.
    constexpr int steps = 10;
    Clock::duration best = Clock::duration::max();
    for (unsigned round = 0; round < rounds; ++round) {
        world.subsystem<Stopwatch>().longest = {};
        for (int step = 0; step < steps; ++step) {
            world.step();
        }
        best = std::min(best, world.subsystem<Stopwatch>().longest);
    }
    return {"script_pause",
            "ns",
            {{.subject = "troupe",
              .value = std::chrono::duration<double, std::nano>{best}.count(),
              .ceiling = 1e6}}};
}

}  // namespace troupe::benchmark

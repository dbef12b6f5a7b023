#include "calls.hpp"
#include "conversion.hpp"
#include "handles.hpp"
#include "machine.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>

#include <fmt/core.h>

namespace troupe::script {

namespace {

/// What making one actor costs, in instructions.
constexpr std::size_t spawn_cost = 150;
/// Its address is the registry's key for the world's userdata.
const char world_key = 0;

template <Tag Own>
struct Marker {
    static constexpr Tag own_tag = Own;
    Tag tag = Own;
};

struct SpawnTable : SpawnOptions {
    static void describe(StructType<SpawnTable>& type) {
        type.name("SpawnOptions")
            .field("name", &SpawnOptions::name)
            .field("parent", &SpawnOptions::parent)
            .field("position", &SpawnOptions::position)
            .field("rotation", &SpawnOptions::rotation)
            .field("tags", &SpawnOptions::tags)
            .field("lane", &SpawnOptions::lane);
    }
};

template <Tag Own = Tag::world>
World& world_at(lua_State* lua, bool changes) {
    if (held_at<Marker<Own>>(lua, 1) == nullptr) {
        throw Error{"call this with a colon, as in self.world:time()"};
    }
    Budget::of(lua).charge(changes ? call_cost : call_cost / 4);
    return changes ? Machine::of(lua).world_to_change() : Machine::of(lua).world();
}

template <auto Query>
int ask_world(lua_State* lua) {
    return give_value(lua, (world_at(lua, false).*Query)());
}

/// A script's function that prepares spawned actors. It lasts only as long as the call to spawn.
class Preparation {
public:
    Preparation(lua_State* lua, int index) : lua_{lua} {
        if (!lua_isnoneornil(lua, index)) {
            luaL_checktype(lua, index, LUA_TFUNCTION);
            lua_pushvalue(lua, index);
            function_ = std::make_shared<int>(luaL_ref(lua, LUA_REGISTRYINDEX));
        }
    }
    Preparation(const Preparation&) = delete;
    Preparation& operator=(const Preparation&) = delete;
    ~Preparation() { luaL_unref(lua_, LUA_REGISTRYINDEX, function_ ? *function_ : LUA_NOREF); }

    /// `Index` is empty, or the type of an instance's index.
    template <class... Index>
    [[nodiscard]] std::function<void(Actor, Index...)> callback() const {
        if (!function_) {
            return {};
        }
        return [lua = lua_, weak = std::weak_ptr{function_}](Actor made, Index... index) {
            const auto function = weak.lock();
            if (!function) {
                throw Error{
                    "a script cannot prepare an actor that is spawned in another lane; send the "
                    "actor a message"};
            }
            Machine& machine = Machine::of(lua);
            machine.run(machine.call(), [&](lua_State* own) {
                lua_rawgeti(own, LUA_REGISTRYINDEX, *function);
                push_actor(own, made);
                (lua_pushinteger(own, static_cast<lua_Integer>(index) + 1), ...);
                lua_call(own, 1 + sizeof...(index), 0);
            });
        };
    }

private:
    lua_State* lua_;
    std::shared_ptr<int> function_;
};

SpawnTable options_at(lua_State* lua, int index) {
    SpawnTable options;
    write_fields_at(lua, index, ext::description_of<SpawnTable>(), &options);
    return options;
}

Prefab prefab_at(lua_State* lua, int index) {
    auto prefab = argument_at<Prefab>(lua, index, "prefab");
    if (!prefab) {
        throw Error{"there is nothing to spawn; give a prefab, its name, or a list of behaviours"};
    }
    return prefab;
}

int spawn_actor(lua_State* lua) {
    World& world = world_at(lua, true);
    Budget::of(lua).charge(spawn_cost);
    const SpawnTable options = options_at(lua, 3);
    const Preparation prepare{lua, 4};
    if (!lua_istable(lua, 2)) {
        return give_value(lua, world.spawn(prefab_at(lua, 2), options, prepare.callback()));
    }
    std::vector<const meta::BehaviourDescription*> types;
    for (const std::string& name : argument_at<std::vector<std::string>>(lua, 2, "behaviours")) {
        types.push_back(&ext::behaviour_named(world, name));
    }
    return give_value(lua, ext::spawn(world, types, options, prepare.callback()));
}

int spawn_actors(lua_State* lua) {
    World& world = world_at(lua, true);
    const auto count = argument_at<std::uint32_t>(lua, 3, "count");
    Budget::of(lua).charge(spawn_cost * count);
    const Prefab prefab = prefab_at(lua, 2);
    const Preparation prepare{lua, 5};
    return give_value(
        lua, world.spawn_many(prefab, count, options_at(lua, 4), prepare.callback<std::size_t>()));
}

int find_actor(lua_State* lua) {
    const World& world = world_at(lua, false);
    return give_value(lua, world.find(text_at(lua, 2)));
}

int broadcast_message(lua_State* lua) {
    World& world = world_at(lua, true);
    int next = 2;
    const AnyMessage message = message_at(lua, next);
    ext::broadcast(world, message,
                   lua_isnoneornil(lua, next) ? std::nullopt : std::optional{text_at(lua, next)});
    return 0;
}

int post_message(lua_State* lua) {
    World& world = world_at(lua, true);
    const Actor actor = actor_at(lua, 2);
    int next = 3;
    world.post(actor, message_at(lua, next));
    return 0;
}

int make_message(lua_State* lua) {
    world_at(lua, false);
    int next = 2;
    AnyMessage& kept = Machine::of(lua).keep(message_at(lua, next));
    push_message(lua, *kept.type(), kept.data());
    return 1;
}

int pause_world(lua_State* lua) {
    world_at(lua, true).pause(lua_isnone(lua, 2) || lua_toboolean(lua, 2) != 0);
    return 0;
}

int quit_world(lua_State* lua) {
    world_at(lua, true).quit();
    return 0;
}

int find_subsystem(lua_State* lua) {
    World& world = world_at(lua, false);
    std::string_view name = text_at(lua, 2);
    name.remove_prefix(name.starts_with('@') ? 1 : 0);
    push_behaviour(lua, &ext::subsystem(world, ext::subsystem_named(world, name)));
    return 1;
}

int write_log(lua_State* lua) {
    world_at(lua, true);
    const auto severity = argument_at<Severity>(lua, 2, "severity");
    Machine::of(lua).log(severity, push_shown(lua, 3));
    return 0;
}

int random_stream(lua_State* lua) {
    world_at(lua, true);
    push_new(lua, Marker<Tag::random>{});
    return 1;
}

int random_uniform(lua_State* lua) {
    Random& random = world_at<Tag::random>(lua, true).random();
    return give_value(lua, random.uniform(static_cast<float>(luaL_optnumber(lua, 2, 0)),
                                          static_cast<float>(luaL_optnumber(lua, 3, 1))));
}

int random_integer(lua_State* lua) {
    Random& random = world_at<Tag::random>(lua, true).random();
    luaL_argcheck(lua, luaL_checkinteger(lua, 2) <= luaL_checkinteger(lua, 3), 3,
                  "interval is empty");
    return give_value(lua, random.integer(lua_tointeger(lua, 2), lua_tointeger(lua, 3)));
}

}  // namespace

void open_world_calls(lua_State* lua) {
    define_tag(lua, Tag::random, "a random stream", {},
               {{"uniform", guarded<random_uniform>}, {"integer", guarded<random_integer>}});
    define_tag(lua, Tag::world, "the world", {},
               {{"spawn", guarded<spawn_actor>},
                {"spawn_many", guarded<spawn_actors>},
                {"find", guarded<find_actor>},
                {"roots", guarded<ask_world<&World::roots>>},
                {"broadcast", guarded<broadcast_message>},
                {"post", guarded<post_message>},
                {"message", guarded<make_message>},
                {"pause", guarded<pause_world>},
                {"paused", guarded<ask_world<&World::paused>>},
                {"quit", guarded<quit_world>},
                {"quitting", guarded<ask_world<&World::quitting>>},
                {"steps", guarded<ask_world<&World::steps>>},
                {"time", guarded<ask_world<&World::time>>},
                {"steps_per_second", guarded<ask_world<&World::steps_per_second>>},
                {"random", guarded<random_stream>},
                {"subsystem", guarded<find_subsystem>},
                {"log", guarded<write_log>}});
    push_new(lua, Marker<Tag::world>{});
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &world_key);
}

void push_world(lua_State* lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &world_key);
}

}  // namespace troupe::script

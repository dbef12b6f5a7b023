#include "scripts.hpp"

#include "conversion.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>

namespace troupe::script {

void Scripts::describe(SubsystemType<Scripts>& type) {
    type.name("scripts").doc("Runs scripts and expressions.").attaches<&Scripts::attach>();
}

void Scripts::attach() {
    lanes_.resize(world().limits().lanes);
    before_new_types_ = ext::before_types_change(world(), [this] {
        for (Lane& lane : lanes_) {
            lane.machine.reset();
        }
    });
    after_new_types_ = ext::after_types_change(world(), [this] { revive(); });
}

/// An edit to a script gives its failed behaviours another chance.
void Scripts::revive() {
    for (Lane& lane : lanes_) {
        std::erase_if(lane.failures, [](const Failure& failure) {
            Behaviour* behaviour = ext::get(failure.actor, *failure.type);
            const ScriptedType* now =
                behaviour != nullptr ? scripted_type_of(ext::type_of(*behaviour)) : nullptr;
            const bool is_edited =
                now != nullptr && now->program != scripted_type_of(*failure.type)->program;
            if (is_edited) {
                behaviour->enabled = true;
            }
            return is_edited || !ext::exists(failure.actor);
        });
    }
}

Scripts::Lane& Scripts::lane_of(World& world, Actor actor) {
    Lane& lane = world.subsystem<Scripts>().lanes_.at(actor.lane());
    if (!lane.machine) [[unlikely]] {
        auto machine = std::make_unique<Machine>(&world, world.limits());
        // Loading a program in the middle of a callback would disturb the count of its
        // instructions.
        for (const meta::BehaviourDescription* type : ext::registry_of(world).behaviours()) {
            if (const ScriptedType* scripted = scripted_type_of(*type)) {
                machine->programs.load(*machine, scripted->program);
            }
        }
        lane.machine = std::move(machine);
    }
    return lane;
}

namespace {

/// The quick way for the most common callback. It is one level of calls shallower than `run_any`,
/// so the choice between them must not depend on what the machine has done before.
void run_update(Machine& machine, Call call, int function, Behaviour& behaviour, float dt) {
    const TypeView* view = machine.views.ready(*call.type);
    if (view == nullptr) [[unlikely]] {
        machine.run({}, [&](lua_State* lua) {
            view = &machine.views.of(lua, *call.type);
            const Loan own{machine.views.push_self(lua, *view, behaviour)};
        });
    }
    call.only_pushes = true;
    std::optional<Loan> own;
    machine.run(call, [&](lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
        own.emplace(machine.views.push_self(lua, *view, behaviour));
        lua_pushnumber(lua, dt);
    });
}

void run_any(Machine& machine, const Call& call, int function, Behaviour& behaviour,
             const Scripts::Arguments& arguments) {
    machine.run(call, [&](lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
        const Loan own{machine.views.push_self(lua, machine.views.of(lua, *call.type), behaviour)};
        std::optional<Loan> lent;
        if (arguments.phase != nullptr) {
            give_value(lua, *arguments.phase);
        }
        if (arguments.dt != nullptr) {
            lua_pushnumber(lua, *arguments.dt);
        }
        if (const ext::Fields* message = arguments.message) {
            Object& object =
                push_message(lua, static_cast<const meta::MessageDescription&>(message->type()),
                             message->object());
            object.next = arguments.next;
            lent.emplace(object);
        }
        if (arguments.next != nullptr) {
            push_next(lua);
        }
        lua_call(lua, lua_gettop(lua) - 1, 0);
    });
}

}  // namespace

void Scripts::run(const ScriptedType& type, std::size_t callback, const ext::Instance& self,
                  const Arguments& arguments) {
    const auto& description = static_cast<const meta::BehaviourDescription&>(self.type());
    const Actor actor = self.actor();
    Lane& lane = lane_of(self.world(), actor);
    Machine& machine = *lane.machine;
    try {
        const Callback& called = machine.programs.declaration_of(type).callbacks[callback];
        const Call call{.actor = actor, .type = &description, .line = &called.line};
        if (called.role == Callback::Role::update && machine.is_idle()) {
            run_update(machine, call, called.function, self.behaviour(), *arguments.dt);
        } else {
            run_any(machine, call, called.function, self.behaviour(), arguments);
        }
    } catch (const ScriptError&) {
        if (lane.failures.size() == lane.failures.capacity()) {
            std::erase_if(lane.failures,
                          [](const Failure& failure) { return !ext::exists(failure.actor); });
        }
        lane.failures.push_back({actor, &description});
        throw;
    }
}

}  // namespace troupe::script

#include "machine.hpp"

#include "calls.hpp"
#include "conversion.hpp"
#include "handles.hpp"
#include "sandbox.hpp"
#include "sealing.hpp"
#include "vectors.hpp"

#include <troupe/ext/text.hpp>

#include <fmt/core.h>

namespace troupe::script {

namespace {

/// An expression has no loops, so a 64th of the budget is plenty.
constexpr unsigned expression_halvings = 6;
/// A type that runs away gets a quarter as much for each further callback in that step, down to a
/// 1024th. Thousands of such actors then take no longer than a few.
constexpr unsigned most_halvings = 10;

void open_libraries(lua_State* lua) {
    // Take the metatables' places in the registry, so that no reference gets one.
    do {
        lua_pushboolean(lua, 1);
    } while (luaL_ref(lua, LUA_REGISTRYINDEX) < metatable_slot(Tag::object));
    open_sealing(lua);
    open_sandbox(lua);
    open_vectors(lua);
    open_handles(lua);
    open_objects(lua);
    open_actor_calls(lua);
    open_world_calls(lua);
    lua_pushglobaltable(lua);
    add_vector_constructors(lua);
    add_functions(lua, {{"require", guarded<require_script>}});
    lua_newtable(lua);
    add_vector_constructors(lua);
    add_declaring_functions(lua);
    lua_setfield(lua, -2, "troupe");
    seal_sandbox(lua);
}

std::string contents_of_error(lua_State* lua) try {
    const Value contents = value_at(lua, 1, ext::field_type_of<Value>());
    return contents == Value{Value::List{}} ? "" : ": " + contents.text();
} catch (const Error&) {
    return {};
}

}  // namespace

void load_chunk(lua_State* lua, std::string_view text, const std::string& name) {
    if (luaL_loadbufferx(lua, text.data(), text.size(), ('=' + name).c_str(), "t") != LUA_OK) {
        std::string message = ext::valid_utf8(text_at(lua, -1));
        const Line line = take_line(message);
        throw ScriptError{{name, line.number}, message};
    }
}

Machine::Machine(World* world, const Limits& limits)
    : world_{world}, lua_{budget_.new_state(), lua_close} {
    *static_cast<Machine**>(lua_getextraspace(lua_.get())) = this;
    run({.mode = Mode::loading}, [](lua_State* lua) { open_libraries(lua); });
    budget_.set_limits(limits);
}

unsigned Machine::halvings_for(const Call& call) {
    if (call.mode == Mode::reading) {
        return expression_halvings;
    }
    if (!overruns_.empty() && overrun_step_ != world_->steps()) {
        overruns_.clear();
    }
    const auto found = overruns_.empty() ? overruns_.end() : overruns_.find(call.type);
    return found == overruns_.end() ? 0 : std::min(2 * found->second, most_halvings);
}

void Machine::enter(const Call& call, Body body, const void* own) {
    const ext::ClassicLocale locale;
    Entry entry{call, body, own, entry_, drafts.mark()};
    // A function that an expression has called must change nothing either.
    if (entry_ != nullptr && call.mode == Mode::changing && mode() == Mode::reading) {
        entry.call.mode = Mode::reading;
    }
    std::int64_t reserve = 0;
    if (entry_ == nullptr) {
        budget_.begin(halvings_for(call));
    } else {
        reserve = budget_.begin_nested();
    }
    entry_ = &entry;
    // A nested entry may copy this call, with a body of its own.
    const bool only_pushes = std::exchange(entry.call.only_pushes, false);
    const bool has_stored = attempt(only_pushes ? nullptr : run_entry) && !only_pushes;
    // What was done before an error is kept, in tables as in other fields.
    if (!has_stored && !budget_.is_spent() && drafts.mark() > entry.first_draft) {
        static_cast<void>(attempt(guarded<store_drafts>));
    }
    if (budget_.is_spent()) {
        fail(budget_.reason());
        if (call.type != nullptr) {
            overrun_step_ = world_->steps();
            ++overruns_[call.type];
        }
    }
    drafts.forget_from(lua_.get(), entry.first_draft);
    entry_ = entry.outer;
    if (entry_ != nullptr) {
        budget_.end_nested(reserve);
    } else {
        if (!prefabs_.empty() || !messages_.empty()) {
            prefabs_.clear();
            messages_.clear();
        }
        budget_.end();
    }
    if (entry.failure) [[unlikely]] {
        std::rethrow_exception(entry.failure);
    }
}

bool Machine::attempt(lua_CFunction function) {
    lua_State* lua = lua_.get();
    const int top = lua_gettop(lua);
    if (lua_checkstack(lua, LUA_MINSTACK) == 0) {
        fail("stack overflow");
        return false;
    }
    lua_pushcfunction(lua, note_failure);
    function != nullptr ? lua_pushcfunction(lua, function) : entry_->body(lua, entry_->own);
    const int status = lua_pcall(lua, lua_gettop(lua) - top - 2, 0, top + 1);
    lua_settop(lua, top);
    if (status != LUA_OK) {
        fail(budget_.is_spent()     ? budget_.reason()
             : status == LUA_ERRMEM ? "not enough memory"
                                    : "stack overflow");
    }
    return !entry_->failure;
}

int Machine::run_entry(lua_State* lua) {
    Machine& machine = of(lua);
    Entry& entry = *machine.entry_;
    try {
        entry.body(lua, entry.own);
        machine.drafts.store_from(lua, entry.first_draft);
    } catch (const ScriptError&) {
        entry.failure = std::current_exception();
    } catch (const std::exception& error) {
        machine.fail(error.what());
    }
    return 0;
}

int Machine::store_drafts(lua_State* lua) {
    of(lua).drafts.store_from(lua, of(lua).entry_->first_draft);
    return 0;
}

// It runs no script's code, since it may be inside the hook.
int Machine::note_failure(lua_State* lua) {
    of(lua).fail(lua_type(lua, 1) == LUA_TSTRING
                     ? std::string{text_at(lua, 1)}
                     : fmt::format("the error is {}, and not a string{}", kind_at(lua, 1),
                                   contents_of_error(lua)));
    return 1;
}

void Machine::fail(std::string message) {
    if (!entry_->failure) {
        const Line* line = entry_->call.line;
        entry_->failure = std::make_exception_ptr(
            trace_error(lua_.get(), std::move(message), chunks, line != nullptr ? *line : Line{}));
    }
}

World& Machine::world() const {
    if (mode() == Mode::loading) {
        throw Error{"this cannot be used while the script loads; use it in a callback"};
    }
    return *world_;
}

World& Machine::world_to_change() const {
    if (mode() == Mode::reading) {
        throw Error{"an expression cannot change anything"};
    }
    return world();
}

void Machine::log(Severity severity, std::string_view text) {
    constexpr std::size_t entry_cost = 1000;
    budget_.charge(entry_cost + text.size());
    world_to_change().log(severity, ext::valid_utf8(text));
}

const Prefab& Machine::keep(const Prefab& prefab) {
    return prefabs_.emplace_back(prefab);
}

AnyMessage& Machine::keep(AnyMessage message) {
    budget_.charge_bytes(sizeof(AnyMessage) + message.type()->size);
    return messages_.emplace_back(std::move(message));
}

}  // namespace troupe::script

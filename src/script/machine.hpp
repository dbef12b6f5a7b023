#pragma once

// A machine is a Lua state, with all that Troupe keeps for it. Each lane has one. Nothing that a
// callback makes outlives the callback, so a machine can be dropped and made again at any time
// between steps, and no save needs it.

#include "budget.hpp"
#include "drafts.hpp"
#include "objects.hpp"
#include "program.hpp"
#include "script_error.hpp"

#include <troupe/core/world.hpp>

#include <deque>
#include <unordered_map>

namespace troupe::script {

enum class Mode : std::uint8_t {
    loading,   ///< A script's file is running, with no world.
    reading,   ///< An expression is running, which changes nothing.
    changing,  ///< A callback is running.
};

/// One entry into Lua.
struct Call {
    Mode mode = Mode::changing;
    /// Paths are followed from this actor.
    Actor actor{};
    /// The type whose callback runs, and the callback's place. Both may be null.
    const meta::BehaviourDescription* type = nullptr;
    const Line* line = nullptr;
    /// The body only pushes a function and its arguments, and allocates nothing. The machine then
    /// calls the function, which saves a level of calls.
    bool only_pushes = false;
};

/// Compiles text, never bytecode, and pushes the function. Throws `ScriptError`.
void load_chunk(lua_State* lua, std::string_view text, const std::string& name);

class Machine {
public:
    /// `world` is null for a machine that only loads scripts.
    Machine(World* world, const Limits& limits);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine() = default;

    [[nodiscard]] static Machine& of(lua_State* lua) {
        return **static_cast<Machine**>(lua_getextraspace(lua));
    }

    /// Runs `body(lua)` within the budget, and throws `ScriptError` if it fails. Every entry into
    /// Lua goes through here.
    template <class Body>
    void run(const Call& call, const Body& body) {
        enter(
            call, [](lua_State* lua, const void* own) { (*static_cast<const Body*>(own))(lua); },
            &body);
    }

    [[nodiscard]] Call& call() { return entry_->call; }
    [[nodiscard]] Mode mode() const { return entry_->call.mode; }
    [[nodiscard]] Actor actor() const { return entry_->call.actor; }
    [[nodiscard]] bool is_idle() const { return entry_ == nullptr; }
    [[nodiscard]] bool is_outermost() const { return entry_->outer == nullptr; }

    /// These two throw `Error` while a script is loading, and the second also within an expression.
    [[nodiscard]] World& world() const;
    World& world_to_change() const;
    void log(Severity severity, std::string_view text);

    /// These keep a value until the outermost callback ends, so that no userdata needs a finaliser.
    const Prefab& keep(const Prefab& prefab);
    AnyMessage& keep(AnyMessage message);

    ChunkPaths chunks;
    Drafts drafts;
    TypeViews views;
    LoadedPrograms programs;
    /// References to compiled expressions, by their source.
    std::unordered_map<std::string, int> expressions;

private:
    using Body = void (*)(lua_State* lua, const void* own);

    struct Entry {
        Call call;
        Body body;
        const void* own;
        Entry* outer;
        std::size_t first_draft;
        std::exception_ptr failure{};
    };

    void enter(const Call& call, Body body, const void* own);
    /// Given null, it calls what the entry's body pushes.
    [[nodiscard]] bool attempt(lua_CFunction function);
    static int run_entry(lua_State* lua);
    static int store_drafts(lua_State* lua);
    static int note_failure(lua_State* lua);
    void fail(std::string message);
    [[nodiscard]] unsigned halvings_for(const Call& call);

    World* world_;
    Budget budget_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
    Entry* entry_ = nullptr;
    std::deque<Prefab> prefabs_;
    std::deque<AnyMessage> messages_;
    /// How often each type has run past its budget in the step `overrun_step_`.
    std::unordered_map<const meta::BehaviourDescription*, unsigned> overruns_;
    std::uint64_t overrun_step_ = 0;
};

}  // namespace troupe::script

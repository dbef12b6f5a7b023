#pragma once

// What stands behind a World: its lanes, its subsystems, its clock and the step.

#include "core/bindings.hpp"
#include "core/exchange.hpp"
#include "core/inbox.hpp"
#include "core/lane.hpp"
#include "core/log_filter.hpp"
#include "core/sharing.hpp"

#include <exception>
#include <functional>
#include <ranges>
#include <string>
#include <vector>

namespace troupe::detail {

/// What every actor does for a message such as `Set`.
using Command = void (*)(World& world, Actor actor, const void* message);

/// By message id.
std::vector<Command> built_in_commands();

struct Clock {
    double steps_per_second = 60;
    std::uint64_t steps = 0;
    /// The steps that were not paused.
    std::uint64_t ticks = 0;
    /// Real time that `advance` has not yet stepped through, in steps.
    double owed = 0;
    bool paused = false;
    /// When the rate was last set, so that changing it does not make time jump.
    std::uint64_t ticks_then = 0;
    double time_then = 0;

    [[nodiscard]] double time() const {
        return time_then + (static_cast<double>(ticks - ticks_then) / steps_per_second);
    }
    void set_rate(double rate) {
        time_then = time();
        ticks_then = ticks;
        steps_per_second = rate;
    }
};

struct StartedSubsystem {
    Subsystem* subsystem = nullptr;
    /// Its fields when it was new, in the order of `Type::fields`.
    std::vector<Value> defaults{};
};

struct LaneBehind {
    Lane& operator()(const std::unique_ptr<Lane>& lane) const { return *lane; }
};

class Engine {
public:
    Engine(World& front, const Registry& types, WorldOptions chosen);

    /// Stops and frees everything, while the world is still whole.
    void close();

    /// Destroys every actor, and starts nothing that their stopping spawns.
    void destroy_actors();
    /// Throws `Error` if it is in a step or a callback.
    void require_outermost(const char* call) const;

    /// The view is good until a lane is added.
    [[nodiscard]] auto lanes() const {
        return std::views::transform(std::span{lanes_}, LaneBehind{});
    }
    [[nodiscard]] Lane& lane(std::uint32_t number) const { return *lanes_[number]; }
    /// Null if there is none.
    [[nodiscard]] Lane* find_lane(std::string_view name) const;
    /// Makes it if it is new, for which lanes must not be running. Throws `Error` past the limit.
    Lane& lane_named(std::string_view name);
    /// Takes back the newest lanes, which must be empty.
    void keep_lanes(std::size_t count);
    /// The lane whose behaviour is running. Null outside callbacks, and in a subsystem's.
    [[nodiscard]] Lane* acting() const;
    [[nodiscard]] Actor actor(Address address) const {
        return lane(address.lane).actor(address.key);
    }
    /// Does it now; or, while lanes run side by side, at the exchange.
    template <class Task>
    void when_alone(Task task) {
        if (main.mode == Mode::apart) {
            running_lane->deferred.emplace_back(std::move(task));
        } else {
            task();
        }
    }
    void set_seed(std::uint64_t world_seed);

    void step();
    [[nodiscard]] bool stepping() const { return stepping_; }
    void frame(const Frame& frame);
    [[nodiscard]] bool replaying() const { return clock.steps + (stepping_ ? 0 : 1) <= replay_end; }

    Subsystem& subsystem(const Type& type, const std::function<void(Subsystem&)>& prepare = {});
    void start_needed(const Type& type) {
        for (const Type* needed : type.subsystems) {
            if (started(*needed).subsystem == nullptr) {
                subsystem(*needed);
            }
        }
    }
    [[nodiscard]] const StartedSubsystem& started(const Type& type) const {
        return subsystems_[type.index];
    }

    [[nodiscard]] std::span<Subsystem* const> start_order() const { return start_order_; }

    /// Ends a call from user code: settles, and at the outermost level throws a kept exception.
    void conclude();

    void log(Severity severity, std::string_view text);
    /// In a catch block: logs the exception after `context`, and keeps it if asked to rethrow.
    void report_exception(const std::string& context);
    /// The same for a fault that has no exception.
    void refuse(const std::string& text);

    /// Throws if an actor cannot have that many ancestors.
    void check_depth(std::uint32_t depth) const;

    [[nodiscard]] const Type& type_of(const Behaviour& behaviour) const {
        return catalog.types()[Access::type(behaviour)];
    }
    [[nodiscard]] const Table& empty_table() const { return empty_table_; }
    [[nodiscard]] Command command(const meta::MessageDescription& type) const {
        return type.id < commands_.size() ? commands_[type.id] : nullptr;
    }

    World& world;
    const WorldOptions options;
    const Catalog catalog;
    /// A copy, for trying a scene in a world of the same types.
    const Registry registry;
    Clock clock;
    std::uint64_t seed = 0;
    /// The last step whose inputs come from a recording.
    std::uint64_t replay_end = 0;
    bool quitting = false;
    /// Files are only tried in it, so no handle outlives it, and its anchors can be used again.
    bool is_trial = false;
    std::uint64_t warnings = 0;
    std::uint64_t errors = 0;
    TreeHooks* tree_hooks = nullptr;
    std::unique_ptr<SceneHooks> scene_hooks;
    SharingHooks* sharing = nullptr;
    /// Of a shared world, as `sharing` said when the step began.
    bool is_client = false;
    /// If set, it is called in every step, even a paused one, before anything is delivered.
    std::function<void()> before_inputs;
    /// Null unless the world is traced.
    std::unique_ptr<Tracer> tracer;
    /// Both are empty unless it is profiled.
    ProfileSink profile_sink;
    std::unique_ptr<Track> track;
    TagNames tag_names;
    /// See `SceneRoot`.
    Actor scene_root;

private:
    std::vector<std::unique_ptr<Lane>> lanes_;

public:
    Lane& main;
    Exchange exchange{*this, options.threads};
    Bindings bindings{*this};
    Inbox inbox{options.limits.posts_waiting};

private:
    void keep(std::exception_ptr exception);
    void report_profile();
    void run_step();
    void take_inputs();
    void deliver(Inbox::Post& post);
    void run_phase(Phase phase);
    void propagate();

    const Table& empty_table_;
    const std::vector<Command> commands_;
    /// By type index, and in the order in which they started.
    std::vector<StartedSubsystem> subsystems_;
    std::vector<Subsystem*> start_order_;
    bool stepping_ = false;
    std::exception_ptr kept_;
    LogFilter log_filter_;
    bool out_of_memory_ = false;
};

/// Checks values given in code, finding prefabs and `user://` through the scene part.
class CodeSource : public ValueSource {
public:
    explicit CodeSource(Engine& engine) : engine_{engine} {}

    std::string asset(const std::string& path, bool may_be_absent) override;
    Prefab prefab(const std::string& name) override;

private:
    Engine& engine_;
};

/// From a null actor, relative paths start among the roots.
Actor follow_path(Engine& engine, Actor from, std::string_view path);
/// The same, but it finds an actor that is away too.
Actor follow_path_or_away(Engine& engine, Actor from, std::string_view path);
/// For an actor that the caller can read, or that is away.
Actor parent_of(Actor actor);

}  // namespace troupe::detail

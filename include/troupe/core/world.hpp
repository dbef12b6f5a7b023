#pragma once

// A world holds actors and steps them.
//
//     troupe::World world{registry, {.seed = 7}};
//     troupe::Actor gun = world.spawn<Weapon>({.name = "gun"});
//     gun.send(Fire{});
//     world.step();
//
// `post` may be called from any thread. Call everything else from callbacks or on the stepping
// thread.

#include <troupe/core/compiler.hpp>
#include <troupe/core/error.hpp>
#include <troupe/core/limits.hpp>
#include <troupe/core/random.hpp>
#include <troupe/core/registry.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

struct WorldOptions {
    /// How many threads may work at once; 0 means one per core. The number never changes the
    /// result.
    unsigned threads = 0;
    /// Overrides a scene's seed.
    std::optional<std::uint64_t> seed{};
    OnError on_error = OnError::log;
    /// Overrides a scene's rate. The default is 60.
    std::optional<double> steps_per_second{};
    Limits limits{};
    /// Receives every log entry, on the stepping thread. By default the log goes to standard error,
    /// where similar entries are shown only a few times.
    std::function<void(Severity, std::string_view)> log{};
};

struct SpawnOptions {
    /// If the name is empty or a sibling has it, the actor's id is added: "#12", "enemy#12".
    std::string name{};
    /// Null makes a root.
    Actor parent{};
    /// Relative to the parent. Giving one adds `Hierarchy`.
    std::optional<glm::vec3> position{};
    std::optional<glm::quat> rotation{};
    std::vector<std::string> tags{};
    /// The lane of a root, which is created if it is new. If empty, the prefab's lane is used, or
    /// else the lane of the spawning behaviour.
    std::string lane{};
};

/// Totals since the world was made.
struct Statistics {
    /// The actors that are alive now.
    std::uint64_t actors = 0;
    /// Messages that were sent to dead actors, or that exceeded a budget.
    std::uint64_t dropped = 0;
    std::uint64_t warnings = 0;
    std::uint64_t errors = 0;
};

class TROUPE_API World {
public:
    explicit World(const Registry& registry, WorldOptions options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    /// Waits for background work that has begun. Then stops every actor, and then the subsystems.
    ~World();

    /// Makes an actor with these behaviours and their needs. The actor exists at once, and
    /// `prepare` runs before it starts. It starts when the outermost callback returns, or at once
    /// if no callback is running.
    ///
    /// A behaviour that spawns into another lane gets null. The actor is made by the next exchange,
    /// and `prepare` may run only then, so it must capture by value.
    template <class... T>
    Actor spawn(const SpawnOptions& options = {}, const std::function<void(Actor)>& prepare = {}) {
        const std::array<const meta::BehaviourDescription*, sizeof...(T)> types{
            &detail::behaviour_description<T>()...};
        return spawn_types(types, options, prepare);
    }

    /// Spawns an instance of a prefab in the same way.
    Actor spawn(const Prefab& prefab, const SpawnOptions& options = {},
                const std::function<void(Actor)>& prepare = {});

    /// Spawns `count` instances, faster than a call of `spawn` for each. When all exist, `prepare`
    /// gets each in turn, with its index, and then they all start. If making or preparing one
    /// throws, none is left. A behaviour that spawns into another lane gets an empty list.
    std::vector<Actor> spawn_many(const Prefab& prefab, std::size_t count,
                                  const SpawnOptions& options = {},
                                  const std::function<void(Actor, std::size_t)>& prepare = {});

    /// Follows a path such as "/player/gun" or "@physics". Null if nothing is there.
    [[nodiscard]] Actor find(std::string_view path) const;
    /// The actors with no parent, lane by lane.
    [[nodiscard]] std::vector<Actor> roots() const;

    /// Queues a message to every actor with a handler or wire for it, oldest first.
    template <class M>
    void broadcast(const M& message) {
        send_to_all(detail::message_description<M>(), &message, {});
    }
    /// Queues a message to every actor with the tag.
    template <class M>
    void broadcast(const M& message, std::string_view tag) {
        send_to_all(detail::message_description<M>(), &message, tag);
    }

    /// Delivers a message at the start of the next step. Safe to call from any thread. A post is an
    /// input, so recordings include it. Throws `Error` if too many posts are waiting.
    template <class M>
    void post(Actor actor, const M& message) {
        post(actor, AnyMessage{detail::message_description<M>(), &message});
    }
    void post(Actor actor, AnyMessage message);

    /// Runs `work` on a thread pool, and posts the message that it returns to `reply_to`. `work`
    /// must not touch the world. If it throws, the exception is logged and there is no reply. A
    /// replay already has the reply, so it does not run `work`.
    template <class Work>
    void background(Work work, Actor reply_to) {
        run_in_background(
            [kept = std::make_shared<Work>(std::move(work))] {
                auto reply = (*kept)();
                return AnyMessage{detail::message_description<decltype(reply)>(), &reply};
            },
            reply_to);
    }

    /// Whether the inputs of this step (or, between steps, of the next step) come from a recording.
    /// Posts are then ignored, and a behaviour should leave files and sockets alone.
    [[nodiscard]] bool replaying() const;

    /// Makes a message from its name and a map of its fields, which are checked like values in a
    /// file.
    [[nodiscard]] AnyMessage message(std::string_view name, const Value& with = {}) const;

    /// Runs one step of fixed length.
    void step();
    /// Runs the steps that are due after `seconds` more of real time, and returns their number. No
    /// step is skipped, so a loop that may stall should cap `seconds`. No step runs after `quit`.
    std::uint64_t advance(double seconds);
    /// How far `advance` has got into the next step, from 0 to 1: a frame's `blend`.
    [[nodiscard]] float blend() const;
    /// Calls `Subsystem::frame` on each started subsystem.
    void frame(const Frame& frame);

    /// While paused, steps deliver inputs and messages, but time, timers and updates stand still,
    /// except for the timers and updates under an `IgnorePause`.
    void pause(bool paused = true);
    [[nodiscard]] bool paused() const;
    /// Asks the loop that steps the world to end.
    void quit();
    [[nodiscard]] bool quitting() const;

    /// The number of the step that is running, or else of the last. Steps count from 1.
    [[nodiscard]] std::uint64_t steps() const;
    /// Simulation time in seconds, at the end of that step.
    [[nodiscard]] double time() const;
    [[nodiscard]] double steps_per_second() const;

    /// The random stream of the running behaviour's lane, or the main lane's if none is running. A
    /// parallel update gets a stream of its own.
    [[nodiscard]] Random& random();
    /// A hash of everything that a save would hold. Call it between steps.
    [[nodiscard]] std::uint64_t hash() const;

    /// Starts the subsystem on first use. Throws `Error` if `T` is not registered.
    template <class T>
    T& subsystem() {
        return static_cast<T&>(subsystem_of(detail::behaviour_description<T>()));
    }

    /// Warnings and errors are counted, and a run that logged an error exits with 1.
    void log(Severity severity, std::string_view text);
    [[nodiscard]] Statistics statistics() const;
    [[nodiscard]] const Limits& limits() const;

private:
    friend detail::Access;

    Actor spawn_types(std::span<const meta::BehaviourDescription* const> types,
                      const SpawnOptions& options, const std::function<void(Actor)>& prepare);
    void send_to_all(const meta::MessageDescription& type, const void* message,
                     std::optional<std::string_view> tag);
    void run_in_background(std::function<AnyMessage()> work, Actor reply_to);
    Behaviour& subsystem_of(const meta::BehaviourDescription& type);

    std::unique_ptr<core::Engine> engine_;
};

}  // namespace troupe

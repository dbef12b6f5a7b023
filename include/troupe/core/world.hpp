#pragma once

// A world holds actors and steps them.
//
//     troupe::World world{registry, {.seed = 7}};
//     troupe::Actor gun = world.spawn<Weapon>({.name = "gun"});
//     gun.send(Fire{});
//     world.step();
//
// `post` may be called from any thread. All else belongs to callbacks and the stepping thread.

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
    /// How many threads run lanes; 0 is one per core. It never changes the result.
    unsigned threads = 0;
    /// Wins over a scene's seed.
    std::optional<std::uint64_t> seed{};
    OnError on_error = OnError::log;
    /// Wins over a scene's rate. The default is 60.
    std::optional<double> steps_per_second{};
    Limits limits{};
    /// Takes the log in place of standard error, where entries that are alike would be shown only a
    /// few times. It is called on the stepping thread.
    std::function<void(Severity, std::string_view)> log{};
};

struct SpawnOptions {
    /// With none, or one that a sibling has, the actor's id is added: "#12", "enemy#12".
    std::string name{};
    /// Null makes a root.
    Actor parent{};
    /// Relative to the parent. Giving one adds `Hierarchy`.
    std::optional<glm::vec3> position{};
    std::optional<glm::quat> rotation{};
    std::vector<std::string> tags{};
    /// For a root: its lane, which is made if it is new. With none, the prefab's, or else the lane
    /// of the behaviour that spawns it.
    std::string lane{};
};

/// Totals since the world was made.
struct Statistics {
    /// Those alive now.
    std::uint64_t actors = 0;
    /// Messages that were for the dead, or past a budget.
    std::uint64_t dropped = 0;
    std::uint64_t warnings = 0;
    std::uint64_t errors = 0;
};

class World {
public:
    explicit World(const Registry& registry, WorldOptions options = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    /// Waits for background work that has begun. Then stops every actor, and then the subsystems.
    ~World();

    /// Makes an actor with these behaviours and what they need. It exists at once, and `prepare`
    /// runs before it starts, which is when the outermost callback returns, or now outside one.
    ///
    /// A behaviour that spawns into another lane gets null. The actor is made by the next exchange,
    /// and `prepare` may run only then, so it must capture by value.
    template <class... T>
    Actor spawn(const SpawnOptions& options = {}, const std::function<void(Actor)>& prepare = {}) {
        const std::array<const meta::BehaviourDescription*, sizeof...(T)> types{
            &detail::behaviour_description<T>()...};
        return spawn_types(types, options, prepare);
    }

    /// The same for an instance of a prefab.
    Actor spawn(const Prefab& prefab, const SpawnOptions& options = {},
                const std::function<void(Actor)>& prepare = {});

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

    /// From any thread: delivers a message at the start of the next step. It is an input, so
    /// recordings hold it. Throws `Error` when too many are waiting.
    template <class M>
    void post(Actor actor, const M& message) {
        post(actor, AnyMessage{detail::message_description<M>(), &message});
    }
    void post(Actor actor, AnyMessage message);

    /// Runs `work` on a pool of threads, and posts the message that it returns to `reply_to`. It
    /// must not touch the world. If it throws, that is logged and there is no reply. A replay has
    /// the reply already, and does not run it.
    template <class Work>
    void background(Work work, Actor reply_to) {
        run_in_background(
            [kept = std::make_shared<Work>(std::move(work))] {
                auto reply = (*kept)();
                return AnyMessage{detail::message_description<decltype(reply)>(), &reply};
            },
            reply_to);
    }

    /// Whether the inputs of this step, or between steps of the next, come from a recording. Posts
    /// are then ignored, and a behaviour should leave files and sockets alone.
    [[nodiscard]] bool replaying() const;

    /// Makes a message from its name and a map of its fields, which are checked as a file's are.
    [[nodiscard]] AnyMessage message(std::string_view name, const Value& with = {}) const;

    /// Runs one step of fixed length.
    void step();
    /// Runs the steps that are due after this much more real time, and says how many. It skips
    /// none, so a loop that may stall should cap `seconds`. It runs none after `quit`.
    std::uint64_t advance(double seconds);
    /// How far `advance` has got into the next step, from 0 to 1: a frame's `blend`.
    [[nodiscard]] float blend() const;
    /// Gives each started subsystem its turn at a drawn frame.
    void frame(const Frame& frame);

    /// While paused, steps deliver inputs and messages, but time, timers and updates stand still.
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

    /// The stream of the lane whose behaviour is running; outside one, the main lane's.
    [[nodiscard]] Random& random();
    /// Sums up all that a save would hold. Ask between steps.
    [[nodiscard]] std::uint64_t hash() const;

    /// Starts it if this is its first use. Throws `Error` if it is not registered.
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

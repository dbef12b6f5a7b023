#pragma once

#include "actors/paths.hpp"
#include "actors/subsystems.hpp"
#include "core/actors.hpp"
#include "core/clock.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "lanes/exchange.hpp"
#include "lanes/lane_set.hpp"
#include "messaging/bindings.hpp"
#include "messaging/inbox.hpp"
#include "messaging/sharing.hpp"
#include "world/hooks.hpp"
#include "world/log.hpp"
#include "world/profiler.hpp"
#include "world/stepper.hpp"

#include <memory>

namespace troupe::core {

/// Owns the parts of one world, and lets each find the others.
class Engine {
public:
    Engine(World& world, const Registry& registry, WorldOptions options);

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const WorldOptions& options() const { return options_; }
    [[nodiscard]] Catalog& catalog() { return catalog_; }
    [[nodiscard]] Clock& clock() { return clock_; }
    [[nodiscard]] Log& log() { return log_; }
    [[nodiscard]] Hooks& hooks() { return hooks_; }
    [[nodiscard]] Sharing& sharing() { return sharing_; }
    [[nodiscard]] Profiler& profiler() { return profiler_; }
    [[nodiscard]] TagNames& tag_names() { return tag_names_; }
    [[nodiscard]] LaneSet& lanes() { return lanes_; }
    [[nodiscard]] Lane& main() { return lanes_.main(); }
    [[nodiscard]] Exchange& exchange() { return exchange_; }
    [[nodiscard]] Subsystems& subsystems() { return subsystems_; }
    [[nodiscard]] Bindings& bindings() { return bindings_; }
    [[nodiscard]] Inbox& inbox() { return inbox_; }
    [[nodiscard]] Stepper& stepper() { return stepper_; }

    /// Null unless the world is traced.
    [[nodiscard]] Tracer* tracer() { return tracer_.get(); }
    void set_tracer(std::unique_ptr<Tracer> tracer);
    /// Null until the scene part sets it.
    [[nodiscard]] std::unique_ptr<SceneServices>& scene_services() { return scene_services_; }
    /// See `SceneRoot`.
    [[nodiscard]] Actor& scene_root() { return scene_root_; }

    /// See `core::conclude`.
    void conclude();
    /// Runs the task when no step or callback is under way. `name` is for the log, if it throws.
    void postpone(const char* name, std::function<void()> task) {
        postponed_.emplace_back(name, std::move(task));
    }
    /// Destroys every actor, and starts nothing that their stopping spawns.
    void destroy_actors();
    /// Destroys the actors and stops the subsystems. A second call does nothing.
    void stop();
    /// Stops and frees everything, while the world is still whole.
    void close();

private:
    void run_postponed();

    World& world_;
    const WorldOptions options_;
    Catalog catalog_;
    Clock clock_;
    Log log_{*this};
    Hooks hooks_{*this};
    Sharing sharing_;
    Profiler profiler_{*this};
    std::unique_ptr<SceneServices> scene_services_;
    std::unique_ptr<Tracer> tracer_;
    TagNames tag_names_;
    Actor scene_root_;
    std::vector<std::pair<const char*, std::function<void()>>> postponed_;
    bool runs_postponed_ = false;
    LaneSet lanes_{*this};
    Exchange exchange_{*this, options_.threads};
    Subsystems subsystems_{*this};
    Bindings bindings_{*this};
    Stepper stepper_{*this};
    Inbox inbox_{options_.limits.posts_waiting};
};

}  // namespace troupe::core

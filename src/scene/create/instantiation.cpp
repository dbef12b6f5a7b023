#include "create/builder.hpp"
#include "create/scene_state.hpp"
#include "live/live_tracker.hpp"

namespace troupe::scene {

Actor instantiate(World& world, const StoredPrefab& prefab, core::ActorBatch& batch,
                  const SpawnOptions& options, std::string_view lane) {
    const std::shared_ptr<const Blueprint>& blueprint = prefab.blueprint;
    Faults faults;
    Builder builder{world, batch, faults};
    const Actor actor = builder.create(*blueprint, options.parent,
                                       options.name.empty() ? blueprint->name : options.name,
                                       with_tags(blueprint->tags, options.tags), lane);
    builder.fill();
    faults.throw_if_failed();
    if (LiveTracker* tracker = scene_state(world).tracker) {
        tracker->note_instance({prefab.shared_from_this(), blueprint, builder.actors()});
    }
    if (const auto& signal = scene_state(world).on_instance; !signal.empty()) {
        signal.emit([](const std::string& /*label*/) { throw; }, actor,
                    handle_of(std::const_pointer_cast<StoredPrefab>(prefab.shared_from_this())));
    }
    return actor;
}

}  // namespace troupe::scene

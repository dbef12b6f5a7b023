#include "create/builder.hpp"
#include "create/scene_state.hpp"
#include "live/live_tracker.hpp"

#include <fmt/core.h>

namespace troupe::scene {

void StoredPrefab::build(core::ActorBatch& batch, std::size_t count, const SpawnOptions& options,
                         std::string_view lane, const std::function<void(Actor)>& made) const {
    if (!blueprint || &batch.world() != &world_) {
        throw Error{fmt::format(R"(the prefab "{}" is not loaded in this world)", name_)};
    }
    SceneState& state = scene_state(world_);
    const core::Tags tags = with_tags(blueprint->tags, options.tags);
    const std::string& name = options.name.empty() ? blueprint->name : options.name;
    Faults faults;
    Builder builder{world_, batch, faults};
    for (; count > 0; --count) {
        builder.forget_made();
        const Actor actor = builder.create(*blueprint, options.parent, name, tags, lane);
        builder.fill();
        if (faults.failed()) {
            faults.throw_if_failed();
        }
        if (state.tracker != nullptr) {
            state.tracker->note_instance({shared_from_this(), blueprint, builder.actors()});
        }
        if (!state.on_instance.empty()) {
            state.on_instance.emit(
                [](const std::string& /*label*/) { throw; }, actor,
                handle_of(std::const_pointer_cast<StoredPrefab>(shared_from_this())));
        }
        made(actor);
    }
}

}  // namespace troupe::scene

#include "create/builder.hpp"
#include "create/scene_state.hpp"
#include "live/live_tracker.hpp"

#include <fmt/core.h>

namespace troupe::scene {

void StoredPrefab::build(core::ActorBatch& batch, std::span<Actor> made,
                         const SpawnOptions& options, std::string_view lane) const {
    if (!blueprint || &batch.world() != &world_) {
        throw Error{fmt::format(R"(the prefab "{}" is not loaded in this world)", name_)};
    }
    SceneState& state = scene_state(world_);
    const core::Tags tags = with_tags(blueprint->tags, options.tags);
    const std::string& name = options.name.empty() ? blueprint->name : options.name;
    Faults faults;
    Builder builder{world_, batch, faults};
    batch.reserve(made.size());
    const std::size_t size = blueprint->actors;
    // The first instance is made alone, so that a fault is reported once.
    bool is_first = true;
    for (std::size_t at_once = 1; !made.empty();) {
        const std::size_t count = std::min(at_once, made.size());
        builder.make_instances(*blueprint, count, options.parent, name, tags, lane);
        if (faults.failed()) {
            faults.throw_if_failed();
        }
        for (std::size_t index = 0; index < count; ++index) {
            const auto instance = std::span{builder.all_made()}.subspan(index * size, size);
            const Actor actor = made[index] = instance.front().actor;
            if (state.tracker != nullptr) {
                std::vector<Actor> actors(size);
                std::ranges::transform(instance, actors.begin(), &Builder::Made::actor);
                state.tracker->note_instance({shared_from_this(), blueprint, std::move(actors)});
            }
            if (!state.on_instance.empty()) {
                state.on_instance.emit(
                    [](const std::string& /*label*/) { throw; }, actor,
                    handle_of(std::const_pointer_cast<StoredPrefab>(shared_from_this())));
            }
            core::write_pose(actor, options);
        }
        made = made.subspan(count);
        if (std::exchange(is_first, false) && !made.empty() && !builder.has_run_users_setters()) {
            at_once = std::max<std::size_t>(core::most_at_once / size, 1);
        }
    }
}

}  // namespace troupe::scene

#include "first_clip.hpp"

#include "core/actor_access.hpp"
#include "scene/file_paths.hpp"
#include "scene/model_reader.hpp"

#include <algorithm>

namespace troupe::app {

void play_first_clip(World& world, const std::string& file) {
    using namespace detail;
    const std::string model = full_path(file);
    ModelReader* reader = is_json_file(file) ? nullptr : model_reader(world);
    if (reader == nullptr || !reader->has_clips(model)) {
        return;
    }
    const Actor root = world.roots().front();
    Lane& lane = lane_to_reshape(root, "add a behaviour to");
    {
        const Lifecycle::Hold hold{lane.lifecycle};
        lane.lifecycle.add(Access::key(root), lane.engine.catalog.behaviour("Animator"), false);
    }
    lane.engine.conclude();
    // The `Model` that it needs makes the nodes anew.
    std::ranges::for_each(root.children(), &Actor::destroy);
    root.set("Model.file", model);
    root.send(world.message("PlayClip"));
}

}  // namespace troupe::app

#include "running/first_clip.hpp"

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "scene/asset_store.hpp"
#include "scene/file_paths.hpp"

#include <algorithm>

namespace troupe::app {

void play_first_clip(World& world, const std::string& file) {
    const std::string model = scene::full_path(file);
    scene::AssetStore* reader =
        scene::is_json_file(file) ? nullptr : ext::find<scene::AssetStore>(world);
    if (reader == nullptr || !reader->has_clips(model)) {
        return;
    }
    const Actor root = world.roots().front();
    root.add("Animator");
    // `Animator` needs a `Model`, which creates the model's nodes again.
    std::ranges::for_each(root.children(), &Actor::destroy);
    root.set("Model.file", model);
    root.send(world.message("PlayClip"));
}

}  // namespace troupe::app

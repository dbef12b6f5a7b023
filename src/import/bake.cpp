#include "import/bake.hpp"

#include <troupe/core/error.hpp>

#include "import/driver_library.hpp"
#include "import/json_text.hpp"
#include "import/picture_file.hpp"
#include "import/progress.hpp"
#include "import/source_scene.hpp"

#include <utility>

namespace troupe::import {

assets::BakedModel bake(const std::filesystem::path& file,
                        const std::vector<std::filesystem::path>& driver_files) {
    // The code that imports is an input like any other, so nobody has to keep its version by hand.
    SourceFiles files{file.parent_path()};
    files.read(own_library());
    begin_stage("reading", 0, 70);
    std::vector<std::pair<std::string, Driver>> drivers;
    for (const std::filesystem::path& driver_file : in_running_order(driver_files)) {
        files.read(driver_file);
        drivers.emplace_back(driver_file.stem(), load_driver(driver_file));
    }

    assets::BakedModel baked;
    const auto [scene, gltf, collada] = read_source(file, files, baked.warnings);
    NodeTree tree{*scene, gltf.get()};
    Job job{file, files, *scene, tree, baked.model, baked.warnings, gltf.get(), collada.get()};
    int done = 70;
    for (const auto& [name, driver] : drivers) {
        const int from = std::exchange(done, done + (25 / static_cast<int>(drivers.size())));
        begin_stage("driver " + name, from, done);
        driver(job);
    }
    begin_stage("writing", 95, 100);
    baked.model.prefab = prefab_text(tree);
    for (const Node* node : tree.root().children) {
        baked.model.top_nodes.push_back(node->name);
    }
    baked.inputs = files.inputs();
    return baked;
}

assets::BakedModel bake_picture(const std::filesystem::path& file) {
    SourceFiles files{file.parent_path()};
    files.read(own_library());
    const std::optional<std::string> bytes = files.read(file);
    if (!bytes) {
        throw Error{"it cannot be read"};
    }
    begin_stage("decoding", 10, 100);
    assets::BakedModel baked;
    baked.model.textures.push_back(decode_picture_file(*bytes));
    baked.inputs = files.inputs();
    return baked;
}

}  // namespace troupe::import

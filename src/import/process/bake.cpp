#include "process/bake.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/text.hpp>

#include "assets/picture_file.hpp"
#include "levels/levels.hpp"
#include "process/driver_library.hpp"
#include "process/progress.hpp"
#include "source/json_text.hpp"
#include "source/source_scene.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

namespace troupe::import {
namespace {

/// Joins a model's warnings into at most one warning, without duplicates.
std::vector<std::string> joined(const std::vector<std::string>& warnings) {
    std::set<std::string_view> said;
    std::string text;
    for (const std::string& warning : warnings) {
        if (said.insert(warning).second) {
            text += (text.empty() ? "" : "; ") + warning;
        }
    }
    return text.empty() ? std::vector<std::string>{} : std::vector{ext::valid_utf8(text)};
}

/// Runs after the drivers, since they may change a mesh or stop it from being drawn.
void add_levels(Job& job) {
    const std::size_t count = std::min(job.parts.size(), job.model.meshes.size());
    for (std::size_t part = 0; part < count; ++part) {
        MeshData& mesh = job.model.meshes[part];
        if (!job.parts[part].uses.empty() && mesh.levels.empty()) {
            mesh.levels = levels_of(mesh);
        }
        report_progress(static_cast<float>(part + 1) / static_cast<float>(count));
    }
}

std::vector<std::string> files_of_textures(const Job& job) {
    std::vector<std::string> files;
    for (const TextureData& texture : job.model.textures) {
        const auto found = job.picture_files.find(assets::fingerprint_of_pixels(texture));
        files.push_back(found == job.picture_files.end() ? "" : found->second);
    }
    return files;
}

}  // namespace

assets::BakedModel bake(const std::filesystem::path& file,
                        const std::vector<std::filesystem::path>& driver_files) {
    // The importer's code counts as an input, so the cache needs no hand-maintained version number.
    SourceFiles files{file.parent_path()};
    files.read(own_library());
    begin_stage("reading", 0, 50);
    std::vector<std::pair<std::string, Driver>> drivers;
    for (const std::filesystem::path& driver_file : in_running_order(driver_files)) {
        files.read(driver_file);
        drivers.emplace_back(driver_file.stem(), load_driver(driver_file));
    }

    assets::BakedModel baked;
    const Source source = read_source(file, files, baked.warnings);
    NodeTree tree{*source.scene, source.gltf.get()};
    Job job{.file = file,
            .files = files,
            .scene = *source.scene,
            .tree = tree,
            .model = baked.model,
            .warnings = baked.warnings,
            .gltf = source.gltf.get(),
            .collada = source.collada.get(),
            .fbx = source.fbx.get(),
            .mtl = source.mtl,
            .blender = source.blender};
    int done = 50;
    for (const auto& [name, driver] : drivers) {
        const int from = std::exchange(done, done + (20 / static_cast<int>(drivers.size())));
        begin_stage("driver " + name, from, done);
        driver(job);
    }
    begin_stage("simplifying", 70, 95);
    add_levels(job);
    begin_stage("writing", 95, 100);
    baked.warnings = joined(baked.warnings);
    baked.model.prefab = prefab_text(tree);
    for (const Node* node : tree.root().children) {
        baked.model.top_nodes.push_back(node->name);
    }
    baked.picture_files = files_of_textures(job);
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
    try {
        baked.model.textures.push_back(assets::decode_picture(*bytes, assets::HighRange::kept));
    } catch (const Error& error) {
        throw Error{fmt::format(
            "it is not a valid PNG, JPEG, WebP, TGA, BMP or Radiance picture ({})", error.what())};
    }
    baked.inputs = files.inputs();
    return baked;
}

}  // namespace troupe::import

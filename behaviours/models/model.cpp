#include <troupe/behaviours/model.hpp>

#include <troupe/assets/assets.hpp>
#include <troupe/core/detail/loader_roles.hpp>
#include <troupe/scene/asset_changed.hpp>
#include <troupe/scene/scene.hpp>

#include <filesystem>
#include <utility>

namespace troupe {

void Model::describe(BehaviourType<Model>& type) {
    type.name("Model")
        .doc("Makes the nodes of a model file the actor's children.")
        .needs<Assets>()
        .property("file", &Model::file, &Model::set_file, {.doc = "COLLADA, glTF, OBJ, FBX, ..."})
        .state("loaded", &Model::loaded_)
        .state("nodes", &Model::nodes_)
        .handles<&Model::refresh>();
    detail::LoaderRoles::unfolds(type, "file", "loaded");
}

void Model::set_file(AssetPath file) {
    if (!file.path.empty()) {
        file.path = std::filesystem::absolute(file.path).string();
    }
    if (running_) {
        unfold(file);
    }
    file_ = std::move(file);
}

void Model::start() {
    running_ = true;
    if (nodes_.empty()) {
        find_nodes();
    }
    unfold(file_);
}

void Model::stop() {
    running_ = false;
    destroy_nodes();
}

void Model::unfold(const AssetPath& file) {
    if (file == loaded_) {
        return;
    }
    if (file.path.empty()) {
        destroy_nodes();
    } else {
        // This actor takes the place of the prefab's root, before any of the nodes start.
        const auto take_nodes = [this](Actor root) {
            destroy_nodes();
            nodes_ = root.children();
            for (const Actor node : nodes_) {
                node.set_parent(actor());
            }
        };
        world().spawn(load_prefab(world(), file.path), {.parent = actor()}, take_nodes).destroy();
    }
    loaded_ = file;
    made_nodes_ = true;
}

void Model::find_nodes() {
    nodes_.clear();
    if (!loaded_.path.empty()) {
        for (const std::string& name : world().subsystem<Assets>().model(loaded_)->top_nodes) {
            nodes_.push_back(actor().find(name));
        }
    }
}

// A reload has already changed the nodes that a scene made.
void Model::refresh(const AssetChanged& change) {
    if (running_ && change.file == file_ && made_nodes_) {
        loaded_ = {};
        unfold(file_);
    } else if (running_ && change.file == file_) {
        find_nodes();
    }
}

void Model::destroy_nodes() {
    for (const Actor node : std::exchange(nodes_, {})) {
        if (node.alive() && node.parent() == actor()) {
            node.destroy();
        }
    }
}

}  // namespace troupe

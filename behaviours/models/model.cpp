#include <troupe/behaviours/model.hpp>

#include <troupe/assets/assets.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/scene/asset_changed.hpp>
#include <troupe/scene/scene.hpp>

#include <filesystem>
#include <utility>

namespace troupe {
namespace {

/// Null unless physics has started, as it has in any world with a shape or a body.
ModelPhysics* running_physics(World& world) {
    return ext::find<ModelPhysics>(world, ext::Start::no);
}

void turn_velocities(World& world, Actor model, const std::vector<Actor>& nodes) {
    if (ModelPhysics* physics = running_physics(world)) {
        physics->turn_velocities(model, nodes);
    }
}

void require_variant(World& world, const AssetPath& file, const std::string& variant) {
    if (!file.path.empty() && !variant.empty()) {
        ext::variant_of(*world.subsystem<Assets>().model(file), variant);
    }
}

}  // namespace

void Model::describe(BehaviourType<Model>& type) {
    type.name("Model")
        .doc("Loads a model file, and adds its nodes as children of the actor.")
        .needs<Assets>()
        .property("file", &Model::file, &Model::set_file, {.doc = "COLLADA, glTF, OBJ, FBX, ..."})
        .property("collide", &Model::collide, &Model::set_collide,
                  {.doc = "The kind of collision Shape to give each of the model's meshes"})
        .property("variant", &Model::variant, &Model::set_variant,
                  {.doc = "One of the file's named sets of materials"})
        .property("shadows", &Model::shadows, &Model::set_shadows,
                  {.doc = "Whether its meshes cast shadows"})
        .state("shaped", &Model::shaped_)
        .state("loaded", &Model::loaded_)
        .state("nodes", &Model::nodes_)
        .handles<&Model::refresh>();
    ext::set_authority(type, meta::Authority::everywhere);
    ext::mark_unfolds(type, "file", "loaded");
}

void Model::set_file(AssetPath file) {
    if (!file.path.empty()) {
        file.path = ext::name_of(std::filesystem::absolute(file.path));
    }
    if (running_) {
        require_variant(world(), file, variant_);
        unfold(file);
    }
    file_ = std::move(file);
    if (running_) {
        dress_new_nodes();
        give_shapes(collide_);
    }
    if (ModelPhysics* physics =
            running_ && !file_.path.empty() ? running_physics(world()) : nullptr) {
        physics->refit_shape(actor());
    }
}

void Model::set_collide(ModelShapes collide) {
    if (running_ && collide != collide_) {
        give_shapes(collide);
    }
    collide_ = collide;
}

void Model::set_variant(std::string variant) {
    if (actor()) {
        require_variant(world(), file_, variant);
    }
    if (running_ && variant != variant_) {
        for (Visual* visual : visuals()) {
            visual->set_variant(variant);
        }
    }
    variant_ = std::move(variant);
}

void Model::set_shadows(bool shadows) {
    if (running_ && shadows != shadows_) {
        for (Visual* visual : visuals()) {
            visual->set_shadows(shadows);
        }
    }
    shadows_ = shadows;
}

std::vector<Visual*> Model::visuals() const {
    std::vector<Visual*> found;
    const auto is_own = [this](Actor each) { return each == actor() || !each.has<Model>(); };
    for (const Actor node : ext::subtree_of(actor(), is_own)) {
        if (Visual* visual = node.get<Visual>(); visual != nullptr && visual->file() == loaded_) {
            found.push_back(visual);
        }
    }
    return found;
}

// A node keeps the variant that an override has given it.
void Model::dress_new_nodes() {
    for (Visual* visual : variant_.empty() && shadows_ ? std::vector<Visual*>{} : visuals()) {
        visual->set_shadows(visual->shadows() && shadows_);
        if (visual->variant().empty()) {
            visual->set_variant(variant_);
        }
    }
}

void Model::give_shapes(ModelShapes collide) {
    const bool needs_physics = collide != ModelShapes::none && !nodes_.empty();
    if (ModelPhysics* physics =
            needs_physics ? ext::find<ModelPhysics>(world()) : running_physics(world())) {
        physics->give_shapes(actor(), loaded_, nodes_, collide, shaped_);
    } else if (needs_physics) {
        throw Error{R"("collide" adds a Shape, and the physics module is not loaded)"};
    }
}

void Model::start() {
    running_ = true;
    if (nodes_.empty()) {
        find_nodes();
    }
    if (!restored() && file_ == loaded_) {
        turn_velocities(world(), actor(), nodes_);
    }
    unfold(file_);
    if (!restored()) {
        dress_new_nodes();
        give_shapes(collide_);
    }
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
        turn_velocities(world(), actor(), nodes_);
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
    if (running_ && change.file == file_) {
        dress_new_nodes();
        give_shapes(collide_);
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

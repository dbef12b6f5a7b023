#include <troupe/behaviours/model.hpp>

#include <troupe/assets/assets.hpp>
#include <troupe/core/detail/loader_roles.hpp>
#include <troupe/core/world.hpp>
#include <troupe/scene/asset_changed.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/spatial/spatial.hpp>

#include <filesystem>
#include <utility>

namespace troupe {
namespace {

std::vector<Actor> with_descendants(std::vector<Actor> open) {
    std::vector<Actor> all;
    while (!open.empty()) {
        all.push_back(open.back());
        open.pop_back();
        const std::vector<Actor> children = all.back().children();
        open.insert(open.end(), children.begin(), children.end());
    }
    return all;
}

/// A file gives its bodies' velocities along its own axes, and a body has them along the world's.
void turn_velocities(World& world, Actor model, const std::vector<Actor>& nodes) {
    for (const Actor node : with_descendants(nodes)) {
        for (const char* name : {"Body.velocity", "Body.angular_velocity"}) {
            if (node.has("Body") && node.value(name).as<glm::vec3>() != glm::vec3{0}) {
                const glm::quat turn = world.subsystem<Spatial>().world_rotation(model);
                node.set(name, turn * node.value(name).as<glm::vec3>());
            }
        }
    }
}

}  // namespace

void Model::describe(BehaviourType<Model>& type) {
    type.name("Model")
        .doc("Makes the nodes of a model file the actor's children.")
        .needs<Assets>()
        .property("file", &Model::file, &Model::set_file, {.doc = "COLLADA, glTF, OBJ, FBX, ..."})
        .property("collide", &Model::collide, &Model::set_collide,
                  {.doc = "The kind of Shape that each of its meshes gets"})
        .state("shaped", &Model::shaped_)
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
    if (running_) {
        give_shapes(collide_);
    }
    // A hull or a mesh beside it may be made from it.
    if (running_ && !file_.path.empty() && actor().has("Shape")) {
        actor().set("Shape.kind", actor().value("Shape.kind"));
    }
}

void Model::set_collide(ModelShapes collide) {
    if (running_ && collide != collide_) {
        give_shapes(collide);
    }
    collide_ = collide;
}

void Model::give_shapes(ModelShapes collide) {
    for (const Actor node : std::exchange(shaped_, {})) {
        if (node && !node.has("Body")) {
            node.remove("Shape");
        }
    }
    bool draws = false;
    bool has_parts = false;
    const bool matters = collide != ModelShapes::none || actor().has("Body");
    for (const Actor node : with_descendants(matters ? nodes_ : std::vector<Actor>{})) {
        const bool is_drawn =
            node.has("Visual") && node.value("Visual.file").as<AssetPath>() == loaded_;
        if (is_drawn && collide != ModelShapes::none && !node.has("Shape")) {
            node.add("Shape");
            node.set("Shape.kind", collide == ModelShapes::hull ? "hull" : "mesh");
            shaped_.push_back(node);
        }
        draws = draws || is_drawn;
        has_parts = has_parts || (node.has("Shape") && !node.has("Body"));
    }
    // A body needs a shape of its own, and one that nobody has described would be a box of 1 m.
    if ((has_parts || (draws && !actor().has("Visual"))) && actor().has("Body") &&
        actor().value("Shape.kind") == Value{"box"} && actor().value("Shape.size") == Value{}) {
        actor().set("Shape.kind", has_parts ? "compound" : "mesh");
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

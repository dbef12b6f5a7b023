#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/describe.hpp>

#include <vector>

namespace troupe {

struct AssetChanged;

/// The kind of `Shape` that each of a model's meshes gets.
enum class ModelShapes : std::uint8_t { none, hull, mesh };

/// Makes the nodes of a model file the actor's children, in metres and with Y up.
///
///     { "name": "lamp", "behaviours": [{ "type": "Model", "file": "models/lamp.dae" }] }
///
///     troupe::Actor lamp = world.spawn<troupe::Model>({.name = "lamp"});
///     lamp.get<troupe::Model>()->set_file({"models/lamp.dae"});
///     lamp.find("shade").set("visible", false);
///
/// The nodes are ordinary actors. Removing the behaviour destroys those that are still under it.
class Model : public Behaviour {
public:
    static void describe(BehaviourType<Model>& type);

    [[nodiscard]] const AssetPath& file() const { return file_; }
    /// Once it has started, this replaces the nodes at once; an empty path leaves none. If the file
    /// cannot be loaded, it throws `Error` and changes nothing.
    void set_file(AssetPath file);

    [[nodiscard]] ModelShapes collide() const { return collide_; }
    /// Gives a `Shape` to each node that draws a mesh and has none. Under a `Body` they are its
    /// parts. Once it has started, it throws `Error` in a world without physics.
    void set_collide(ModelShapes collide);

    void start() override;
    void stop() override;

private:
    void give_shapes(ModelShapes collide);
    void unfold(const AssetPath& file);
    void find_nodes();
    void destroy_nodes();
    void refresh(const AssetChanged& change);

    AssetPath file_;
    /// The file that `nodes_` came from. A scene sets it, having made the nodes itself.
    AssetPath loaded_;
    std::vector<Actor> nodes_;
    ModelShapes collide_ = ModelShapes::none;
    /// The nodes to which it has given a shape.
    std::vector<Actor> shaped_;
    bool running_ = false;
    bool made_nodes_ = false;
};

}  // namespace troupe

#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/describe.hpp>

#include <span>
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

/// What a `Model` asks of the subsystem that `provides` physics, which it does not link.
class ModelPhysics {
public:
    /// `nodes` are the actors that came from the file. `shaped` has those that the last call gave a
    /// shape, and is left with those that this call does.
    virtual void give_shapes(Actor model, const AssetPath& file, std::span<const Actor> nodes,
                             ModelShapes collide, std::vector<Actor>& shaped) = 0;
    /// A file gives its bodies' velocities along its own axes, and a body has them along the
    /// world's.
    virtual void turn_velocities(Actor model, std::span<const Actor> nodes) = 0;
    /// The actor's model has another file, so a hull or a mesh that was made from it is out of
    /// date.
    virtual void refit_shape(Actor model) = 0;

protected:
    ~ModelPhysics() = default;
};

}  // namespace troupe

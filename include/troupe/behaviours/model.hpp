#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>

#include <span>
#include <vector>

namespace troupe {

class Visual;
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
/// The nodes are ordinary actors. Removing the behaviour destroys the nodes that are still under
/// its actor.
class TROUPE_API Model : public Behaviour {
public:
    static void describe(BehaviourType<Model>& type);

    [[nodiscard]] const AssetPath& file() const { return file_; }
    /// After `start`, this replaces the nodes at once; an empty path leaves no nodes. Throws
    /// `Error` and changes nothing if the file cannot be loaded.
    void set_file(AssetPath file);

    [[nodiscard]] ModelShapes collide() const { return collide_; }
    /// Gives a `Shape` to each node that draws a mesh and has no shape. Under a `Body`, those
    /// shapes become parts of the body. After `start`, this throws `Error` in a world without
    /// physics.
    void set_collide(ModelShapes collide);

    /// These two set the fields of those names in the `Visual` of each node.
    [[nodiscard]] const std::string& variant() const { return variant_; }
    /// Throws `Error` and changes nothing if the file has no such variant.
    void set_variant(std::string variant);
    [[nodiscard]] bool shadows() const { return shadows_; }
    void set_shadows(bool shadows);

    void start() override;
    void stop() override;

private:
    void give_shapes(ModelShapes collide);
    [[nodiscard]] std::vector<Visual*> visuals() const;
    void dress_new_nodes();
    void unfold(const AssetPath& file);
    void find_nodes();
    void destroy_nodes();
    void refresh(const AssetChanged& change);

    AssetPath file_;
    /// The file that `nodes_` came from. A scene that has made the nodes itself sets this.
    AssetPath loaded_;
    std::vector<Actor> nodes_;
    ModelShapes collide_ = ModelShapes::none;
    /// The nodes to which the model has given a shape.
    std::vector<Actor> shaped_;
    std::string variant_;
    bool shadows_ = true;
    bool running_ = false;
    bool made_nodes_ = false;
};

/// The interface through which a `Model` uses the physics subsystem, which it does not link.
class TROUPE_API ModelPhysics {
public:
    /// `nodes` are the actors that came from the file. On entry, `shaped` lists the nodes that the
    /// last call gave a shape, and on return it lists the nodes that this call did.
    virtual void give_shapes(Actor model, const AssetPath& file, std::span<const Actor> nodes,
                             ModelShapes collide, std::vector<Actor>& shaped) = 0;
    /// Converts the bodies' velocities from the file's axes to the world's axes.
    virtual void turn_velocities(Actor model, std::span<const Actor> nodes) = 0;
    /// Called when the actor's model has a new file, which makes a hull or a mesh that was built
    /// from the model out of date.
    virtual void refit_shape(Actor model) = 0;

protected:
    ~ModelPhysics() = default;
};

}  // namespace troupe

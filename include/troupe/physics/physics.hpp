#pragma once

// Rigid bodies. They come with the module "physics"; a program links troupe-physics and calls:
//
//     troupe::add_physics(registry);

#include <troupe/behaviours/model.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/core/registry.hpp>
#include <troupe/ext/hooks.hpp>
#include <troupe/ext/static_shapes.hpp>
#include <troupe/physics/queries.hpp>
#include <troupe/spatial/rays.hpp>

#include <memory>

namespace troupe {

namespace physics {
class Queries;
class Simulation;
struct Touch;
}  // namespace physics

/// Adds the subsystem and its behaviours.
TROUPE_API void add_physics(Registry& registry);

/// The subsystem `@physics`. It steps the simulation at the start of the physics phase.
class TROUPE_API Physics final : public Subsystem, public ModelPhysics, public ext::StaticShapes {
public:
    /// In metres per second squared.
    glm::vec3 gravity{0, -9.81F, 0};
    /// More iterations make stacks and chains stiffer, and the step slower.
    int solver_iterations = 20;
    /// Draws the shapes and joints as lines.
    bool overlay = false;

    Physics();
    ~Physics() override;

    static void describe(SubsystemType<Physics>& type);

    // Any lane may query. During a step, queries see the shapes as they were when the phase began;
    // between steps, they see the current shapes. A hit on a compound reports its body's actor,
    // ties go to the lower id, and dead actors are never found. Each query throws `Error` if an
    // argument is not finite, has no direction or size, or is an unsupported kind of shape.

    /// The first shape that the ray enters.
    [[nodiscard]] std::optional<RayHit> cast(const Ray& ray, const QueryFilter& filter = {}) const;
    /// The first shape that `shape` hits within `length` metres. The hit's `distance` is how far
    /// `shape` travelled. A shape that it overlaps at the start is hit at 0, unless the sweep leads
    /// out of that shape.
    [[nodiscard]] std::optional<RayHit> sweep(const QueryShape& shape, glm::vec3 direction,
                                              float length, const QueryFilter& filter = {}) const;
    /// The actors whose shapes overlap `shape`, sorted by id.
    [[nodiscard]] std::vector<Actor> overlap(const QueryShape& shape,
                                             const QueryFilter& filter = {}) const;

    void start() override;
    void stop() override;
    void phase(Phase phase, float dt) override;
    void frame(const Frame& frame) override;

private:
    friend physics::Simulation;

    void attach();
    [[nodiscard]] std::vector<physics::Touch> touching() const;
    void set_touching(const std::vector<physics::Touch>& pairs);

    void give_shapes(Actor model, const AssetPath& file, std::span<const Actor> nodes,
                     ModelShapes collide, std::vector<Actor>& shaped) override;
    void turn_velocities(Actor model, std::span<const Actor> nodes) override;
    void refit_shape(Actor model) override;

    void catch_up() override;
    [[nodiscard]] std::uint64_t revision() const override;
    void each_actor(const std::optional<std::vector<std::string>>& layers,
                    const std::function<void(Actor, std::uint64_t)>& visit) const override;
    void each_face(Actor actor, const FaceVisitor& visit) const override;
    [[nodiscard]] std::optional<ext::LooseShape> first_loose(
        const ext::Stride& stride, const std::optional<std::vector<std::string>>& layers,
        const std::function<bool(Actor)>& counts) const override;
    [[nodiscard]] bool blocks(glm::vec3 from, glm::vec3 to, Actor ignored) const override;
    [[nodiscard]] bool has_room(Actor player, glm::vec3 feet, float eye_height) const override;
    [[nodiscard]] float gap_to_wall(Actor player, glm::vec3 head, float most) const override;

    ext::Connection before_inputs_;
    ext::Connection before_inputs_while_disabled_;
    std::unique_ptr<physics::Simulation> simulation_;
    std::unique_ptr<physics::Queries> queries_;
};

}  // namespace troupe

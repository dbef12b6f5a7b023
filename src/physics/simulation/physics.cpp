#include "controllers/holds.hpp"
#include "shapes/model_shapes.hpp"
#include "simulation/queries.hpp"
#include "simulation/simulation.hpp"

#include <troupe/behaviours/character.hpp>
#include <troupe/behaviours/follow_camera.hpp>
#include <troupe/behaviours/joint.hpp>
#include <troupe/behaviours/vehicle.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {

void add_physics(Registry& registry) {
    registry.add<Shape, Body, Character, FollowCamera>();
    registry.add<Joint, Vehicle, Wheel, VehicleControls, Visuals>();
}

Physics::Physics() = default;
Physics::~Physics() = default;

void QueryShape::describe(StructType<QueryShape>& type) {
    type.name("QueryShape")
        .field("kind", &QueryShape::kind)
        .field("position", &QueryShape::position)
        .field("rotation", &QueryShape::rotation)
        .field("size", &QueryShape::size);
}

void QueryFilter::describe(StructType<QueryFilter>& type) {
    type.name("QueryFilter")
        .field("layers", &QueryFilter::layers)
        .field("ignore", &QueryFilter::ignore)
        .field("triggers", &QueryFilter::triggers);
}

void Physics::describe(SubsystemType<Physics>& type) {
    type.name("physics")
        .doc("Simulates rigid bodies.")
        .needs<Spatial>()
        .needs<Rays>()
        .needs<streaming::Regions>()
        .attaches<&Physics::attach>()
        .property("gravity", &Physics::gravity,
                  {.doc = "In metres per second squared", .min = -1e5, .max = 1e5})
        .property("solver_iterations", &Physics::solver_iterations,
                  {.doc = "More iterations make stacks and chains stiffer", .min = 1, .max = 1000})
        .property("overlay", &Physics::overlay, {.doc = "Draws the shapes and joints as lines"})
        .state("touching", &Physics::touching, &Physics::set_touching);
    ext::set_authority(type, meta::Authority::simulation);
    ext::provides<ModelPhysics>(type);
    ext::provides<ext::StaticShapes>(type);
    ext::provides<ext::HeldBodies>(
        type, [](Physics& self) -> auto& { return self.simulation_->holds(); });
    ext::expose<&Physics::cast>(type, "cast(ray, filter?)", "The first shape along a ray, if any");
    ext::expose<&Physics::sweep>(type, "sweep(shape, direction, length, filter?)",
                                 "The first shape that a moving shape touches, if any");
    ext::expose<&Physics::overlap>(type, "overlap(shape, filter?)",
                                   "The actors whose shapes overlap a shape");
}

void Physics::attach() {
    simulation_ = std::make_unique<physics::Simulation>(*this);
    queries_ = std::make_unique<physics::Queries>(*simulation_);
}

std::optional<RayHit> Physics::cast(const Ray& ray, const QueryFilter& filter) const {
    return queries_->first_on(ray, filter);
}

std::optional<RayHit> Physics::sweep(const QueryShape& shape, glm::vec3 direction, float length,
                                     const QueryFilter& filter) const {
    return queries_->sweep(shape, direction, length, filter);
}

std::vector<Actor> Physics::overlap(const QueryShape& shape, const QueryFilter& filter) const {
    return queries_->overlap(shape, filter);
}

void Physics::start() {
    world().subsystem<Rays>().add(*queries_);
    // A query between steps causes a sync, but a replay makes no such queries. Syncing here keeps
    // the run and its replay identical.
    before_inputs_ =
        ext::on_step(*this, ext::StepStage::before_inputs, [this] { simulation_->sync(); });
    before_inputs_while_disabled_ = ext::on_step(world(), ext::StepStage::before_inputs, [this] {
        if (!enabled) {
            simulation_->sync();
        }
    });
}

void Physics::give_shapes(Actor model, const AssetPath& file, std::span<const Actor> nodes,
                          ModelShapes collide, std::vector<Actor>& shaped) {
    physics::give_shapes(world(), model, file, nodes, collide, shaped);
}

void Physics::turn_velocities(Actor model, std::span<const Actor> nodes) {
    physics::turn_velocities(world(), model, nodes);
}

void Physics::refit_shape(Actor model) {
    if (auto* shape = model.get<Shape>()) {
        shape->set_settings(shape->settings());
    }
}

void Physics::stop() {
    before_inputs_.disconnect();
    before_inputs_while_disabled_.disconnect();
    world().subsystem<Rays>().remove(*queries_);
}

void Physics::phase(Phase phase, float dt) {
    simulation_->sync();
    if (phase == Phase::physics) {
        simulation_->step(dt);
    }
    queries_->publish();
}

void Physics::frame(const Frame& frame) {
    if (overlay) {
        simulation_->draw(frame.blend);
    }
}

std::vector<physics::Touch> Physics::touching() const {
    return simulation_ ? simulation_->contacts().touching() : std::vector<physics::Touch>{};
}

void Physics::set_touching(const std::vector<physics::Touch>& pairs) {
    if (simulation_) {
        simulation_->contacts().set_touching(pairs);
    }
}

}  // namespace troupe

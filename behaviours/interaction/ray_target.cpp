#include "roster.hpp"
#include "volume.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/ray_target.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/rays.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace troupe {
namespace interaction {

class RayTargets final : public Subsystem, public RayProvider {
public:
    static void describe(SubsystemType<RayTargets>& type) {
        type.name("ray_targets")
            .doc("Tests ray casts against every RayTarget.")
            .needs<Spatial>()
            .needs<Rays>();
    }

    void start() override { world().subsystem<Rays>().add(*this); }
    void stop() override { world().subsystem<Rays>().remove(*this); }

    void enrol(Actor target, bool joins) {
        write([this, target, joins] { targets_.change(target, joins); });
    }

    void cast(const Ray& ray, std::vector<RayHit>& hits) const override {
        const Spatial& spatial = world().subsystem<Spatial>();
        for (const Actor target : targets_.actors()) {
            const std::optional<glm::vec3> size = target.peek(&RayTarget::size);
            const glm::dmat4 pose = spatial.world_matrix(target);
            const glm::dmat3 axes{pose};
            if (!size || glm::determinant(axes) == 0) {
                continue;
            }
            const glm::dmat3 inward = glm::inverse(axes);
            const std::optional<Entry> entry =
                enter(*target.peek(&RayTarget::kind), *size / 2.0F,
                      inward * (glm::dvec3{ray.origin} - glm::dvec3{pose[3]}),
                      inward * glm::dvec3{ray.direction});
            if (!entry || entry->along > ray.length) {
                continue;
            }
            if (const Value shown = target.value("troupe.RayTarget.shown"); !shown.is_null()) {
                const auto distance = static_cast<float>(entry->along);
                hits.push_back({.actor = target,
                                .distance = distance,
                                .point = ray.origin + ray.direction * distance,
                                .normal = glm::normalize(glm::transpose(inward) * entry->normal),
                                .visible = shown.as<bool>()});
            }
        }
    }

private:
    Roster targets_;
};

}  // namespace interaction

void RayTarget::describe(BehaviourType<RayTarget>& type) {
    type.name("RayTarget")
        .doc("A volume that can be hit by rays, such as those of a Pointer or a Teleport.")
        .needs<Hierarchy>()
        .needs<interaction::RayTargets>()
        .property("kind", &RayTarget::kind,
                  {.doc = "The volume's shape; a cylinder's axis is Y", .published = true})
        .property("size", &RayTarget::size,
                  {.doc = "Full extents, before the actor's scale", .min = 0, .published = true})
        .uniform("size")
        .state("shown", &RayTarget::shown, &RayTarget::set_shown,
               {.doc = "The actor's inherited `visible`; null while the RayTarget is disabled",
                .published = true});
    type.gizmo({.shape = Gizmo::Shape::box, .size = "size", .when = "kind=box"})
        .gizmo({.shape = Gizmo::Shape::sphere, .size = "size", .when = "kind=sphere"})
        .gizmo({.shape = Gizmo::Shape::cylinder, .size = "size", .when = "kind=cylinder"});
}

void RayTarget::start() {
    world().subsystem<interaction::RayTargets>().enrol(actor(), true);
}

void RayTarget::stop() {
    world().subsystem<interaction::RayTargets>().enrol(actor(), false);
}

std::optional<bool> RayTarget::shown() const {
    if (!enabled) {
        return std::nullopt;
    }
    return !actor() || world().subsystem<Spatial>().appearance(actor()).visible;
}

}  // namespace troupe

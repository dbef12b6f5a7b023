#include "ik_chain.hpp"

#include "skeleton.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/ik.hpp>
#include <troupe/behaviours/model.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/ext/sharing.hpp>
#include <troupe/spatial/spatial.hpp>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

void IKBone::describe(BehaviourType<IKBone>& type) {
    type.name("IKBone")
        .doc("Remembers a bone's rotation from before IK turned it. IK adds this by itself.")
        .needs<Hierarchy>()
        .phase(Phase::late)
        .state("before", &IKBone::before_, {.doc = "The rotation before IK"})
        .state("after", &IKBone::after_, {.doc = "The rotation that IK gave the bone"});
    ext::set_authority(type, meta::Authority::everywhere);
}

void IKBone::turn(Actor bone, glm::quat rotation) {
    // The pose that another peer sends has been turned already.
    if (ext::is_replica(bone.get<Hierarchy>()->world(), bone)) {
        return;
    }
    auto& self = bone.has<IKBone>() ? *bone.get<IKBone>() : bone.add<IKBone>();
    auto& place = *bone.get<Hierarchy>();
    if (!self.before_ || place.rotation() != self.after_) {
        self.before_ = place.rotation();
    }
    place.set_rotation(rotation);
    self.after_ = place.rotation();
}

// If something else has turned the bone since, that rotation stands.
void IKBone::update(float /*dt*/) {
    if (auto& place = *actor().get<Hierarchy>(); before_ && place.rotation() == after_) {
        place.set_rotation(*before_);
    }
    before_.reset();
}

namespace {

template <class T>
void update_in_place(World& world) {
    for (T* each : ext::behaviours_of<T>(world)) {
        try {
            // With no time at all, a `LookAtIK` would turn at once.
            if (each->enabled) {
                each->T::update(std::numeric_limits<float>::min());
            }
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its next update reports that.
        }
    }
}

}  // namespace

void solve_ik(World& world) {
    update_in_place<IKBone>(world);
    update_in_place<LookAtIK>(world);
    update_in_place<TwoBoneIK>(world);
}

namespace animation {
namespace {

/// The tip and its ancestors, for as long as they have poses.
std::vector<Actor> line_up_from(Actor tip, int count) {
    std::vector<Actor> line;
    for (; std::ssize(line) < count && tip.has<Hierarchy>(); tip = tip.parent()) {
        line.push_back(tip);
    }
    return line;
}

Actor bone_named(Actor owner, const std::string& name) {
    const Actor model = model_above(owner);
    if (!model) {
        throw Error{R"(a "bone" is found in a Model, and there is none on this actor or above it)"};
    }
    std::vector<Actor> bones = ext::subtree_of(model);
    // The actor that holds the behaviour is often named after its bone.
    std::erase_if(bones, [&](Actor each) {
        return each == model ||
               (each == owner && each.children().empty() && !each.has<Hierarchy>());
    });
    std::vector<std::string> paths;
    paths.reserve(bones.size());
    const std::size_t above = model.path().size() + 1;
    for (const Actor bone : bones) {
        paths.push_back(bone.path().substr(above));
    }
    return bones[find_bone(paths, name)];
}

}  // namespace

Actor model_above(Actor actor) {
    while (actor && !actor.has<Model>()) {
        actor = actor.parent();
    }
    return actor;
}

Actor find_tip(Actor owner, const std::string& bone, int count) {
    const Actor tip = bone.empty() ? owner : bone_named(owner, bone);
    if (const std::vector<Actor> line = line_up_from(tip, count); std::ssize(line) < count) {
        throw Error{fmt::format(
            R"(the chain that ends at "{}" has a length of {}, and needs {}; set "bone")",
            tip.name(), line.size(), count)};
    }
    return tip;
}

bool keep_tip(Actor& tip, Actor owner, const std::string& bone, int count) {
    try {
        tip = ext::exists(tip) ? tip : find_tip(owner, bone, count);
    } catch (const Error&) {
        if (tip == Actor{}) {
            throw;
        }
    }
    return tip.alive();
}

void check_tip(Findings& findings, Actor owner, const std::string& bone, int count) {
    try {
        if (findings.placed() || model_above(owner)) {
            static_cast<void>(find_tip(owner, bone, count));
        }
    } catch (const Error& error) {
        findings.error(error.what(), bone.empty() ? "" : "bone");
    }
}

glm::vec3 direction_of(glm::vec3 vector, glm::vec3 otherwise) {
    constexpr float shortest = 1e-6F;
    const float length = glm::length(vector);
    return length > shortest && std::isfinite(length) ? vector / length : otherwise;
}

glm::vec3 any_perpendicular(glm::vec3 direction) {
    const glm::vec3 other = std::abs(direction.x) < 0.9F ? glm::vec3{1, 0, 0} : glm::vec3{0, 1, 0};
    return glm::normalize(glm::cross(direction, other));
}

Chain::Chain(World& world, Actor tip, int count) : world_{world} {
    std::vector<Actor> line = line_up_from(tip, count);
    if (line.empty() || std::ssize(line) < count) {
        return;
    }
    const glm::dmat4 base = world.subsystem<Spatial>().world_matrix(line.back().parent());
    if (!std::isnormal(glm::determinant(base))) {
        return;
    }
    from_world_ = glm::inverse(base);
    std::ranges::reverse(line);
    glm::mat4 matrix{1};
    glm::quat rotation{1, 0, 0, 0};
    for (const Actor bone : line) {
        const auto& place = *bone.get<Hierarchy>();
        matrix *= compose(place.position(), place.rotation(), place.scale());
        rotation *= place.rotation();
        joints.push_back({bone, matrix[3], rotation});
    }
}

glm::vec3 Chain::point_of(Actor other, glm::vec3 point) const {
    return matrix_of(other) * glm::vec4{point, 1};
}

glm::mat4 Chain::matrix_of(Actor other) const {
    return from_world_ * glm::dmat4{world_.subsystem<Spatial>().world_matrix(other)};
}

void Chain::write(float weight) const {
    glm::quat above{1, 0, 0, 0};
    for (const Joint& joint : joints) {
        const glm::quat wanted = glm::conjugate(above) * joint.rotation;
        IKBone::turn(joint.actor, glm::slerp(joint.actor.get<Hierarchy>()->rotation(), wanted,
                                             std::min(weight, 1.0F)));
        above = joint.rotation;
    }
}

}  // namespace animation
}  // namespace troupe

#include <troupe/behaviours/root_motion.hpp>

#include "root_bone.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/error.hpp>
#include <troupe/ext/ground_walker.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/roles.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

/// Throws `Error` for a bone that the model lacks, or that no clip animates.
std::optional<std::uint32_t> root_node(const animation::Library& library, const std::string& bone) {
    if (bone.empty() || !library.has_model()) {
        return animation::RootBone::topmost(library);
    }
    const std::vector<std::string>& paths = library.skeleton().paths;
    const std::vector<std::string>& nodes = library.rig().nodes;
    const auto found = std::ranges::find(nodes, paths[animation::find_bone(paths, bone)]);
    if (found == nodes.end()) {
        throw Error{"no clip moves the bone \"" + bone + '"'};
    }
    return found - nodes.begin();
}

Actor walker_above(Actor actor) {
    for (Actor each = actor; each; each = each.parent()) {
        if (ext::find<ext::GroundWalker>(each) != nullptr) {
            return each;
        }
    }
    return actor;
}

}  // namespace

void RootMotion::describe(BehaviourType<RootMotion>& type) {
    type.name("RootMotion")
        .doc("Moves its actor by the travel in the Animator's clips, which then play in place.")
        .needs<Hierarchy>()
        .needs<Animator>()
        .property("bone", &RootMotion::bone, &RootMotion::set_bone,
                  {.doc = "The bone that travels; if empty, the topmost bone that a clip moves"})
        .property("turn", &RootMotion::turn,
                  {.doc = "Whether the bone's turn about the model's Y turns the actor"})
        .property("vertical", &RootMotion::vertical,
                  {.doc = "Whether the bone's rise and fall move the actor"})
        .property(
            "target", &RootMotion::target,
            {.doc = "The actor to move; if null, the nearest Character upward, or this actor"})
        .checks<&RootMotion::check>();
    ext::set_authority(type, meta::Authority::controller);
}

void RootMotion::set_bone(std::string bone) {
    if (running_) {
        require_bone(bone);
    }
    bone_ = std::move(bone);
    searched_.reset();
}

void RootMotion::require_bone(const std::string& bone) const {
    const Animator& animator = *actor().get<Animator>();
    if (!bone.empty()) {
        root_node(*animator.library_with(animator.clips_, animator.blends_), bone);
    }
}

void RootMotion::check(Findings& findings) const {
    try {
        require_bone(bone_);
    } catch (const Error& error) {
        findings.error(error.what(), "bone");
    }
    if (target && (target.lane() != actor().lane() || !target.has<Hierarchy>())) {
        findings.error("the target must have a position, and be in this actor's lane", "target");
    }
}

void RootMotion::start() {
    running_ = true;
}

std::optional<animation::RootBone> RootMotion::root_bone(const Animator& animator) {
    if (searched_ != animator.library_) {
        searched_ = animator.library_;
        try {
            node_ = root_node(*searched_, bone_);
        } catch (const Error& error) {
            node_.reset();
            animation::log_error(*this, error.what());
        }
    }
    const Actor bone = node_ ? animator.nodes_[*node_] : Actor{};
    const auto* place = bone.get<Hierarchy>();
    glm::mat4 frame{1};
    for (Actor above = bone.parent(); above && above != actor(); above = above.parent()) {
        if (const auto* pose = above.get<Hierarchy>()) {
            frame = animation::compose(pose->position(), pose->rotation(), pose->scale()) * frame;
        }
    }
    if (place == nullptr || !std::isnormal(glm::determinant(frame))) {
        return std::nullopt;
    }
    return animation::RootBone{*searched_, *node_, place->position(), frame, turn, vertical};
}

void RootMotion::move(glm::vec3 shift, float radians) const {
    const Actor moved = target != Actor{} ? target : walker_above(actor());
    auto* place = moved.lane() == actor().lane() ? moved.get<Hierarchy>() : nullptr;
    if (!enabled || place == nullptr) {
        return;
    }
    const glm::mat3 axes{actor().get<Hierarchy>()->world_matrix()};
    if (shift != glm::vec3{0}) {
        place->set_world_position(place->world_position() + axes * shift);
    }
    if (const float volume = glm::determinant(axes); radians != 0 && std::isnormal(volume)) {
        place->set_world_rotation(
            glm::angleAxis(volume > 0 ? radians : -radians, glm::normalize(axes[1])) *
            place->world_rotation());
    }
}

}  // namespace troupe

#include <troupe/behaviours/xr_rig.hpp>

#include "desk.hpp"
#include "tracking.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/xr_tracking.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {
namespace {

/// The viewer's pose in the rig's space. Untracked parts come from the head's actor, if there is
/// one.
glm::mat4 viewer_pose(Actor rig, const Xr& xr) {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    for (const Actor child : rig.children()) {
        if (child.has<XrHead>()) {
            position = child.get<Hierarchy>()->position();
            rotation = child.get<Hierarchy>()->rotation();
            break;
        }
    }
    const XrMotion& viewer = ext::XrTracking::drawn_viewer(xr);
    return tracking::matrix_of(viewer.position.value_or(position),
                               viewer.rotation.value_or(rotation));
}

ext::XrInterest follow_viewer(Actor actor) {
    const auto* head = actor.get<XrHead>();
    if (head == nullptr || !head->enabled) {
        return head == nullptr ? ext::XrInterest::gone : ext::XrInterest::none;
    }
    tracking::follow(*head, head->world().subsystem<Xr>().viewer_motion());
    return ext::XrInterest::head;
}

}  // namespace

void XrRig::describe(BehaviourType<XrRig>& type) {
    type.name("XrRig")
        .doc(
            "Places the tracking space in the world. Put the head and the controllers under this "
            "actor.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .needs<Xr>()
        .needs<Desk>();
}

void XrRig::cut() {
    cut_in_ = world().steps();
}

void XrRig::start() {
    view_.show(*this, [this](const glm::mat4& space, DrawList& list) {
        if (enabled && !list.rig) {
            const Xr& xr = world().subsystem<Xr>();
            list.rig = {.space = space,
                        .head = {.pose = ext::rigid(space * viewer_pose(actor(), xr)),
                                 .field_of_view = Desk::field_of_view,
                                 .near_plane = xr.near_plane,
                                 .far_plane = xr.far_plane}};
        }
    });
    latch_.latch(*this, [this]() -> std::optional<ext::Latch> {
        if (cut_in_ != world().steps()) {
            return std::nullopt;
        }
        return ext::Latch{.anchor = actor().parent()};
    });
}

void XrRig::stop() {
    view_.withdraw();
    latch_.withdraw();
}

void XrHead::describe(BehaviourType<XrHead>& type) {
    type.name("XrHead")
        .doc("Makes its actor follow the viewer's head.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .needs<Xr>()
        .sends<XrTracking>();
}

void XrHead::start() {
    Xr& xr = world().subsystem<Xr>();
    ext::XrTracking::follow(xr, actor(), follow_viewer);
    latch_.latch(*this, [this, &xr] {
        return tracking::latch_to(*this, ext::XrTracking::drawn_viewer(xr));
    });
}

void XrHead::stop() {
    latch_.withdraw();
}

}  // namespace troupe

#include <troupe/behaviours/xr_rig.hpp>

#include "desk.hpp"
#include "tracking.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/static_shapes.hpp>
#include <troupe/ext/xr_tracking.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe {
namespace {

/// The view is black within the first of these distances from a wall, where the near plane would
/// cut into the wall, and clear beyond the second.
constexpr float blind_gap = 0.06F;
constexpr float clear_gap = 0.14F;
/// A vignette takes this many seconds to close fully, or to open.
constexpr float vignette_seconds = 0.25F;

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
        .needs<Desk>()
        .property("wall_fade", &XrRig::wall_fade,
                  {.doc = "Whether the view darkens as the head goes into a solid Shape"});
}

void XrRig::cut(float fade) {
    cut_in_ = world().steps();
    if (fade > 0) {
        faded_in_ = cut_in_;
        fade_seconds_ = fade;
    }
}

void XrRig::narrow(float vignette) {
    const float ease = 1 / static_cast<float>(vignette_seconds * world().steps_per_second());
    const float before = this->vignette();
    vignette_ = std::clamp(std::min(vignette, 1.0F), before - ease, before + ease);
    narrowed_in_ = world().steps() + 1;
}

float XrRig::seconds_since(std::uint64_t step) const {
    return static_cast<float>(
        static_cast<double>(world().steps() - std::min(step, world().steps())) /
        world().steps_per_second());
}

float XrRig::vignette() const {
    return std::max(vignette_ - (seconds_since(narrowed_in_) / vignette_seconds), 0.0F);
}

float XrRig::fade(glm::vec3 head) const {
    const auto* shapes =
        wall_fade ? ext::find<ext::StaticShapes>(world(), ext::Start::no) : nullptr;
    const float gap = shapes == nullptr ? clear_gap : shapes->gap_to_wall(actor(), head, clear_gap);
    return std::max(1 - glm::smoothstep(blind_gap, clear_gap, gap),
                    fade_seconds_ > 0 ? 1 - (seconds_since(faded_in_) / fade_seconds_) : 0);
}

void XrRig::start() {
    view_.show(*this, [this](const glm::mat4& space, DrawList& list) {
        if (enabled && !list.rig) {
            const Xr& xr = world().subsystem<Xr>();
            list.rig = {.space = space,
                        .head = {.pose = ext::rigid(space * viewer_pose(actor(), xr)),
                                 .field_of_view = Desk::field_of_view,
                                 .near_plane = xr.near_plane,
                                 .far_plane = xr.far_plane},
                        .vignette = vignette()};
            list.rig->fade = fade(list.rig->head.pose[3]);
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

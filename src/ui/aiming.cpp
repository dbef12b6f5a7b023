#include "aiming.hpp"

#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/pointer.hpp>
#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/behaviours/xr_rig.hpp>
#include <troupe/xr/xr.hpp>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <ranges>

namespace troupe::ui {
namespace {

/// In metres. A panel may lie in the face of the wall that it hangs on.
constexpr float wall_tolerance = 0.01F;
/// A fingertip is watched from this far in front, so that a quick one is seen before it lands.
constexpr float finger_watch = 0.2F;
/// One that goes this far past the panel has gone through it.
constexpr float finger_overshoot = 0.15F;

/// A tree's plane in the world.
struct Plane {
    explicit Plane(const glm::mat4& pose)
        : origin{pose[3]}, right{pose[0]}, down{-pose[1]}, normal{glm::cross(down, right)} {
        area = glm::length(normal);
        normal /= area;
    }

    [[nodiscard]] glm::vec2 place_of(glm::vec3 point) const {
        const glm::vec3 offset = point - origin;
        return glm::vec2{glm::dot(glm::cross(down, offset), normal),
                         glm::dot(glm::cross(offset, right), normal)} /
               area;
    }

    glm::vec3 origin;
    glm::vec3 right;
    glm::vec3 down;
    /// Out of the front. It is NaN for a tree with no area, which nothing then meets.
    glm::vec3 normal;
    float area = 0;
};

/// A tree on screen has a place in the world only while a headset shows it on its pane.
std::optional<Plane> plane_of(World& world, const Surface& surface) {
    if (!surface.on_screen()) {
        return Plane{surface.root().get<Hierarchy>()->world_matrix()};
    }
    const auto* rig = first_enabled<XrRig>(world);
    if (rig == nullptr) {
        return std::nullopt;
    }
    const Xr& xr = world.subsystem<Xr>();
    const XrMotion head = xr.viewer_motion();
    // At a desk, the mouse moves a hand too, and the window shows the tree elsewhere.
    const bool at_desk =
        xr.backend() == XrBackend::simulator && world.subsystem<Input>().pointer() != glm::vec2{0};
    if (at_desk || xr.mode != XrMode::display || !head.position || !head.rotation) {
        return std::nullopt;
    }
    const glm::mat4 eyes =
        glm::translate(rig->actor().get<Hierarchy>()->world_matrix(), *head.position) *
        glm::mat4_cast(*head.rotation);
    const glm::vec2 scales = headset_pane_size / surface.view().size;
    return Plane{glm::scale(glm::translate(eyes, {0, 0, -headset_pane_distance}),
                            glm::vec3{std::min(scales.x, scales.y)})};
}

bool is_solid(const Interaction& ui, const Surface& surface, glm::vec2 at) {
    const std::optional<Keyboard> keyboard = ui.keyboard_on(surface);
    return surface.solid_at(at) != nullptr || (keyboard && keyboard->rect.contains(at));
}

/// The nearest of the aims that `meet` gives for each tree, with those on screen before all others.
Aim nearest(const Interaction& ui, const Touch& touch, const auto& meet) {
    const bool holds = touch.grip != Touch::Grip::none;
    const auto order = [](const Aim& aim) {
        return aim.surface->on_screen() ? -1 : std::abs(aim.distance);
    };
    Aim best;
    for (const Surface& surface : std::views::reverse(ui.surfaces.all())) {
        if (!ui.surfaces.is_open(surface) || (holds && surface.root() != touch.surface)) {
            continue;
        }
        const Aim aim = meet(surface);
        if (aim.surface != nullptr && (holds || is_solid(ui, surface, aim.at)) &&
            (best.surface == nullptr || order(aim) < order(best))) {
            best = aim;
        }
    }
    if (best.from_behind) {
        best.at = best.surface->nodes().front().clip.corner;
    }
    return best.from_behind && holds ? Aim{} : best;
}

Aim meet_ray(World& world, const Surface& surface, const Ray& ray) {
    const std::optional<Plane> plane = plane_of(world, surface);
    if (!plane) {
        return {};
    }
    const glm::vec3 way = glm::normalize(ray.direction);
    const float height = glm::dot(ray.origin - plane->origin, plane->normal);
    const float distance = height / -glm::dot(way, plane->normal);
    if (distance > 0 && distance <= ray.length && std::isfinite(distance)) {
        return {.surface = &surface,
                .at = plane->place_of(ray.origin + way * distance),
                .distance = distance,
                .from_behind = height < 0};
    }
    return {};
}

/// A hand cannot work a panel that it wears.
bool is_worn(const Surface& surface, Hand hand) {
    Actor actor = surface.root();
    while (actor && !actor.has<XrController>()) {
        actor = actor.parent();
    }
    return actor.peek(&XrController::hand) == hand;
}

/// Drops an aim at a tree in the world if something is in its way.
Aim unless_hidden(const Aim& aim, const Touch& touch, const auto& first_hit) {
    if (aim.surface == nullptr || aim.surface->on_screen() || touch.grip != Touch::Grip::none) {
        return aim;
    }
    const std::optional<RayHit> hit = first_hit();
    return hit && hit->distance < aim.distance - wall_tolerance ? Aim{} : aim;
}

}  // namespace

Aim aim_mouse(const Interaction& ui, glm::vec2 cursor) {
    const Input& input = ui.world.subsystem<Input>();
    const std::vector<Camera*> cameras = ext::behaviours_of<Camera>(ui.world);
    const auto viewing = std::ranges::find_if(
        cameras, [](const Camera* each) { return each->enabled && !each->texture_size; });
    const Camera* camera = viewing == cameras.end() ? nullptr : *viewing;
    const Ray ray =
        camera == nullptr
            ? Ray{}
            : camera->ray_through(input.captured() ? glm::vec2{0.5F} : cursor, input.aspect());
    Aim aim = nearest(ui, ui.state.mouse, [&](const Surface& surface) {
        if (!surface.on_screen()) {
            return camera == nullptr ? Aim{} : meet_ray(ui.world, surface, ray);
        }
        return input.captured()
                   ? Aim{}
                   : Aim{&surface, surface.view().corner + cursor * surface.view().size};
    });
    aim.pointer = input.actor();
    return unless_hidden(aim, ui.state.mouse, [&] {
        return ui.world.subsystem<Rays>().cast(ray, [camera](const RayHit& hit) {
            return hit.visible && !ext::is_within(camera->actor(), hit.actor);
        });
    });
}

Aim aim_ray(const Interaction& ui, const Touch& touch, Hand hand) {
    for (const Pointer* pointer : ext::behaviours_of<Pointer>(ui.world)) {
        const std::optional<Ray> ray =
            pointer->enabled && pointer->actor().peek(&XrController::hand) == hand ? pointer->ray()
                                                                                   : std::nullopt;
        if (ray) {
            Aim aim = nearest(ui, touch, [&](const Surface& each) {
                return is_worn(each, hand) ? Aim{} : meet_ray(ui.world, each, *ray);
            });
            aim.pointer = pointer->actor();
            return unless_hidden(aim, touch, [&] { return pointer->first_hit(*ray); });
        }
    }
    return {};
}

Aim aim_finger(const Interaction& ui, const Touch& touch, Hand hand) {
    for (const XrController* controller : ext::behaviours_of<XrController>(ui.world)) {
        const std::optional<glm::vec3> tip = controller->enabled && controller->hand == hand
                                                 ? controller->fingertip()
                                                 : std::nullopt;
        if (!tip || ui.world.subsystem<Xr>().status() != XrStatus::focused) {
            continue;
        }
        return nearest(ui, touch, [&](const Surface& surface) {
            const std::optional<Plane> plane = plane_of(ui.world, surface);
            const float height = plane ? glm::dot(*tip - plane->origin, plane->normal) : INFINITY;
            // A finger that comes from behind, or from the side, presses nothing.
            const float lowest = touch.surface == surface.root() ? -finger_overshoot : 0;
            return plane && !is_worn(surface, hand) && height > lowest && height < finger_watch
                       ? Aim{&surface, plane->place_of(*tip), height, controller->actor()}
                       : Aim{};
        });
    }
    return {};
}

}  // namespace troupe::ui

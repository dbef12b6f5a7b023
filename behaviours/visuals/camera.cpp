#include <troupe/behaviours/camera.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/error.hpp>
#include <troupe/visuals/visuals.hpp>

#include <glm/trigonometric.hpp>

#include <cmath>

namespace troupe {

void Camera::describe(BehaviourType<Camera>& type) {
    type.name("Camera")
        .doc("Shows the world from its actor, looking along -Z.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .property("field_of_view", &Camera::field_of_view,
                  {.doc = "Vertical, in degrees", .min = 0.01, .max = 179})
        .property("near_plane", &Camera::near_plane,
                  {.doc = "The near clipping distance, in metres", .min = 1e-6})
        .property("far_plane", &Camera::far_plane,
                  {.doc = "The far clipping distance, in metres", .min = 1e-6})
        .property(
            "orthographic_height", &Camera::orthographic_height,
            {.doc = "If above 0, the view is orthographic and this many metres high", .min = 0})
        .property("texture_size", &Camera::texture_size,
                  {.doc = "If set, the camera draws into a texture of this many pixels, for a "
                          "Material to show",
                   .min = 1,
                   .max = 4096})
        .uniform("texture_size")
        .checks<&Camera::check>();
    type.gizmo({.shape = Gizmo::Shape::cone, .angle = "field_of_view"});
}

Ray Camera::ray_through(glm::vec2 place, float aspect) const {
    const glm::vec2 cursor = place * 2.0F - 1.0F;
    const glm::vec2 across{cursor.x * aspect, -cursor.y};
    glm::vec3 from{0};
    glm::vec3 way{0, 0, -1};
    if (orthographic_height > 0) {
        from = {across * orthographic_height / 2.0F, 0};
    } else {
        way = {across * std::tan(glm::radians(field_of_view) / 2), -1};
    }
    const glm::mat4 pose = ext::rigid(actor().get<Hierarchy>()->world_matrix());
    return {.origin = pose * glm::vec4{from, 1}, .direction = glm::mat3{pose} * way};
}

void Camera::require_depth() const {
    if (far_plane <= near_plane) {
        throw Error{"far_plane must be more than near_plane"};
    }
}

void Camera::start() {
    require_depth();
    drawable_.show(*this, [this](const glm::mat4& pose, DrawList& list) {
        const DrawCamera camera{.pose = ext::rigid(pose),
                                .field_of_view = field_of_view,
                                .near_plane = near_plane,
                                .far_plane = far_plane,
                                .orthographic_height = orthographic_height};
        if (texture_size) {
            list.texture_cameras.push_back({actor().id(), camera, *texture_size, enabled});
        } else if (enabled && !list.camera) {
            list.camera = camera;
        }
    });
}

void Camera::stop() {
    drawable_.withdraw();
}

}  // namespace troupe

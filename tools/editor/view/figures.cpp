#include "figures.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <numbers>

namespace troupe::editor {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
/// The size of a figure that has no length of its own, in pixels.
constexpr float plain_pixels = 110;
/// A handle that is nearer than this to the actor would cover the handle that moves the actor.
constexpr float clear_pixels = 14;
constexpr float snap_metres = 0.05F;
constexpr float snap_degrees = 15;

glm::vec3 unit_or(glm::vec3 way, glm::vec3 otherwise) {
    return glm::length(way) > 1e-6F ? glm::normalize(way) : otherwise;
}

glm::vec3 across(glm::vec3 axis, glm::vec3 hint) {
    const glm::vec3 other = std::abs(axis.y) < 0.9F ? glm::vec3{0, 1, 0} : glm::vec3{1, 0, 0};
    const glm::vec3 way = hint - (axis * glm::dot(hint, axis));
    return glm::normalize(glm::length(way) > 1e-3F ? way : other - (axis * glm::dot(other, axis)));
}

/// How many times `way` from `origin` the ray passes nearest.
float along(const ViewRay& ray, glm::vec3 origin, glm::vec3 way) {
    const glm::vec3 normal = way - (ray.direction * glm::dot(way, ray.direction));
    return glm::dot(ray.origin - origin, normal) / std::max(glm::dot(way, normal), 1e-12F);
}

glm::vec3 on_plane(const ViewRay& ray, glm::vec3 origin, glm::vec3 normal) {
    const float slope = glm::dot(ray.direction, normal);
    return ray.origin + (ray.direction * glm::dot(origin - ray.origin, normal) /
                         (std::abs(slope) < 1e-3F ? 1e-3F : slope));
}

float tidy(float value, float fine, float coarse, bool snaps) {
    return snaps ? rounded(std::round(value / coarse) * coarse, 1e-4F) : rounded(value, fine);
}

/// Draws one gizmo of one behaviour.
class GizmoPainter {
public:
    GizmoPainter(Behaviour& behaviour, std::string prefix, const glm::mat4& pose, const Lens& lens,
                 Figures& out)
        : behaviour_{behaviour}, prefix_{std::move(prefix)}, pose_{pose}, lens_{lens}, out_{out} {
        for (int axis = 0; axis < 3; ++axis) {
            axes_[axis] = unit_or(pose[axis], axes_[axis]);
        }
    }

    void draw(const Gizmo& gizmo, glm::vec3 body) {
        using enum Gizmo::Shape;
        const std::size_t equals = gizmo.when.find('=');
        if (!gizmo.when.empty() &&
            read(gizmo.when.substr(0, equals)).text() !=
                (equals == std::string::npos ? "true" : gizmo.when.substr(equals + 1))) {
            return;
        }
        const glm::vec3 axis = unit_or(axes_ * get(gizmo.axis, glm::vec3{0, 0, -1}), axes_[1]);
        switch (gizmo.shape) {
        case sphere:
        case circle:
            return gizmo.radius.empty() ? solid(gizmo) : round(gizmo);
        case box:
        case cylinder:
            return solid(gizmo);
        case capsule:
            return gizmo.radius.empty() ? solid(gizmo) : standing(gizmo);
        case cone:
            return draw_cone(gizmo);
        case arrow:
            return draw_arrow(axis);
        case arc:
            return draw_arc(gizmo, axis, body);
        case track:
            return draw_track(gizmo, axis);
        case points:
            return draw_points(gizmo.offset);
        case screen:
            return draw_screen(gizmo.offset);
        case overlay:
            return;
        }
    }

private:
    [[nodiscard]] Value read(const std::string& field) const {
        return field.empty() ? Value{} : ext::Fields{behaviour_}.get(field);
    }

    template <class T>
    [[nodiscard]] T get(const std::string& field, T otherwise) const {
        const Value value = read(field);
        return value.is_null() ? otherwise : value.as<T>();
    }

    void line(glm::vec3 from, glm::vec3 to) {
        if (const auto ends = lens_.line(from, to)) {
            out_.lines.push_back(*ends);
        }
    }

    void curve(glm::vec3 centre, glm::vec3 u, glm::vec3 v, float span = 2 * half_turn) {
        constexpr int pieces = 40;
        const auto at = [&](int piece) {
            const float angle = span * static_cast<float>(piece) / pieces;
            return centre + (u * std::cos(angle)) + (v * std::sin(angle));
        };
        for (int piece = 0; piece < pieces; ++piece) {
            line(at(piece), at(piece + 1));
        }
    }

    void handle(const std::string& field, glm::vec3 at,
                const std::function<Value(const ViewRay&, bool)>& value_at) {
        const meta::Field* found = ext::find_field(ext::type_of(behaviour_), field);
        if (const auto pixel = lens_.pixel(at); found != nullptr && !found->state && pixel) {
            out_.handles.push_back({behaviour_.actor(), prefix_ + field, *pixel,
                                    [value_at, lens = lens_](glm::vec2 to, bool snaps) {
                                        return value_at(lens.ray(to), snaps);
                                    },
                                    !read(field).is_null()});
        }
    }

    /// A handle at `origin + way * value`, which sets a length.
    void length_handle(const std::string& field, glm::vec3 origin, glm::vec3 way, float value,
                       const std::function<Value(float)>& whole = {}) {
        const float fine = metres_per_pixel_ / glm::length(way);
        if (value > fine * clear_pixels) {
            handle(field, origin + (way * value), [=](const ViewRay& ray, bool snaps) {
                const float length =
                    std::max(tidy(along(ray, origin, way), fine, snap_metres, snaps),
                             snaps ? snap_metres : 1e-3F);
                return whole ? whole(length) : length;
            });
        }
    }

    void round(const Gizmo& gizmo) {
        const float radius = get(gizmo.radius, 0.0F);
        const glm::vec3 centre = pose_ * glm::vec4{get(gizmo.offset, glm::vec3{0}), 1};
        const glm::vec3 left = -lens_.camera.pose[0];
        curve(centre, {radius, 0, 0}, {0, 0, radius});
        if (gizmo.shape == Gizmo::Shape::sphere) {
            curve(centre, left * radius, glm::vec3{lens_.camera.pose[1]} * radius);
        }
        length_handle(gizmo.radius, centre, across({0, 1, 0}, left), radius);
    }

    /// The half axes may be of any lengths. The ends are rounded for `cap` of the half height.
    void upright(glm::vec3 centre, const glm::mat3& half, float cap) {
        for (const float side : {-1.0F, 1.0F}) {
            const glm::vec3 end = half[1] * (1 - cap);
            curve(centre + (end * side), half[0], half[2]);
            for (const int axis : {0, 2}) {
                line(centre + (half[axis] * side) - end, centre + (half[axis] * side) + end);
                curve(centre + (end * side), half[axis], half[1] * (cap * side), half_turn);
            }
        }
    }

    void cuboid(glm::vec3 centre, const glm::mat3& half) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const glm::vec2 side : {glm::vec2{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}) {
                const glm::vec3 middle =
                    centre + (half[(axis + 1) % 3] * side.x) + (half[(axis + 2) % 3] * side.y);
                line(middle - half[axis], middle + half[axis]);
            }
        }
    }

    void solid(const Gizmo& gizmo) {
        using enum Gizmo::Shape;
        const glm::vec3 size = get(gizmo.size, glm::vec3{1, gizmo.shape == capsule ? 2 : 1, 1});
        const glm::vec3 centre = pose_ * glm::vec4{get(gizmo.offset, glm::vec3{0}), 1};
        glm::mat3 half{pose_};
        for (int axis = 0; axis < 3; ++axis) {
            for (const float side : {-0.5F, 0.5F}) {
                length_handle(gizmo.size, centre, half[axis] * side, size[axis], [=](float length) {
                    // A round shape stays round.
                    const bool is_girth = gizmo.shape != box && axis != 1;
                    glm::vec3 whole = gizmo.shape == sphere ? glm::vec3{length} : size;
                    whole[axis] = whole[is_girth ? 2 - axis : axis] = length;
                    return Value{whole};
                });
            }
            half[axis] *= size[axis] / 2;
        }
        const float girth = std::min(glm::length(half[0]) / glm::length(half[1]), 1.0F);
        gizmo.shape == box ? cuboid(centre, half)
                           : upright(centre, half,
                                     gizmo.shape == sphere    ? 1
                                     : gizmo.shape == capsule ? girth
                                                              : 0);
    }

    void standing(const Gizmo& gizmo) {
        const float radius = get(gizmo.radius, 0.0F);
        const float height = std::max(get(gizmo.length, 0.0F), 2 * radius);
        const glm::vec3 feet = origin_ + get(gizmo.offset, glm::vec3{0});
        const glm::vec3 centre = feet + glm::vec3{0, height / 2, 0};
        upright(centre, {{radius, 0, 0}, {0, height / 2, 0}, {0, 0, radius}}, 2 * radius / height);
        length_handle(gizmo.radius, centre, across({0, 1, 0}, -lens_.camera.pose[0]), radius);
        length_handle(gizmo.length, feet, {0, 1, 0}, height);
    }

    void draw_cone(const Gizmo& gizmo) {
        const float half = glm::radians(get(gizmo.angle, 60.0F)) / 2;
        const float given = get(gizmo.length, 0.0F);
        const float length = given > 0 ? given : plain_;
        const glm::vec3 centre = origin_ - (axes_[2] * length * std::cos(half));
        const glm::vec3 u = axes_[0] * length * std::sin(half);
        const glm::vec3 v = axes_[1] * length * std::sin(half);
        curve(centre, u, v);
        for (const glm::vec3 side : {u, -u, v, -v}) {
            line(origin_, half < half_turn - 1e-3F ? centre + side : origin_);
        }
        length_handle(gizmo.length, origin_, -axes_[2], length);
        handle(gizmo.angle, centre + v,
               [origin = origin_, axes = axes_](const ViewRay& ray, bool snaps) {
                   const glm::vec3 way = on_plane(ray, origin, axes[0]) - origin;
                   const float angle = std::atan2(glm::dot(way, axes[1]), -glm::dot(way, axes[2]));
                   return tidy(glm::degrees(2 * std::abs(angle)), 1, snap_degrees, snaps);
               });
    }

    void draw_arrow(glm::vec3 axis) {
        const glm::vec3 tip = origin_ + (axis * plain_ * 1.4F);
        const glm::vec3 side = across(axis, glm::cross(axis, glm::vec3{lens_.camera.pose[2]}));
        line(origin_, tip);
        for (const float way : {-0.06F, 0.06F}) {
            line(tip, tip + (((side * way) - (axis * 0.15F)) * plain_));
        }
    }

    void draw_arc(const Gizmo& gizmo, glm::vec3 axis, glm::vec3 body) {
        constexpr float most_drawn = 3600;
        const float now = get(gizmo.value, 0.0F);
        const float low = get(gizmo.min, now - 170);
        const float high = get(gizmo.max, std::max(low, now) + 170);
        const glm::vec3 u = across(axis, body - origin_);
        const glm::vec3 v = glm::cross(axis, u);
        const float radius = std::max(glm::dot(body - origin_, u), plain_);
        // Several turns are drawn as a spiral.
        const auto at = [&](float degrees) {
            const float angle = glm::radians(degrees - now);
            const float reach = radius * (1 + ((high - low > 360 ? degrees - low : 0) / 3600));
            return origin_ + (((u * std::cos(angle)) + (v * std::sin(angle))) * reach);
        };
        const float span = std::min(high - low, most_drawn);
        const int pieces = 1 + static_cast<int>(span / 6);
        for (int piece = 0; piece < pieces; ++piece) {
            const float each = span / static_cast<float>(pieces);
            const float from = low + (each * static_cast<float>(piece));
            line(at(from), at(from + each));
        }
        line(origin_ - (axis * plain_ / 2.0F), origin_ + (axis * plain_ / 2.0F));
        for (const auto& [field, value] : {std::pair{gizmo.min, low}, {gizmo.max, high}}) {
            line(origin_, read(field).is_null() ? origin_ : at(value));
            handle(field, at(value),
                   [=, origin = origin_, last = value](const ViewRay& ray, bool snaps) mutable {
                       const glm::vec3 way = on_plane(ray, origin, axis) - origin;
                       const float seen =
                           now + glm::degrees(std::atan2(glm::dot(way, v), glm::dot(way, u)));
                       last += std::remainder(seen - last, 360.0F);
                       return tidy(last, 1, snap_degrees, snaps);
                   });
        }
    }

    void draw_track(const Gizmo& gizmo, glm::vec3 axis) {
        const float now = get(gizmo.value, 0.0F);
        const glm::vec3 side = across(axis, -lens_.camera.pose[1]) * plain_ / 4.0F;
        // It lies beside the actor, clear of the handles that move the actor.
        const glm::vec3 zero = origin_ - (axis * now) + side;
        const float low = get(gizmo.min, now - plain_);
        const float high = get(gizmo.max, std::max(low, now) + plain_);
        line(zero + (axis * low), zero + (axis * high));
        for (const auto& [field, value] : {std::pair{gizmo.min, low}, {gizmo.max, high}}) {
            line(zero + (axis * value), zero + (axis * value) - side);
            handle(field, zero + (axis * value),
                   [=, fine = metres_per_pixel_](const ViewRay& ray, bool snaps) {
                       return tidy(along(ray, zero, axis), fine, snap_metres, snaps);
                   });
        }
    }

    void draw_points(const std::string& field) {
        const Value whole = read(field);
        const auto* list = std::get_if<Value::List>(&whole.data());
        const Value::List items =
            list != nullptr ? *list : Value::List(whole.is_null() ? 0 : 1, whole);
        for (std::size_t index = 0; index < items.size(); ++index) {
            const Value* position = items[index].find("position");
            const glm::vec3 at =
                pose_ *
                glm::vec4{(position != nullptr ? *position : items[index]).as<glm::vec3>(), 1};
            line(origin_, at);
            handle(field, at,
                   [=, is_list = list != nullptr, facing = glm::vec3{lens_.camera.pose[2]},
                    to_local = glm::inverse(pose_),
                    fine = metres_per_pixel_](const ViewRay& ray, bool snaps) {
                       glm::vec3 local = to_local * glm::vec4{on_plane(ray, at, facing), 1};
                       for (int axis = 0; axis < 3; ++axis) {
                           local[axis] = tidy(local[axis], fine * glm::length(to_local[axis]),
                                              snap_metres, snaps);
                       }
                       return is_list ? with_point(items, index, local) : Value{local};
                   });
        }
    }

    static Value with_point(Value::List items, std::size_t index, glm::vec3 point) {
        for (Value& item : items) {
            if (auto* entries = std::get_if<Value::Map>(&item.data())) {
                std::erase_if(*entries, [](const auto& entry) { return entry.second.is_null(); });
            }
        }
        auto* entries = std::get_if<Value::Map>(&items[index].data());
        (entries != nullptr
             ? std::ranges::find(*entries, "position", &Value::Map::value_type::first)->second
             : items[index]) = point;
        return items;
    }

    void draw_screen(const std::string& field) {
        if (const Value place = read(field); !place.is_null()) {
            out_.handles.push_back(
                {behaviour_.actor(), prefix_ + field, place.as<glm::vec2>() * lens_.size,
                 [size = lens_.size](glm::vec2 pixel, bool snaps) {
                     return tidy_place(glm::clamp(pixel / size, 0.0F, 1.0F), snaps);
                 }});
        }
    }

    Behaviour& behaviour_;
    std::string prefix_;
    glm::mat4 pose_;
    const Lens& lens_;
    Figures& out_;
    glm::vec3 origin_ = pose_[3];
    /// The actor's axes, each of unit length.
    glm::mat3 axes_{1};
    float metres_per_pixel_ =
        lens_.metres_per_pixel(std::max(std::abs(lens_.depth(origin_)), 1e-3F));
    float plain_ = plain_pixels * metres_per_pixel_;
};

}  // namespace

float rounded(float value, float step) {
    const double per_unit = std::pow(10.0, std::ceil(-std::log10(double{step}) - 1e-4));
    return static_cast<float>(std::round(value * per_unit) / per_unit) + 0.0F;
}

glm::vec2 tidy_place(glm::vec2 value, bool snaps) {
    return {tidy(value.x, 1e-3F, 0.05F, snaps), tidy(value.y, 1e-3F, 0.05F, snaps)};
}

const FieldHandle* Figures::handle_at(glm::vec2 pixel, float reach) const {
    const auto distance = [pixel](const FieldHandle& it) { return glm::distance(it.pixel, pixel); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    return nearest != handles.end() && distance(*nearest) <= reach ? &*nearest : nullptr;
}

void add_gizmos(World& world, const Types& types, Actor actor, glm::vec3 body, const Lens& lens,
                Figures& figures) {
    for (std::size_t place = 0; actor && place < ext::types_of(actor).size(); ++place) {
        const meta::BehaviourDescription& type = *ext::types_of(actor)[place];
        for (const Gizmo& gizmo : type.gizmos) {
            try {
                GizmoPainter{ext::behaviour_at(actor, place), types.format().name_of(type) + '.',
                             world.subsystem<Spatial>().world_matrix(actor), lens, figures}
                    .draw(gizmo, body);
            } catch (const Error& error) {
                throw Error{"a gizmo of " + type.name + " cannot be drawn: " + error.what()};
            }
        }
    }
}

}  // namespace troupe::editor

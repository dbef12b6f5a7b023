#include "drivers/graphics/optics.hpp"

#include "drivers/graphics/colors.hpp"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

namespace troupe::import {
namespace {

/// The most brightness that one light may give at the centre of its model. A file does not record
/// its exposure, and old renderers clipped light at white, so a file may hold any intensity.
constexpr double brightest = 1.5;

double within(double value, double least, double most) {
    return std::isnan(value) ? least : std::clamp(value, least, most);
}

/// Where the nodes and the meshes are, in the model's space.
class Layout {
public:
    explicit Layout(Job& job) {
        matrices_[&job.tree.root()] = glm::mat4{1};
        for (const Node& node : job.tree.nodes()) {
            for (const Node* child : node.children) {
                const Pose& pose = child->pose;
                matrices_[child] = glm::scale(glm::translate(matrices_.at(&node), pose.position) *
                                                  glm::mat4_cast(pose.rotation),
                                              pose.scale);
            }
        }
        for (std::size_t i = 0; i < job.parts.size(); ++i) {
            for (const Part::Use& use : job.parts[i].uses) {
                add(job.model.meshes[i], matrices_.at(use.holder));
            }
        }
    }

    /// The distance from a lamp to the geometry that it lights. A lamp at the model's centre lights
    /// the geometry around it.
    [[nodiscard]] double reach_of(const Node& lamp) const {
        if (low_.x > high_.x) {
            return 1;
        }
        return std::max({glm::distance(glm::vec3{matrices_.at(&lamp)[3]}, (low_ + high_) / 2.0F),
                         glm::distance(low_, high_) / 4, 1e-6F});
    }

private:
    void add(const MeshData& mesh, const glm::mat4& matrix) {
        for (const Vertex& vertex : mesh.vertices) {
            const glm::vec3 point = matrix * glm::vec4{vertex.position, 1};
            low_ = glm::min(low_, point);
            high_ = glm::max(high_, point);
        }
    }

    std::map<const Node*, glm::mat4> matrices_;
    glm::vec3 low_{INFINITY};
    glm::vec3 high_{-INFINITY};
};

/// A `Light` always follows the inverse square law, so it can match another law at only one
/// distance. Lights in physical units keep their relative strengths, as if the exposure were set
/// for them.
void fit_intensities(std::vector<SourceLight>& lights, const Layout& layout) {
    double exposure = 1;
    for (SourceLight& light : lights) {
        const bool fades = light.kind != "directional";
        const double reach = fades ? layout.reach_of(*light.mount.node) : 1;
        const double most = brightest * reach * reach;
        if (light.attenuation) {
            const double divisor =
                fades ? glm::dot(*light.attenuation, {1, reach, reach * reach}) : 1;
            light.intensity =
                std::min(light.intensity / (divisor > 0 ? divisor : 1) * reach * reach, most);
        } else if (light.intensity > most) {
            exposure = std::min(exposure, most / light.intensity);
        }
    }
    for (SourceLight& light : lights) {
        light.intensity *= exposure;
    }
}

/// Blender gives watts for a lamp, and watts per square metre for the sun. The results match its
/// GLB export.
void convert_watts(SourceLight& light) {
    constexpr double pi = std::numbers::pi;
    light.intensity /= light.kind == "directional" ? pi : 4 * pi * pi;
    light.attenuation.reset();
}

std::string behaviour_of(const SourceCamera& camera) {
    const double near = within(camera.near_plane, 1e-5, 1e20);
    const double far = camera.far_plane > near * 1.001 ? std::min(camera.far_plane, 1e30)
                                                       : std::max(1000.0, near * 1000);
    return fmt::format(
        R"({{"type": "Camera", "enabled": false, "field_of_view": {:.7g}, )"
        R"("orthographic_height": {:.7g}, "near_plane": {:.7g}, "far_plane": {:.7g}}})",
        within(camera.field_of_view, 0.02, 179), within(camera.orthographic_height, 0, 1e30), near,
        far);
}

std::string behaviour_of(const SourceLight& light) {
    return fmt::format(R"({{"type": "Light", "kind": "{}", "color": [{:.7g}, {:.7g}, {:.7g}], )"
                       R"("intensity": {:.7g}, "cone_degrees": {:.7g}, "cone_softness": {:.7g}, )"
                       R"("range": {:.7g}, "shadows": false}})",
                       light.kind, within(light.color.r, 0, 1), within(light.color.g, 0, 1),
                       within(light.color.b, 0, 1), within(light.intensity, 0, 1e30),
                       within(light.cone_degrees, 0, 180), within(light.cone_softness, 0, 1),
                       within(light.range, 0, 1e30));
}

/// A camera or light that needs its own rotation, or is its node's second, goes on a new child
/// called `name`.
template <typename Source>
void mount_all(const std::vector<Source>& sources, const std::string& name, NodeTree& tree) {
    std::set<const Node*> taken;
    for (const Source& source : sources) {
        Node* holder = source.mount.node;
        if (source.mount.turn != Mount{}.turn || !taken.insert(holder).second) {
            holder = &tree.add_child(*holder, name);
            holder->pose.rotation = source.mount.turn;
        }
        holder->behaviours.push_back(behaviour_of(source));
    }
}

Optics read_optics(Job& job) {
    if (job.gltf != nullptr) {
        return gltf_optics(job);
    }
    return job.collada != nullptr ? collada_optics(job) : assimp_optics(job);
}

}  // namespace

double vertical_view(double horizontal, double aspect) {
    return glm::degrees(2 * std::atan(std::tan(glm::radians(horizontal) / 2) / aspect));
}

void set_brightness(SourceLight& light, const glm::vec3& color) {
    const float peak = std::max({color.r, color.g, color.b, 0.0F});
    light.color = peak > 0 ? color / peak : glm::vec3{1};
    light.intensity = peak;
}

void add_optics(Job& job) {
    Optics optics = read_optics(job);
    if (has_linear_colors(job)) {
        for (SourceLight& light : optics.lights) {
            light.color = glm::convertLinearToSRGB(light.color);
        }
    }
    if (job.blender >= first_physical_blender) {
        std::ranges::for_each(optics.lights, convert_watts);
    }
    if (!optics.lights.empty()) {
        fit_intensities(optics.lights, Layout{job});
    }
    mount_all(optics.cameras, "camera", job.tree);
    mount_all(optics.lights, "light", job.tree);
}

}  // namespace troupe::import

#include "collada/xml.hpp"
#include "drivers/graphics/optics.hpp"

#include <algorithm>
#include <map>

namespace troupe::import {
namespace {

using pugi::xml_node;

SourceCamera camera_of(xml_node lens, Node* node) {
    const double unit = metres_per_unit(lens);
    const auto number = [&](const char* name, double otherwise) {
        return number_in(lens.child(name), otherwise);
    };
    SourceCamera camera{.mount = {node},
                        .near_plane = number("znear", 0.1 / unit) * unit,
                        .far_plane = number("zfar", 0) * unit};
    const double aspect = number("aspect_ratio", 0) > 0 ? number("aspect_ratio", 0) : 1;
    if (lens.name() == std::string_view{"orthographic"}) {
        camera.orthographic_height = 2 * unit * number("ymag", number("xmag", 1) / aspect);
    } else {
        camera.field_of_view = number("yfov", vertical_view(number("xfov", 50), aspect));
    }
    return camera;
}

SourceLight light_of(xml_node kind, Node* node) {
    const double unit = metres_per_unit(kind);
    const auto number = [&](const char* name, double otherwise) {
        return number_in(kind.child(name), otherwise);
    };
    SourceLight light{.mount = {node},
                      .kind = kind.name(),
                      .attenuation = glm::dvec3{number("constant_attenuation", 1),
                                                number("linear_attenuation", 0) / unit,
                                                number("quadratic_attenuation", 0) / unit / unit}};
    std::vector<double> color = numbers_in(kind.child("color"));
    color.resize(3, 1);
    set_brightness(light, {color[0], color[1], color[2]});
    // Maya and 3ds Max store the intensity separately from the colour, in their own profiles.
    for (const char* name : {"intensity", "multiplier"}) {
        const std::vector<xml_node> found = elements_named(kind.parent().parent(), name);
        light.intensity *= found.empty() ? 1 : number_in(found.front(), 1);
    }
    if (light.kind == "spot") {
        light.cone_degrees = number("falloff_angle", 180);
        light.cone_softness = std::max(number("falloff_exponent", 0), 0.05);
    }
    return light;
}

xml_node child_among(xml_node parent, std::initializer_list<std::string_view> names) {
    return parent.find_child([&](xml_node each) { return std::ranges::count(names, each.name()); });
}

}  // namespace

Optics collada_optics(Job& job) {
    const xml_node root = job.collada->document_element();
    const ElementIndex index{root};
    std::map<std::string_view, xml_node> elements;
    for (const xml_node element : elements_named(root, "node")) {
        elements.emplace(element.attribute("name").value(), element);
    }
    Optics optics;
    for (Node& node : job.tree.nodes()) {
        if (node.source == nullptr) {
            continue;
        }
        const xml_node element = elements[node.source->mName.C_Str()];
        for (const xml_node instance : element.children("instance_camera")) {
            const xml_node camera = index.find("camera", instance.attribute("url").value());
            if (const xml_node lens = child_among(camera.child("optics").child("technique_common"),
                                                  {"orthographic", "perspective"})) {
                optics.cameras.push_back(camera_of(lens, &node));
            }
        }
        for (const xml_node instance : element.children("instance_light")) {
            const xml_node light = index.find("light", instance.attribute("url").value());
            if (const xml_node kind = child_among(light.child("technique_common"),
                                                  {"directional", "point", "spot"})) {
                optics.lights.push_back(light_of(kind, &node));
            } else if (light.child("technique_common").child("ambient")) {
                job.warnings.emplace_back("its ambient lights are left out");
            }
        }
    }
    return optics;
}

}  // namespace troupe::import

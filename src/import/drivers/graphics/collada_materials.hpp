#pragma once

#include "collada/xml.hpp"
#include "drivers/graphics/converted_material.hpp"
#include "drivers/graphics/textures.hpp"

#include <map>
#include <string>

namespace troupe::import {

/// Reads the materials of COLLADA's common profile.
class ColladaMaterials {
public:
    /// `blender` is `Job::blender`.
    ColladaMaterials(pugi::xml_node root, int blender);

    /// An unknown id gives a plain grey material.
    [[nodiscard]] ConvertedMaterial convert(const std::string& id, Textures& textures) const;

private:
    ElementIndex index_;
    int blender_;
    /// The first <instance_material> of each <material>.
    std::map<pugi::xml_node, pugi::xml_node> bindings_;
    /// The exporter wrote 0 for opaque, and named no mode.
    bool zero_is_opaque_ = false;
};

}  // namespace troupe::import

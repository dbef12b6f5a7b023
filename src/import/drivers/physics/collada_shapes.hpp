#pragma once

#include "collada/document.hpp"
#include "drivers/physics/shape_builder.hpp"

namespace troupe::import {

/// Three numbers, or `otherwise` for a missing element. Throws `Error` for any other count.
[[nodiscard]] glm::dvec3 vector_in(pugi::xml_node element, const glm::dvec3& otherwise);

/// The product of an element's <translate>s and <rotate>s, in metres. It maps the element's axes to
/// a node's.
[[nodiscard]] glm::dmat4 frame_in(pugi::xml_node element);

struct ColladaShape {
    Volume volume;
    /// In cubic metres, before the node's scale.
    double capacity = 0;
    glm::dvec3 middle{0};
    bool endless = false;
};

class ColladaShapes {
public:
    ColladaShapes(ShapeBuilder& builder, const collada::Document& document)
        : builder_{builder}, document_{document} {}

    /// Reads a <shape>. Throws `Error` if it is faulty.
    [[nodiscard]] ColladaShape read(pugi::xml_node shape, const Node& node, bool dynamic);

private:
    struct Converted {
        glm::dmat4 matrix{1};
        ColladaShape shape;
    };

    [[nodiscard]] ColladaShape convert(pugi::xml_node geometry, const glm::dmat4& matrix);

    ShapeBuilder& builder_;
    const collada::Document& document_;
    /// Keyed by <geometry>, so that bodies share its mesh.
    std::multimap<pugi::xml_node, Converted> converted_;
};

}  // namespace troupe::import

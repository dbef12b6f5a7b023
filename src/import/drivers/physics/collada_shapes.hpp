#pragma once

#include "collada/document.hpp"
#include "drivers/physics/outfitter.hpp"

namespace troupe::import {

/// Three numbers, or `otherwise` for an element that is not there. Throws `Error` for other counts.
[[nodiscard]] glm::dvec3 vector_in(pugi::xml_node element, const glm::dvec3& otherwise);

/// What an element's <translate>s and <rotate>s come to, in metres: from its own axes to a node's.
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
    ColladaShapes(Outfitter& outfitter, const collada::Document& document)
        : outfitter_{outfitter}, document_{document} {}

    /// Of a <shape>. Throws `Error` for a faulty one.
    [[nodiscard]] ColladaShape read(pugi::xml_node shape, const Node& node, bool dynamic);

private:
    struct Converted {
        glm::dmat4 matrix{1};
        ColladaShape shape;
    };

    [[nodiscard]] ColladaShape convert(pugi::xml_node geometry, const glm::dmat4& matrix);

    Outfitter& outfitter_;
    const collada::Document& document_;
    /// By <geometry>, so that bodies share its mesh.
    std::multimap<pugi::xml_node, Converted> converted_;
};

}  // namespace troupe::import

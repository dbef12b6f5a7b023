#pragma once

#include "mesh.hpp"

#include <troupe/behaviours/navigator.hpp>
#include <troupe/visuals/draw_list.hpp>

namespace troupe::navigation {

/// Draws meshes and paths as lines.
class Overlay {
public:
    /// The edges of the walkable ground are bright, those within it are faint, and links are
    /// orange.
    void draw(const Mesh& mesh, DrawList& list);
    static void draw(const Navigator& navigator, glm::vec3 position, DrawList& list);

private:
    /// The lines of the last mesh, and its serial number.
    std::vector<DrawLine> lines_;
    std::uint64_t serial_ = 0;
};

}  // namespace troupe::navigation

#pragma once

#include "panels/graph.hpp"

#include <imgui.h>

#include <map>

namespace troupe::editor {

/// Draws a graph, and reports what the user does to it.
class GraphCanvas {
public:
    /// A box, or one of its lines.
    struct Part {
        std::size_t box = 0;
        std::optional<std::size_t> line{};

        bool operator==(const Part&) const = default;
    };

    struct Look {
        /// From 0 to 1.
        std::function<float(Part)> glow;
        std::function<bool(Part)> is_selected;
        /// What dragging from a box's port does. With no text, the boxes have no ports.
        std::string port_doc;
    };

    struct Action {
        enum class Kind : std::uint8_t { none, select, remove, join };

        Kind kind = Kind::none;
        Part part{};
        /// The box onto which the port was dragged, if any.
        std::optional<std::size_t> to{};
    };

    /// `name` tells graphs apart, so that each remembers where its boxes have been dragged.
    Action draw(const std::string& name, const Graph& graph, const Look& look);

private:
    struct Frame {
        glm::vec2 corner{0};
        glm::vec2 size{0};
    };

    void lay_out(const std::string& name, const Graph& graph);
    void draw_arrows(const Graph& graph, const Look& look) const;
    void draw_box(const GraphBox& box, std::size_t index, const Look& look, Action& action);
    void draw_port(std::size_t index, const Look& look, Action& action) const;

    std::vector<Frame> frames_;
    std::map<std::string, glm::vec2> shifts_;
    /// The shift of each box that is being drawn.
    std::vector<glm::vec2*> shift_of_;
};

}  // namespace troupe::editor

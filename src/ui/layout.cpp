#include "layout.hpp"

#include "cell.hpp"

#include <algorithm>
#include <numeric>

namespace troupe::ui {
namespace {

using Layout = Panel::Layout;
using Placing = Panel::Placing;

/// A control's text may shrink to this share of its size, before the control takes more room.
constexpr float most_squeezed = 0.75F;
/// In heights of a control.
constexpr float smallest_scroll = 2;
constexpr float default_picture = 2;
/// In line heights.
constexpr glm::vec2 default_gauge{7, 0.45F};
constexpr float rounding = 1e-5F;

struct Track {
    float least = 0;
    float wanted = 0;
    float grow = 0;
    float start = 0;
    float size = 0;
};

float sum_of(std::span<const Track> tracks, float Track::* part) {
    return std::accumulate(tracks.begin(), tracks.end(), 0.0F,
                           [part](float sum, const Track& track) { return sum + track.*part; });
}

float share_of(Placing placing) {
    return placing == Placing::center ? 0.5F : placing == Placing::end ? 1.0F : 0.0F;
}

Layout layout_of(const Node& node) {
    return node.panel != nullptr ? node.panel->layout : Layout::free;
}

/// The axis along which the children follow one another.
int main_axis(const Node& node) {
    return layout_of(node) == Layout::row ? 0 : 1;
}

bool has_one_track(const Node& node, int axis) {
    return layout_of(node) == Layout::free ||
           (layout_of(node) != Layout::grid && axis != main_axis(node));
}

/// Shares out the room, and then sets each track's start.
void distribute(std::span<Track> tracks, float room, float gap, Placing justify) {
    const auto gaps = static_cast<float>(tracks.size() - 1);
    const float spare = room - (gaps * gap) - sum_of(tracks, &Track::wanted);
    const float growth = sum_of(tracks, &Track::grow);
    const float slack = sum_of(tracks, &Track::wanted) - sum_of(tracks, &Track::least);
    for (Track& track : tracks) {
        track.size = track.wanted;
        if (spare > 0 && growth > 0) {
            track.size += spare * track.grow / growth;
        } else if (spare < -rounding && slack > 0) {
            track.size -= (track.wanted - track.least) * std::min(1.0F, -spare / slack);
        }
    }
    const float unused = growth > 0 ? 0 : std::max(spare, 0.0F);
    float next = unused * share_of(justify);
    for (Track& track : tracks) {
        track.start = next;
        next += track.size + gap + (justify == Placing::stretch && gaps > 0 ? unused / gaps : 0);
    }
}

class Solver {
public:
    Solver(std::span<Node> nodes, const Context& context) : nodes_{nodes}, context_{context} {}

    void measure(int axis) {
        for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 0;) {
            measure(index, axis);
        }
    }

    /// Each child's corner is relative to its parent's, until `place`.
    void arrange(int axis) {
        for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
            if (nodes_[index].has_children) {
                arrange(index, axis);
            }
        }
    }

    void place(glm::vec2 corner) {
        std::vector<Rect> inner_clips(nodes_.size());
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            Node& node = nodes_[index];
            const bool is_root = node.parent == no_parent;
            node.rect.corner += node.nudge + (is_root ? corner : nodes_[node.parent].rect.corner);
            // Children may be moved a little beyond their root, as when they slide in.
            node.clip =
                is_root ? node.rect.inset(-node.rect.size - 1.0F) : inner_clips[node.parent];
            // Text may overhang its line, so a panel clips only along an axis that overflows.
            Rect own = node.clip;
            for (const int axis : {0, 1}) {
                if (node.range[axis] > 0) {
                    const Rect limit = node.scroll != nullptr ? inside(node, context_) : node.rect;
                    own.corner[axis] = limit.corner[axis];
                    own.size[axis] = limit.size[axis];
                }
            }
            inner_clips[index] = node.clip.within(own);
        }
    }

private:
    void each_child(std::uint32_t index, const auto& visit) {
        std::size_t place = 0;
        for (std::uint32_t child = index + 1; child < nodes_[index].end;
             child = nodes_[child].end) {
            visit(nodes_[child], place++);
        }
    }

    static std::size_t track_of(const Node& node, std::size_t place, int axis) {
        if (layout_of(node) != Layout::grid) {
            return has_one_track(node, axis) ? 0 : place;
        }
        const auto columns = static_cast<std::size_t>(std::max(node.panel->columns, 1));
        return axis == 0 ? place % columns : place / columns;
    }

    std::vector<Track> tracks_of(std::uint32_t index, int axis) {
        std::vector<Track> tracks;
        each_child(index, [&](const Node& child, std::size_t place) {
            const std::size_t number = track_of(nodes_[index], place, axis);
            tracks.resize(std::max(tracks.size(), number + 1));
            Track& track = tracks[number];
            track.least = std::max(track.least, child.least[axis]);
            track.wanted = std::max(track.wanted, child.wanted[axis]);
            track.grow = std::max(track.grow, child.grow);
        });
        return tracks;
    }

    [[nodiscard]] float gap_of(const Node& node) const {
        return node.panel != nullptr ? node.panel->gap.value_or(context_.theme.gap) : 0;
    }

    [[nodiscard]] float bar_room(const Node& node, int axis) const {
        return node.scroll != nullptr && axis != main_axis(node) ? context_.theme.bar() : 0;
    }

    [[nodiscard]] Track measure_label(const Node& node, int axis) const {
        const float line = context_.line_height(*node.label);
        float width = node.label->width;
        if (axis == 1) {
            const float room = std::max(inside(node, context_).size.x, line);
            width = width > 0 ? std::min(width, room) : room;
        }
        const text::Block& block = *context_.set(*node.label, width / line, true);
        const float least =
            axis == 0 ? std::min({block.size.x, block.widest_word, longest_word}) : block.size.y;
        return {least * line, block.size[axis] * line};
    }

    [[nodiscard]] Track measure_image(const Node& node, int axis) const {
        const TextureData* picture = node.image->picture().get();
        // Under children, a picture is only their background.
        if (picture == nullptr || node.has_children) {
            return {};
        }
        const glm::vec2 shape{picture->width, picture->height};
        const float heights = node.control != nullptr ? 1 : default_picture;
        const float scale = node.size[1 - axis] > 0
                                ? node.size[1 - axis] / shape[1 - axis]
                                : heights * context_.theme.control_height() / shape.y;
        return {shape[axis] * scale, shape[axis] * scale};
    }

    void measure(std::uint32_t index, int axis) {
        Node& node = nodes_[index];
        const Theme& theme = context_.theme;
        Track own;
        const auto include = [&own](const Track& part) {
            own = {std::max(own.least, part.least), std::max(own.wanted, part.wanted)};
        };
        if (const std::vector<Track> tracks = tracks_of(index, axis); !tracks.empty()) {
            const float gaps =
                (gap_of(node) * static_cast<float>(tracks.size() - 1)) + bar_room(node, axis);
            include({sum_of(tracks, &Track::least) + gaps, sum_of(tracks, &Track::wanted) + gaps});
        }
        if (node.scroll != nullptr && axis == main_axis(node)) {
            own.least = std::min(own.least, smallest_scroll * theme.control_height());
        }
        include(node.label != nullptr ? measure_label(node, axis) : Track{});
        include(node.image != nullptr ? measure_image(node, axis) : Track{});
        if (node.gauge != nullptr) {
            const float length = node.gauge->size.value_or(default_gauge * theme.text_size)[axis];
            include({length, length});
        }
        own.least += 2 * context_.padding(node);
        own.wanted += 2 * context_.padding(node);
        if (node.control != nullptr && axis == 0) {
            const float width = node.control->width(Cell{context_, node});
            include({width * most_squeezed, width});
        } else if (node.control != nullptr) {
            include({theme.control_height(), theme.control_height()});
        }
        // The view may narrow an outermost panel, whose content then wraps or scrolls.
        const bool yields =
            node.parent == no_parent && node.has_children && layout_of(node) != Layout::free;
        node.least[axis] = node.size[axis] == 0 ? own.least
                           : yields             ? std::min(node.size[axis], own.least)
                                                : node.size[axis];
        node.wanted[axis] = node.size[axis] > 0 ? node.size[axis] : own.wanted;
    }

    /// Returns the length of the content, which is at least `room`.
    float size_tracks(const Node& node, int axis, std::span<Track> tracks, float room) const {
        if (has_one_track(node, axis)) {
            tracks[0].size = node.scroll != nullptr ? std::max(room, tracks[0].least) : room;
            return std::max(room, tracks[0].least);
        }
        const bool is_main = axis == main_axis(node);
        const bool all_grow = !is_main && sum_of(tracks, &Track::grow) == 0;
        for (Track& track : tracks) {
            track.grow = all_grow ? 1 : layout_of(node) == Layout::grid && is_main ? 0 : track.grow;
            track.least = node.scroll != nullptr && is_main ? track.wanted : track.least;
        }
        distribute(tracks, room, gap_of(node), is_main ? node.panel->justify : Placing::start);
        return std::max(room, tracks.back().start + tracks.back().size);
    }

    /// The child's start within its track, and its length.
    static std::pair<float, float> fit(const Node& node, const Node& child, int axis, float room) {
        const Layout layout = layout_of(node);
        if (layout != Layout::grid && !has_one_track(node, axis)) {
            return {0, room};
        }
        const Placing align = layout == Layout::free
                                  ? Placing::center
                                  : node.panel->align.value_or(
                                        layout == Layout::row ? Placing::center : Placing::stretch);
        const bool stretches = layout == Layout::free ? child.grow > 0 : align == Placing::stretch;
        const float length = child.size[axis] > 0 ? child.size[axis]
                             : stretches          ? room
                                                  : std::min(child.wanted[axis], room);
        const float share = layout == Layout::free ? child.anchor.value_or(glm::vec2{0.5F})[axis]
                            : align == Placing::stretch ? 0.5F
                                                        : share_of(align);
        return {std::max(room - length, 0.0F) * share, length};
    }

    void arrange(std::uint32_t index, int axis) {
        Node& node = nodes_[index];
        std::vector<Track> tracks = tracks_of(index, axis);
        const float room = std::max(inside(node, context_).size[axis] - bar_room(node, axis), 0.0F);
        const float excess = size_tracks(node, axis, tracks, room) - room;
        node.range[axis] = excess > rounding ? excess : 0;
        node.scrolled[axis] =
            node.scroll != nullptr
                ? std::fmin(std::fmax(node.scroll->offset[axis], 0.0F), node.range[axis])
                : 0;
        const bool mirrors = axis == 0 && context_.mirrored && layout_of(node) != Layout::free;
        each_child(index, [&](Node& child, std::size_t place) {
            const Track& track = tracks[track_of(node, place, axis)];
            const auto [within, length] = fit(node, child, axis, track.size);
            const float start = context_.padding(node) + track.start + within - node.scrolled[axis];
            child.rect.corner[axis] = mirrors ? node.rect.size.x - start - length : start;
            child.rect.size[axis] = length;
        });
    }

    std::span<Node> nodes_;
    const Context& context_;
};

}  // namespace

void lay_out_in_world(std::span<Node> nodes, const Context& context) {
    Solver solver{nodes, context};
    Node& root = nodes.front();
    for (const int axis : {0, 1}) {
        solver.measure(axis);
        root.rect.size[axis] = root.wanted[axis];
        solver.arrange(axis);
    }
    solver.place(-root.anchor.value_or(glm::vec2{0.5F}) * root.rect.size);
}

float lay_out_on_screen(std::span<Node> nodes, const Context& context, glm::vec2 view) {
    Solver solver{nodes, context};
    Node& root = nodes.front();
    const glm::vec2 room =
        glm::max(view - (root.grow > 0 ? 0 : 2 * context.theme.margin), view / 2.0F);
    float shrink = 1;
    for (const int axis : {0, 1}) {
        solver.measure(axis);
        shrink = std::min(shrink, room[axis] / std::max(root.least[axis], rounding));
        const float most = room[axis] / shrink;
        root.rect.size[axis] =
            root.grow > 0 && root.size[axis] == 0 ? most : std::min(root.wanted[axis], most);
        solver.arrange(axis);
    }
    // A tree that has been shrunk for its height has more width to fill.
    if (root.grow > 0 && root.size.x == 0 && root.rect.size.x < room.x / shrink) {
        root.rect.size.x = room.x / shrink;
        solver.arrange(0);
    }
    const glm::vec2 place = root.panel->screen.value_or(glm::vec2{0.5F});
    solver.place(root.anchor ? ((place - 0.5F) * view / shrink) - (*root.anchor * root.rect.size)
                             : ((place - 0.5F) * room / shrink) - (place * root.rect.size));
    return shrink;
}

Rect inside(const Node& node, const Context& context) {
    return node.rect.inset(glm::vec2{context.padding(node)});
}

std::optional<ScrollBar> scroll_bar(const Node& node, int axis, const Context& context) {
    if (node.scroll == nullptr || node.range[axis] <= 0) {
        return std::nullopt;
    }
    const int across = 1 - axis;
    Rect track = inside(node, context);
    if (across == 1 || !context.mirrored) {
        track.corner[across] = track.end()[across] - context.theme.bar();
    }
    track.size[across] = context.theme.bar();
    const float length = track.size[axis];
    Rect thumb = track;
    thumb.size[axis] = std::max(length * length / (length + node.range[axis]),
                                std::min(context.theme.text_size, length / 2));
    const float share = node.scrolled[axis] / node.range[axis];
    thumb.corner[axis] +=
        (length - thumb.size[axis]) * (axis == 0 && context.mirrored ? 1 - share : share);
    return ScrollBar{track, thumb};
}

}  // namespace troupe::ui

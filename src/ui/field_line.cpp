#include "field_line.hpp"

#include <troupe/text/unicode.hpp>

#include <algorithm>

namespace troupe::ui {

FieldLine::FieldLine(const TextField& field, const Cell& cell, bool portable)
    : room_{cell.inner().size.x / cell.theme.text_size}, mirrored_{cell.mirrored} {
    if (!field.masked) {
        std::string shown = field.text;
        std::ranges::replace(shown, '\n', ' ');
        block = cell.set(shown, false, portable);
        clusters = block->clusters;
        return;
    }
    constexpr std::string_view dot = "•";
    const std::vector<std::uint32_t> edges = text::boundaries(field.text, text::Unit::character);
    std::string dots;
    for (std::size_t count = 1; count < edges.size(); ++count) {
        dots += dot;
    }
    block = cell.set(dots, false, portable);
    clusters = block->clusters;
    for (text::Cluster& cluster : clusters) {
        cluster.begin = edges.at(cluster.begin / dot.size());
        cluster.end = edges.at(cluster.end / dot.size());
    }
}

const text::Cluster* FieldLine::cluster_by(std::size_t offset) const {
    const auto found = std::ranges::find_if(clusters, [offset](const text::Cluster& each) {
        return offset == 0 ? each.begin == 0 : each.begin < offset && offset <= each.end;
    });
    return found == clusters.end() ? nullptr : &*found;
}

float FieldLine::place_of(std::size_t offset) const {
    const text::Cluster* cluster = cluster_by(offset);
    if (cluster == nullptr) {
        return 0;
    }
    return (offset == 0) == cluster->right_to_left ? cluster->right : cluster->left;
}

std::size_t FieldLine::offset_at(float place) const {
    if (clusters.empty()) {
        return 0;
    }
    const auto& cluster =
        *std::find_if(clusters.begin(), clusters.end() - 1,
                      [place](const text::Cluster& each) { return place < each.right; });
    const bool on_left = place < (cluster.left + cluster.right) / 2;
    return on_left == cluster.right_to_left ? cluster.end : cluster.begin;
}

float FieldLine::scroll_showing(std::size_t caret, float scrolled) const {
    const float excess = block->size.x - room_;
    if (excess <= 0) {
        return mirrored_ ? excess : 0;
    }
    const float place = place_of(caret);
    return std::clamp(std::fmin(std::fmax(scrolled, place - room_), place), 0.0F, excess);
}

}  // namespace troupe::ui

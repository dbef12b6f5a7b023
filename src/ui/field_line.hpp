#pragma once

#include "cell.hpp"

#include <troupe/ui/text_field.hpp>

namespace troupe::ui {

/// A text field's text as it is shown. Places are in line heights from the text's left end.
class FieldLine {
public:
    /// A `portable` line decides what a click does, and the other kind is drawn.
    FieldLine(const TextField& field, const Cell& cell, bool portable);

    /// Where the caret is drawn at that offset.
    [[nodiscard]] float place_of(std::size_t offset) const;
    [[nodiscard]] std::size_t offset_at(float place) const;
    /// The cluster before that offset, or else the first; null for an empty text.
    [[nodiscard]] const text::Cluster* cluster_by(std::size_t offset) const;
    /// The nearest scroll to `scrolled` at which the caret is in the field.
    [[nodiscard]] float scroll_showing(std::size_t caret, float scrolled) const;

    std::shared_ptr<const text::Block> block;
    /// With the offsets of the field's own text, even if dots stand for it.
    std::vector<text::Cluster> clusters;

private:
    /// The width of the field.
    float room_;
    bool mirrored_;
};

}  // namespace troupe::ui

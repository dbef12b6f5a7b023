#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/appearance_source.hpp>

#include <optional>

namespace troupe {

/// How a subtree is drawn. Each value inherits by itself, as `visible` does, and an empty one
/// inherits again. The getters give what this actor itself says; `Spatial` gives what it inherits.
///
/// Setters throw `Error`, and change nothing, for a number that is not from 0 to 1.
class Style : public Behaviour {
public:
    static void describe(BehaviourType<Style>& type);

    [[nodiscard]] std::optional<Color> color() const { return color_; }
    void set_color(std::optional<Color> color);

    /// At 0 it is still drawn.
    [[nodiscard]] std::optional<float> opacity() const { return opacity_; }
    void set_opacity(std::optional<float> opacity);

    /// Pixels whose alpha is below this are left out.
    [[nodiscard]] std::optional<float> cutout() const { return cutout_; }
    void set_cutout(std::optional<float> cutout);

private:
    void attach() { appearance_.attach(*this); }

    ext::AppearanceSource appearance_;
    std::optional<Color> color_;
    std::optional<float> opacity_;
    std::optional<float> cutout_;
};

}  // namespace troupe

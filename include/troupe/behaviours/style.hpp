#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/appearance_source.hpp>

#include <optional>

namespace troupe {

/// Sets how a subtree is drawn. Each value is inherited separately, like `visible`, and clearing a
/// value makes the actor inherit it again. The getters return this actor's own values, and
/// `Spatial` returns the inherited ones.
///
/// Setters throw `Error`, and change nothing, for a number that is not from 0 to 1.
class TROUPE_API Style : public Behaviour {
public:
    static void describe(BehaviourType<Style>& type);

    [[nodiscard]] std::optional<Color> color() const { return color_; }
    void set_color(std::optional<Color> color);

    /// The actor is still drawn at an opacity of 0.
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

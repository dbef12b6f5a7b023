#pragma once

#include <troupe/core/behaviour.hpp>
#include <troupe/spatial/appearance.hpp>

#include <optional>

namespace troupe::spatial {
class Space;
}

namespace troupe::ext {

class MaterialOverride;

/// A behaviour's share of its lane's inherited values. What it gave is taken back when it is
/// removed. From then on, and until it is attached, writes do nothing.
class AppearanceSource {
public:
    void attach(const Behaviour& owner);
    [[nodiscard]] Appearance inherited() const;

    void set_visible(std::optional<bool> visible);
    void set_color(std::optional<Color> color);
    void set_opacity(std::optional<float> opacity);
    void set_cutout(std::optional<float> cutout);
    /// The visual world's own value, which is only passed down here. Null takes it back.
    void set_material_override(const MaterialOverride* finish);

private:
    [[nodiscard]] bool is_attached() const;

    spatial::Space* space_ = nullptr;
    const Behaviour* owner_ = nullptr;
};

}  // namespace troupe::ext

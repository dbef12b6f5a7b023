#pragma once

#include <troupe/core/behaviour.hpp>
#include <troupe/spatial/appearance.hpp>

#include <optional>

namespace troupe::spatial {
class Space;
}

namespace troupe::ext {

class MaterialOverride;

/// Lets a behaviour set the appearance that its actor's subtree inherits. The values are withdrawn
/// when the behaviour is removed. Writes do nothing before `attach` or after the removal.
class TROUPE_API AppearanceSource {
public:
    void attach(const Behaviour& owner);
    [[nodiscard]] Appearance inherited() const;

    void set_visible(std::optional<bool> visible);
    void set_color(std::optional<Color> color);
    void set_opacity(std::optional<float> opacity);
    void set_cutout(std::optional<float> cutout);
    /// The spatial part only passes the pointer down the tree, for the visual world to use. Null
    /// withdraws the override.
    void set_material_override(const MaterialOverride* material_override);

private:
    [[nodiscard]] bool is_attached() const;

    spatial::Space* space_ = nullptr;
    const Behaviour* owner_ = nullptr;
};

}  // namespace troupe::ext

#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Surrounds the world and lights it, replacing the background and the ambient light. The oldest
/// enabled `Sky` in the first lane that has one is used.
class TROUPE_API Sky : public Behaviour {
public:
    Color zenith{0.47F, 0.63F, 0.85F};
    Color horizon{0.83F, 0.88F, 0.92F};
    Color ground{0.52F, 0.5F, 0.46F};
    /// Multiplies the light that the sky gives.
    float light = 0.7F;
    /// While this is false, the sky gives light but is not drawn.
    bool shown = true;
    /// A neutral grey room with soft lamps, in place of the colours.
    bool studio = false;

    static void describe(BehaviourType<Sky>& type);

    /// An equirectangular picture, in place of the colours.
    [[nodiscard]] const AssetPath& image() const { return file_; }
    /// Throws `Error` and changes nothing if the picture cannot be loaded.
    void set_image(AssetPath file);

    void start() override;
    void stop() override;

private:
    AssetPath file_;
    std::shared_ptr<const TextureData> image_;
    ext::Drawable drawable_;
};

}  // namespace troupe

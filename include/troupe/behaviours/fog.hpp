#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Fades meshes and lines with their distance from the eye. The oldest enabled `Fog` in the first
/// lane that has one is used.
class TROUPE_API Fog : public Behaviour {
public:
    /// If empty, the sky's horizon colour is used, or else the background.
    std::optional<Color> color{};
    /// The distances at which the fog begins and at which it hides everything, in metres.
    float from = 10;
    float to = 100;

    static void describe(BehaviourType<Fog>& type);

    void start() override;
    void stop() override;

private:
    ext::Drawable drawable_;
};

}  // namespace troupe

#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Fades meshes and lines with their distance from the eye. Of the enabled ones, the oldest in the
/// first lane that has one is used.
class Fog : public Behaviour {
public:
    /// With none, the sky's horizon, or else the background.
    std::optional<Color> color{};
    /// Where it begins, and where it hides everything, in metres.
    float from = 10;
    float to = 100;

    static void describe(BehaviourType<Fog>& type);

    void start() override;
    void stop() override;

private:
    ext::Drawable drawable_;
};

}  // namespace troupe

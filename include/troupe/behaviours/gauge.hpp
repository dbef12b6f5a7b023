#pragma once

#include <troupe/core/color.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/ext/drawable.hpp>

namespace troupe {

/// Shows a bar that fills from the left. The bar is centred on its position, and is drawn unlit in
/// the actor's XY plane or on screen. It uses the inherited `visible`, `color` and `opacity`, and
/// ignores `enabled`.
class TROUPE_API Gauge : public Behaviour {
public:
    /// The bar is empty at 0 or less, and full at `max` or more. With a `max` of 0 it is empty.
    float value = 1;
    float max = 1;
    /// Width and height: in metres (1 by 0.1), or on screen in heights of the view (0.3 by 0.03).
    std::optional<glm::vec2> size{};
    /// A screen position, from [0, 0] at the top left to [1, 1]. If set, the bar is drawn there,
    /// over the world.
    std::optional<glm::vec2> screen{};
    /// Turns a bar that is in the world to face the view.
    bool billboard = false;
    /// The colour of the empty part. The filled part has the inherited `color`, or else is green.
    Color background{0.08F, 0.08F, 0.08F};

    static void describe(BehaviourType<Gauge>& type);

    /// The share of the bar that is filled.
    [[nodiscard]] float fill() const;

    void start() override;
    void stop() override;

private:
    ext::Drawable drawable_;
};

}  // namespace troupe

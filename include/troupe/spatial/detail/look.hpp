#pragma once

#include <troupe/core/behaviour.hpp>
#include <troupe/spatial/appearance.hpp>

#include <optional>

namespace troupe::detail {

class Finish;
class Space;

/// A behaviour's share of its lane's inherited values. What it gave is taken back when it is
/// removed. From then on, and until it is attached, writes do nothing.
class Look {
public:
    void attach(const Behaviour& owner);
    [[nodiscard]] Appearance inherited() const;

    void give_visible(std::optional<bool> visible);
    void give_color(std::optional<Color> color);
    void give_opacity(std::optional<float> opacity);
    void give_cutout(std::optional<float> cutout);
    /// The visual world's own value, which is only passed down here. Null takes it back.
    void give_finish(const Finish* finish);

private:
    [[nodiscard]] bool can_give() const;

    Space* space_ = nullptr;
    const Behaviour* owner_ = nullptr;
};

}  // namespace troupe::detail

#pragma once

#include <troupe/core/behaviour.hpp>
#include <troupe/spatial/appearance.hpp>

#include <cstdint>
#include <optional>

namespace troupe::detail {

class Space;

/// A behaviour's share of its lane's inherited values. What it gave is taken back when it goes.
/// Until it is attached, writes do nothing.
class Look {
public:
    Look() = default;
    Look(const Look&) = delete;
    Look& operator=(const Look&) = delete;
    ~Look();

    void attach(const Behaviour& owner);
    [[nodiscard]] Appearance inherited() const;

    void give_visible(std::optional<bool> visible);
    void give_color(std::optional<Color> color);
    void give_opacity(std::optional<float> opacity);
    void give_cutout(std::optional<float> cutout);

private:
    Space* space_ = nullptr;
    std::uint32_t slot_ = 0;
};

}  // namespace troupe::detail

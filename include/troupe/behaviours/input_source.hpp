#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/platform/button.hpp>

#include <variant>

namespace troupe {

// clang-format off
/// One direction in which the mouse moves, or its wheel turns.
enum class MouseAxis : std::uint8_t {
    mouse_move_left, mouse_move_right, mouse_move_up, mouse_move_down,
    mouse_wheel_left, mouse_wheel_right, mouse_wheel_up, mouse_wheel_down,
};
// clang-format on

/// What drives an action: any `Button`, `PadAxis` or `MouseAxis`. Files use their names.
class TROUPE_API InputSource {
public:
    InputSource() = default;
    InputSource(Button button) : code_{static_cast<std::uint16_t>(button)} {}
    InputSource(PadAxis axis) : code_(first_pad_axis + static_cast<int>(axis)) {}
    InputSource(MouseAxis axis) : code_(first_mouse_axis + static_cast<int>(axis)) {}

    friend bool operator==(InputSource, InputSource) = default;

private:
    friend class Input;

    static constexpr int first_pad_axis = 0x100;
    static constexpr int first_mouse_axis = 0x200;

    [[nodiscard]] std::variant<Button, PadAxis, MouseAxis> decode() const;

    std::uint16_t code_ = 0;
};

/// There are more sources than one enum can name in a field, so the three are described as one.
template <>
struct ext::EnumTraits<InputSource> {
    using Code = std::uint16_t;
    TROUPE_API static std::span<const meta::Enumerator> names();
};

}  // namespace troupe

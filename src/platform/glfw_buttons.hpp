#pragma once

#include <troupe/platform/button.hpp>

#include <optional>

namespace troupe::platform {

[[nodiscard]] std::optional<Button> button_of_key(int code);
[[nodiscard]] std::optional<Button> button_of_mouse(int code);

}  // namespace troupe::platform

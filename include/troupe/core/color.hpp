#pragma once

namespace troupe {

/// An sRGB colour, each part from 0 to 1. Files write it as "#c0392b" or [r, g, b].
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;

    friend bool operator==(const Color&, const Color&) = default;
};

}  // namespace troupe

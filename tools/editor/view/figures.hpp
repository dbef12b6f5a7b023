#pragma once

// Gizmos and widgets, as lines in the picture and handles that set their fields.

#include "document/types.hpp"
#include "lens.hpp"

#include <troupe/core/world.hpp>

#include <functional>

namespace troupe::editor {

struct FieldHandle {
    Actor actor{};
    std::string property{};
    glm::vec2 pixel{0};
    /// The property's value once the handle has been dragged to a pixel. `snaps` asks for round
    /// numbers.
    std::function<Value(glm::vec2 pixel, bool snaps)> value_at{};
    /// False for a limit that is absent, which a drag adds.
    bool is_set = true;
};

struct Figures {
    std::vector<std::array<glm::vec2, 2>> lines{};
    std::vector<FieldHandle> handles{};

    /// The nearest handle within that many pixels, or null.
    [[nodiscard]] const FieldHandle* handle_at(glm::vec2 pixel, float reach) const;
};

/// Adds the gizmos that the actor's types declare. An arc begins on the side of `body`, which is a
/// point in the world.
void add_gizmos(World& world, const Types& types, Actor actor, glm::vec3 body, const Lens& lens,
                Figures& figures);

/// Rounds to a power of ten that is no coarser than `step`. Never returns -0.
[[nodiscard]] float rounded(float value, float step);
/// Rounds a widget's size or place, to twentieths if it snaps.
[[nodiscard]] glm::vec2 tidy_place(glm::vec2 value, bool snaps);

}  // namespace troupe::editor

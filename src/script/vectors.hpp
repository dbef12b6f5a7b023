#pragma once

#include "stack.hpp"

#include <glm/vec4.hpp>

namespace troupe::script {

/// A vector, a rotation or a colour. It never changes, so it can be shared as a number is.
struct Vector {
    static constexpr Tag own_tag = Tag::vector;
    enum class Form : std::uint8_t { color, quat, vec2, vec3, vec4 };

    Tag tag = own_tag;
    Form form = Form::vec3;
    /// The components past `size` are 0.
    glm::vec4 parts{0};

    [[nodiscard]] int size() const {
        return form == Form::color ? 3 : form == Form::quat ? 4 : static_cast<int>(form);
    }
};

void open_vectors(lua_State* lua);
/// Adds `vec3` and the others to the table on top of the stack.
void add_vector_constructors(lua_State* lua);

}  // namespace troupe::script

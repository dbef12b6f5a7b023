#pragma once

#include <troupe/core/value.hpp>
#include <troupe/visuals/draw_material.hpp>

namespace troupe::visuals {

/// Those who read the same text from the same file get one object, so it is compiled once and they
/// share a batch. Throws `Error`.
[[nodiscard]] std::shared_ptr<const DrawShader> read_shader(const std::string& file);

/// Throws `Error` for a name that the shader does not have, or a value that no uniform could take.
[[nodiscard]] std::map<std::string, glm::vec4> uniforms_for(
    const DrawShader* shader, const std::map<std::string, Value>& values);

}  // namespace troupe::visuals

#pragma once

#include <troupe/core/value.hpp>
#include <troupe/visuals/draw_material.hpp>

namespace troupe::visuals {

/// Those who read the same text from the same file get one object, so it is compiled once and they
/// share a batch. An empty name gives null. Throws `Error`, also if the file lacks that function.
[[nodiscard]] std::shared_ptr<const DrawShader> read_shader(const std::string& file,
                                                            std::string_view function,
                                                            std::string_view parameter);

/// Throws `Error` for a name that no shader has, or a value that no uniform could take. A shader
/// may be null.
[[nodiscard]] std::map<std::string, glm::vec4> uniforms_for(
    std::vector<const DrawShader*> shaders, const std::map<std::string, Value>& values);

}  // namespace troupe::visuals

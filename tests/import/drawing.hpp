#pragma once

#include <troupe/assets/model_data.hpp>

#include <glm/mat4x4.hpp>

#include <map>
#include <string>
#include <vector>

namespace troupe::test {

/// What a model's prefab would draw, by the paths of its actors.
struct Drawing {
    /// A camera or a light.
    struct Optic {
        glm::vec3 position{0};
        glm::vec3 forward{0};
        glm::vec3 color{0};
        /// A light's kind, or "camera".
        std::string kind{};
        /// Its fields that are numbers or flags.
        std::map<std::string, float> fields{};
    };

    explicit Drawing(const ModelData& model);

    std::map<std::string, std::vector<glm::vec3>> corners;
    std::map<std::string, MaterialData> materials;
    std::map<std::string, Optic> optics;
};

[[nodiscard]] bool near(const glm::vec3& a, const glm::vec3& b);

}  // namespace troupe::test

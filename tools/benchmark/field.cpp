#include "field.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/constants.hpp>

namespace troupe::benchmark {
namespace {

constexpr float spacing = 2;

MeshData gem_of(std::uint32_t sides, glm::vec3 color) {
    MeshData mesh;
    const auto add_vertex = [&](glm::vec3 way) {
        const float shade = 0.55F + glm::dot(way, {0.25F, 0.35F, 0});
        mesh.vertices.push_back({.position = way * 0.7F, .normal = way, .color{color * shade, 1}});
    };
    for (std::uint32_t side = 0; side < sides; ++side) {
        const float angle =
            glm::two_pi<float>() * static_cast<float>(side) / static_cast<float>(sides);
        add_vertex({std::sin(angle), 0, std::cos(angle)});
        const std::uint32_t next = (side + 1) % sides;
        mesh.indices.insert(mesh.indices.end(), {side, next, sides, next, side, sides + 1});
    }
    add_vertex({0, 1, 0});
    add_vertex({0, -1, 0});
    return mesh;
}

}  // namespace

Field::Field(std::size_t gems) {
    // An odd number of columns keeps one shape from filling a whole column.
    const std::size_t columns = static_cast<std::size_t>(std::sqrt(2 * gems)) | 1U;
    for (std::size_t gem = 0; gem < gems; ++gem) {
        const glm::vec2 place = glm::vec2{gem % columns, gem / columns} * spacing;
        places_.emplace_back(place.x, 0, -place.y);
        extent_ = glm::max(extent_, place + spacing);
    }
}

std::vector<MeshData> Field::meshes() {
    std::vector<MeshData> meshes;
    for (std::uint32_t shape = 0; shape < shapes; ++shape) {
        const float hue = static_cast<float>(shape) / shapes;
        const glm::vec3 turns = hue + glm::vec3{0, 1, 2} / 3.0F;
        meshes.push_back(gem_of(shape + 3, 0.55F + 0.45F * glm::cos(turns * glm::two_pi<float>())));
    }
    return meshes;
}

glm::ivec2 Field::scaled(glm::ivec2 pixels) const {
    const float share = std::clamp(static_cast<float>(size()) / 100'000, 0.01F, 1.0F);
    return glm::vec2{pixels} * std::sqrt(share);
}

View Field::overview(const Framebuffer& framebuffer) const {
    const float distance = extent_.x + 10;
    const glm::vec3 middle{extent_.x / 2, 0, -extent_.y / 2};
    const glm::vec3 eye = middle + glm::vec3{0, 0.95F, 0.3F} * distance;
    const glm::vec2 size{framebuffer.size};
    return {.pose = glm::inverse(glm::lookAt(eye, middle, {0, 1, 0})),
            .projection =
                glm::perspective(glm::radians(35.0F), size.x / size.y, distance / 2, distance * 2),
            .framebuffer = framebuffer};
}

std::vector<std::uint32_t> Field::some(double share) const {
    std::vector<std::uint32_t> gems = shuffled(0, size());
    gems.resize(static_cast<std::size_t>(std::ceil(share * static_cast<double>(size()))));
    std::ranges::sort(gems);
    return gems;
}

}  // namespace troupe::benchmark

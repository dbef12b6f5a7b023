#pragma once

#include "studio.hpp"

namespace troupe::test {

/// A box that fills the picture, with a material to change, and no light.
struct Swatch : Studio {
    Swatch() {
        list.lights = {{.color = glm::vec3{0}}};
        add(Primitive::box, {}, {at({0, 0, 0}, white, {4, 4, 1})});
        list.batches[0].material = material;
    }

    /// A texture of one row.
    TextureUse map(std::vector<std::uint8_t> pixels) {
        const auto width = static_cast<std::uint32_t>(pixels.size() / 4);
        material->textures.push_back(
            std::make_shared<TextureData>(TextureData{width, 1, std::move(pixels)}));
        return {.texture = static_cast<std::uint32_t>(material->textures.size() - 1),
                .filter = TextureFilter::nearest};
    }

    int lit_from(glm::vec3 way) {
        list.lights = {{.color = glm::vec3{0.5F}, .direction = -glm::normalize(way)}};
        draw();
        return pixel(0, 0).r;
    }

    std::shared_ptr<DrawMaterial> material = std::make_shared<DrawMaterial>();
    MaterialData& data = material->data;
};

}  // namespace troupe::test

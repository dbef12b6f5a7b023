#include "materials.hpp"

#include <atomic>

namespace troupe {
namespace {

std::uint64_t new_serial() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

std::size_t hash_of(const DrawMaterial& material) {
    std::size_t hash = std::hash<const DrawShader*>{}(material.shader.get());
    const auto add = [&hash](glm::vec4 numbers) {
        for (int index = 0; index < 4; ++index) {
            hash = hash * 31 + std::hash<float>{}(numbers[index]);
        }
    };
    add(material.data.base_color);
    add({material.data.emissive, material.data.roughness + (2 * material.data.metallic)});
    for (const auto& [name, value] : material.uniforms) {
        add(value);
    }
    return hash;
}

}  // namespace

ext::MaterialOverride::MaterialOverride(Change change)
    : change_{std::move(change)}, serial_{new_serial()} {}

std::shared_ptr<const DrawMaterial> visuals::Materials::of(
    const ext::MeshChoice& choice, const ext::MaterialOverride* material_override) {
    const std::shared_ptr<const ModelData>& model = choice.model;
    const MeshData& mesh = model->meshes[choice.part];
    const std::uint32_t worn = choice.variant && !mesh.variant_materials.empty()
                                   ? mesh.variant_materials[*choice.variant]
                                   : mesh.material;
    if (worn == mesh.material && material_override == nullptr) {
        return nullptr;
    }
    DrawMaterial material{.data = model->materials[worn]};
    for (const auto map : assets::material_maps) {
        if (std::optional<TextureUse>& use = material.data.*map) {
            material.textures.emplace_back(model, &model->textures[use->texture]);
            use->texture = static_cast<std::uint32_t>(material.textures.size() - 1);
        }
    }
    if (material_override != nullptr) {
        material_override->apply(material);
    }

    const std::size_t hash = hash_of(material);
    for (auto [entry, end] = made_.equal_range(hash); entry != end; ++entry) {
        if (auto known = entry->second.lock(); known && *known == material) {
            return known;
        }
    }
    if (made_.size() >= sweep_at_) {
        std::erase_if(made_, [](const auto& entry) { return entry.second.expired(); });
        sweep_at_ = 2 * (made_.size() + 1);
    }
    auto made = std::make_shared<const DrawMaterial>(std::move(material));
    made_.emplace(hash, made);
    return made;
}

}  // namespace troupe

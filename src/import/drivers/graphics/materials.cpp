#include "drivers/graphics/materials.hpp"

#include "drivers/graphics/assimp_material.hpp"
#include "drivers/graphics/gltf_material.hpp"

#include <charconv>

namespace troupe::import {

Materials::Materials(Job& job) : job_{job}, textures_{job}, mtl_{job} {
    if (job.collada != nullptr) {
        collada_.emplace(job.collada->document_element(), job.blender);
    }
}

const Materials::Added& Materials::of(const aiMesh& mesh) {
    const bool painted = mesh.HasVertexColors(0);
    const auto [known, is_new] = added_.try_emplace({mesh.mMaterialIndex, painted});
    if (is_new) {
        ConvertedMaterial material = convert(*job_.scene.mMaterials[mesh.mMaterialIndex]);
        if (material.is_default && painted) {
            material.data.base_color = glm::vec4{1};
        }
        if (material.uv_sets.has_third()) {
            textures_.warn("a material's third set of texture coordinates is left out");
        }
        known->second = {static_cast<std::uint32_t>(job_.model.materials.size()), material.name,
                         material.uv_sets};
        job_.model.materials.push_back(material.data);
    }
    return known->second;
}

ConvertedMaterial Materials::convert(const aiMaterial& source) {
    const std::string name = source.GetName().C_Str();
    if (job_.gltf != nullptr) {
        int index = -1;
        std::from_chars(name.data(), name.data() + name.size(), index);
        return convert_material(*job_.gltf, index, textures_);
    }
    if (mtl_.has(name)) {
        return mtl_.convert(name, textures_);
    }
    return collada_ ? collada_->convert(name, textures_)
                    : convert_material(source, job_, textures_);
}

}  // namespace troupe::import

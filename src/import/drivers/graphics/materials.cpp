#include "drivers/graphics/materials.hpp"

#include "drivers/graphics/assimp_material.hpp"
#include "drivers/graphics/gltf_material.hpp"
#include "gltf/scene.hpp"

namespace troupe::import {

Materials::Materials(Job& job) : job_{job}, textures_{job}, mtl_{job} {
    if (job.collada != nullptr) {
        collada_.emplace(job.collada->document_element(), job.blender);
    }
    if (job.gltf != nullptr) {
        job.model.variants = variant_names(*job.gltf);
    }
}

const Materials::Added& Materials::of(const aiMesh& mesh, bool unlit) {
    const bool painted = mesh.HasVertexColors(0);
    const auto [known, is_new] = added_.try_emplace({mesh.mMaterialIndex, painted, unlit});
    if (!is_new) {
        return known->second;
    }
    const aiMaterial& source = *job_.scene.mMaterials[mesh.mMaterialIndex];
    if (job_.gltf != nullptr) {
        known->second = add_gltf(materials_named_by(source), unlit);
    } else {
        ConvertedMaterial material = convert(source);
        if (material.is_default && painted) {
            material.data.base_color = glm::vec4{1};
        }
        material.data.unlit |= unlit;
        known->second = {static_cast<std::uint32_t>(job_.model.materials.size()), material.name,
                         material.uv_sets};
        job_.model.materials.push_back(material.data);
    }
    if (known->second.uv_sets.has_third()) {
        textures_.warn("a material's third set of texture coordinates is left out");
    }
    return known->second;
}

// Which UV set is a mesh's second depends on all of the mesh's materials, so one material of the
// file may become several.
Materials::Added Materials::add_gltf(const std::vector<int>& indices, bool unlit) {
    std::vector<MaterialData>& all = job_.model.materials;
    Added added;
    for (const int& index : indices) {
        ConvertedMaterial material = convert_material(*job_.gltf, index, textures_, added.uv_sets);
        material.data.unlit |= unlit;
        added.uv_sets = material.uv_sets;
        std::vector<std::uint32_t>& made = made_from_[index];
        auto same = std::ranges::find(made, material.data, [&](auto each) { return all[each]; });
        if (same == made.end()) {
            same = made.insert(same, all.size());
            all.push_back(material.data);
        }
        if (&index == indices.data()) {
            added.index = *same;
            added.name = material.name;
        } else {
            added.variants.push_back(*same);
        }
    }
    return added;
}

ConvertedMaterial Materials::convert(const aiMaterial& source) {
    const std::string name = source.GetName().C_Str();
    if (mtl_.has(name)) {
        return mtl_.convert(name, textures_);
    }
    return collada_ ? collada_->convert(name, textures_)
                    : convert_material(source, job_, textures_);
}

}  // namespace troupe::import

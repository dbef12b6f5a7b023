#include "materials.hpp"

#include "colors.hpp"
#include "textures.hpp"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

namespace troupe::import {
namespace {

template <typename T>
T property_or(T value, const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    material.Get(key, type, index, value);
    return value;
}

/// Assimp repeats the base colour's alpha as the opacity, so that is not read.
void read_gltf_alpha(const aiMaterial& source, MaterialData& material) {
    const aiString mode = property_or(aiString{}, source, AI_MATKEY_GLTF_ALPHAMODE);
    if (mode == aiString{"MASK"}) {
        material.alpha_mode = AlphaMode::mask;
        material.alpha_cutoff =
            property_or(material.alpha_cutoff, source, AI_MATKEY_GLTF_ALPHACUTOFF);
    } else if (mode == aiString{"BLEND"}) {
        material.alpha_mode = AlphaMode::blend;
    }
}

/// Exporters disagree on which end of the range is opaque, and nobody exports what cannot be seen.
void read_opacity(const aiMaterial& source, MaterialData& material) {
    const float opacity = property_or(1.0F, source, AI_MATKEY_OPACITY);
    const bool translucent = opacity > 0 && opacity < 1;
    material.base_color.a = translucent ? opacity : 1;
    material.alpha_mode = translucent ? AlphaMode::blend : AlphaMode::opaque;
}

}  // namespace

std::uint32_t Materials::convert(unsigned source_index) {
    const auto [known, is_new] = materials_.try_emplace(source_index, job_.model.materials.size());
    if (!is_new) {
        return known->second;
    }
    const aiMaterial& source = *job_.scene.mMaterials[source_index];
    const Format format = format_of(job_.scene);
    MaterialData& material = job_.model.materials.emplace_back();

    const aiString picture = property_or(aiString{}, source, AI_MATKEY_TEXTURE_DIFFUSE(0));
    if (picture.length > 0) {
        material.base_color_texture = TextureUse{.texture = texture(picture.C_Str())};
    }
    // Only in glTF does the colour multiply a texture. Elsewhere the texture takes its place.
    if (format == Format::gltf || !material.base_color_texture) {
        material.base_color =
            linear_color(property_or(aiColor4D{1}, source, AI_MATKEY_COLOR_DIFFUSE), format);
    }
    if (format == Format::gltf) {
        read_gltf_alpha(source, material);
    } else {
        read_opacity(source, material);
    }
    material.double_sided = property_or(0, source, AI_MATKEY_TWOSIDED) != 0;
    return known->second;
}

unsigned Materials::uv_set(unsigned source) const {
    return property_or(0, *job_.scene.mMaterials[source], AI_MATKEY_UVWSRC_DIFFUSE(0));
}

std::uint32_t Materials::texture(const std::string& reference) {
    const auto [known, is_new] = textures_.try_emplace(reference, job_.model.textures.size());
    if (is_new) {
        job_.model.textures.push_back(load_texture(job_, reference));
    }
    return known->second;
}

}  // namespace troupe::import

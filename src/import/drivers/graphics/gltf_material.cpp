#include "drivers/graphics/gltf_material.hpp"

#include "drivers/graphics/pictures.hpp"
#include "gltf/accessors.hpp"
#include "gltf/values.hpp"

#include <glm/gtc/color_space.hpp>

#include <cmath>

namespace troupe::import {
namespace {

using Map = std::optional<TextureUse>;
using tinygltf::Value;

TextureWrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT) {
        return TextureWrap::mirror;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE ? TextureWrap::clamp : TextureWrap::repeat;
}

glm::mat3x2 matrix_of(const Value& transform) {
    const glm::vec2 offset = vector_or(member_of(transform, "offset"), glm::vec4{0});
    const glm::vec2 scale = vector_or(member_of(transform, "scale"), glm::vec4{1});
    const float angle = number_or(member_of(transform, "rotation"), 0.0F);
    return {glm::vec2{std::cos(angle), -std::sin(angle)} * scale.x,
            glm::vec2{std::sin(angle), std::cos(angle)} * scale.y, offset};
}

/// Converts diffuse and specular colours to a base colour that reflects as much, with the metalness
/// in the fourth component.
glm::vec4 as_metal(const glm::vec3& diffuse, const glm::vec3& specular) {
    constexpr float plastic = 0.04F;
    const auto peak = [](const glm::vec3& color) { return std::max({color.r, color.g, color.b}); };
    const glm::vec3 scattered = diffuse * (1 - peak(specular)) / (1 - plastic);
    const float b = peak(scattered) + peak(specular) - 2 * plastic;
    const float root = std::sqrt(std::max(b * b + 4 * plastic * (peak(specular) - plastic), 0.0F));
    const float metallic =
        peak(specular) <= plastic ? 0 : std::clamp((root - b) / (2 * plastic), 0.0F, 1.0F);
    const glm::vec3 color = glm::mix(
        scattered / std::max(1 - metallic, 1e-4F),
        (specular - plastic * (1 - metallic)) / std::max(metallic, 1e-4F), metallic * metallic);
    return {glm::clamp(color, 0.0F, 1.0F), metallic};
}

/// Reads one material.
struct GltfMaterialReader {
    const tinygltf::Model& gltf;
    Textures& textures;
    UvSets& uv_sets;

    [[nodiscard]] std::uint32_t picture(int texture_index) const {
        const tinygltf::Texture& texture = gltf.textures[texture_index];
        if (texture.source < 0) {
            return textures.made(fmt::format("textures[{}]", texture_index), []() -> TextureData {
                throw Error{"has no picture in a format that is supported"};
            });
        }
        const tinygltf::Image& image = element_of(gltf.images, texture.source, "image");
        if (!image.uri.empty()) {
            return textures.named(image.uri);
        }
        const std::span bytes =
            image.bufferView >= 0 ? view_bytes(gltf, image.bufferView) : std::span{image.image};
        return textures.embedded(fmt::format("images[{}]", texture.source),
                                 {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }

    [[nodiscard]] Map map(int index, int uv_set, const Value& transform) const {
        if (index < 0) {
            return std::nullopt;
        }
        const int sampler_index = element_of(gltf.textures, index, "texture").sampler;
        const tinygltf::Sampler sampler = sampler_index < 0
                                              ? tinygltf::Sampler{}
                                              : element_of(gltf.samplers, sampler_index, "sampler");
        return TextureUse{
            .texture = picture(index),
            .second_uv = uv_sets.is_second(number_or(member_of(transform, "texCoord"), uv_set)),
            .wrap_u = wrap_of(sampler.wrapS),
            .wrap_v = wrap_of(sampler.wrapT),
            .filter = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? TextureFilter::nearest
                                                                           : TextureFilter::linear,
            .mipmaps = sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST &&
                       sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR,
            .transform = matrix_of(transform)};
    }

    template <typename Info>
    [[nodiscard]] Map map(const Info& info) const {
        return map(info.index, info.texCoord, member_of(info.extensions, "KHR_texture_transform"));
    }

    [[nodiscard]] Map map(const Value& info) const {
        return map(number_or(member_of(info, "index"), -1),
                   number_or(member_of(info, "texCoord"), 0),
                   member_of(member_of(info, "extensions"), "KHR_texture_transform"));
    }

    void read_metallic(const tinygltf::PbrMetallicRoughness& source, MaterialData& material) const {
        material.base_color = vector_or(source.baseColorFactor, glm::vec4{1});
        material.base_color_texture = map(source.baseColorTexture);
        material.metallic = static_cast<float>(source.metallicFactor);
        material.roughness = static_cast<float>(source.roughnessFactor);
        material.metallic_roughness_texture =
            textures.unless_missing(map(source.metallicRoughnessTexture));
    }

    /// `key` identifies the material.
    void read_specular(const Value& source, int key, MaterialData& material) const {
        const glm::vec4 diffuse = vector_or(member_of(source, "diffuseFactor"), glm::vec4{1});
        const glm::vec3 specular = vector_or(member_of(source, "specularFactor"), glm::vec4{1});
        const float glossiness = number_or(member_of(source, "glossinessFactor"), 1.0F);
        const Map diffuse_map = map(member_of(source, "diffuseTexture"));
        const Map specular_map =
            textures.unless_missing(map(member_of(source, "specularGlossinessTexture")));
        if (!specular_map) {
            const glm::vec4 metal = as_metal(diffuse, specular);
            material.base_color = {glm::vec3{metal}, diffuse.a};
            material.base_color_texture = diffuse_map;
            material.metallic = metal.w;
            material.roughness = 1 - glossiness;
            return;
        }
        const auto metal_at = [&](const glm::vec3& shade, const glm::vec3& shine) {
            return as_metal(glm::convertSRGBToLinear(shade) * glm::vec3{diffuse},
                            glm::convertSRGBToLinear(shine) * specular);
        };
        const auto paint = [&](const char* purpose, TextureUse use, const PixelRule& rule) {
            use.texture = textures.made(fmt::format("{}\n{}", purpose, key), [&] {
                return combine(diffuse_map ? &textures[diffuse_map->texture] : nullptr,
                               &textures[specular_map->texture], rule);
            });
            return use;
        };
        material.base_color = {1, 1, 1, diffuse.a};
        material.base_color_texture =
            paint("color", diffuse_map.value_or(*specular_map), [&](const auto& a, const auto& b) {
                return glm::vec4{glm::convertLinearToSRGB(glm::vec3{metal_at(a, b)}), a.a};
            });
        material.metallic = material.roughness = 1;
        material.metallic_roughness_texture =
            paint("finish", *specular_map, [&](const auto& a, const auto& b) {
                return glm::vec4{1, 1 - glossiness * b.a, metal_at(a, b).w, 1};
            });
    }
};

void read_alpha(const tinygltf::Material& source, MaterialData& material) {
    if (source.alphaMode == "MASK") {
        material.alpha_mode = AlphaMode::mask;
        material.alpha_cutoff = static_cast<float>(source.alphaCutoff);
    } else if (source.alphaMode == "BLEND") {
        material.alpha_mode = AlphaMode::blend;
    }
    // Nothing is refracted, so glass is blended: the smoother, the clearer.
    const Value& glass = member_of(source.extensions, "KHR_materials_transmission");
    const float clearness = number_or(member_of(glass, "transmissionFactor"), 0.0F) *
                            (1 - material.roughness) * (1 - material.metallic);
    if (clearness > 0 && material.alpha_mode == AlphaMode::opaque) {
        material.alpha_mode = AlphaMode::blend;
        material.base_color.a = 1 - 0.8F * std::min(clearness, 1.0F);
    }
}

}  // namespace

ConvertedMaterial convert_material(const tinygltf::Model& gltf, int index, Textures& textures) {
    const tinygltf::Material source =
        index < 0 ? tinygltf::Material{} : element_of(gltf.materials, index, "material");
    ConvertedMaterial converted{.name = source.name};
    MaterialData& material = converted.data;
    const GltfMaterialReader reader{gltf, textures, converted.uv_sets};
    const auto extension = [&](const char* name) { return member_of(source.extensions, name); };

    if (const Value older = extension("KHR_materials_pbrSpecularGlossiness"); older.IsObject()) {
        reader.read_specular(older, index, material);
    } else {
        reader.read_metallic(source.pbrMetallicRoughness, material);
    }
    read_alpha(source, material);
    material.double_sided = source.doubleSided;
    material.unlit = source.extensions.contains("KHR_materials_unlit");
    material.normal_texture = textures.unless_missing(reader.map(source.normalTexture));
    material.normal_scale = static_cast<float>(source.normalTexture.scale);
    material.occlusion_texture = textures.unless_missing(reader.map(source.occlusionTexture));
    material.occlusion_strength = static_cast<float>(source.occlusionTexture.strength);
    material.emissive =
        vector_or(source.emissiveFactor, glm::vec4{0}) *
        number_or(member_of(extension("KHR_materials_emissive_strength"), "emissiveStrength"),
                  1.0F);
    material.emissive_texture = reader.map(source.emissiveTexture);
    return converted;
}

}  // namespace troupe::import

#include "drivers/graphics/gltf_material.hpp"

#include "gltf/accessors.hpp"
#include "gltf/values.hpp"
#include "model/names.hpp"

#include <cmath>
#include <set>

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

/// Reads the maps of one material.
struct GltfMaps {
    const tinygltf::Model& gltf;
    Textures& textures;
    UvSets& uv_sets;

    [[nodiscard]] std::uint32_t image(int index) const {
        const tinygltf::Image& image = element_of(gltf.images, index, "image");
        if (!image.uri.empty()) {
            return textures.named(image.uri);
        }
        const std::span bytes =
            image.bufferView >= 0 ? view_bytes(gltf, image.bufferView) : std::span{image.image};
        return textures.embedded(fmt::format("images[{}]", index),
                                 {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }

    /// A texture's own `source` is the fallback for the picture that an extension gives.
    [[nodiscard]] std::uint32_t picture(int index) const {
        const tinygltf::Texture& texture = gltf.textures[index];
        const Value& webp = member_of(member_of(texture.extensions, "EXT_texture_webp"), "source");
        if (webp.IsInt()) {
            const TextureUse use{image(webp.GetNumberAsInt())};
            if (texture.source < 0 || textures.unless_missing(use)) {
                return use.texture;
            }
        }
        if (texture.source >= 0) {
            return image(texture.source);
        }
        if (texture.extensions.contains("KHR_texture_basisu")) {
            return textures.stand_in(
                "its KTX2 textures are left out, as KHR_texture_basisu is not supported: export it "
                "with PNG, JPEG or WebP, or run 'gltf-transform ktxdecompress IN.glb OUT.glb'");
        }
        return textures.stand_in(fmt::format(
            "the texture 'textures[{}]' has no picture in a format that is supported", index));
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
};

/// Reads the members of one of a material's extensions. A member that is absent changes nothing.
/// One that is out of its range is clamped, with a warning.
class Terms {
public:
    static constexpr float unbounded = 1e9F;

    Terms(const GltfMaps& maps, const Value& object, std::string material)
        : maps_{maps}, object_{object}, material_{std::move(material)} {}

    void read(const char* key, float& number, float least = 0, float most = 1) const {
        if (object_.Has(key)) {
            read_number(key, object_.Get(key), number, least, most);
        }
    }

    template <int N>
    void read(const char* key, glm::vec<N, float>& color, float most = 1) const {
        if (object_.Has(key) && object_.Get(key).ArrayLen() < N) {
            warn(key, fmt::format("is left out: it is not {} numbers", N));
            return;
        }
        for (int i = 0; i < N && object_.Has(key); ++i) {
            read_number(key, object_.Get(key).Get(i), color[i], 0, most);
        }
    }

    void read(const char* key, Map& map) const {
        map = maps_.textures.unless_missing(maps_.map(member_of(object_, key)));
    }

    [[nodiscard]] Terms within(const char* key) const {
        return {maps_, member_of(object_, key), material_};
    }

private:
    void read_number(const char* key, const Value& value, float& number, float least,
                     float most) const {
        if (!value.IsNumber()) {
            warn(key, "is left out: it is not a number");
            return;
        }
        const double given = value.GetNumberAsDouble();
        number = static_cast<float>(std::clamp<double>(given, least, most));
        if (given < least || (given > most && most != unbounded)) {
            warn(key, fmt::format("is out of range, and {} is used", number));
        }
    }

    void warn(const char* key, std::string_view fault) const {
        maps_.textures.warn(fmt::format("the {} of the material '{}' {}", key, material_, fault));
    }

    const GltfMaps& maps_;
    const Value& object_;
    std::string material_;
};

void read_metallic(const tinygltf::PbrMetallicRoughness& source, const GltfMaps& maps,
                   MaterialData& material) {
    material.base_color = vector_or(source.baseColorFactor, glm::vec4{1});
    material.base_color_texture = maps.map(source.baseColorTexture);
    material.metallic = static_cast<float>(source.metallicFactor);
    material.roughness = static_cast<float>(source.roughnessFactor);
    material.metallic_roughness_texture =
        maps.textures.unless_missing(maps.map(source.metallicRoughnessTexture));
}

/// This is the lossless conversion that KHR_materials_specular gives: with an index of refraction
/// of 0, the specular colour is the whole reflectance.
void read_glossiness(const Terms& older, Textures& textures, MaterialData& material) {
    float glossiness = 1;
    older.read("diffuseFactor", material.base_color);
    older.read("specularFactor", material.specular_color);
    older.read("glossinessFactor", glossiness);
    older.read("specularGlossinessTexture", material.specular_color_texture);
    material.ior = 0;
    material.roughness = material.specular_color_texture ? 1 : 1 - glossiness;
    material.metallic_roughness_texture = textures.recolored(
        material.specular_color_texture, fmt::format("glossiness {}", glossiness),
        [&](const glm::vec4& pixel) { return glm::vec4{1, 1 - (glossiness * pixel.a), 1, 1}; });
}

void read_reflectance(const Terms& extensions, MaterialData& material) {
    extensions.within("KHR_materials_ior").read("ior", material.ior, 0, Terms::unbounded);

    const Terms specular = extensions.within("KHR_materials_specular");
    specular.read("specularFactor", material.specular);
    specular.read("specularTexture", material.specular_texture);
    specular.read("specularColorFactor", material.specular_color, Terms::unbounded);
    specular.read("specularColorTexture", material.specular_color_texture);
}

void read_layers(const Terms& extensions, MaterialData& material) {
    const Terms coat = extensions.within("KHR_materials_clearcoat");
    coat.read("clearcoatFactor", material.clearcoat);
    coat.read("clearcoatTexture", material.clearcoat_texture);
    coat.read("clearcoatRoughnessFactor", material.clearcoat_roughness);
    coat.read("clearcoatRoughnessTexture", material.clearcoat_roughness_texture);
    coat.read("clearcoatNormalTexture", material.clearcoat_normal_texture);
    coat.within("clearcoatNormalTexture")
        .read("scale", material.clearcoat_normal_scale, -Terms::unbounded, Terms::unbounded);

    const Terms sheen = extensions.within("KHR_materials_sheen");
    sheen.read("sheenColorFactor", material.sheen_color);
    sheen.read("sheenColorTexture", material.sheen_color_texture);
    sheen.read("sheenRoughnessFactor", material.sheen_roughness);
    sheen.read("sheenRoughnessTexture", material.sheen_roughness_texture);

    const Terms film = extensions.within("KHR_materials_iridescence");
    film.read("iridescenceFactor", material.iridescence);
    film.read("iridescenceTexture", material.iridescence_texture);
    film.read("iridescenceIor", material.iridescence_ior, 1, Terms::unbounded);
    film.read("iridescenceThicknessMinimum", material.iridescence_thickness.x, 0, Terms::unbounded);
    film.read("iridescenceThicknessMaximum", material.iridescence_thickness.y, 0, Terms::unbounded);
    film.read("iridescenceThicknessTexture", material.iridescence_thickness_texture);

    const Terms grain = extensions.within("KHR_materials_anisotropy");
    grain.read("anisotropyStrength", material.anisotropy);
    grain.read("anisotropyRotation", material.anisotropy_rotation, -Terms::unbounded,
               Terms::unbounded);
    grain.read("anisotropyTexture", material.anisotropy_texture);
}

void read_interior(const Terms& extensions, MaterialData& material) {
    const Terms glass = extensions.within("KHR_materials_transmission");
    glass.read("transmissionFactor", material.transmission);
    glass.read("transmissionTexture", material.transmission_texture);

    const Terms volume = extensions.within("KHR_materials_volume");
    volume.read("thicknessFactor", material.thickness, 0, Terms::unbounded);
    volume.read("thicknessTexture", material.thickness_texture);
    volume.read("attenuationColor", material.attenuation_color);
    volume.read("attenuationDistance", material.attenuation_distance, 0, Terms::unbounded);
}

void read_alpha(const tinygltf::Material& source, MaterialData& material) {
    if (source.alphaMode == "MASK") {
        material.alpha_mode = AlphaMode::mask;
        material.alpha_cutoff = static_cast<float>(source.alphaCutoff);
    } else if (source.alphaMode == "BLEND") {
        material.alpha_mode = AlphaMode::blend;
    }
}

}  // namespace

ConvertedMaterial convert_material(const tinygltf::Model& gltf, int index, Textures& textures,
                                   const UvSets& uv_sets) {
    const tinygltf::Material source =
        index < 0 ? tinygltf::Material{} : element_of(gltf.materials, index, "material");
    ConvertedMaterial converted{.name = source.name, .uv_sets = uv_sets};
    MaterialData& material = converted.data;
    const GltfMaps maps{gltf, textures, converted.uv_sets};
    const Value listed{source.extensions};
    const Terms extensions{maps, listed,
                           source.name.empty() ? fmt::format("materials[{}]", index) : source.name};

    constexpr const char* older = "KHR_materials_pbrSpecularGlossiness";
    if (listed.Has(older)) {
        material.base_color_texture = maps.map(member_of(listed.Get(older), "diffuseTexture"));
        read_glossiness(extensions.within(older), textures, material);
    } else {
        read_metallic(source.pbrMetallicRoughness, maps, material);
    }
    read_alpha(source, material);
    material.double_sided = source.doubleSided;
    material.unlit = source.extensions.contains("KHR_materials_unlit");
    material.normal_texture = textures.unless_missing(maps.map(source.normalTexture));
    material.normal_scale = static_cast<float>(source.normalTexture.scale);
    material.occlusion_texture = textures.unless_missing(maps.map(source.occlusionTexture));
    material.occlusion_strength = static_cast<float>(source.occlusionTexture.strength);
    float strength = 1;
    extensions.within("KHR_materials_emissive_strength")
        .read("emissiveStrength", strength, 0, Terms::unbounded);
    material.emissive = vector_or(source.emissiveFactor, glm::vec4{0}) * strength;
    material.emissive_texture = maps.map(source.emissiveTexture);
    // The extensions' maps come last, so that the five above have first claim on the two UV sets.
    if (!listed.Has(older)) {
        read_reflectance(extensions, material);
    }
    read_layers(extensions, material);
    read_interior(extensions, material);
    return converted;
}

std::vector<std::string> variant_names(const tinygltf::Model& gltf) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const Value& variant : variants_list(gltf.extensions, "variants")) {
        const std::string& given = member_of(variant, "name").Get<std::string>();
        names.push_back(free_name(given.empty() ? "variant" : given,
                                  [&](const std::string& name) { return taken.contains(name); }));
        taken.insert(names.back());
    }
    return names;
}

}  // namespace troupe::import

#include "assimp_material.hpp"

#include "classic_material.hpp"
#include "colors.hpp"

#include <assimp/ObjMaterial.h>

#include <algorithm>

namespace troupe::import {
namespace {

class AssimpMaterialReader {
public:
    AssimpMaterialReader(const aiMaterial& source, Format format, Textures& textures,
                         UvSets& uv_sets)
        : source_{source}, format_{format}, textures_{textures}, uv_sets_{uv_sets} {}

    ClassicMaterial read() {
        const glm::vec3 specular = color(aiColor4D{0}, AI_MATKEY_COLOR_SPECULAR) *
                                   property(1.0F, AI_MATKEY_SHININESS_STRENGTH);
        const float roughness = roughness_of(property(0.0F, AI_MATKEY_SHININESS), specular);
        const aiColor4D diffuse = property(aiColor4D{1}, AI_MATKEY_COLOR_DIFFUSE);
        const float bump_scale = property(1.0F, AI_MATKEY_OBJ_BUMPMULT_HEIGHT(0));
        return {.diffuse = color(diffuse, AI_MATKEY_BASE_COLOR),
                .diffuse_map = map({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
                .emission = color(aiColor4D{0}, AI_MATKEY_COLOR_EMISSIVE),
                .emission_map = map({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}),
                .double_sided = property(0, AI_MATKEY_TWOSIDED) != 0,
                .opacity = property(1.0F, AI_MATKEY_OPACITY),
                .opacity_map = map({aiTextureType_OPACITY}),
                .roughness = property(roughness, AI_MATKEY_ROUGHNESS_FACTOR),
                .roughness_map = map({aiTextureType_DIFFUSE_ROUGHNESS}),
                .metallic = property(0.0F, AI_MATKEY_METALLIC_FACTOR),
                .metallic_map = map({aiTextureType_METALNESS}),
                .occlusion_map = map({aiTextureType_AMBIENT_OCCLUSION}),
                .bump_map =
                    map({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT}),
                .bump_scale = property(bump_scale, AI_MATKEY_OBJ_BUMPMULT_NORMALS(0))};
    }

private:
    template <typename T>
    T property(const T& otherwise, const char* key, unsigned type, unsigned index) const {
        T value = otherwise;
        source_.Get(key, type, index, value);
        if constexpr (std::is_floating_point_v<T>) {
            return std::isfinite(value) ? value : otherwise;
        }
        return value;
    }

    glm::vec3 color(const aiColor4D& otherwise, const char* key, unsigned type,
                    unsigned index) const {
        return linear_color(property(otherwise, key, type, index), format_);
    }

    static TextureWrap wrap_of(int mode) {
        if (mode == aiTextureMapMode_Mirror) {
            return TextureWrap::mirror;
        }
        return mode == aiTextureMapMode_Wrap ? TextureWrap::repeat : TextureWrap::clamp;
    }

    /// The first of these slots that is filled.
    std::optional<TextureUse> map(std::initializer_list<aiTextureType> slots) {
        for (const aiTextureType slot : slots) {
            const aiString picture = property(aiString{}, AI_MATKEY_TEXTURE(slot, 0));
            if (picture.length == 0) {
                continue;
            }
            const aiUVTransform laid = property(aiUVTransform{}, AI_MATKEY_UVTRANSFORM(slot, 0));
            return TextureUse{.texture = textures_.named(picture.C_Str()),
                              .second_uv = uv_sets_.is_second(
                                  std::max(0, property(0, AI_MATKEY_UVWSRC(slot, 0)))),
                              .wrap_u = wrap_of(property(0, AI_MATKEY_MAPPINGMODE_U(slot, 0))),
                              .wrap_v = wrap_of(property(0, AI_MATKEY_MAPPINGMODE_V(slot, 0))),
                              .transform = tiling({laid.mScaling.x, laid.mScaling.y},
                                                  {laid.mTranslation.x, laid.mTranslation.y})};
        }
        return std::nullopt;
    }

    const aiMaterial& source_;
    Format format_;
    Textures& textures_;
    UvSets& uv_sets_;
};

}  // namespace

ConvertedMaterial convert_material(const aiMaterial& source, Format format, Textures& textures) {
    ConvertedMaterial material{.name = source.GetName().C_Str()};
    material.is_default = material.name == AI_DEFAULT_MATERIAL_NAME;
    material.data = to_metallic_roughness(
        AssimpMaterialReader{source, format, textures, material.uv_sets}.read(), textures);
    return material;
}

}  // namespace troupe::import

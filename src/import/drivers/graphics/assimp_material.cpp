#include "drivers/graphics/assimp_material.hpp"

#include "drivers/graphics/classic_material.hpp"
#include "drivers/graphics/colors.hpp"
#include "fbx/objects.hpp"

#include <algorithm>
#include <set>

namespace troupe::import {
namespace {

class AssimpMaterialReader {
public:
    AssimpMaterialReader(const aiMaterial& source, const Job& job, Textures& textures,
                         UvSets& uv_sets)
        : source_{source},
          job_{job},
          fbx_{job.fbx != nullptr ? &job.fbx->objects.named(source.GetName()) : nullptr},
          textures_{textures},
          uv_sets_{uv_sets} {}

    ClassicMaterial read() {
        const glm::vec3 specular = color(aiColor4D{0}, AI_MATKEY_COLOR_SPECULAR) *
                                   property(1.0F, AI_MATKEY_SHININESS_STRENGTH);
        const aiColor4D diffuse = property(aiColor4D{1}, AI_MATKEY_COLOR_DIFFUSE);
        ClassicMaterial classic{
            .diffuse = color(diffuse, AI_MATKEY_BASE_COLOR),
            .diffuse_map = map({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
            .emission = linear_color(property(aiColor4D{0}, AI_MATKEY_COLOR_EMISSIVE),
                                     has_linear_colors(job_), true),
            .emission_map = map({aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}),
            .double_sided = property(0, AI_MATKEY_TWOSIDED) != 0,
            .opacity = property(1.0F, AI_MATKEY_OPACITY),
            .opacity_map = map({aiTextureType_OPACITY}),
            .roughness = roughness_of(property(0.0F, AI_MATKEY_SHININESS), specular),
            .roughness_map = map({aiTextureType_DIFFUSE_ROUGHNESS}),
            .occlusion_map = map({aiTextureType_AMBIENT_OCCLUSION}),
            .bump_map =
                map({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT})};
        if (fbx_ == nullptr) {
            classic.roughness = property(classic.roughness, AI_MATKEY_ROUGHNESS_FACTOR);
            classic.metallic = property(0.0F, AI_MATKEY_METALLIC_FACTOR);
            classic.metallic_map = map({aiTextureType_METALNESS});
        } else if (job_.blender >= first_physical_blender) {
            read_blender_finish(classic);
        } else {
            read_autodesk_finish(classic);
        }
        note_other_maps(classic);
        return classic;
    }

private:
    /// Blender writes its physically based material into the Phong properties.
    void read_blender_finish(ClassicMaterial& classic) {
        constexpr float smoothest = 100;
        classic.roughness = blender_roughness(property(0.0F, AI_MATKEY_SHININESS), smoothest);
        classic.roughness_map = map({aiTextureType_SHININESS});
        classic.metallic = property(0.0F, AI_MATKEY_REFLECTIVITY);
        classic.metallic_map = map({aiTextureType_METALNESS});
        classic.bump_scale = property(1.0F, AI_MATKEY_BUMPSCALING);
        classic.double_sided = true;
    }

    /// Maya and 3ds Max have properties of their own. Assimp's roughness is not used, since it
    /// reads every shininess as Blender's.
    void read_autodesk_finish(ClassicMaterial& classic) {
        const auto first = [&](std::initializer_list<const char*> names, float otherwise) {
            const auto* const found = std::ranges::find_if(
                names, [&](const char* name) { return fbx_->number(name).has_value(); });
            return found == names.end() ? otherwise
                                        : static_cast<float>(fbx_->number(*found).value_or(0));
        };
        classic.metallic = first({"Maya|metallic", "Maya|metalness", "3dsMax|Parameters|metalness",
                                  "3dsMax|main|metalness"},
                                 0);
        classic.roughness =
            first({"Maya|roughness", "Maya|specularRoughness", "3dsMax|Parameters|roughness",
                   "3dsMax|main|roughness", "3dsMax|main|glossiness"},
                  classic.roughness);
        if (first({"3dsMax|Parameters|roughness_inv", "3dsMax|main|useGlossiness"}, 0) == 1) {
            classic.roughness = 1 - classic.roughness;
            classic.roughness_map =
                textures_.recolored(map({aiTextureType_SHININESS, aiTextureType_DIFFUSE_ROUGHNESS}),
                                    "inverse", [](const glm::vec4& gloss) { return 1.0F - gloss; });
        }
        // Assimp mistakes a reflection map for a metalness map.
        if (std::ranges::count(fbx_->links, "ReflectionFactor", &FbxObject::Link::property) == 0) {
            classic.metallic_map = map({aiTextureType_METALNESS});
        }
    }

    void note_other_maps(ClassicMaterial& classic) const {
        for (const auto& [slot, kind] : {std::pair{aiTextureType_AMBIENT, "ambient"},
                                         {aiTextureType_SPECULAR, "specular"},
                                         {aiTextureType_SHININESS, "shininess"},
                                         {aiTextureType_REFLECTION, "reflection"},
                                         {aiTextureType_METALNESS, "reflection"},
                                         {aiTextureType_DISPLACEMENT, "displacement"},
                                         {aiTextureType_LIGHTMAP, "light"}}) {
            const aiString picture = property(aiString{}, AI_MATKEY_TEXTURE(slot, 0));
            if (picture.length > 0 && !used_.contains(picture.C_Str())) {
                classic.other_maps.emplace_back(kind);
            }
        }
        if (source_.GetTextureCount(aiTextureType_DIFFUSE) > 1) {
            classic.other_maps.emplace_back("further layers of colour");
        }
    }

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
        return linear_color(property(otherwise, key, type, index), has_linear_colors(job_));
    }

    static TextureWrap wrap_of(int mode) {
        if (mode == aiTextureMapMode_Mirror) {
            return TextureWrap::mirror;
        }
        return mode == aiTextureMapMode_Wrap ? TextureWrap::repeat : TextureWrap::clamp;
    }

    [[nodiscard]] glm::mat3x2 transform_of(const aiUVTransform& laid) const {
        const glm::vec2 scale{laid.mScaling.x, laid.mScaling.y};
        const glm::vec2 offset{laid.mTranslation.x, laid.mTranslation.y};
        // Blender writes the inverse of the scale and of the rotation, and the rotation in radians.
        if (fbx_ != nullptr && job_.blender >= first_physical_blender && scale.x * scale.y != 0) {
            return tiling(1.0F / scale, offset, -laid.mRotation);
        }
        return tiling(scale, offset,
                      fbx_ != nullptr ? glm::radians(laid.mRotation) : laid.mRotation);
    }

    /// Assimp drops the wrapping of an FBX texture.
    void read_fbx_wrapping(const std::string& picture, TextureUse& use) const {
        for (const FbxObject* texture : fbx_->linked("Texture")) {
            const auto file = texture->fields.find("RelativeFilename");
            if (file != texture->fields.end() && file->second == std::vector{picture}) {
                use.wrap_u = texture->number("WrapModeU") == 1 ? TextureWrap::clamp : use.wrap_u;
                use.wrap_v = texture->number("WrapModeV") == 1 ? TextureWrap::clamp : use.wrap_v;
            }
        }
    }

    /// The map in the first of these slots that is filled.
    std::optional<TextureUse> map(std::initializer_list<aiTextureType> slots) {
        for (const aiTextureType slot : slots) {
            const aiString picture = property(aiString{}, AI_MATKEY_TEXTURE(slot, 0));
            if (picture.length == 0) {
                continue;
            }
            const aiUVTransform laid = property(aiUVTransform{}, AI_MATKEY_UVTRANSFORM(slot, 0));
            used_.emplace(picture.C_Str());
            TextureUse use{.texture = textures_.named(picture.C_Str()),
                           .second_uv = uv_sets_.is_second(
                               std::max(0, property(0, AI_MATKEY_UVWSRC(slot, 0)))),
                           .wrap_u = wrap_of(property(0, AI_MATKEY_MAPPINGMODE_U(slot, 0))),
                           .wrap_v = wrap_of(property(0, AI_MATKEY_MAPPINGMODE_V(slot, 0))),
                           .transform = transform_of(laid)};
            if (fbx_ != nullptr) {
                read_fbx_wrapping(picture.C_Str(), use);
            }
            return use;
        }
        return std::nullopt;
    }

    const aiMaterial& source_;
    const Job& job_;
    /// Null for other formats.
    const FbxObject* fbx_;
    Textures& textures_;
    UvSets& uv_sets_;
    /// The images that have been used in a map.
    std::set<std::string> used_;
};

}  // namespace

ConvertedMaterial convert_material(const aiMaterial& source, const Job& job, Textures& textures) {
    ConvertedMaterial material{.name = std::string{authored_name(source.GetName().C_Str())}};
    material.is_default = material.name == AI_DEFAULT_MATERIAL_NAME;
    material.data = to_metallic_roughness(
        AssimpMaterialReader{source, job, textures, material.uv_sets}.read(), textures);
    return material;
}

}  // namespace troupe::import

#include "assets/baked_model.hpp"

#include "assets/fingerprint.hpp"
#include "assets/model_checks.hpp"
#include "packed_textures.hpp"

#include <fmt/core.h>

#include <cstring>

// The layout of a baked model, for both reading and writing. A change needs a new `format_version`.
namespace troupe {

static_assert(sizeof(Vertex) == 12 * sizeof(float), "a new Vertex needs a new format_version");
static_assert(sizeof(Influences) == 6 * sizeof(float), "and so do new Influences");

template <>
inline constexpr bool ext::is_plain_data<Vertex> = true;
template <>
inline constexpr bool ext::is_plain_data<Influences> = true;

void transfer_fields(auto& stream, ext::MaybeConst<MeshData> auto& record) {
    stream(record.vertices, record.indices, record.material, record.tangents, record.second_uvs,
           record.influences, record.morph_targets);
}

void transfer_fields(auto& stream, ext::MaybeConst<MeshLevel> auto& record) {
    stream(record.indices, record.error);
}

void transfer_fields(auto& stream, ext::MaybeConst<MorphTarget> auto& record) {
    stream(record.positions, record.normals);
}

void transfer_fields(auto& stream, ext::MaybeConst<TextureUse> auto& record) {
    stream(record.texture, record.second_uv, record.wrap_u, record.wrap_v, record.filter,
           record.mipmaps, record.transform);
}

void transfer_fields(auto& stream, ext::MaybeConst<MaterialData> auto& record) {
    stream(record.base_color, record.base_color_texture, record.alpha_mode, record.alpha_cutoff,
           record.double_sided, record.unlit, record.metallic, record.roughness,
           record.metallic_roughness_texture, record.normal_texture, record.normal_scale,
           record.occlusion_texture, record.occlusion_strength, record.emissive,
           record.emissive_texture);
}

void transfer_fields(auto& stream, ext::MaybeConst<TextureData> auto& record) {
    stream(record.width, record.height, record.pixels, record.high_range);
}

void transfer_fields(auto& stream, ext::MaybeConst<SkinJoint> auto& record) {
    stream(record.path, record.inverse_bind, record.parent);
}

void transfer_fields(auto& stream, ext::MaybeConst<SkinData> auto& record) {
    stream(record.joints);
}

void transfer_fields(auto& stream, ext::MaybeConst<AnimationChannel> auto& record) {
    stream(record.node, record.property, record.rest);
}

void transfer_fields(auto& stream, ext::MaybeConst<AnimationTrack> auto& record) {
    stream(record.channel, record.interpolation, record.times, record.values);
}

void transfer_fields(auto& stream, ext::MaybeConst<AnimationClip> auto& record) {
    stream(record.name, record.seconds, record.tracks);
}

void transfer_fields(auto& stream, ext::MaybeConst<AnimationData> auto& record) {
    stream(record.nodes, record.channels, record.clips);
}

void transfer_fields(auto& stream, ext::MaybeConst<ModelData> auto& record) {
    stream(record.prefab, record.top_nodes, record.meshes, record.materials, record.textures,
           record.skins, record.animation);
}

}  // namespace troupe

namespace troupe::assets {

void transfer_fields(auto& stream, ext::MaybeConst<Input> auto& record) {
    stream(record.path, record.fingerprint);
}

void transfer_fields(auto& stream, ext::MaybeConst<BakedModel> auto& record) {
    stream(record.inputs, record.warnings, record.model);
}

namespace {

constexpr std::uint32_t format_version = 2;
constexpr std::size_t header_size = magic.size() + sizeof(format_version) + sizeof(std::uint64_t);

/// Format 2 is the whole of format 1, followed by these fields.
void transfer_format_2(auto& stream, ext::MaybeConst<BakedModel> auto& baked) {
    for (auto& mesh : baked.model.meshes) {
        stream(mesh.more_influences, mesh.lines, mesh.points, mesh.levels, mesh.variant_materials);
    }
    for (auto& each : baked.model.materials) {
        stream(each.ior, each.specular, each.specular_texture, each.specular_color,
               each.specular_color_texture);
        stream(each.clearcoat, each.clearcoat_texture, each.clearcoat_roughness,
               each.clearcoat_roughness_texture, each.clearcoat_normal_texture,
               each.clearcoat_normal_scale);
        stream(each.sheen_color, each.sheen_color_texture, each.sheen_roughness,
               each.sheen_roughness_texture);
        stream(each.transmission, each.transmission_texture, each.thickness, each.thickness_texture,
               each.attenuation_color, each.attenuation_distance);
        stream(each.iridescence, each.iridescence_texture, each.iridescence_ior,
               each.iridescence_thickness, each.iridescence_thickness_texture);
        stream(each.anisotropy, each.anisotropy_rotation, each.anisotropy_texture);
    }
    stream(baked.model.variants, baked.picture_files);
}

}  // namespace

std::string encode(const BakedModel& baked) {
    ext::ByteWriter out;
    out.bytes = magic;
    out(format_version, std::uint64_t{0}, baked);
    transfer_format_2(out, baked);
    const std::uint64_t checksum =
        fingerprint_of_bytes(std::string_view{out.bytes}.substr(header_size));
    std::memcpy(&out.bytes[header_size - sizeof(checksum)], &checksum, sizeof(checksum));
    return std::move(out.bytes);
}

BakedModel decode(std::string_view bytes) {
    require(bytes.starts_with(magic), "it is not a baked model");
    ext::ByteReader reader{bytes.substr(magic.size())};
    const auto version = reader.read<std::uint32_t>();
    if (version == 0 || version > format_version) {
        throw BadBakedModel{fmt::format("it has format {}, and this Troupe reads 1 to {}", version,
                                        format_version)};
    }
    const auto checksum = reader.read<std::uint64_t>();
    require(checksum == fingerprint_of_bytes(reader.rest()), "its checksum is wrong");
    auto baked = reader.read<BakedModel>();
    if (version >= 2) {
        transfer_format_2(reader, baked);
    }
    require(reader.done(), "something follows its end");
    unpack_textures(baked);
    check_model(baked.model);
    return baked;
}

}  // namespace troupe::assets

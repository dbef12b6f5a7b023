#include "assets/model_checks.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <span>

namespace troupe::assets {
namespace {

/// `T` must consist only of floats. The loop has no branch, so that the compiler vectorises it.
template <typename T>
bool all_finite(std::span<const T> elements) {
    constexpr std::uint32_t exponent = 0x7F800000;
    const std::span floats{reinterpret_cast<const float*>(elements.data()),
                           elements.size_bytes() / sizeof(float)};
    std::uint32_t faults = 0;
    for (const float value : floats) {
        faults |= (std::bit_cast<std::uint32_t>(value) & exponent) == exponent ? 1U : 0U;
    }
    return faults == 0;
}

template <typename T>
bool finite(const std::vector<T>& elements) {
    return all_finite(std::span{elements});
}

template <typename T>
bool finite(const T& value) {
    return all_finite(std::span{&value, 1});
}

bool all_below(const std::vector<std::uint32_t>& indices, std::size_t count) {
    return indices.empty() || std::ranges::max(indices) < count;
}

void check_triangles(const std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    require(indices.size() % 3 == 0, "a mesh ends in the middle of a triangle");
    require(all_below(indices, vertex_count), "a triangle names a missing vertex");
}

void check_indices(const MeshData& mesh) {
    const std::size_t count = mesh.vertices.size();
    check_triangles(mesh.indices, count);
    require(mesh.lines.size() % 2 == 0, "a mesh ends in the middle of a line");
    require(all_below(mesh.lines, count) && all_below(mesh.points, count),
            "a line or a point names a missing vertex");
    require(
        std::ranges::count(
            std::array{mesh.indices.empty(), mesh.lines.empty(), mesh.points.empty()}, false) <= 1,
        "a mesh mixes triangles, lines and points");
    std::size_t size = mesh.indices.size();
    float error = 0;
    for (const MeshLevel& level : mesh.levels) {
        check_triangles(level.indices, count);
        require(level.indices.size() < size && finite(level.error) && level.error >= error,
                "a mesh's levels of detail are not in order");
        size = level.indices.size();
        error = level.error;
    }
}

void check_influences(const std::vector<Influences>& set, std::size_t vertex_count) {
    require(set.size() == vertex_count, "a mesh's lists are not as long as one another");
    require(std::ranges::all_of(set, [](const Influences& each) { return finite(each.weights); }),
            "a vertex is not finite");
}

void check(const MeshData& mesh, const ModelData& model) {
    const std::size_t count = mesh.vertices.size();
    const auto fits = [count](const auto& list) { return list.empty() || list.size() == count; };
    require(mesh.material < model.materials.size() &&
                all_below(mesh.variant_materials, model.materials.size()),
            "a mesh names a material that is not there");
    require(
        mesh.variant_materials.empty() || mesh.variant_materials.size() == model.variants.size(),
        "a mesh has not one material for each variant");
    check_indices(mesh);
    require(fits(mesh.tangents) && fits(mesh.second_uvs),
            "a mesh's lists are not as long as one another");
    require(finite(mesh.vertices) && finite(mesh.tangents) && finite(mesh.second_uvs),
            "a vertex is not finite");
    if (!mesh.influences.empty() || !mesh.more_influences.empty()) {
        check_influences(mesh.influences, count);
    }
    for (const std::vector<Influences>& set : mesh.more_influences) {
        check_influences(set, count);
    }
    for (const MorphTarget& target : mesh.morph_targets) {
        require(target.positions.size() == count && fits(target.normals),
                "a morph target is not as long as its mesh");
        require(finite(target.positions) && finite(target.normals), "a morph target is not finite");
    }
}

void check(const TextureUse& use, const ModelData& model) {
    require(use.texture < model.textures.size(), "a material names a texture that is not there");
    require(use.wrap_u <= TextureWrap::mirror && use.wrap_v <= TextureWrap::mirror &&
                use.filter <= TextureFilter::nearest,
            "a material has an unknown sampler");
    require(finite(use.transform), "a material is not finite");
}

void check(const MaterialData& material, const ModelData& model) {
    for (const auto map : assets::material_maps) {
        if (const std::optional<TextureUse>& use = material.*map) {
            check(*use, model);
        }
    }
    require(material.alpha_mode <= AlphaMode::blend, "a material has an unknown alpha mode");
    require(
        finite(material.base_color) && finite(material.iridescence_thickness) &&
            finite(std::array{material.emissive, material.specular_color, material.sheen_color,
                              material.attenuation_color}) &&
            finite(std::array{
                material.alpha_cutoff, material.metallic, material.roughness, material.normal_scale,
                material.occlusion_strength, material.ior, material.specular, material.clearcoat,
                material.clearcoat_roughness, material.clearcoat_normal_scale,
                material.sheen_roughness, material.transmission, material.thickness,
                material.attenuation_distance, material.iridescence, material.iridescence_ior,
                material.anisotropy, material.anisotropy_rotation}),
        "a material is not finite");
}

void check(const SkinData& skin) {
    for (const SkinJoint& joint : skin.joints) {
        require(finite(joint.inverse_bind), "a joint is not finite");
        const SkinJoint* above = &joint;
        for (std::size_t depth = 0; above->parent; ++depth) {
            require(*above->parent < skin.joints.size() && depth < skin.joints.size(),
                    "a joint's parent is not above it");
            above = &skin.joints[*above->parent];
        }
    }
}

void check(const AnimationChannel& channel, const AnimationData& animation) {
    using Property = AnimationChannel::Property;
    require(channel.node < animation.nodes.size(), "a channel names a node that is not there");
    require(channel.property <= Property::weights, "a channel has an unknown property");
    require(channel.property == Property::weights ||
                channel.rest.size() == (channel.property == Property::rotation ? 4 : 3),
            "a channel's value is not as long as its property");
    require(finite(channel.rest), "a channel is not finite");
}

void check(const AnimationClip& clip, const AnimationData& animation) {
    using Interpolation = AnimationTrack::Interpolation;
    require(finite(clip.seconds) && clip.seconds >= 0, "a clip's length is not a length");
    std::size_t first_free = 0;
    for (const AnimationTrack& track : clip.tracks) {
        require(track.channel >= first_free && track.channel < animation.channels.size(),
                "a track's channel is missing or out of order");
        first_free = std::size_t{track.channel} + 1;
        require(track.interpolation <= Interpolation::cubic,
                "a track has an unknown interpolation");
        const std::size_t per_key = animation.channels[track.channel].rest.size() *
                                    (track.interpolation == Interpolation::cubic ? 3 : 1);
        require(!track.times.empty() && track.values.size() == track.times.size() * per_key,
                "a track's values do not match its times");
        require(finite(track.times) && finite(track.values), "a track is not finite");
        require(std::ranges::is_sorted(track.times), "a track's times fall");
    }
}

void check(const AnimationData& animation) {
    for (const AnimationChannel& channel : animation.channels) {
        check(channel, animation);
    }
    std::set<std::string_view> names{""};
    for (const AnimationClip& clip : animation.clips) {
        require(names.insert(clip.name).second, "a clip has no name of its own");
        check(clip, animation);
    }
}

}  // namespace

void check_model(const ModelData& model) {
    for (const SkinData& skin : model.skins) {
        check(skin);
    }
    check(model.animation);
    std::set<std::string_view> variants{""};
    for (const std::string& name : model.variants) {
        require(variants.insert(name).second, "a variant has no name of its own");
    }
    for (const MeshData& mesh : model.meshes) {
        check(mesh, model);
    }
    for (const MaterialData& material : model.materials) {
        check(material, model);
    }
    for (const TextureData& texture : model.textures) {
        const std::uint64_t area = std::uint64_t{texture.width} * texture.height;
        require(area > 0 && texture.pixels.size() % 4 == 0 && texture.pixels.size() / 4 == area,
                "a texture's pixels do not match its size");
    }
}

}  // namespace troupe::assets

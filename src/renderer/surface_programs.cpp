#include "surface_programs.hpp"

#include "embedded_shaders.h"

#include <troupe/platform/surface.hpp>

#include <fmt/core.h>

#include <charconv>

namespace troupe::renderer {
namespace {

/// The shaders' names for `material_maps`, in the same order.
constexpr std::array<const char*, assets::material_maps.size()> map_names{
    "BASE_COLOR",     "METALLIC_ROUGHNESS", "NORMAL",           "OCCLUSION",
    "EMISSIVE",       "TRANSMISSION",       "THICKNESS",        "SHEEN_COLOR",
    "SPECULAR_COLOR", "CLEARCOAT",          "IRIDESCENCE",      "IRIDESCENCE_THICKNESS",
    "ANISOTROPY",     "SPECULAR",           "CLEARCOAT_NORMAL", "CLEARCOAT_ROUGHNESS",
    "SHEEN_ROUGHNESS"};

bool cuts_out(const DrawBatch& batch) {
    return batch.state.cutout || batch.material_data().alpha_mode == AlphaMode::mask;
}

/// A bit for each of `material_maps` that the pass reads. If the driver has too few units for them
/// all, the last are left out.
std::uint32_t maps_of(const DrawBatch& batch, PassFeatures pass, int most) {
    const bool colored = !pass.depth_only || cuts_out(batch);
    const std::size_t wanted = batch.state.lit && !pass.depth_only ? map_names.size()
                               : colored                           ? 1
                                                                   : 0;
    std::uint32_t bits = 0;
    for (std::size_t map = 0; map < wanted && std::popcount(bits) < most; ++map) {
        bits |= batch.material_data().*assets::material_maps.at(map) ? 1U << map : 0;
    }
    return bits;
}

auto features_of(const GpuBatch& gpu_batch, PassFeatures pass) {
    const DrawBatch& batch = gpu_batch.source();
    const MaterialData& material = batch.material_data();
    const MeshData& mesh = batch.model->meshes[batch.part];
    const bool lit = batch.state.lit && !pass.depth_only;
    const bool skinned = !batch.joints.empty() && !mesh.influences.empty();
    const bool specular = material.ior != MaterialData{}.ior || material.specular != 1 ||
                          material.specular_color != glm::vec3{1} || material.specular_texture ||
                          material.specular_color_texture;
    return std::to_array<std::pair<const char*, bool>>(
        {{"CUTOUT", cuts_out(batch)},
         {"SKINNED", skinned},
         {"MORE_JOINTS", skinned && !mesh.more_influences.empty()},
         {"MORPHED", !batch.morph_weights.empty() && !mesh.morph_targets.empty()},
         {"LIT", lit},
         {"TANGENTS", lit && (material.normal_texture || material.clearcoat_normal_texture ||
                              material.anisotropy > 0)},
         {"SPECULAR", lit && specular},
         {"CLEARCOAT", lit && material.clearcoat > 0},
         {"SHEEN", lit && material.sheen_color != glm::vec3{0}},
         {"TRANSMISSION", lit && material.transmission > 0},
         {"IRIDESCENCE", lit && material.iridescence > 0},
         {"ANISOTROPY", lit && material.anisotropy > 0},
         {"SHADOWS", lit && pass.shadows},
         {"LAMP_SHADOWS_ON", lit && pass.lamp_shadows},
         {"CLUSTERED", lit && pass.clusters},
         {"SKY", lit && pass.sky},
         {"OCCLUDED", lit && pass.occlusion && !is_sorted(batch)},
         {"BLOOM", pass.bloom},
         {"PEELED", pass.behind_glass},
         {"DEPTH_ONLY", pass.depth_only}});
}

/// Drivers begin an error message with "0:12(5): " or "0(12) : ", where 12 is the line.
std::string located(std::string_view log, const std::string& file) {
    log = log.substr(log.find(": ") + 2);
    log = log.substr(0, log.find('\n'));
    int line = 0;
    if (log.starts_with("0:") || log.starts_with("0(")) {
        std::from_chars(log.data() + 2, log.data() + log.size(), line);
    }
    const std::size_t text = log.find(": ", log.find("error"));
    return fmt::format("{}{}: {}", file, line > 0 ? fmt::format(":{}", line) : "",
                       text == std::string_view::npos ? log : log.substr(text + 2));
}

}  // namespace

SurfacePrograms::SurfacePrograms() {
    glGetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &most_maps_);
    most_maps_ -= scene_samplers;
}

const SurfaceProgram& SurfacePrograms::program_for(const GpuBatch& batch, PassFeatures pass) {
    const DrawMaterial* material = batch.source().material.get();
    // A pass of depths needs a user's `shade` only if it can cut holes.
    const bool shades = material != nullptr && (!pass.depth_only || cuts_out(batch.source()));
    const Shader fragment = shades ? material->shader : nullptr;
    const Shader vertex = material != nullptr ? material->vertex_shader : nullptr;
    const std::uint32_t maps = maps_of(batch.source(), pass, most_maps_);
    const auto features = features_of(batch, pass);
    std::uint64_t bits = maps;
    for (const auto& [name, wanted] : features) {
        bits = (bits << 1U) | (wanted ? 1U : 0U);
    }
    std::map<std::uint64_t, SurfaceProgram>& variants = programs_[vertex][fragment];
    if (const auto found = variants.find(bits); found != variants.end()) {
        return found->second;
    }

    std::string defines;
    std::vector<MaterialMap> used;
    for (std::size_t map = 0; map < map_names.size(); ++map) {
        if ((maps >> map & 1U) != 0) {
            defines += fmt::format("#define {}_MAP {}\n", map_names.at(map), used.size());
            used.push_back(assets::material_maps.at(map));
        }
    }
    defines += fmt::format("#define MAP_COUNT {}\n", used.size());
    for (const auto& [name, wanted] : features) {
        defines += wanted ? fmt::format("#define {}\n", name) : "";
    }
    return variants.emplace(bits, compile(defines, used, vertex, fragment)).first->second;
}

SurfaceProgram SurfacePrograms::compile(const std::string& defines,
                                        const std::vector<MaterialMap>& maps, const Shader& vertex,
                                        const Shader& fragment) {
    const auto with = [&](const UserCode& code) {
        return SurfaceProgram{defines +
                                  (code.vertex.empty() ? "" : "#define USER_VERTEX_SHADER\n") +
                                  (code.fragment.empty() ? "" : "#define USER_SHADER\n"),
                              maps, code};
    };
    if (!vertex && !fragment) {
        return with({});
    }
    if (!refused_.contains(vertex) && !refused_.contains(fragment)) {
        // The newline makes an empty file count as code, so that its missing function is reported.
        const auto code_of = [](const Shader& shader) {
            return shader ? shader->source + '\n' : "";
        };
        // A driver's log does not name the stage, so the vertex shader is first tried by itself.
        Shader suspect = vertex;
        try {
            if (vertex && fragment) {
                with({code_of(vertex), ""});
            }
            suspect = fragment ? fragment : vertex;
            return with({code_of(vertex), code_of(fragment)});
        } catch (const PlatformError& error) {
            refused_.insert(suspect);
            faults_.push_back(located(error.what(), suspect->file));
        }
    }
    return with({"", shaders::refused});
}

void SurfacePrograms::forget_unloaded() {
    const auto is_gone = [](const auto& entry) {
        const WeakShader none;
        return entry.first.expired() &&
               (none.owner_before(entry.first) || entry.first.owner_before(none));
    };
    std::erase_if(programs_, is_gone);
    for (auto& [vertex, by_fragment] : programs_) {
        std::erase_if(by_fragment, is_gone);
    }
    std::erase_if(refused_, [](const WeakShader& shader) { return shader.expired(); });
}

}  // namespace troupe::renderer

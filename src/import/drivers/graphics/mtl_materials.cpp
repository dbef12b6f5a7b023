#include "drivers/graphics/mtl_materials.hpp"

#include <troupe/ext/file_names.hpp>

#include "drivers/graphics/classic_material.hpp"
#include "drivers/graphics/colors.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>
#include <sstream>

namespace troupe::import {
namespace {

/// The rest of a line.
class Words {
public:
    explicit Words(std::string_view line) : rest_{line.substr(0, line.find_last_not_of(gaps) + 1)} {
        skip(0);
    }

    [[nodiscard]] std::string rest() const { return std::string{rest_}; }
    [[nodiscard]] std::string_view next() const {
        return rest_.substr(0, rest_.find_first_of(gaps));
    }

    std::string word() {
        const std::string taken{next()};
        skip(taken.size());
        return ext::lower_case(taken);
    }

    /// Reads the numbers that follow. They replace the leading defaults in `values`.
    std::vector<float> numbers(std::vector<float> values) {
        for (float& value : values) {
            const std::string_view text = next().substr(next().starts_with('+') ? 1 : 0);
            float read = 0;
            const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), read);
            if (fault != std::errc{} || end != text.data() + text.size() || !std::isfinite(read)) {
                break;
            }
            value = read;
            word();
        }
        return values;
    }

private:
    static constexpr std::string_view gaps = " \t";

    void skip(std::size_t count) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(gaps, count), rest_.size()));
    }

    std::string_view rest_;
};

/// A map's statement: its options, and then a file's name, which may hold spaces.
struct MapStatement {
    std::vector<float> scale{1, 1, 1};
    std::vector<float> offset{0, 0, 0};
    std::vector<float> turbulence{0, 0, 0};
    /// The base that is added to each value, and the gain by which the value is first multiplied.
    std::vector<float> levels{0, 1};
    float bump_scale = 1;
    bool clamps = false;
    std::string channel;
    std::string file;

    explicit MapStatement(Words words) {
        static const std::set<std::string> without_effect{"-blendu",     "-blendv", "-boost", "-cc",
                                                          "-colorspace", "-texres", "-type"};
        for (file = words.rest(); words.next().starts_with('-'); file = words.rest()) {
            const std::string option = words.word();
            if (option == "-s") {
                scale = words.numbers(scale);
            } else if (option == "-o") {
                offset = words.numbers(offset);
            } else if (option == "-t") {
                turbulence = words.numbers(turbulence);
            } else if (option == "-mm") {
                levels = words.numbers(levels);
            } else if (option == "-bm") {
                bump_scale = words.numbers({1})[0];
            } else if (option == "-clamp") {
                clamps = words.word() == "on";
            } else if (option == "-imfchan") {
                channel = words.word();
            } else if (without_effect.contains(option)) {
                words.word();
            } else {
                break;
            }
        }
        // Some exporters put the -bm option after the file's name.
        if (const std::size_t late = file.rfind(" -bm "); late != std::string::npos) {
            bump_scale = Words{std::string_view{file}.substr(late + 4)}.numbers({1})[0];
            file = Words{std::string_view{file}.substr(0, late)}.rest();
        }
    }
};

class MtlReader {
public:
    MtlReader(const MtlMaterials::Statements& statements, int blender, Textures& textures)
        : statements_{statements}, blender_{blender}, textures_{textures} {}

    ClassicMaterial read() {
        constexpr float default_grey = 0.6F;
        const std::initializer_list<const char*> bumps{"norm", "map_kn", "map_bump", "bump"};
        ClassicMaterial classic{.diffuse = color("kd", default_grey),
                                .diffuse_map = map({"map_kd"}),
                                .emission = color("ke", 0),
                                .emission_map = map({"map_ke", "map_emissive"}),
                                .opacity = number("d", 1 - number("tr", 0)),
                                .opacity_map = map({"map_d"}),
                                .roughness = roughness_of(number("ns", 0), color("ks", 0)),
                                .bump_map = map(bumps),
                                .bump_scale = MapStatement{line(bumps)}.bump_scale};
        const bool is_physical = blender_ >= first_physical_blender;
        if (is_physical) {
            read_blender_finish(classic);
        }
        classic.roughness = number("pr", classic.roughness);
        classic.roughness_map = map({"map_pr", is_physical ? "map_ns" : ""});
        classic.metallic = number("pm", classic.metallic);
        classic.metallic_map =
            map({"map_pm", is_physical ? "map_refl" : "", is_physical ? "refl" : ""});
        for (const auto& [keyword, kind] : {std::pair{"map_ka", "ambient"},
                                            {"map_ks", "specular"},
                                            {"map_ns", "shininess"},
                                            {"map_refl", "reflection"},
                                            {"refl", "reflection"},
                                            {"disp", "displacement"},
                                            {"map_disp", "displacement"},
                                            {"decal", "decal"},
                                            {"map_ps", "sheen"}}) {
            const std::string file = MapStatement{line({keyword})}.file;
            if (!file.empty() && !used_.contains(file)) {
                classic.other_maps.emplace_back(kind);
            }
        }
        for (const auto& [keyword, kind] :
             {std::pair{"pc", "clearcoat"}, {"ps", "sheen"}, {"aniso", "anisotropy"}}) {
            if (number(keyword, 0) != 0) {
                textures_.warn(fmt::format("its materials' {} is left out", kind));
            }
        }
        return classic;
    }

private:
    /// Blender writes metalness as the ambient colour of a reflective material.
    void read_blender_finish(ClassicMaterial& classic) const {
        constexpr int first_with_whole_range = 300;
        classic.roughness =
            blender_roughness(number("ns", 0), blender_ >= first_with_whole_range ? 1000 : 900);
        const float model = number("illum", 2);
        classic.metallic = model == 3 || model == 6 ? number("ka", 0) : 0;
        classic.double_sided = true;
    }

    /// The line of the first of these keywords that is present.
    [[nodiscard]] Words line(std::initializer_list<const char*> keywords) const {
        for (const char* keyword : keywords) {
            if (const auto found = statements_.find(keyword); found != statements_.end()) {
                return Words{found->second};
            }
        }
        return Words{""};
    }

    [[nodiscard]] float number(const char* keyword, float otherwise) const {
        Words words = line({keyword});
        if (words.next() == "-halo") {
            words.word();
        }
        return words.numbers({otherwise})[0];
    }

    /// One number stands for a grey.
    [[nodiscard]] glm::vec3 color(const char* keyword, float otherwise) const {
        const float first = number(keyword, otherwise);
        const std::vector<float> parts = line({keyword}).numbers({first, first, first});
        return linear_color({parts[0], parts[1], parts[2], 1}, blender_ != 0,
                            keyword == std::string_view{"ke"});
    }

    std::optional<TextureUse> map(std::initializer_list<const char*> keywords) {
        const MapStatement given{line(keywords)};
        if (given.file.empty()) {
            return std::nullopt;
        }
        used_.insert(given.file);
        if (given.turbulence != std::vector<float>{0, 0, 0}) {
            textures_.warn(
                fmt::format("the turbulence of the texture '{}' is left out", given.file));
        }
        const TextureWrap wrap = given.clamps ? TextureWrap::clamp : TextureWrap::repeat;
        const TextureUse use{.texture = textures_.named(given.file),
                             .wrap_u = wrap,
                             .wrap_v = wrap,
                             .transform = tiling({given.scale[0], given.scale[1]},
                                                 {given.offset[0], given.offset[1]})};
        const float base = given.levels[0];
        const float gain = given.levels[1];
        const bool picks = given.channel.size() == 1;
        if (!picks && base == 0 && gain == 1) {
            return use;
        }
        // The channel m is for matte, which is alpha. Any other, such as l, selects the brightness.
        const std::size_t part = std::string_view{"rgbm"}.find(given.channel);
        return textures_.recolored(
            use, fmt::format("levels {} {} {}", base, gain, given.channel), [&](glm::vec4 pixel) {
                if (picks) {
                    const float level = part < 4 ? pixel[static_cast<int>(part)]
                                                 : (pixel.r + pixel.g + pixel.b) / 3;
                    pixel = {glm::vec3{level}, 1};
                }
                return glm::vec4{base + gain * glm::vec3{pixel}, pixel.a};
            });
    }

    const MtlMaterials::Statements& statements_;
    int blender_;
    Textures& textures_;
    /// The images that have been used in a map.
    std::set<std::string> used_;
};

}  // namespace

MtlMaterials::MtlMaterials(const Job& job) : blender_{job.blender} {
    for (const std::string& text : job.mtl) {
        Statements* current = nullptr;
        std::istringstream lines{text};
        for (std::string line; std::getline(lines, line);) {
            Words words{line};
            const std::string keyword = words.word();
            if (keyword == "newmtl") {
                current =
                    &materials_[words.rest().empty() ? AI_DEFAULT_MATERIAL_NAME : words.rest()];
            } else if (current != nullptr && !keyword.empty()) {
                (*current)[keyword] = words.rest();
            }
        }
    }
}

ConvertedMaterial MtlMaterials::convert(const std::string& name, Textures& textures) const {
    return {.name = name,
            .data = to_metallic_roughness(MtlReader{materials_.at(name), blender_, textures}.read(),
                                          textures)};
}

}  // namespace troupe::import

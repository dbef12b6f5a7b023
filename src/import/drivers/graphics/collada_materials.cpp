#include "drivers/graphics/collada_materials.hpp"

#include "drivers/graphics/classic_material.hpp"
#include "drivers/graphics/colors.hpp"

#include <charconv>
#include <set>

namespace troupe::import {
namespace {

using pugi::xml_node;

constexpr float default_grey = 0.6F;
/// Blender writes no roughness into COLLADA.
constexpr float blender_default_roughness = 0.5F;

xml_node descendant(xml_node under, std::string_view name) {
    return under.find_node([&](xml_node each) { return each.name() == name; });
}

bool is_set(xml_node flag, bool otherwise) {
    return flag.text().as_bool(otherwise);
}

std::string from_hex(std::string digits) {
    std::erase_if(digits, [](unsigned char c) { return std::isxdigit(c) == 0; });
    std::string bytes;
    for (std::size_t at = 0; at + 2 <= digits.size(); at += 2) {
        std::uint8_t byte = 0;
        std::from_chars(&digits[at], &digits[at + 2], byte, 16);
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

/// The sampler's wrap mode comes first, and then the settings that Maya's profile adds to the
/// texture.
TextureWrap wrap_of(std::string_view word, xml_node wraps, xml_node mirrors) {
    if (word == "MIRROR" || is_set(mirrors, false)) {
        return TextureWrap::mirror;
    }
    const bool stops = word == "CLAMP" || word == "BORDER" || !is_set(wraps, true);
    return stops ? TextureWrap::clamp : TextureWrap::repeat;
}

/// Reads one material.
struct EffectReader {
    const ElementIndex& index;
    Textures& textures;
    UvSets& uv_sets;
    xml_node material;
    xml_node binding;
    int blender;
    xml_node effect =
        index.find("effect", material.child("instance_effect").attribute("url").value());
    xml_node shader = effect.child("profile_COMMON").child("technique").find_child([](xml_node n) {
        static const std::set<std::string_view> names{"blinn", "constant", "lambert", "phong"};
        return names.contains(n.name());
    });

    /// The material may set a parameter that its effect declares.
    [[nodiscard]] xml_node parameter(const char* sid) const {
        const xml_node set =
            material.child("instance_effect").find_child_by_attribute("setparam", "ref", sid);
        return set ? set : effect.find_node([&](xml_node each) {
            return each.name() == std::string_view{"newparam"} &&
                   each.attribute("sid").value() == std::string_view{sid};
        });
    }

    /// The element that holds a slot's numbers.
    [[nodiscard]] xml_node value(const char* slot) const {
        const xml_node reference = shader.child(slot).child("param");
        const xml_node holder =
            reference ? parameter(reference.attribute("ref").value()) : shader.child(slot);
        return holder.find_child([](xml_node each) {
            const std::string_view name = each.name();
            return name == "color" || name.starts_with("float");
        });
    }

    [[nodiscard]] aiColor4D given_color(const char* slot, float otherwise) const {
        std::vector<double> parts = numbers_in(value(slot));
        parts.resize(std::max<std::size_t>(parts.size(), 3), otherwise);
        parts.resize(4, 1);
        const glm::vec4 color{parts[0], parts[1], parts[2], parts[3]};
        return {color.r, color.g, color.b, color.a};
    }

    [[nodiscard]] glm::vec3 color(const char* slot, float otherwise) const {
        return linear_color(given_color(slot, otherwise), blender != 0,
                            slot == std::string_view{"emission"});
    }

    /// The geometry that the material is first bound to, through any controllers.
    [[nodiscard]] xml_node geometry() const {
        const char* url = binding.parent().parent().parent().attribute("url").value();
        for (const char* kind : {"skin", "morph"}) {
            url = index.find("controller", url).child(kind).attribute("source").as_string(url);
        }
        return index.find("geometry", url);
    }

    /// Assimp numbers a mesh's UV sets from 0, whatever the file calls them.
    [[nodiscard]] unsigned uv_set(xml_node texture) const {
        const unsigned wanted = binding
                                    .find_child_by_attribute("bind_vertex_input", "semantic",
                                                             texture.attribute("texcoord").value())
                                    .attribute("input_set")
                                    .as_uint();
        std::set<unsigned> before;
        for (const xml_node input : elements_named(geometry(), "input")) {
            if (input.attribute("semantic").value() == std::string_view{"TEXCOORD"} &&
                input.attribute("set").as_uint() < wanted) {
                before.insert(input.attribute("set").as_uint());
            }
        }
        return before.size();
    }

    /// Version 1.4 goes from a sampler through a surface, and 1.5 straight to the image. Some
    /// exporters leave out the steps between.
    [[nodiscard]] std::uint32_t picture(const char* name, xml_node sampler) const {
        const char* surface = sampler.child("source").text().as_string(name);
        const char* id = sampler.child("instance_image")
                             .attribute("url")
                             .as_string(parameter(surface)
                                            .child("surface")
                                            .child("init_from")
                                            .text()
                                            .as_string(surface));
        const xml_node image = index.find("image", id);
        const xml_node origin = image.child("init_from");
        if (const xml_node hex = origin.child("hex") ? origin.child("hex") : image.child("data")) {
            return textures.embedded(id, from_hex(hex.text().get()));
        }
        return textures.named(origin.child("ref").text().as_string(origin.text().as_string(id)));
    }

    [[nodiscard]] std::optional<TextureUse> map(xml_node slot) const {
        const xml_node texture = slot.child("texture");
        if (!texture) {
            return std::nullopt;
        }
        const char* name = texture.attribute("texture").value();
        const xml_node sampler = parameter(name).child("sampler2D");
        const auto extra = [&](const char* each) { return descendant(texture, each); };
        // Maya rotates the coordinates last, about the centre of the image.
        const auto turn = static_cast<float>(glm::radians(number_in(extra("rotateUV"), 0)));
        const glm::vec2 offset{number_in(extra("offsetU"), 0), number_in(extra("offsetV"), 0)};
        const glm::mat2 turning{std::cos(turn), std::sin(turn), -std::sin(turn), std::cos(turn)};
        return TextureUse{
            .texture = picture(name, sampler),
            .second_uv = uv_sets.is_second(uv_set(texture)),
            .wrap_u = wrap_of(sampler.child_value("wrap_s"), extra("wrapU"), extra("mirrorU")),
            .wrap_v = wrap_of(sampler.child_value("wrap_t"), extra("wrapV"), extra("mirrorV")),
            .filter = sampler.child_value("magfilter") == std::string_view{"NEAREST"}
                          ? TextureFilter::nearest
                          : TextureFilter::linear,
            .transform = tiling({number_in(extra("repeatU"), 1), number_in(extra("repeatV"), 1)},
                                turning * (offset - 0.5F) + 0.5F, turn)};
    }

    void read_transparency(bool zero_is_opaque, ClassicMaterial& classic) const {
        const std::string_view mode = shader.child("transparent").attribute("opaque").value();
        const aiColor4D filter = given_color("transparent", 1);
        const float level = mode.starts_with("RGB")
                                ? 0.2127F * filter.r + 0.7152F * filter.g + 0.0721F * filter.b
                                : filter.a;
        const float amount = level * static_cast<float>(number_in(value("transparency"), 1));
        const bool inverted = mode.ends_with("ZERO") || (mode.empty() && zero_is_opaque);
        classic.opacity_map = map(shader.child("transparent"));
        classic.opacity = inverted ? 1 - amount : amount;
        classic.alpha_is_clear = mode == "A_ZERO";
        classic.white_is_clear = mode == "RGB_ZERO";
    }

    [[nodiscard]] ClassicMaterial read(bool zero_is_opaque) const {
        const std::string_view model = shader.name();
        const bool unlit = model == "constant";
        const char* main = unlit ? "emission" : "diffuse";
        const auto shininess = static_cast<float>(number_in(value("shininess"), 0));
        // Up to 1, the shininess of <blinn> is the width of its highlight.
        const bool is_width = model == "blinn" && shininess > 0 && shininess <= 1;
        const bool specular_map = !shader.child("specular").child("texture").empty();
        ClassicMaterial classic{
            .diffuse = color(main, default_grey),
            .diffuse_map = map(shader.child(main)),
            .emission = unlit ? glm::vec3{0} : color("emission", 0),
            .emission_map = unlit ? std::nullopt : map(shader.child("emission")),
            .unlit = unlit,
            .double_sided = is_set(descendant(effect, "double_sided"), false) ||
                            is_set(descendant(geometry(), "double_sided"), false),
            .roughness = roughness_of(is_width ? 2 / (shininess * shininess) : shininess,
                                      color("specular", specular_map ? 1 : 0)),
            .bump_map = map(descendant(effect, "bump"))};
        read_transparency(zero_is_opaque, classic);
        if (blender >= first_physical_blender) {
            classic.roughness = blender_default_roughness;
            classic.metallic = static_cast<float>(number_in(value("reflectivity"), 0));
            classic.double_sided = true;
        }
        for (const auto& [slot, kind] : {std::pair{"ambient", "ambient"},
                                         {"specular", "specular"},
                                         {"reflective", "reflection"}}) {
            const auto named = [&](const char* each) -> std::string_view {
                return shader.child(each).child("texture").attribute("texture").value();
            };
            if (!named(slot).empty() && named(slot) != named(main)) {
                classic.other_maps.emplace_back(kind);
            }
        }
        return classic;
    }
};

}  // namespace

ColladaMaterials::ColladaMaterials(xml_node root, int blender) : index_{root}, blender_{blender} {
    for (const xml_node binding : elements_named(root, "instance_material")) {
        bindings_.try_emplace(index_.find("material", binding.attribute("target").value()),
                              binding);
    }
    zero_is_opaque_ = std::ranges::any_of(elements_named(root, "transparency"), [](xml_node each) {
        return !each.parent().child("transparent").attribute("opaque") &&
               number_in(each.child("float"), 1) == 0;
    });
}

ConvertedMaterial ColladaMaterials::convert(const std::string& id, Textures& textures) const {
    const xml_node element = index_.find("material", id);
    const auto bound = bindings_.find(element);
    ConvertedMaterial material{
        .name = element.attribute("name").as_string(element.attribute("id").value()),
        .is_default = element.empty()};
    const EffectReader reader{index_,
                              textures,
                              material.uv_sets,
                              element,
                              bound != bindings_.end() ? bound->second : xml_node{},
                              blender_};
    material.data = to_metallic_roughness(reader.read(zero_is_opaque_), textures);
    return material;
}

}  // namespace troupe::import

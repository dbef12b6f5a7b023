#include "collada/source.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/text.hpp>

#include "collada/transforms.hpp"
#include "collada/xml.hpp"
#include "model/names.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

namespace troupe::import {
namespace {

using pugi::xml_node;

void set(xml_node element, const char* name, const std::string& value) {
    element.remove_attribute(name);
    element.append_attribute(name) = value.c_str();
}

void parse(pugi::xml_document& document, const std::string& bytes) {
    const std::string text = ext::decode_text(bytes, ext::StrayUnits::replace);
    const pugi::xml_parse_result result = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!result) {
        const std::string_view before = std::string_view{text}.substr(0, result.offset);
        throw Error{fmt::format("its XML is faulty at line {}: {}",
                                std::ranges::count(before, '\n') + 1, result.description())};
    }
    if (!document.child("COLLADA")) {
        throw Error{"it has no <COLLADA> element"};
    }
}

/// Assimp matches bones and animations to nodes by name.
void name_nodes(xml_node root) {
    std::set<std::string> taken{""};
    for (const xml_node node : elements_named(root, "node")) {
        const std::string name = node.attribute("name").value();
        if (!taken.insert(name).second) {
            set(node, "name",
                *taken.insert(fmt::format("{}{}{}", name, identity_mark, taken.size())).first);
        }
    }
}

std::string trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return std::string{text.substr(0, text.find_last_not_of(' ') + 1)};
}

/// Assimp refuses a number with a leading space, and stops reading text at a comment.
void tidy_text(xml_node root) {
    root.find_node([](xml_node each) {
        for (pugi::xml_attribute attribute : each.attributes()) {
            attribute = trimmed(attribute.value()).c_str();
        }
        while (each.type() == pugi::node_pcdata && each.next_sibling().type() == each.type()) {
            each.set_value(fmt::format("{} {}", each.value(), each.next_sibling().value()).c_str());
            each.parent().remove_child(each.next_sibling());
        }
        return false;
    });
}

/// For a file that is only a library, use its first scene or, failing that, its geometries.
void choose_scene(xml_node root) {
    if (root.child("scene").child("instance_visual_scene")) {
        return;
    }
    xml_node scene = root.child("library_visual_scenes").child("visual_scene");
    if (!scene) {
        scene = root.append_child("library_visual_scenes").append_child("visual_scene");
        for (const xml_node geometry : elements_named(root, "geometry")) {
            const char* id = geometry.attribute("id").value();
            xml_node node = scene.append_child("node");
            set(node, "name", geometry.attribute("name").as_string(id));
            set(node.append_child("instance_geometry"), "url", fmt::format("#{}", id));
        }
    }
    const std::string id = scene.attribute("id").as_string("troupe-scene");
    set(scene, "id", id);
    const xml_node holder = root.child("scene") ? root.child("scene") : root.append_child("scene");
    set(root.append_move(holder).append_child("instance_visual_scene"), "url", '#' + id);
}

/// Assimp makes one mesh per geometry however many controllers deform it, so each controller after
/// the first gets a copy of the geometry.
void separate_controllers(xml_node root) {
    const ElementIndex index{root};
    std::map<xml_node, int> users;
    for (const xml_node morph : elements_named(root, "morph")) {
        const std::string url = morph.attribute("source").value();
        const xml_node geometry = index.find("geometry", url);
        if (geometry && ++users[geometry] > 1) {
            const std::string id = fmt::format("{}{}morph{}", geometry.attribute("id").value(),
                                               identity_mark, users[geometry]);
            set(geometry.parent().append_copy(geometry), "id", id);
            set(morph, "source", '#' + id);
        }
    }
}

/// Assimp gives no mesh at all for a morph, nor for a skin over one.
void replace_morphs(xml_node root) {
    const ElementIndex index{root};
    for (const auto& [name, reference] :
         {std::pair{"instance_controller", "url"}, std::pair{"skin", "source"}}) {
        for (const xml_node user : elements_named(root, name)) {
            const xml_node used = index.find("controller", user.attribute(reference).value());
            if (const xml_node morph = used.child("morph")) {
                set(user, reference, morph.attribute("source").value());
            }
        }
    }
    for (const xml_node morph : elements_named(root, "morph")) {
        morph.parent().parent().remove_child(morph.parent());
    }
}

/// Assimp takes the wrong triangles when two instances of a geometry share only some materials.
void separate_bindings(xml_node root) {
    const ElementIndex index{root};
    std::map<xml_node, std::map<std::string, std::string>> urls;
    for (const xml_node instance : elements_named(root, "instance_geometry")) {
        const std::string url = instance.attribute("url").value();
        const xml_node geometry = index.find("geometry", url);
        const std::vector<xml_node> bound = elements_named(instance, "instance_material");
        if (!geometry || bound.size() < 2) {
            continue;
        }
        std::string binding;
        for (const xml_node each : bound) {
            binding += fmt::format("{} {} ", each.attribute("symbol").value(),
                                   each.attribute("target").value());
        }
        auto& known = urls[geometry];
        const auto [entry, is_new] = known.try_emplace(binding, url);
        if (is_new && known.size() > 1) {
            entry->second += fmt::format("{}{}", identity_mark, known.size());
            set(geometry.parent().append_copy(geometry), "id", entry->second.substr(1));
        }
        set(instance, "url", entry->second);
    }
}

/// Drivers read these from the XML, so a fault that Assimp sees in them must not stop the import.
void remove_what_drivers_read(xml_node root) {
    for (const char* name :
         {"library_animation_clips", "library_animations", "library_cameras", "library_effects",
          "library_images", "library_lights", "instance_camera", "instance_light"}) {
        for (const xml_node element : elements_named(root, name)) {
            element.parent().remove_child(element);
        }
    }
    set(root.prepend_child("library_effects").append_child("effect"), "id", "plain");
    // Geometry with no bound material gets the material whose id sorts first.
    set(root.prepend_child("library_materials").append_child("material"), "id", "!");
    for (const xml_node library : root.children("library_materials")) {
        for (xml_node material : library.children("material")) {
            material.remove_attribute("name");
            material.remove_children();
            set(material.append_child("instance_effect"), "url", "#plain");
        }
    }
}

std::string rewrite_for_assimp(const pugi::xml_document& document) {
    pugi::xml_document copy;
    const xml_node root = copy.append_copy(document.child("COLLADA"));
    separate_controllers(root);
    replace_morphs(root);
    separate_bindings(root);
    remove_what_drivers_read(root);
    std::ostringstream text;
    copy.save(text, "", pugi::format_raw);
    return std::move(text).str();
}

}  // namespace

ColladaSource read_collada(const std::string& bytes) {
    const auto document = std::make_shared<pugi::xml_document>();
    parse(*document, bytes);
    const xml_node root = document->child("COLLADA");
    tidy_text(root);
    choose_scene(root);
    simplify_transforms(root);
    apply_nested_assets(root);
    name_nodes(root);
    return {document, rewrite_for_assimp(*document)};
}

}  // namespace troupe::import

#include "document/prefabs.hpp"

#include "document/actor_paths.hpp"
#include "document/disk.hpp"
#include "document/fragment.hpp"
#include "document/layers.hpp"
#include "document/names.hpp"
#include "document/rewrites.hpp"

#include <troupe/ext/text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;

std::string text_of(const std::string& file, const FileTexts& unsaved) {
    const auto found = unsaved.find(file);
    return found != unsaved.end() ? found->second : ext::decode_text(ext::read_file(file));
}

/// An instance keeps these keys for itself.
bool is_instances_own(std::string_view key) {
    const std::string_view whole = key.substr(0, key.find('.'));
    return whole == "name" || whole == "prefab" || whole == "lane" || whole == "position" ||
           whole == "rotation";
}

Node& instance_at(Outline& outline, std::string_view path, std::string_view verb) {
    Node& actor = outline.written(path, verb);
    if (actor.string_at("prefab").empty()) {
        throw Error{fmt::format(R"("{}" is not an instance of a prefab)", last_part(path))};
    }
    return actor;
}

class PrefabFinder {
public:
    PrefabFinder(const Types& types, const FileTexts& unsaved) : types_{types}, unsaved_{unsaved} {}

    /// The file's own prefabs win, and then those of the files that it includes last.
    std::optional<PrefabPlace> named(Outline& outline, const std::string& file,
                                     const std::string& name) {
        if (Node* prefab = outline.find("/:" + name).holder; prefab != nullptr) {
            const std::string other = prefab->string_at("prefab");
            const bool is_alias = outline.items(prefab).size() == 1 && !other.empty() &&
                                  !is_prefab_name(outline, other);
            return is_alias ? PrefabPlace{file_beside(file, other)} : PrefabPlace{file, name};
        }
        const std::vector<Node*>& all = outline.items(outline.member(&outline.root(), "include"));
        for (const Node* include : std::vector(all.rbegin(), all.rend())) {
            const std::string other = file_beside(file, include->string());
            if (std::ranges::count(seen_, other) == 0) {
                Outline included{text_of(seen_.emplace_back(other), unsaved_), other,
                                 types_.format()};
                if (auto found = named(included, other, name)) {
                    return found;
                }
            }
        }
        return std::nullopt;
    }

private:
    const Types& types_;
    const FileTexts& unsaved_;
    std::vector<std::string> seen_;
};

/// The text of a prefab file that holds one of the fragment's prefabs.
std::string file_text(const Fragment& moved, const std::string& name, const FileTexts& files,
                      const Node* include) {
    DocumentState all{moved.state.file, moved.state.types, moved.state.text};
    all.edit({}, [&] {
        for (const auto& [other, file] : files) {
            replace_prefab(all.outline(), all.types, other, file);
        }
    });
    DocumentState own{all.file, all.types,
                      all.outline().copy(all.outline().written("/:" + name, "moved")).json + '\n'};
    own.edit({}, [&] {
        Outline& outline = own.outline();
        if (outline.items(&outline.root()).empty()) {
            // An empty object would be read as a scene.
            outline.ensure(outline.root(), "children", Value::List{});
        }
        if (include != nullptr &&
            std::ranges::any_of(files_in(outline, own.types), [&](const FileUse& use) {
                return use.is_prefab && is_prefab_name(outline, use.node->string());
            })) {
            outline.ensure(outline.root(), "include", include->value());
        }
    });
    respell_files(own, files.at(name));
    return own.text;
}

}  // namespace

PrefabPlace Prefabs::find(const std::string& written, const FileTexts& unsaved) const {
    const std::string own = file_beside({}, state_->file);
    if (auto found = PrefabFinder{state_->types, unsaved}.named(state_->outline(), own, written)) {
        return *found;
    }
    if (std::error_code unknown; !fs::is_regular_file(file_beside(own, written), unknown)) {
        throw Error{fmt::format(R"(there is no prefab "{}")", written)};
    }
    return {file_beside(own, written)};
}

void Prefabs::unpack(std::string_view instance, const FileTexts& unsaved) {
    state_->edit(label_for("Unpack", {std::string{instance}}), [&] {
        Outline& outline = state_->outline();
        Node& old = instance_at(outline, instance, "unpacked");
        const auto [file, name] = find(old.string_at("prefab"), unsaved);
        if (fs::path{file}.extension() != ".json") {
            throw Error{"a model's nodes are in its own file, so it cannot be unpacked"};
        }
        if (old.parent == nullptr) {
            throw Error{"the top of a prefab file cannot be unpacked"};
        }
        const bool is_own = file == file_beside({}, state_->file);
        std::string text = is_own ? "" : text_of(file, unsaved);
        if (!name.empty()) {
            std::optional<Outline> other;
            Outline& source = is_own ? outline : other.emplace(text, file, state_->types.format());
            text = '[' + source.copy(source.written("/:" + name, "unpacked")).json + ']';
        }
        Fragment prefab{state_->types, file, text};
        prefab.prepare_for(*state_);
        Outline changes{outline.copy(old).json, state_->file, state_->types.format()};

        Node& made =
            outline.paste(*old.parent, old.place() + 1, old.name(),
                          prefab.state.outline().copy(*prefab.roots().at(0)), Layout::own_line);
        const bool is_root = parent_path(instance).empty();
        const bool has_name = !is_numbered(last_part(instance));
        for (const auto& [key, stays] : {std::pair{"lane", is_root}, {"name", has_name}}) {
            if (Node* item = outline.member(&made, key); item != nullptr && !stays) {
                outline.erase(*item);
            }
        }
        if (const std::string own = old.string_at("name"); !own.empty()) {
            set_name(outline, made, own);
        }
        outline.erase(old);
        outline.relabel(*made.parent);
        apply_layer(*state_, outline.path_of(made), changes, changes.root());
    });
}

std::string Prefabs::overrides_of(std::string_view instance) const {
    std::string text;
    state_->try_out([&] {
        Outline& outline = state_->outline();
        Node& actor = instance_at(outline, instance, "applied");
        make_inner_paths_relative(*state_, std::string{instance});
        for (Node* item : std::vector{outline.items(&actor)}) {
            if (is_instances_own(item->plain_key)) {
                outline.erase(*item);
            }
        }
        if (outline.items(&actor).empty()) {
            throw Error{fmt::format(R"("{}" changes nothing in its prefab)", last_part(instance))};
        }
        text = '[' + outline.copy(actor).json + ']';
    });
    Fragment fragment{state_->types, state_->file, text};
    fragment.take_prefabs(*state_);
    return fragment.state.text;
}

std::string Prefabs::override_of(const std::string& property, const Value& value) const {
    Value::Map layer{{property, value}};
    if (const Types::Property found = state_->types.property(property); !found.well_known()) {
        layer.emplace_back("behaviours", Value::List{found.type});
    }
    Fragment fragment{state_->types, state_->file, json::write_json(Value::List{Value{layer}})};
    fragment.take_prefabs(*state_);
    return fragment.state.text;
}

std::string Prefabs::text() const {
    return state_->query([](Outline& outline) {
        const Node* prefabs = outline.member(&outline.root(), "prefabs");
        return prefabs != nullptr ? prefabs->json() : "";
    });
}

void Prefabs::apply(std::string_view actor, const std::string& overrides) {
    state_->edit("Apply overrides", [&] {
        Fragment fragment{state_->types, state_->file, overrides};
        fragment.prepare_for(*state_);
        apply_layer(*state_, std::string{actor}, fragment.state.outline(), *fragment.roots().at(0));
    });
}

void Prefabs::revert_overrides(std::string_view instance) {
    state_->edit("Revert overrides", [&] {
        Outline& outline = state_->outline();
        for (Node* item : std::vector{outline.items(&instance_at(outline, instance, "reverted"))}) {
            if (!is_instances_own(item->plain_key)) {
                outline.erase(*item);
            }
        }
    });
}

FileTexts Prefabs::move_to_file(const std::string& name, const std::string& file) {
    FileTexts texts;
    state_->edit(fmt::format("Move {} to a file", name), [&] {
        Outline& outline = state_->outline();
        Node& root = outline.root();
        static_cast<void>(outline.written("/:" + name, "moved"));
        Fragment moved{state_->types, state_->file, json::write_json(Value::Map{{"prefab", name}})};
        moved.take_prefabs(*state_);
        FileTexts files;
        for (const std::string& each : moved.actors.prefabs()) {
            files[each] = each == name ? file : file_beside(file, each + ".json");
        }
        const Node* include = outline.member(&root, "include");
        // Scripts and included files may use the names, and this file cannot change them.
        const bool keeps_names = include != nullptr || outline.member(&root, "scripts") != nullptr;
        for (const auto& [each, full] : files) {
            if (!texts.emplace(full, file_text(moved, each, files, include)).second) {
                throw Error{fmt::format(R"(the prefab "{}" needs that file's name)", each)};
            }
            const std::string written = state_->relative_file(full);
            replace_prefab(outline, state_->types, each, written);
            Node& entry = outline.written("/:" + each, "moved");
            if (keeps_names) {
                outline.assign(entry, nullptr);
                outline.assign(entry, Value::Map{{"prefab", written}});
            } else {
                outline.erase(entry);
                outline.erase_if_empty(entry.parent);
            }
        }
    });
    return texts;
}

}  // namespace troupe::editor

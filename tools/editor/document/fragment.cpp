#include "document/fragment.hpp"

#include "document/disk.hpp"
#include "document/references.hpp"
#include "json/parser.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> preamble_keys{"include", "scripts", "messages"};

/// Returns a scene's text.
std::string as_scene(const Types& types, const std::string& file, const std::string& text) {
    try {
        if (std::holds_alternative<Value::List>(json::parse_value(text).data())) {
            return "{\"actors\": " + text + "\n}";
        }
    } catch (const Error& error) {
        throw Error{fmt::format("the text is not JSON: {}", error.what())};
    }
    Outline outline{text, file, types.format()};
    if (!outline.is_prefab()) {
        return text;
    }
    std::string scene = "{";
    for (Node* item : std::vector{outline.items(&outline.root())}) {
        const bool is_preamble = std::ranges::count(preamble_keys, item->plain_key) > 0;
        scene += is_preamble ? fmt::format("{}: {},\n", item->key, item->json()) : "";
        if (is_preamble || item->plain_key == "troupe" || item->plain_key == "$schema") {
            outline.erase(*item);
        }
    }
    return scene + "\"actors\": [\n" + outline.root().json() + "\n]}";
}

/// Adds the items or entries that `to` lacks. Objects are merged to that many levels.
void merge(Outline& outline, Node& to, Syntax& source, Node& from, int levels) {
    for (Node* item : source.items(&from)) {
        const std::vector<Node*>& present = outline.items(&to);
        const auto same = std::ranges::find_if(present, [&](const Node* other) {
            return from.is_list() ? other->value() == item->value()
                                  : other->plain_key == item->plain_key;
        });
        if (same == present.end()) {
            outline.paste(to, Syntax::last, item->plain_key, source.copy(*item),
                          from.is_list() ? Layout::same_line : Layout::own_line);
        } else if (levels > 1 && item->is_object() && (*same)->is_object()) {
            merge(outline, **same, source, *item, levels - 1);
        }
    }
}

}  // namespace

bool is_prefab_name(Outline& outline, const std::string& written) {
    return !fs::path{written}.has_extension() ||
           outline.member(outline.member(&outline.root(), "prefabs"), written) != nullptr;
}

void respell_files(DocumentState& state, const std::string& to) {
    state.edit({}, [&] {
        Outline& outline = state.outline();
        for (const FileUse& use : files_in(outline, state.types)) {
            std::string written = use.node->string();
            if (written.empty() || written.find("://") != std::string::npos ||
                (use.is_prefab && is_prefab_name(outline, written))) {
                continue;
            }
            std::ranges::replace(written, '\\', '/');
            const std::string full = file_beside(state.file, written);
            outline.assign(*use.node, to.empty() ? full : path_from(to, full));
        }
    });
}

Fragment::Fragment(const Types& types, const std::string& file, const std::string& text)
    : state{file, types, as_scene(types, file, text)} {
    respell_files(state, {});
}

void Fragment::take_prefabs(DocumentState& from) {
    Outline& source = from.outline();
    Node* defined = source.member(&source.root(), "prefabs");
    for (std::uint64_t before = 0; std::exchange(before, state.revision) != state.revision;) {
        state.edit({}, [&] {
            Outline& outline = state.outline();
            for (const FileUse& use : files_in(outline, state.types)) {
                const std::string name = use.node->string();
                if (const Node* prefab = use.is_prefab ? source.member(defined, name) : nullptr;
                    prefab != nullptr && !outline.find("/:" + name).written()) {
                    outline.paste(outline.ensure(outline.root(), "prefabs", Value::Map{}),
                                  Syntax::last, name, source.copy(*prefab), Layout::own_line);
                }
            }
        });
    }
    respell_files(state, {});
}

void Fragment::take_declarations(DocumentState& from) {
    const auto is_mentioned = [&](const auto& entry) {
        return entry.second->dynamic &&
               (state.text.find('"' + entry.first + '"') != state.text.npos ||
                state.text.find('"' + entry.first + '.') != state.text.npos);
    };
    const bool uses_types = std::ranges::any_of(from.types.behaviours(), is_mentioned) ||
                            std::ranges::any_of(from.types.messages(), is_mentioned);
    state.edit({}, [&] {
        Outline& outline = state.outline();
        Outline& source = from.outline();
        const bool lacks_prefab =
            std::ranges::any_of(files_in(outline, state.types), [&](const FileUse& use) {
                const std::string name = use.node->string();
                return use.is_prefab && !name.empty() && is_prefab_name(outline, name) &&
                       !outline.find("/:" + name).written();
            });
        for (const std::string_view key : preamble_keys) {
            if (const Node* part = source.member(&source.root(), key);
                part != nullptr && (uses_types || (lacks_prefab && key == "include"))) {
                outline.ensure(outline.root(), key, part->value());
            }
        }
    });
    respell_files(state, {});
}

void Fragment::give_declarations(DocumentState& to) {
    respell_files(state, to.file);
    for (const std::string_view key : preamble_keys) {
        give(to, key, 1);
    }
}

void Fragment::give(DocumentState& to, std::string_view key, int levels) {
    Outline& outline = state.outline();
    Outline& target = to.outline();
    if (Node* part = outline.member(&outline.root(), key); !outline.items(part).empty()) {
        const Value empty = part->is_list() ? Value{Value::List{}} : Value{Value::Map{}};
        merge(target, target.ensure(target.root(), key, empty), outline, *part, levels);
    }
}

void Fragment::give_prefabs(DocumentState& to) {
    Outline& target = to.outline();
    const auto in_target = [&](const std::string& name) {
        return target.member(target.member(&target.root(), "prefabs"), name);
    };
    // Renaming one prefab changes those that use it, which may then match under their first names.
    // Prefabs that use each other might never settle, so that is tried only so often.
    const std::vector<std::string> first_names = actors.prefabs();
    std::size_t round = 0;
    for (std::uint64_t before = 0; std::exchange(before, state.revision) != state.revision;
         ++round) {
        state.edit({}, [&] {
            Outline& outline = state.outline();
            Node* own = outline.member(&outline.root(), "prefabs");
            auto first_name = first_names.begin();
            for (Node* prefab : outline.items(own)) {
                const std::string old = prefab->name();
                const std::string stem = round <= first_names.size() ? *first_name++ : old;
                const auto is_taken = [&](const std::string& name) {
                    return (name != old && outline.member(own, name) != nullptr) ||
                           (in_target(name) != nullptr &&
                            in_target(name)->value() != prefab->value());
                };
                std::string name = stem;
                for (int number = 2; is_taken(name); ++number) {
                    name = fmt::format("{}-{}", stem, number);
                }
                if (name != old) {
                    replace_prefab(outline, state.types, old, name);
                    outline.set_key(*prefab, name);
                }
            }
        });
    }
    if (!actors.prefabs().empty() && target.is_prefab()) {
        throw Error{fmt::format(R"(a prefab file cannot use a scene's prefab; move "{}" to a file)",
                                actors.prefabs().front())};
    }
}

void Fragment::prepare_for(DocumentState& to) {
    give_declarations(to);
    give_prefabs(to);
    give(to, "prefabs", 1);
    if (!to.outline().is_prefab()) {
        // A subsystem's map, such as its actions, is merged by key.
        give(to, "subsystems", 3);
    }
}

}  // namespace troupe::editor

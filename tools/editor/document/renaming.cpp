#include "document/renaming.hpp"

#include "document/references.hpp"

#include <algorithm>
#include <set>

namespace troupe::editor {
namespace {

using Subjects = std::set<std::string>;

bool declares(const NameUse& use) {
    return use.kind == NameUse::Kind::item || use.kind == NameUse::Kind::key ||
           use.kind == NameUse::Kind::member;
}

const Node* list_of(const NameUse& use) {
    return use.kind == NameUse::Kind::member ? use.node->parent->parent : use.node->parent;
}

std::string name_at(const NameUse& use) {
    if (!use.part.empty()) {
        return use.part.substr(0, use.part.find('.'));
    }
    return use.kind == NameUse::Kind::key ? use.node->name() : use.node->string();
}

std::vector<std::string> names_in(const Value& value, const meta::Field& field) {
    std::vector<std::string> names;
    if (const auto* entries = std::get_if<Value::Map>(&value.data())) {
        for (const auto& [key, entry] : *entries) {
            names.push_back(key);
        }
    }
    for (const Value& item : json::items_of(value).value_or(Value::List{})) {
        const Value* member = item.find(field.name);
        names.push_back((member != nullptr ? *member : item).text());
    }
    return names;
}

/// Returns the declarations in the list that takes effect, when the subject and its prefabs each
/// have a list.
std::vector<NameUse> declared_by(const std::vector<NameUse>& uses, std::string_view subject) {
    std::vector<NameUse> declared;
    for (const NameUse& use : uses) {
        if (declares(use) && use.subject == subject) {
            std::erase_if(declared,
                          [&](const NameUse& earlier) { return list_of(earlier) != list_of(use); });
            declared.push_back(use);
        }
    }
    return declared;
}

/// Given the owners of a name, adds every actor to which wires relay the owners' messages.
Subjects receivers_of(const std::vector<NameUse>& uses, Subjects receivers) {
    for (std::size_t before = 0; std::exchange(before, receivers.size()) != receivers.size();) {
        for (const NameUse& use : uses) {
            if (use.kind == NameUse::Kind::relay && receivers.contains(use.subject)) {
                receivers.insert(use.target);
            }
        }
    }
    return receivers;
}

}  // namespace

bool rename_declared(DocumentState& state, std::string_view subject, const meta::Field& field,
                     const Value& value) {
    Outline& outline = state.outline();
    const std::vector<NameUse> uses = uses_of(outline, state.types, field.names);
    const std::vector<NameUse> declared = declared_by(uses, subject);
    std::vector<std::string> names(declared.size());
    std::ranges::transform(declared, names.begin(), name_at);
    const std::vector<std::string> wanted = names_in(value, field);
    const auto [old_name, new_name] = std::ranges::mismatch(names, wanted);
    if (names.size() != wanted.size() || old_name == names.end() ||
        !std::equal(old_name + 1, names.end(), new_name + 1)) {
        return false;
    }
    if (std::ranges::count(names, *new_name) > 0) {
        throw Error{'"' + *new_name + "\" is among the " +
                    (field.name == "name" ? "names" : field.name) + " already"};
    }
    // If the old name is declared twice, its uses stay with the remaining declaration.
    if (std::ranges::count(names, *old_name) > 1) {
        return false;
    }

    state.old_names.push_back(*old_name);
    Subjects owners;
    for (const NameUse& use : uses) {
        if (use.node == declared[old_name - names.begin()].node) {
            owners.insert(use.subject);
        }
    }
    const Subjects receivers = receivers_of(uses, owners);
    for (const NameUse& use : uses) {
        const bool is_meant =
            subject.starts_with('@') ||
            (use.kind == NameUse::Kind::message ? receivers : owners).contains(use.subject);
        if (!is_meant || name_at(use) != *old_name) {
            continue;
        }
        const bool is_key =
            use.kind == NameUse::Kind::key || use.kind == NameUse::Kind::address_key;
        std::string text = is_key ? use.node->name() : use.node->string();
        text.replace(use.part.empty() ? 0 : text.size() - use.part.size(), old_name->size(),
                     *new_name);
        if (is_key) {
            outline.set_key(*use.node, text);
        } else {
            outline.assign(*use.node, text);
        }
    }
    return true;
}

}  // namespace troupe::editor

#include "document/actor_contents.hpp"

#include "document/actor_paths.hpp"
#include "document/document_state.hpp"
#include "document/renaming.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::editor {
namespace {

using Property = Types::Property;
using Texts = std::vector<std::string>;

std::string_view key_of(Link kind) {
    return kind == Link::wire ? "wires" : "bindings";
}

std::string label_for(std::string_view verb, Link kind) {
    return fmt::format("{} a {}", verb, kind == Link::wire ? "wire" : "binding");
}

/// Returns the items of the actor's list `key`, from all of the actor's layers.
std::vector<Node*> entries(Outline& outline, std::string_view actor, std::string_view key) {
    std::vector<Node*> all;
    for (Node* layer : outline.find(actor).layers) {
        const std::vector<Node*>& more = outline.items(
            key == "behaviours" ? outline.behaviours_of(layer) : outline.member(layer, key));
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

Texts texts(DocumentState& state, std::string_view actor, std::string_view key) {
    return state.query([&](Outline& outline) {
        Texts all;
        for (const Node* entry : entries(outline, actor, key)) {
            all.push_back(type_of(*entry));
        }
        return all;
    });
}

void append(Outline& outline, std::string_view actor, std::string_view key, const Value& value,
            Layout layout = Layout::same_line) {
    outline.insert(outline.ensure(outline.writable(actor), key, Value::List{}), Syntax::last, {},
                   value, layout);
}

void remove(Outline& outline, Node& node) {
    outline.erase(node);
    outline.prune_empty(node.parent);
}

void remove_text(Outline& outline, std::string_view actor, std::string_view key,
                 std::string_view text) {
    for (Node* entry : entries(outline, actor, key)) {
        if (entry->string() == text) {
            remove(outline, *entry);
        }
    }
}

Node& link_at(Outline& outline, std::string_view actor, Link kind, std::size_t place) {
    const std::vector<Node*> all = entries(outline, actor, key_of(kind));
    if (place >= all.size()) {
        throw Error{fmt::format(R"(the file gives "{}" {} {})", actor, all.size(), key_of(kind))};
    }
    return *all[place];
}

Node* entry_for(DocumentState& state, std::string_view actor, std::string_view type) {
    const std::vector<Node*> all = entries(state.outline(), actor, "behaviours");
    const auto found = std::ranges::find_if(
        all, [&](const Node* entry) { return state.types.related(type_of(*entry), type); });
    return found == all.end() ? nullptr : *found;
}

bool is_settings(std::string_view actor) {
    return actor == "scene" || actor == "game" || actor == "settings" || actor.starts_with('@');
}

/// Null if the file lacks it.
Node* settings_of(Outline& outline, std::string_view holder) {
    Node* root = &outline.root();
    return holder.starts_with('@')
               ? outline.member(outline.member(root, "subsystems"), holder.substr(1))
           : holder == "scene" ? root
                               : outline.member(root, holder);
}

Property property_of(const Types& types, std::string_view actor, std::string_view key) {
    Property property = is_settings(actor) ? types.property(actor, key) : types.property(key);
    // Near spellings are accepted only when reading files. An edit must use the exact name.
    const bool exact = key == property.name || key.ends_with('.' + property.name);
    if (property.type.empty() || !exact) {
        throw Error{fmt::format(R"(there is no property "{}")", key)};
    }
    return property;
}

/// Returns the nodes at which the file sets the property. The last node takes effect.
std::vector<Node*> places_of(DocumentState& state, std::string_view actor, const Property& wanted) {
    Outline& outline = state.outline();
    std::vector<Node*> places;
    const auto look_in = [&](Node* object, const std::string& type) {
        for (Node* item : outline.items(object)) {
            const std::string key = item->name();
            const Property given =
                type.empty() ? state.types.property(key) : state.types.property(type, key);
            if (key != "type" && given.name == wanted.name &&
                state.types.related(given.type, wanted.type)) {
                places.push_back(item);
            }
        }
    };
    if (is_settings(actor)) {
        look_in(settings_of(outline, actor), wanted.type);
    }
    for (Node* layer : outline.find(actor).layers) {
        look_in(layer, {});
        for (Node* entry : outline.items(outline.behaviours_of(layer))) {
            look_in(entry, type_of(*entry));
        }
    }
    return places;
}

/// Returns the nodes that set a part of the property, and so override the nodes of `places_of`.
std::vector<Node*> parts_of(DocumentState& state, std::string_view actor, const Property& wanted) {
    std::vector<Node*> parts;
    for (Node* layer : state.outline().find(actor).layers) {
        for (Node* item : state.outline().items(layer)) {
            if (const Property whole = state.types.whole_of(item->name());
                whole.name == wanted.name && state.types.related(whole.type, wanted.type)) {
                parts.push_back(item);
            }
        }
    }
    return parts;
}

Value with_relative_files(const DocumentState& state, const meta::FieldType& type, Value value) {
    using enum meta::Kind;
    if (type.kind == optional) {
        return with_relative_files(state, *type.element, std::move(value));
    }
    if (const auto* text = std::get_if<std::string>(&value.data())) {
        return type.kind == asset || type.kind == prefab ? Value{state.relative_file(*text)}
                                                         : value;
    }
    if (auto* items = std::get_if<Value::List>(&value.data()); items && type.kind == list) {
        for (Value& item : *items) {
            item = with_relative_files(state, *type.element, item);
        }
    } else if (auto* pairs = std::get_if<Value::Map>(&value.data())) {
        for (auto& [key, entry] : *pairs) {
            const auto* field =
                type.kind == structure ? field_for(&type.structure(), key) : nullptr;
            if (field != nullptr || type.kind == map) {
                entry = with_relative_files(state, field ? *field->type : *type.element, entry);
            }
        }
    }
    return value;
}

/// Converts the value to the form that a person would write, such as degrees for a rotation, unless
/// the file's `old` value already uses the other form.
Value as_written(const DocumentState& state, const meta::Field* field, const Value& value,
                 const Node* old) {
    if (field == nullptr) {
        return value;
    }
    const std::size_t old_size =
        old != nullptr ? json::items_of(old->value()).value_or(Value::List{}).size() : 0;
    const Value::List items = json::items_of(value).value_or(Value::List{});
    if (field->type->kind == meta::Kind::quaternion && items.size() == 4 && old_size != 4) {
        return degrees_of(value.as<glm::quat>());
    }
    if (field->uniform && old_size == 0 && !items.empty() &&
        std::ranges::count(items, items.front()) == std::ssize(items)) {
        return items.front();
    }
    return with_relative_files(state, *field->type, value);
}

void add_value(DocumentState& state, std::string_view actor, const Property& property,
               const Value& value) {
    Outline& outline = state.outline();
    if (is_settings(actor)) {
        if (outline.is_prefab()) {
            throw Error{"only a scene has settings, and this file is a prefab"};
        }
        if (actor == "scene") {
            outline.ensure(outline.root(), property.name, value);
            return;
        }
        Node* object = settings_of(outline, actor);
        if (object == nullptr) {
            object =
                actor.starts_with('@')
                    ? &outline.insert(outline.ensure(outline.root(), "subsystems", Value::Map{}),
                                      Syntax::last, actor.substr(1), Value::Map{}, Layout::own_line)
                    : &outline.ensure(outline.root(), actor, Value::Map{});
        }
        outline.insert(*object, Syntax::last, property.name, value);
    } else if (Node* entry =
                   property.well_known() ? nullptr : entry_for(state, actor, property.type)) {
        if (entry->is_string()) {
            outline.assign(*entry, Value::Map{{"type", entry->string()}});
        }
        outline.insert(*entry, Syntax::last, property.name, value);
    } else {
        outline.ensure(outline.writable(actor), property.key(), value);
    }
}

/// Removes the behaviour's bindings, and its values that are written outside its entry. Returns the
/// other behaviour types that have values outside their entries.
Texts remove_loose_values(DocumentState& state, std::string_view actor, std::string_view type) {
    Outline& outline = state.outline();
    const auto property_at = [&](const std::string& key) {
        const Property whole = state.types.whole_of(key);
        return whole.type.empty() ? state.types.property(key) : whole;
    };
    for (Node* binding : entries(outline, actor, "bindings")) {
        if (state.types.related(property_at(binding->string_at("property")).type, type)) {
            remove(outline, *binding);
        }
    }
    Texts others;
    for (Node* layer : outline.find(actor).layers) {
        for (Node* item : std::vector{outline.items(layer)}) {
            const Property given = property_at(item->name());
            if (state.types.related(given.type, type)) {
                remove(outline, *item);
            } else if (!given.type.empty() && given.name != item->name()) {
                others.push_back(given.type);
            }
        }
    }
    return others;
}

}  // namespace

void ActorContents::add_tag(std::string_view actor, std::string_view tag) {
    state_->edit(fmt::format("Add the tag {}", tag), [&] {
        if (std::ranges::count(tags(actor), tag) == 0) {
            append(state_->outline(), actor, "tags", tag);
        }
    });
}

void ActorContents::remove_tag(std::string_view actor, std::string_view tag) {
    state_->edit(fmt::format("Remove the tag {}", tag),
                 [&] { remove_text(state_->outline(), actor, "tags", tag); });
}

void ActorContents::add_behaviour(std::string_view actor, std::string_view type) {
    state_->edit(fmt::format("Add {}", type), [&] {
        Outline& outline = state_->outline();
        Node* entry = entry_for(*state_, actor, type);
        if (entry == nullptr) {
            append(outline, actor, "behaviours", type);
            return;
        }
        const meta::BehaviourDescription* had = state_->types.behaviour(type_of(*entry));
        const meta::BehaviourDescription* wanted = state_->types.behaviour(type);
        if (wanted == had || !extends(wanted, had)) {
            throw Error{fmt::format(R"("{}" already has {})", last_part(actor), type_of(*entry))};
        }
        outline.assign(entry->is_string() ? *entry : *outline.member(entry, "type"), type);
    });
}

void ActorContents::remove_behaviour(std::string_view actor, std::string_view type,
                                     bool inherited) {
    state_->edit(fmt::format("Remove {}", type), [&] {
        Outline& outline = state_->outline();
        const ActorLocation location = outline.require(actor);
        while (Node* entry = entry_for(*state_, actor, type)) {
            remove(outline, *entry);
        }
        // A behaviour that the removed one needed stays if the file sets any of its properties.
        const Texts needs = state_->types.needs(type);
        for (const std::string& other : remove_loose_values(*state_, actor, type)) {
            if (std::ranges::count(needs, other) > 0 && !entry_for(*state_, actor, other)) {
                append(outline, actor, "behaviours", other);
            }
        }
        const meta::BehaviourDescription* known = state_->types.behaviour(type);
        if (inherited) {
            append(outline, actor, "without", type);
        } else if (known != nullptr && !known->unfolds.empty() && location.written() &&
                   outline.member(location.holder, "prefab") == nullptr) {
            for (const std::string_view key : {"overrides", "without"}) {
                if (Node* of_nodes = outline.member(location.holder, key)) {
                    outline.erase(*of_nodes);
                }
            }
        }
    });
}

void ActorContents::move_behaviour(std::string_view actor, std::string_view type,
                                   std::size_t place) {
    state_->edit(fmt::format("Move {}", type), [&] {
        Node* entry = entry_for(*state_, actor, type);
        if (entry == nullptr) {
            throw Error{fmt::format("{} is not listed here, so its place is given", type)};
        }
        if (Node& list = *entry->parent; entry->place() != std::min(place, list.items.size() - 1)) {
            Outline& outline = state_->outline();
            outline.paste(list, place, {}, outline.cut(*entry), Layout::same_line);
        }
    });
}

std::vector<std::string> ActorContents::take_old_names() {
    return std::exchange(state_->old_names, {});
}

void ActorContents::set(std::string_view actor, std::string_view property, const Value& value) {
    state_->edit(fmt::format("Set {}", property), [&] {
        const Property wanted = property_of(state_->types, actor, property);
        const meta::Field* names =
            wanted.field != nullptr ? declaring_field(*wanted.field) : nullptr;
        const bool renamed = names != nullptr && rename_declared(*state_, actor, *names, value);
        const std::vector<Node*> places = places_of(*state_, actor, wanted);
        Node* old = places.empty() ? nullptr : places.back();
        const Value written = as_written(*state_, wanted.field, value, old);
        if (old != nullptr) {
            state_->outline().assign(*old, written);
        } else if (!renamed) {
            add_value(*state_, actor, wanted, written);
        }
        for (Node* part : renamed ? std::vector<Node*>{} : parts_of(*state_, actor, wanted)) {
            remove(state_->outline(), *part);
        }
    });
}

void ActorContents::revert(std::string_view actor, std::string_view property) {
    state_->edit(fmt::format("Revert {}", property), [&] {
        Outline& outline = state_->outline();
        const Property wanted = property_of(state_->types, actor, property);
        for (Node* part : parts_of(*state_, actor, wanted)) {
            remove(outline, *part);
        }
        for (Node* place : places_of(*state_, actor, wanted)) {
            Node& object = *place->parent;
            remove(outline, *place);
            if (actor.starts_with('@') && outline.erase_if_empty(&object)) {
                outline.prune_empty(object.parent);
            } else if (object.items.size() == 1 && object.items.front()->name() == "type" &&
                       object.json().find('/') == std::string::npos) {
                outline.assign(object, type_of(object));
            }
        }
    });
}

void ActorContents::add_link(std::string_view actor, Link kind, const Value& link) {
    state_->edit(label_for("Add", kind), [&] {
        const Layout layout = links(actor, kind).empty() ? Layout::same_line : Layout::own_line;
        append(state_->outline(), actor, key_of(kind), link, layout);
    });
}

void ActorContents::set_link(std::string_view actor, Link kind, std::size_t place,
                             const Value& link) {
    state_->edit(label_for("Change", kind), [&] {
        state_->outline().assign(link_at(state_->outline(), actor, kind, place), link);
    });
}

void ActorContents::remove_link(std::string_view actor, Link kind, std::size_t place) {
    state_->edit(label_for("Remove", kind), [&] {
        remove(state_->outline(), link_at(state_->outline(), actor, kind, place));
    });
}

void ActorContents::restore(std::string_view actor, std::string_view dropped) {
    state_->edit(fmt::format("Restore {}", dropped),
                 [&] { remove_text(state_->outline(), actor, "without", dropped); });
}

Texts ActorContents::tags(std::string_view actor) const {
    return texts(*state_, actor, "tags");
}

Texts ActorContents::behaviours(std::string_view actor) const {
    return texts(*state_, actor, "behaviours");
}

Texts ActorContents::dropped(std::string_view actor) const {
    return texts(*state_, actor, "without");
}

std::optional<Value> ActorContents::value(std::string_view actor, std::string_view property) const {
    return state_->query([&](Outline&) {
        const auto places = places_of(*state_, actor, property_of(state_->types, actor, property));
        return places.empty() ? std::optional<Value>{}
                              : std::optional<Value>{std::in_place, places.back()->value()};
    });
}

bool ActorContents::sets_part_of(std::string_view actor, std::string_view property) const {
    return state_->query([&](Outline&) {
        return !parts_of(*state_, actor, property_of(state_->types, actor, property)).empty();
    });
}

std::vector<Value> ActorContents::links(std::string_view actor, Link kind) const {
    return state_->query([&](Outline& outline) {
        std::vector<Value> all;
        for (const Node* link : entries(outline, actor, key_of(kind))) {
            all.push_back(link->value());
        }
        return all;
    });
}

Value entries_to_write(Value edited, const Value& own, const Value& inherited) {
    auto* entries = std::get_if<Value::Map>(&edited.data());
    const auto* given = std::get_if<Value::Map>(&inherited.data());
    // The document needs all the names to see that one of the prefab's has been renamed.
    if (entries == nullptr || given == nullptr ||
        (own.is_null() && entries->size() == given->size() &&
         std::ranges::any_of(
             *given, [&](const auto& each) { return edited.find(each.first) == nullptr; }))) {
        return edited;
    }
    std::erase_if(*entries, [&](const auto& each) {
        const Value* same = inherited.find(each.first);
        return own.find(each.first) == nullptr && same != nullptr && *same == each.second;
    });
    return edited;
}

}  // namespace troupe::editor

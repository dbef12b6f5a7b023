#include "document/outline.hpp"

#include "document/actor_paths.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::editor {
namespace {

using ext::SceneFormat;

/// The order in which keys are usually written. "" stands for any other property.
constexpr auto usual_order = std::to_array<std::string_view>(
    {"$schema",  "troupe",  "include",    "scripts",    "messages", "name",
     "prefab",   "lane",    "position",   "rotation",   "scale",    "",
     "tags",     "without", "behaviours", "wires",      "bindings", "overrides",
     "children", "game",    "settings",   "subsystems", "prefabs",  "actors"});

std::ptrdiff_t rank_of(std::string_view key) {
    const auto* const known =
        std::ranges::find(usual_order, SceneFormat::lists_behaviours(key) ? "behaviours" : key);
    return (known != usual_order.end() ? known : std::ranges::find(usual_order, "")) -
           usual_order.begin();
}

bool is_override(const Node& node) {
    return node.parent != nullptr && node.parent->name() == "overrides";
}

}  // namespace

std::string type_of(const Node& entry) {
    return entry.is_string() ? entry.string() : entry.string_at("type");
}

Outline::Outline(const std::string& text, std::string file, const SceneFormat& format)
    : Syntax{text}, file_{std::move(file)} {
    refresh(format);
}

void Outline::refresh(const SceneFormat& format) {
    lists_.clear();
    given_names_.clear();
    std::vector<std::string_view> keys(items(&root()).size());
    std::ranges::transform(root().items, keys.begin(), &Node::plain_key);
    is_prefab_ = format.is_prefab(keys);
}

std::string Outline::given_name(const std::string& prefab) {
    const auto [known, added] = given_names_.try_emplace(prefab);
    std::string& name = known->second;
    if (added) {
        std::string keys = "{";
        for (const std::string key : {"prefabs", "include"}) {
            const Node* own = member(&root(), key);
            keys += own != nullptr ? '"' + key + "\": " + own->json() + "\n," : "";
        }
        name = SceneFormat::instance_name(file_, keys + '}', prefab);
    }
    return name;
}

std::string Outline::name_of(Node& actor) {
    const std::string name = actor.string_at("name");
    const std::string prefab = name.empty() ? actor.string_at("prefab") : "";
    return prefab.empty() ? name : given_name(prefab);
}

const Outline::Labels& Outline::labels(Node& list) {
    if (const auto known = lists_.find(&list); known != lists_.end()) {
        return known->second;
    }
    Labels made;
    made.reserve(items(&list).size());
    // An override can add children too, and their numbers must differ from those of the actor's
    // own.
    const std::string_view mark = is_override(*list.parent) ? "#0" : "#";
    std::size_t unnamed = 0;
    for (Node* actor : list.items) {
        actor->label = name_of(*actor);
        if (actor->label.empty() || made.contains(actor->label)) {
            actor->label = fmt::format("{}{}", mark, ++unnamed);
        }
        made.emplace(actor->label, actor);
    }
    return lists_[&list] = std::move(made);
}

const std::vector<Node*>& Outline::labelled(Node* list) {
    if (list != nullptr) {
        labels(*list);
    }
    return items(list);
}

Node* Outline::child_in(Node* list, std::string_view label) {
    if (list == nullptr) {
        return nullptr;
    }
    const Labels& all = labels(*list);
    const auto found = all.find(label);
    return found == all.end() ? nullptr : found->second;
}

Node* Outline::top(std::string_view label) {
    if (is_prefab_) {
        return path_of(root()).substr(1) == label ? &root() : nullptr;
    }
    return label.starts_with(':') ? member(member(&root(), "prefabs"), label.substr(1))
                                  : child_in(member(&root(), "actors"), label);
}

ActorLocation Outline::find(std::string_view path) {
    const std::vector<std::string_view> parts = parts_of(path);
    Node* first = path.starts_with('/') && !parts.empty() ? top(parts.front()) : nullptr;
    if (first == nullptr) {
        return {};
    }
    ActorLocation location{{first}, first, {}};
    // The ancestors' overrides, innermost first, each with the path from its holder to this part.
    std::vector<std::pair<Node*, std::string>> above;
    for (const std::string_view part : std::span{parts}.subspan(1)) {
        Node* own = nullptr;
        for (Node* layer : std::exchange(location.layers, {})) {
            own = own != nullptr ? own : child_in(member(layer, "children"), part);
            if (Node* overrides = member(layer, "overrides")) {
                above.insert(above.begin(), {overrides, {}});
            }
        }
        location.below = own != nullptr ? "" : child_path(location.below, part);
        if (own != nullptr) {
            location.layers.push_back(location.holder = own);
        }
        for (auto& [overrides, way] : above) {
            way = child_path(way, part);
            for (Node* changes : items(overrides)) {
                if (full_path("", changes->name()) == way) {
                    location.layers.push_back(changes);
                }
            }
        }
    }
    location.below.erase(0, 1);
    return location;
}

ActorLocation Outline::require(std::string_view path) {
    ActorLocation location = find(path);
    const auto may_bring_children = [&](const Node* item) {
        return item->name() == "prefab" || item == behaviours_of(location.holder);
    };
    if (!location.written() && std::ranges::none_of(items(location.holder), may_bring_children)) {
        throw Error{fmt::format(R"(the file has no actor "{}")", path)};
    }
    if (is_numbered(location.below)) {
        throw Error{fmt::format(R"("{}" has no name of its own in its prefab or model, so an )"
                                "instance cannot change it; name it there",
                                path)};
    }
    return location;
}

Node& Outline::written(std::string_view path, std::string_view verb) {
    const ActorLocation location = require(path);
    if (!location.written()) {
        throw Error{
            fmt::format(R"("{}" comes with the prefab or model of "{}", so it cannot be {})",
                        last_part(path), last_part(path_of(*location.holder)), verb)};
    }
    return *location.holder;
}

Node& Outline::writable(std::string_view path) {
    const ActorLocation location = require(path);
    if (!location.layers.empty()) {
        return *location.layers.front();
    }
    return insert(ensure(*location.holder, "overrides", Value::Map{}), last, location.below,
                  Value::Map{});
}

std::string Outline::path_of(Node& actor) {
    if (&actor == &root()) {
        const std::string name = is_prefab_ ? name_of(actor) : "";
        return is_prefab_ ? '/' + (name.empty() ? SceneFormat::root_name(file_) : name) : "";
    }
    Node& container = *actor.parent;
    if (container.parent == nullptr) {
        return {};
    }
    const std::string above = path_of(*container.parent);
    if (container.is_list()) {
        labels(container);
        return child_path(above, actor.label);
    }
    return is_override(actor) ? full_path(above, actor.name()).value_or("") : "/:" + actor.name();
}

std::vector<Node*> Outline::children(std::string_view parent) {
    if (parent.empty() && is_prefab_) {
        root().label = path_of(root()).substr(1);
        return {&root()};
    }
    if (parent.empty()) {
        return labelled(member(&root(), "actors"));
    }
    std::vector<Node*> all;
    for (Node* layer : find(parent).layers) {
        const std::vector<Node*>& more = labelled(member(layer, "children"));
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

Node& Outline::list_for(std::string_view parent) {
    if (parent.empty() && is_prefab_) {
        throw Error{"a prefab file holds one actor; put others inside it"};
    }
    return parent.empty() ? ensure(root(), "actors", Value::List{})
                          : ensure(writable(parent), "children", Value::List{});
}

Node* Outline::behaviours_of(Node* actor) {
    const std::vector<Node*>& all = items(actor);
    const auto list = std::ranges::find_if(all, SceneFormat::lists_behaviours, &Node::plain_key);
    return list != all.end() ? *list : nullptr;
}

Node& Outline::ensure(Node& object, std::string_view key, const Value& initial) {
    if (Node* found = key == "behaviours" ? behaviours_of(&object) : member(&object, key)) {
        return *found;
    }
    const std::vector<Node*>& all = items(&object);
    const auto later = std::ranges::find_if(
        all, [&](const Node* item) { return rank_of(item->name()) > rank_of(key); });
    const bool is_long = rank_of(key) < rank_of("name") ||
                         (rank_of(key) >= rank_of("behaviours") && !is_override(object));
    return insert(object, later - all.begin(), key, initial,
                  is_long ? Layout::own_line : Layout::same_line);
}

void Outline::prune_empty(Node* node) {
    const auto is_spare = [](const Node& it) {
        return is_override(it) ||
               (rank_of(it.name()) >= rank_of("tags") && rank_of(it.name()) < rank_of("prefabs") &&
                (it.parent->parent == nullptr || it.parent->name() != "prefabs"));
    };
    while (node != nullptr && node->parent != nullptr && is_spare(*node) && erase_if_empty(node)) {
        node = node->parent;
    }
}

}  // namespace troupe::editor

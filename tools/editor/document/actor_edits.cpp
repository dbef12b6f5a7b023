// The edits that change a document's tree of actors.

#include "document/actor_paths.hpp"
#include "document/document_state.hpp"
#include "document/references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace troupe::editor {
namespace {

using Paths = std::vector<std::string>;

void check_name(std::string_view name) {
    if (name.empty() || name == "." || name == ".." || name.starts_with('@') ||
        name.find_first_of("/:") != std::string_view::npos || is_numbered(name)) {
        throw Error{fmt::format(R"("{}" cannot be a name: it must not be empty, "." or "..", hold )"
                                R"("/" or ":", start with "@", or end with "#" and a number)",
                                name)};
    }
}

std::string label_for(std::string_view verb, const Paths& actors) {
    return actors.size() == 1 ? fmt::format("{} {}", verb, last_part(actors.front()))
                              : fmt::format("{} {} actors", verb, actors.size());
}

/// An actor that is in a list, and so can leave it.
Node& listed(Outline& outline, std::string_view path, std::string_view verb) {
    Node& actor = outline.written(path, verb);
    if (actor.parent == nullptr || !actor.parent->is_list()) {
        throw Error{fmt::format("the top of a prefab cannot be {}", verb)};
    }
    return actor;
}

void set_name(Outline& outline, Node& actor, std::string_view name) {
    outline.assign(outline.ensure(actor, "name", name), name);
    if (actor.parent != nullptr) {
        outline.relabel(*actor.parent);
    }
}

/// The written actors from the root down to this one.
std::vector<Node*> line_to(Outline& outline, std::string_view path) {
    std::vector<Node*> line;
    for (std::string at{path}; !at.empty(); at = parent_path(at)) {
        if (const Spot spot = outline.find(at); spot.written()) {
            line.insert(line.begin(), spot.holder);
        }
    }
    return line;
}

void name_all(Outline& outline, const std::vector<Node*>& actors) {
    for (Node* actor : actors) {
        if (const std::string path = outline.path_of(*actor); is_numbered(last_part(path))) {
            const std::string given = outline.name_of(*actor);
            set_name(outline, *actor,
                     outline.free_name(parent_path(path), given.empty() ? "actor" : given));
        }
    }
}

/// A path that stays true while unnamed actors above it come, go and get names.
class Anchor {
public:
    Anchor(Outline& outline, std::string_view path)
        : outline_{outline}, spot_{path.empty() ? Spot{} : outline.require(path)} {}

    [[nodiscard]] std::string path() const {
        const std::string above = spot_.holder != nullptr ? outline_.path_of(*spot_.holder) : "";
        return spot_.below.empty() ? above : child_path(above, spot_.below);
    }

private:
    Outline& outline_;
    Spot spot_;
};

struct Rewrite {
    Reference reference;
    std::string path;
};

/// What must be written differently once the subtree at `from` is at `to`.
std::vector<Rewrite> rewrites_for(DocumentState& state, const std::string& from,
                                  const std::string& to) {
    const auto moved = [&](const std::string& path) {
        return is_within(path, from) ? to + path.substr(from.size()) : path;
    };
    std::vector<Rewrite> rewrites;
    for (Reference& reference : references_near(state.outline(), state.types, {from})) {
        const std::string holder = moved(reference.holder);
        const std::string target = moved(reference.target);
        if (full_path(holder, reference.written) == target) {
            continue;
        }
        if (reference.kind == Reference::Kind::override_key && !is_within(target, holder)) {
            throw Error{fmt::format(R"("{}" has an override of "{}", so it must stay inside)",
                                    last_part(holder), reference.written)};
        }
        std::string path =
            reference.written.starts_with('/') ? target : relative_path(holder, target);
        rewrites.push_back({std::move(reference), std::move(path)});
    }
    return rewrites;
}

void carry_out(Outline& outline, const std::vector<Rewrite>& rewrites) {
    for (const auto& [reference, path] : rewrites) {
        reference.rewrite(outline, path);
    }
}

std::string add(Outline& outline, std::string_view parent, std::string_view wanted,
                Value::Map entries) {
    check_name(wanted);
    Node& list = outline.list_for(parent);
    const std::string name = outline.free_name(parent, wanted);
    entries.insert(entries.begin(), {"name", name});
    outline.insert(list, Syntax::last, {}, entries, Layout::own_line);
    outline.relabel(list);
    return child_path(parent, name);
}

/// Chooses the actor's name under another parent, and makes the paths in the file fit the move.
void prepare_move(DocumentState& state, Node& actor, const Anchor& parent) {
    Outline& outline = state.outline();
    const std::string given = outline.name_of(actor);
    std::string name;
    const auto plan = [&] {
        name = given.empty() ? "#0" : outline.free_name(parent.path(), given);
        return rewrites_for(state, outline.path_of(actor), child_path(parent.path(), name));
    };
    std::vector<Rewrite> rewrites = plan();
    if (std::ranges::any_of(rewrites, is_numbered, &Rewrite::path)) {
        name_all(outline, line_to(outline, parent_path(outline.path_of(actor))));
        name_all(outline, line_to(outline, parent.path()));
        rewrites = plan();
    }
    carry_out(outline, rewrites);
    if (!given.empty()) {
        set_name(outline, actor, name);
    }
    if (Node* lane = outline.member(&actor, "lane"); lane != nullptr && !parent.path().empty()) {
        outline.erase(*lane);
    }
}

Node& move_one(DocumentState& state, Node& actor, const Anchor& parent, const Node* before) {
    Outline& outline = state.outline();
    if (parent_path(outline.path_of(actor)) != parent.path()) {
        prepare_move(state, actor, parent);
    } else if (!outline.name_of(actor).empty()) {
        // Of instances that share their prefab's name, the first has it.
        name_all(outline, {&actor});
        set_name(outline, actor, last_part(outline.path_of(actor)));
    }
    Node& list = before != nullptr ? *before->parent : outline.list_for(parent.path());
    Node& old_list = *actor.parent;
    const Clip clip = outline.cut(actor);
    Node& moved = outline.paste(list, before != nullptr ? before->place() : Syntax::last, {}, clip,
                                Layout::own_line);
    outline.relabel(old_list);
    outline.relabel(list);
    outline.tidy(&old_list);
    return moved;
}

/// Gives the nodes that must go, so that nothing names the dead.
std::vector<Node*> cut_ties(DocumentState& state, const Paths& dead) {
    const std::unordered_set<std::string> tops{dead.begin(), dead.end()};
    const auto dies = [&](std::string path) {
        while (!path.empty() && !tops.contains(path)) {
            path = parent_path(path);
        }
        return !path.empty();
    };
    std::vector<Node*> going;
    for (const Reference& reference : references_near(state.outline(), state.types, dead)) {
        if (!dies(reference.target) || dies(reference.holder)) {
            continue;
        }
        if (reference.kind == Reference::Kind::field) {
            state.outline().assign(*reference.node, nullptr);
        } else {
            const bool is_key = reference.kind == Reference::Kind::override_key;
            going.push_back(is_key ? reference.node : reference.node->parent);
        }
    }
    return going;
}

/// Inside a prefab, paths to its own parts are relative and the others are full.
void make_portable(DocumentState& state, const std::string& top) {
    for (const Reference& reference : references_near(state.outline(), state.types, {top})) {
        const bool inward = is_within(reference.target, top);
        const std::string path =
            inward ? relative_path(reference.holder, reference.target) : reference.target;
        if (is_within(reference.holder, top) && inward == reference.written.starts_with('/') &&
            !is_numbered(path)) {
            reference.rewrite(state.outline(), path);
        }
    }
}

void extract_prefab(Outline& outline, Node& actor, std::string_view name) {
    Node& prefabs = outline.ensure(outline.root(), "prefabs", Value::Map{});
    Node& prefab =
        outline.paste(prefabs, Syntax::last, name, outline.copy(actor), Layout::own_line);
    outline.assign(actor, nullptr);
    outline.assign(actor, Value::Map{});
    for (const std::string_view key : {"name", "lane", "position", "rotation"}) {
        if (Node* own = outline.member(&prefab, key)) {
            outline.paste(actor, Syntax::last, key, outline.cut(*own), Layout::same_line);
        }
    }
    outline.ensure(actor, "prefab", name);
}

}  // namespace

std::string Document::add_actor(std::string_view parent, std::string_view name) {
    std::string path;
    edit(fmt::format("Add {}", name), [&] { path = add(state_->outline(), parent, name, {}); });
    return path;
}

std::string Document::place(std::string_view parent, std::string_view prefab) {
    std::string name = std::filesystem::path{prefab}.stem().string();
    std::ranges::replace_if(name, [](char it) { return it == ':' || it == '@' || it == '#'; }, '_');
    std::string path;
    edit("Place " + name, [&] {
        path = add(state_->outline(), parent, name,
                   {{"prefab", state_->relative_file(std::string{prefab})}});
    });
    return path;
}

void Document::remove_actors(const Paths& actors) {
    const Paths dead = outermost(actors);
    edit(label_for("Delete", dead), [&] {
        Outline& outline = state_->outline();
        std::vector<Node*> going = cut_ties(*state_, dead);
        for (const std::string& path : dead) {
            if (const Spot spot = outline.require(path); spot.written()) {
                going.push_back(&listed(outline, path, "deleted"));
            } else {
                const bool is_type = state_->types.behaviour(spot.below) != nullptr;
                outline.insert(outline.ensure(*spot.holder, "without", Value::List{}), Syntax::last,
                               {}, (is_type ? "./" : "") + spot.below);
            }
        }
        // From the end, so that a long list does not shift for each.
        std::for_each(going.rbegin(), going.rend(), [&](Node* node) {
            outline.erase(*node);
            outline.relabel(*node->parent);
            outline.tidy(node->parent);
        });
    });
}

std::string Document::rename(std::string_view actor, std::string_view name) {
    const std::string from{actor};
    std::string to = child_path(parent_path(actor), name);
    edit(label_for("Rename", {from}), [&] {
        Outline& outline = state_->outline();
        Node& node = outline.written(actor, "renamed");
        if (to == from) {
            return;
        }
        check_name(name);
        if (outline.find(to).written()) {
            throw Error{fmt::format(R"(a sibling is already named "{}")", name)};
        }
        carry_out(outline, rewrites_for(*state_, from, to));
        set_name(outline, node, name);
    });
    return to;
}

std::string Document::duplicate(std::string_view actor) {
    std::string path;
    edit(label_for("Duplicate", {std::string{actor}}), [&] {
        Outline& outline = state_->outline();
        Node& original = listed(outline, actor, "duplicated");
        const std::string given = outline.name_of(original);
        const std::string name =
            outline.free_name(parent_path(actor), given.empty() ? "actor" : given);
        Node& copy = outline.paste(*original.parent, original.place() + 1, {},
                                   outline.copy(original), Layout::own_line);
        set_name(outline, copy, name);
        path = child_path(parent_path(actor), name);
        for (const Reference& reference : references_near(outline, state_->types, {path})) {
            if (is_within(reference.holder, path) && is_within(reference.target, actor)) {
                const std::string target = path + reference.target.substr(actor.size());
                reference.rewrite(outline, reference.written.starts_with('/')
                                               ? target
                                               : relative_path(reference.holder, target));
            }
        }
    });
    return path;
}

Paths Document::move(const Paths& actors, std::string_view parent, std::string_view before) {
    Paths paths;
    edit(label_for("Move", actors), [&] {
        Outline& outline = state_->outline();
        if (outermost(actors).size() != actors.size()) {
            throw Error{"an actor moves with its parent, and cannot be moved beside it too"};
        }
        std::vector<Node*> nodes;
        for (const std::string& actor : actors) {
            if (is_within(parent, actor)) {
                throw Error{fmt::format(R"("{}" cannot go inside itself)", last_part(actor))};
            }
            nodes.push_back(&listed(outline, actor, "moved"));
        }
        const Node* next = nullptr;
        const Node* wanted = before.empty() ? nullptr : &listed(outline, before, "displaced");
        const std::vector<Node*> siblings = outline.children(parent);
        for (auto at = std::ranges::find(siblings, wanted); at != siblings.end() && !next; ++at) {
            next = std::ranges::find(nodes, *at) == nodes.end() ? *at : nullptr;
        }
        const Anchor anchor{outline, parent};
        for (Node*& node : nodes) {
            node = &move_one(*state_, *node, anchor, next);
        }
        for (Node* node : nodes) {
            paths.push_back(outline.path_of(*node));
        }
    });
    return paths;
}

std::string Document::make_prefab(const Paths& actors, std::string_view name) {
    std::string path;
    edit(fmt::format("Make the prefab {}", name), [&] {
        Outline& outline = state_->outline();
        check_name(name);
        if (outline.is_prefab()) {
            throw Error{"only a scene can hold prefabs, and this file is one itself"};
        }
        if (outline.find(child_path("", ':' + std::string{name})).written()) {
            throw Error{fmt::format(R"(there is already a prefab named "{}")", name)};
        }
        const Paths parts = outermost(actors);
        const auto apart = [&](const std::string& part) {
            return parent_path(part) != parent_path(parts.front());
        };
        if (parts.empty() || std::ranges::any_of(parts, apart)) {
            throw Error{"a prefab is made from one actor, or from several with the same parent"};
        }
        path = parts.front();
        if (parts.size() > 1) {
            path = parent_path(move(parts, add_actor(parent_path(path), name)).front());
        }
        Node& actor = listed(outline, path, "made a prefab");
        make_portable(*state_, path);
        extract_prefab(outline, actor, name);
    });
    return path;
}

Mention Document::reference(std::string_view holder, std::string_view target) {
    const auto spell = [](const std::string& from, const std::string& to) {
        const bool one_tree = from.starts_with('/') && to.starts_with('/') &&
                              parts_of(from).front() == parts_of(to).front();
        return Mention{from, one_tree ? relative_path(from, to) : to};
    };
    Mention mention = spell(std::string{holder}, std::string{target});
    if (is_numbered(mention.written)) {
        edit("Name an actor", [&] {
            Outline& outline = state_->outline();
            const bool is_actor = holder.starts_with('/');
            const Anchor from{outline, is_actor ? holder : ""};
            const Anchor to{outline, target};
            name_all(outline, line_to(outline, target));
            mention = spell(is_actor ? from.path() : std::string{holder}, to.path());
        });
    }
    return mention;
}

bool Document::is_prefab() const {
    return state_->ask([](Outline& outline) { return outline.is_prefab(); });
}

bool Document::writes(std::string_view actor) const {
    return state_->ask([&](Outline& outline) { return outline.find(actor).written(); });
}

std::string Document::path_at(std::size_t offset) const {
    return state_->ask([&](Outline& outline) {
        Node* node = outline.at(offset);
        return node != nullptr ? outline.path_of(*node) : "";
    });
}

std::optional<std::size_t> Document::offset_of(std::string_view actor) const {
    return state_->ask([&](Outline& outline) {
        const Spot spot = outline.find(actor);
        return spot.layers.empty() ? std::nullopt
                                   : std::optional{outline.offset_of(*spot.layers.front())};
    });
}

Paths Document::children(std::string_view parent) const {
    return state_->ask([&](Outline& outline) {
        Paths labels;
        for (const Node* child : outline.children(parent)) {
            labels.push_back(child->label);
        }
        return labels;
    });
}

Paths Document::prefabs() const {
    return state_->ask([](Outline& outline) {
        Paths names;
        for (const Node* prefab : outline.items(outline.member(&outline.root(), "prefabs"))) {
            names.push_back(prefab->name());
        }
        return names;
    });
}

std::string Document::prefab_of(std::string_view actor) const {
    return state_->ask([&](Outline& outline) {
        const Spot spot = outline.find(actor);
        const Node* prefab = spot.written() ? outline.member(spot.holder, "prefab") : nullptr;
        return prefab != nullptr ? prefab->string() : "";
    });
}

}  // namespace troupe::editor

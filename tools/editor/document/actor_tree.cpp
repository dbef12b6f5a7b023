#include "document/actor_tree.hpp"

#include "document/actor_paths.hpp"
#include "document/document_state.hpp"
#include "document/names.hpp"
#include "document/rewrites.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

namespace troupe::editor {
namespace {

using Paths = std::vector<std::string>;

/// Returns the actor's node. Throws unless the node is in a list, from which it can be removed.
Node& listed(Outline& outline, std::string_view path, std::string_view verb) {
    Node& actor = outline.written(path, verb);
    if (actor.parent == nullptr || !actor.parent->is_list()) {
        throw Error{fmt::format("the top of a prefab cannot be {}", verb)};
    }
    return actor;
}

/// Returns the actors along the path that are written in this file, starting at the root.
std::vector<Node*> ancestor_chain(Outline& outline, std::string_view path) {
    std::vector<Node*> line;
    for (std::string at{path}; !at.empty(); at = parent_path(at)) {
        if (const ActorLocation location = outline.find(at); location.written()) {
            line.insert(line.begin(), location.holder);
        }
    }
    return line;
}

void name_all(Outline& outline, const std::vector<Node*>& actors) {
    for (Node* actor : actors) {
        if (const std::string path = outline.path_of(*actor); is_numbered(last_part(path))) {
            set_name(outline, *actor,
                     NameAllocator{outline}.take(parent_path(path), outline.name_of(*actor)));
        }
    }
}

/// A path that stays valid while unnamed actors above it are added, removed and named.
class StablePath {
public:
    StablePath(Outline& outline, std::string_view path)
        : outline_{outline}, location_{path.empty() ? ActorLocation{} : outline.require(path)} {}

    [[nodiscard]] std::string path() const {
        const std::string above =
            location_.holder != nullptr ? outline_.path_of(*location_.holder) : "";
        return location_.below.empty() ? above : child_path(above, location_.below);
    }

private:
    Outline& outline_;
    ActorLocation location_;
};

std::string add(Outline& outline, std::string_view parent, std::string_view wanted,
                Value::Map entries) {
    check_name(wanted);
    Node& list = outline.list_for(parent);
    const std::string name = NameAllocator{outline}.take(parent, wanted);
    entries.insert(entries.begin(), {"name", name});
    outline.insert(list, Syntax::last, {}, entries, Layout::own_line);
    outline.relabel(list);
    return child_path(parent, name);
}

/// Rewrites the file's paths for a move, and returns the names that the actors will have after the
/// move. Each change relabels the parent's list, so nothing is renamed until the whole move has
/// been planned.
Paths plan_move(DocumentState& state, const std::vector<Node*>& actors, const StablePath& parent) {
    Outline& outline = state.outline();
    Paths names;
    const auto plan = [&] {
        const std::string under = parent.path();
        NameAllocator allocator{outline};
        Moves moves;
        names.clear();
        for (Node* actor : actors) {
            const std::string from = outline.path_of(*actor);
            const std::string given = outline.name_of(*actor);
            const bool stays = parent_path(from) == under;
            // When instances share their prefab's name, only the first has that name in its path.
            // So each instance is given a name of its own.
            const bool keeps = given.empty() || (stays && last_part(from) == given);
            names.push_back(keeps ? given : allocator.take(under, given));
            if (!stays) {
                const std::string nameless = fmt::format("#00{}", names.size());
                moves[from] = child_path(under, given.empty() ? nameless : names.back());
            }
        }
        return rewrites_for(state, moves);
    };
    std::vector<Rewrite> rewrites = plan();
    if (std::ranges::any_of(rewrites, is_numbered, &Rewrite::path)) {
        for (Node* actor : actors) {
            name_all(outline, ancestor_chain(outline, parent_path(outline.path_of(*actor))));
        }
        name_all(outline, ancestor_chain(outline, parent.path()));
        rewrites = plan();
    }
    apply_rewrites(outline, rewrites);
    return names;
}

/// Replaces each pointer in `actors` with the actor's node in the new place.
void move_all(DocumentState& state, std::vector<Node*>& actors, const StablePath& parent,
              const Node* before) {
    Outline& outline = state.outline();
    const Paths names = plan_move(state, actors, parent);
    const bool to_root = parent.path().empty();
    Node& list = before != nullptr ? *before->parent : outline.list_for(parent.path());
    std::unordered_set<Node*> old_lists;
    auto name = names.begin();
    for (Node*& actor : actors) {
        if (!name->empty()) {
            set_name(outline, *actor, *name);
        }
        ++name;
        if (Node* lane = outline.member(actor, "lane"); lane != nullptr && !to_root) {
            outline.erase(*lane);
        }
        old_lists.insert(actor->parent);
        const Clip clip = outline.cut(*actor);
        actor = &outline.paste(list, before != nullptr ? before->place() : Syntax::last, {}, clip,
                               Layout::own_line);
    }
    outline.relabel(list);
    // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): none touches another.
    for (Node* old : old_lists) {
        outline.relabel(*old);
        outline.prune_empty(old);
    }
}

void extract_prefab(Outline& outline, Node& actor, std::string_view name) {
    Node& prefabs = outline.ensure(outline.root(), "prefabs", Value::Map{});
    Node& prefab =
        outline.paste(prefabs, Syntax::last, name, outline.copy(actor), Layout::own_line);
    outline.assign(actor, nullptr);
    outline.assign(actor, Value::Map{});
    for (const std::string_view key :
         {"name", "lane", "position", "position.x", "position.y", "position.z", "rotation",
          "rotation.x", "rotation.y", "rotation.z"}) {
        if (Node* own = outline.member(&prefab, key)) {
            outline.paste(actor, Syntax::last, key, outline.cut(*own), Layout::same_line);
        }
    }
    outline.ensure(actor, "prefab", name);
}

std::string rename_prefab(DocumentState& state, Node& prefab, std::string_view name) {
    const std::string path = "/:" + std::string{name};
    if (name != prefab.plain_key && state.outline().find(path).written()) {
        throw Error{fmt::format(R"(there is already a prefab named "{}")", name)};
    }
    replace_prefab(state.outline(), state.types, prefab.name(), std::string{name});
    state.outline().set_key(prefab, name);
    return path;
}

}  // namespace

std::string ActorTree::add_actor(std::string_view parent, std::string_view name) {
    std::string path;
    state_->edit(fmt::format("Add {}", name),
                 [&] { path = add(state_->outline(), parent, name, {}); });
    return path;
}

std::string ActorTree::place(std::string_view parent, std::string_view prefab) {
    std::string name = std::filesystem::path{prefab}.stem().string();
    std::ranges::replace_if(name, [](char it) { return it == ':' || it == '@' || it == '#'; }, '_');
    std::string path;
    state_->edit("Place " + name, [&] {
        path = add(state_->outline(), parent, name,
                   {{"prefab", state_->relative_file(std::string{prefab})}});
    });
    return path;
}

void ActorTree::remove_actors(const Paths& actors) {
    const Paths removed = outermost(actors);
    state_->edit(label_for("Delete", removed), [&] {
        Outline& outline = state_->outline();
        std::vector<Node*> to_erase =
            clear_references_into(*state_, with_instances(*state_, removed));
        for (const std::string& path : removed) {
            if (const ActorLocation location = outline.require(path); location.written()) {
                to_erase.push_back(&listed(outline, path, "deleted"));
            } else {
                const bool is_type = state_->types.behaviour(location.below) != nullptr;
                outline.insert(outline.ensure(*location.holder, "without", Value::List{}),
                               Syntax::last, {}, (is_type ? "./" : "") + location.below);
            }
        }
        // Erase from the end, so that a long list does not shift at each removal.
        std::for_each(to_erase.rbegin(), to_erase.rend(), [&](Node* node) {
            outline.erase(*node);
            outline.relabel(*node->parent);
            outline.prune_empty(node->parent);
        });
    });
}

Paths ActorTree::references_into(const Paths& actors) const {
    return state_->query([&](Outline& outline) {
        Paths references;
        for (const Reference& reference :
             editor::references_into(*state_, with_instances(*state_, outermost(actors)))) {
            const auto beside = [&](std::string_view key) {
                const Node* found = outline.member(
                    reference.user != nullptr ? reference.user : reference.node->parent, key);
                return found != nullptr ? found->string() : "";
            };
            const std::array what{
                fmt::format(R"(the value "{}")", reference.written), "the wire on " + beside("on"),
                !beside("property").empty() ? "the binding of " + beside("property")
                : !beside("name").empty() ? fmt::format(R"(the step or rule "{}")", beside("name"))
                : !beside("on").empty()   ? "the wire or transition on " + beside("on")
                                          : "the transition to " + beside("to"),
                fmt::format(R"(the override of "{}")", reference.written),
                fmt::format(R"(the removal of "{}")", reference.written)};
            const std::string where = !reference.prefab.empty() ? "the prefab " + reference.prefab
                                      : reference.holder.starts_with("/:")
                                          ? "the prefab " + reference.holder.substr(2)
                                      : reference.holder.empty() ? "a subsystem"
                                                                 : reference.holder;
            references.push_back(
                fmt::format("{} in {}", what.at(static_cast<std::size_t>(reference.kind)), where));
        }
        return references;
    });
}

std::string ActorTree::rename(std::string_view actor, std::string_view name) {
    const std::string from{actor};
    std::string to = child_path(parent_path(actor), name);
    state_->edit(label_for("Rename", {from}), [&] {
        Outline& outline = state_->outline();
        Node& node = outline.written(actor, "renamed");
        if (to == from) {
            return;
        }
        check_name(name);
        if (from.starts_with("/:") && parent_path(from).empty()) {
            to = rename_prefab(*state_, node, name);
            return;
        }
        if (outline.find(to).written()) {
            throw Error{fmt::format(R"(a sibling is already named "{}")", name)};
        }
        apply_rewrites(outline, rewrites_for(*state_, {{from, to}}));
        set_name(outline, node, name);
    });
    return to;
}

Paths ActorTree::duplicate(const Paths& actors) {
    const Paths tops = outermost(actors);
    Paths paths;
    state_->edit(label_for("Duplicate", tops), [&] {
        Outline& outline = state_->outline();
        NameAllocator allocator{outline};
        Moves originals;
        std::vector<std::pair<Node*, std::string>> work;
        for (const std::string& top : tops) {
            Node& original = listed(outline, top, "duplicated");
            work.emplace_back(&original,
                              allocator.take(parent_path(top), outline.name_of(original)));
            originals[paths.emplace_back(child_path(parent_path(top), work.back().second))] = top;
        }
        for (const auto& [original, name] : work) {
            Node& copy = outline.paste(*original->parent, original->place() + 1, {},
                                       outline.copy(*original), Layout::own_line);
            set_name(outline, copy, name);
        }
        retarget_copies(*state_, originals);
    });
    return paths;
}

Paths ActorTree::move(const Paths& actors, std::string_view parent, std::string_view before) {
    Paths paths;
    state_->edit(label_for("Move", actors), [&] {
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
        move_all(*state_, nodes, StablePath{outline, parent}, next);
        for (Node* node : nodes) {
            paths.push_back(outline.path_of(*node));
        }
    });
    return paths;
}

std::string ActorTree::make_prefab(const Paths& actors, std::string_view name) {
    std::string path;
    state_->edit(fmt::format("Make the prefab {}", name), [&] {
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
        make_inner_paths_relative(*state_, path);
        extract_prefab(outline, actor, name);
    });
    return path;
}

PathReference ActorTree::reference(std::string_view holder, std::string_view target) {
    const auto spell = [](const std::string& from, const std::string& to) {
        const bool one_tree = from.starts_with('/') && to.starts_with('/') &&
                              parts_of(from).front() == parts_of(to).front();
        return PathReference{from, one_tree ? relative_path(from, to) : to};
    };
    PathReference reference = spell(std::string{holder}, std::string{target});
    if (is_numbered(reference.written)) {
        state_->edit("Name an actor", [&] {
            Outline& outline = state_->outline();
            const bool is_actor = holder.starts_with('/');
            const StablePath from{outline, is_actor ? holder : ""};
            const StablePath to{outline, target};
            name_all(outline, ancestor_chain(outline, target));
            reference = spell(is_actor ? from.path() : std::string{holder}, to.path());
        });
    }
    return reference;
}

bool ActorTree::is_prefab() const {
    return state_->query([](Outline& outline) { return outline.is_prefab(); });
}

bool ActorTree::writes(std::string_view actor) const {
    return state_->query([&](Outline& outline) { return outline.find(actor).written(); });
}

std::string ActorTree::path_at(std::size_t offset) const {
    return state_->query([&](Outline& outline) {
        Node* node = outline.at(offset);
        return node != nullptr ? outline.path_of(*node) : "";
    });
}

std::optional<std::size_t> ActorTree::offset_of(std::string_view actor) const {
    return state_->query([&](Outline& outline) {
        const ActorLocation location = outline.find(actor);
        return location.layers.empty() ? std::nullopt
                                       : std::optional{outline.offset_of(*location.layers.front())};
    });
}

std::string ActorTree::path_around(std::size_t offset) const {
    return state_->query([&](Outline& outline) {
        const auto holds = [&](const Node* actor) {
            return offset - outline.offset_of(*actor) < actor->text.size();
        };
        for (std::string path;;) {
            const std::vector<Node*> inside = outline.children(path);
            const auto found = std::ranges::find_if(inside, holds);
            if (found == inside.end()) {
                return path;
            }
            path = child_path(path, (*found)->label);
        }
    });
}

Paths ActorTree::children(std::string_view parent) const {
    return state_->query([&](Outline& outline) {
        Paths labels;
        for (const Node* child : outline.children(parent)) {
            labels.push_back(child->label);
        }
        return labels;
    });
}

Paths ActorTree::prefabs() const {
    return state_->query([](Outline& outline) {
        Paths names;
        for (const Node* prefab : outline.items(outline.member(&outline.root(), "prefabs"))) {
            names.push_back(prefab->name());
        }
        return names;
    });
}

std::string ActorTree::prefab_of(std::string_view actor) const {
    return state_->query([&](Outline& outline) {
        const ActorLocation location = outline.find(actor);
        const Node* prefab =
            location.written() ? outline.member(location.holder, "prefab") : nullptr;
        return prefab != nullptr ? prefab->string() : "";
    });
}

}  // namespace troupe::editor

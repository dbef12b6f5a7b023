#include "document/clipboard.hpp"

#include "document/actor_paths.hpp"
#include "document/fragment.hpp"
#include "document/names.hpp"
#include "document/rewrites.hpp"

#include <algorithm>

namespace troupe::editor {
namespace {

using Paths = std::vector<std::string>;

/// Makes the paths among the actors hold once they are siblings with those names, and makes their
/// other paths start from the root.
void detach(DocumentState& state, const Moves& moves) {
    Paths tops;
    for (const auto& entry : moves) {
        tops.push_back(entry.first);
    }
    for (const Reference& reference : references_near(state.outline(), state.types, tops)) {
        const std::optional<std::string> holder = moved(moves, reference.holder);
        const std::optional<std::string> target = moved(moves, reference.target);
        if (!holder || !reference.prefab.empty()) {
            continue;
        }
        if (!target) {
            reference.rewrite(state.outline(), reference.target);
        } else if (reference.written.starts_with('/') ||
                   full_path(*holder, reference.written) != target) {
            reference.rewrite(state.outline(), relative_path(*holder, *target));
        }
    }
}

bool may_exist(Outline& outline, const std::string& path) try {
    return outline.require(path).holder != nullptr;
} catch (const Error&) {
    return false;
}

/// Returns the paths that it has removed.
Paths drop_missing(Fragment& fragment, Outline& target) {
    Paths missing;
    fragment.state.edit({}, [&] {
        Outline& outline = fragment.state.outline();
        for (const Reference& reference : all_references(outline, fragment.state.types)) {
            if (reference.written.starts_with('/') && !may_exist(outline, reference.target) &&
                !may_exist(target, reference.target) &&
                std::ranges::count(missing, reference.target) == 0) {
                missing.push_back(reference.target);
            }
        }
        for (Node* node : clear_references_into(fragment.state, missing)) {
            outline.erase(*node);
            outline.prune_empty(node->parent);
        }
    });
    return missing;
}

/// Returns the new paths of the roots, and makes the paths among them lead there.
Paths rename_roots(Fragment& fragment, Outline& target, std::string_view parent) {
    Paths paths;
    fragment.state.edit({}, [&] {
        Outline& outline = fragment.state.outline();
        NameAllocator allocator{target};
        Moves moves;
        const std::vector<Node*> roots = fragment.roots();
        for (Node* root : roots) {
            paths.push_back(child_path(parent, allocator.take(parent, outline.name_of(*root))));
            moves['/' + root->label] = paths.back();
        }
        for (const Reference& reference : all_references(outline, fragment.state.types)) {
            const std::optional<std::string> holder = moved(moves, reference.holder);
            const std::optional<std::string> now = moved(moves, reference.target);
            // From the root, a path means the actor that is here already, if there is one.
            if (holder && now && reference.prefab.empty() &&
                full_path(*holder, reference.written) != now &&
                !(reference.written.starts_with('/') && may_exist(target, reference.target))) {
                reference.rewrite(outline, relative_path(*holder, *now));
            }
        }
        for (std::size_t at = 0; at < roots.size(); ++at) {
            set_name(outline, *roots[at], last_part(paths[at]));
            if (Node* lane = outline.member(roots[at], "lane");
                lane != nullptr && !parent.empty()) {
                outline.erase(*lane);
            }
        }
    });
    return paths;
}

}  // namespace

std::string Clipboard::copy(const Paths& actors) const {
    std::string list;
    state_->try_out([&] {
        Outline& outline = state_->outline();
        Outline nothing{"{}", {}, state_->types.format()};
        NameAllocator allocator{nothing};
        Moves moves;
        std::vector<std::pair<Node*, std::string>> tops;
        for (const std::string& top : outermost(actors)) {
            Node& actor = outline.written(top, "copied");
            const std::string name = top.starts_with("/:") && parent_path(top).empty()
                                         ? top.substr(2)
                                         : outline.name_of(actor);
            moves[top] = '/' + tops.emplace_back(&actor, allocator.take("", name)).second;
        }
        detach(*state_, moves);
        for (const auto& [actor, name] : tops) {
            set_name(outline, *actor, name);
            list += (list.empty() ? "" : ",\n") + outline.copy(*actor).json;
        }
    });
    const bool is_one = outermost(actors).size() == 1;
    Fragment fragment{state_->types, state_->file, is_one ? list : "[\n" + list + "\n]"};
    fragment.take_prefabs(*state_);
    fragment.take_declarations(*state_);
    return fragment.state.text;
}

void Clipboard::paste_declarations(const std::string& text) {
    state_->edit("Paste",
                 [&] { Fragment{state_->types, state_->file, text}.give_declarations(*state_); });
}

Clipboard::Pasted Clipboard::paste(const std::string& text, std::string_view parent) {
    Pasted pasted;
    state_->edit("Paste", [&] {
        Fragment fragment{state_->types, state_->file, text};
        if (fragment.roots().empty()) {
            throw Error{"the text holds no actors"};
        }
        Outline& outline = state_->outline();
        pasted.missing = drop_missing(fragment, outline);
        pasted.actors = rename_roots(fragment, outline, parent);
        fragment.prepare_for(*state_);
        Node& list = outline.list_for(parent);
        for (const Node* root : fragment.roots()) {
            outline.paste(list, Syntax::last, {}, fragment.state.outline().copy(*root),
                          Layout::own_line);
        }
        outline.relabel(list);
    });
    return pasted;
}

}  // namespace troupe::editor

#include "document/references.hpp"

#include "document/actor_paths.hpp"

#include <algorithm>

namespace troupe::editor {
namespace {

class Search {
public:
    Search(Outline& outline, const Types& types, const std::vector<std::string>& tops)
        : outline_{outline}, types_{types}, tops_{tops} {
        for (const std::string& top : tops) {
            names_.push_back(last_part(top));
        }
    }

    std::vector<Reference> run();

private:
    [[nodiscard]] bool may_matter(const Node& actor, const std::string& path) const;
    void in_actors(Node* list, const std::string& parent);
    void in_actor(Node& actor, const std::string& path);
    void in_wire(Node& wire);
    void in_fields(Node* object, const meta::Description* type);
    void in_value(Node& value, const meta::FieldType* type);
    void note(Reference::Kind kind, Node& node, const std::string& written);

    Outline& outline_;
    const Types& types_;
    const std::vector<std::string>& tops_;
    std::vector<std::string> names_;
    std::string holder_;
    std::vector<Reference> found_;
};

std::vector<Reference> Search::run() {
    Node* root = &outline_.root();
    if (outline_.is_prefab()) {
        in_actor(*root, outline_.path_of(*root));
    }
    for (Node* settings : outline_.items(outline_.member(root, "subsystems"))) {
        in_fields(settings, types_.subsystem(settings->name()));
    }
    for (Node* prefab : outline_.items(outline_.member(root, "prefabs"))) {
        in_actor(*prefab, "/:" + prefab->name());
    }
    in_actors(outline_.member(root, "actors"), "");
    return std::move(found_);
}

/// A path from outside a subtree spells out its top's name, so most actors need not be parsed.
bool Search::may_matter(const Node& actor, const std::string& path) const {
    constexpr std::size_t few = 16;
    const auto mentions = [&](std::string_view word) {
        return actor.text.find(word) != std::string_view::npos;
    };
    const auto in_line = [&](const std::string& top) {
        return is_within(path, top) || is_within(top, path);
    };
    return actor.open || tops_.size() > few || mentions("\\") ||
           std::ranges::any_of(names_, mentions) || std::ranges::any_of(tops_, in_line);
}

void Search::in_actors(Node* list, const std::string& parent) {
    for (Node* actor : outline_.labelled(list)) {
        if (const std::string path = child_path(parent, actor->label); may_matter(*actor, path)) {
            in_actor(*actor, path);
        }
    }
}

void Search::in_actor(Node& actor, const std::string& path) {
    holder_ = path;
    for (Node* item : outline_.items(&actor)) {
        if (const std::string key = item->name(); key.find('.') != std::string::npos) {
            const meta::Field* field = types_.property(key).field;
            in_value(*item, field != nullptr ? field->type : nullptr);
        }
    }
    for (Node* entry : outline_.items(outline_.behaviours_of(&actor))) {
        in_fields(entry, types_.behaviour(type_of(*entry)));
    }
    for (Node* wire : outline_.items(outline_.member(&actor, "wires"))) {
        in_wire(*wire);
    }
    for (Node* binding : outline_.items(outline_.member(&actor, "bindings"))) {
        if (Node* from = outline_.member(binding, "from")) {
            const std::string text = from->string();
            note(Reference::Kind::binding, *from, text.substr(0, text.find(':')));
        }
    }
    for (Node* changes : outline_.items(outline_.member(&actor, "overrides"))) {
        holder_ = path;
        note(Reference::Kind::override_key, *changes, changes->name());
        in_actor(*changes, full_path(path, changes->name()).value_or(path));
    }
    in_actors(outline_.member(&actor, "children"), path);
}

void Search::in_wire(Node& wire) {
    const auto text_of = [&](Node* object, std::string_view key) {
        const Node* found = outline_.member(object, key);
        return found != nullptr ? found->string() : "";
    };
    if (Node* to = outline_.member(&wire, "to")) {
        note(Reference::Kind::wire, *to, to->string());
    }
    const std::string on = text_of(&wire, "on");
    const std::string send = text_of(&wire, "send");
    const std::string& sent = send.empty() ? on : send;
    Node* with = outline_.member(&wire, "with");
    in_fields(outline_.member(&wire, "when"), types_.message(on));
    in_fields(with, types_.message(sent));
    if (Node* value = outline_.member(with, "value"); value != nullptr && sent == "Set") {
        const meta::Field* field = types_.property(text_of(with, "property")).field;
        in_value(*value, field != nullptr ? field->type : nullptr);
    }
}

void Search::in_fields(Node* object, const meta::Description* type) {
    for (Node* item : outline_.items(object)) {
        if (type == nullptr) {
            in_value(*item, nullptr);
        } else if (const meta::Field* field = field_for(type, item->name())) {
            in_value(*item, field->type);
        }
    }
}

/// With no type, as for a missing module, a text that starts with "/" is taken for a path.
void Search::in_value(Node& value, const meta::FieldType* type) {
    using enum meta::Kind;
    if (type == nullptr ? value.text.starts_with("\"/") : type->kind == actor) {
        note(Reference::Kind::field, value, value.string());
    } else if (type == nullptr || type->kind == structure) {
        in_fields(&value, type == nullptr ? nullptr : &type->structure());
    } else if (type->kind == optional) {
        in_value(value, type->element);
    } else if ((type->kind == list && value.is_list()) || type->kind == map) {
        for (Node* item : outline_.items(&value)) {
            in_value(*item, type->element);
        }
    }
}

void Search::note(Reference::Kind kind, Node& node, const std::string& written) {
    const std::optional<std::string> target = full_path(holder_, written);
    // Where a path leads that climbs out of a prefab depends on the instance.
    const bool climbs_out = target && holder_.starts_with("/:") && !written.starts_with('/') &&
                            !target->starts_with("/:");
    if (target && !climbs_out) {
        found_.push_back({kind, &node, holder_, written, *target});
    }
}

}  // namespace

void Reference::rewrite(Syntax& syntax, const std::string& path) const {
    if (kind == Kind::override_key) {
        syntax.set_key(*node, path);
    } else {
        syntax.assign(*node, path + node->string().substr(written.size()));
    }
}

std::vector<Reference> references_near(Outline& outline, const Types& types,
                                       const std::vector<std::string>& tops) {
    return Search{outline, types, tops}.run();
}

}  // namespace troupe::editor

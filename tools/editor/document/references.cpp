#include "document/references.hpp"

#include "document/actor_paths.hpp"

#include <algorithm>

namespace troupe::editor {
namespace {

/// Walks a file to find the references and files near `tops`, or the uses of the given `names`.
/// With no tops, it walks the whole file.
class ReferenceFinder {
public:
    ReferenceFinder(Outline& outline, const Types& types, const std::vector<std::string>& tops,
                    NameList names = nullptr)
        : outline_{outline}, types_{types}, tops_{tops}, wanted_{names} {
        for (const std::string& top : tops) {
            names_.push_back(last_part(top));
        }
        run();
    }

    std::vector<Reference> references;
    std::vector<NameUse> uses;
    std::vector<FileUse> files;

private:
    /// One of the scene's prefabs, while it is being walked on behalf of an instance.
    struct Instance {
        Node* prefab;
        std::string path;
    };

    void run();
    [[nodiscard]] bool may_matter(const Node& actor, const std::string& path) const;
    [[nodiscard]] std::string text_of(Node* object, std::string_view key) const;
    void in_actors(Node* list, const std::string& parent);
    void in_prefab_of(Node& actor, const std::string& path);
    void in_actor(Node& actor, const std::string& path);
    void in_wire(Node& wire);
    void in_address(Node* address, Node* user = nullptr);
    void in_using(Node* user);
    void in_property(Node* node, const std::string& address, const std::string& subject);
    void in_message(Node* fields, const std::string& type, const std::string& receiver);
    void in_fields(Node* object, const meta::Description* type);
    void in_field(Node& value, const meta::Field* field);
    void in_value(Node& value, const meta::FieldType* type);
    void note(Reference::Kind kind, Node& node, const std::string& written);

    Outline& outline_;
    const Types& types_;
    const std::vector<std::string>& tops_;
    NameList wanted_;
    std::vector<std::string> names_;
    /// If true, any actor may hold a match through its prefab, so no actor is skipped.
    bool reads_instances_ = false;
    /// The outermost first.
    std::vector<Instance> instances_;
    std::string holder_;
    /// The kind and the subject to record for a name that is found at the current position.
    NameUse use_;
};

void ReferenceFinder::run() {
    Node* root = &outline_.root();
    Node* prefabs = outline_.member(root, "prefabs");
    reads_instances_ = wanted_ != nullptr ||
                       (prefabs != nullptr && prefabs->json().find("\"..") != std::string::npos);
    for (const char* key : {"include", "scripts"}) {
        for (Node* file : outline_.items(outline_.member(root, key))) {
            files.push_back({file});
        }
    }
    if (outline_.is_prefab()) {
        in_actor(*root, outline_.path_of(*root));
    }
    for (Node* settings : outline_.items(outline_.member(root, "subsystems"))) {
        use_ = {.subject = '@' + settings->name()};
        in_fields(settings, types_.subsystem(settings->name()));
    }
    for (Node* prefab : outline_.items(prefabs)) {
        in_actor(*prefab, "/:" + prefab->name());
    }
    in_actors(outline_.member(root, "actors"), "");
}

std::string ReferenceFinder::text_of(Node* object, std::string_view key) const {
    const Node* found = outline_.member(object, key);
    return found != nullptr ? found->string() : "";
}

/// A path into a subtree from outside contains the name of the subtree's root. Most actors' text
/// does not contain that name, so those actors need not be parsed.
bool ReferenceFinder::may_matter(const Node& actor, const std::string& path) const {
    constexpr std::size_t few = 16;
    const auto mentions = [&](std::string_view word) {
        return actor.text.find(word) != std::string_view::npos;
    };
    const auto in_line = [&](const std::string& top) {
        return is_within(path, top) || is_within(top, path);
    };
    return reads_instances_ || tops_.empty() || actor.open || tops_.size() > few ||
           mentions("\\") || std::ranges::any_of(names_, mentions) ||
           std::ranges::any_of(tops_, in_line);
}

void ReferenceFinder::in_actors(Node* list, const std::string& parent) {
    for (Node* actor : outline_.labelled(list)) {
        if (const std::string path = child_path(parent, actor->label); may_matter(*actor, path)) {
            in_actor(*actor, path);
        }
    }
}

void ReferenceFinder::in_prefab_of(Node& actor, const std::string& path) {
    Node* prefab =
        outline_.member(outline_.member(&outline_.root(), "prefabs"), text_of(&actor, "prefab"));
    if (prefab != nullptr && std::ranges::count(instances_, prefab, &Instance::prefab) == 0) {
        instances_.push_back({prefab, path});
        in_actor(*prefab, path);
        instances_.pop_back();
    }
}

void ReferenceFinder::in_actor(Node& actor, const std::string& path) {
    if (reads_instances_) {
        in_prefab_of(actor, path);
    }
    holder_ = path;
    use_ = {.subject = path};
    if (Node* prefab = outline_.member(&actor, "prefab"); prefab != nullptr && instances_.empty()) {
        files.push_back({prefab, true, path});
    }
    for (Node* dropped : outline_.items(outline_.member(&actor, "without"))) {
        if (types_.behaviour(dropped->string()) == nullptr) {
            note(Reference::Kind::dropped_child, *dropped, dropped->string());
        }
    }
    for (Node* item : outline_.items(&actor)) {
        if (const std::string key = item->name(); key.find('.') != std::string::npos) {
            in_property(item, key, path);
            in_field(*item, types_.property(key).field);
        }
    }
    for (Node* entry : outline_.items(outline_.behaviours_of(&actor))) {
        in_fields(entry, types_.behaviour(type_of(*entry)));
    }
    for (Node* wire : outline_.items(outline_.member(&actor, "wires"))) {
        in_wire(*wire);
    }
    for (Node* binding : outline_.items(outline_.member(&actor, "bindings"))) {
        in_address(outline_.member(binding, "from"));
        in_using(binding);
        in_property(outline_.member(binding, "property"), text_of(binding, "property"), holder_);
    }
    for (Node* changes : outline_.items(outline_.member(&actor, "overrides"))) {
        holder_ = path;
        note(Reference::Kind::override_key, *changes, changes->name());
        in_actor(*changes, full_path(path, changes->name()).value_or(path));
    }
    in_actors(outline_.member(&actor, "children"), path);
}

void ReferenceFinder::in_address(Node* address, Node* user) {
    const std::string text = address != nullptr ? address->string() : "";
    if (const std::size_t colon = text.find(':'); colon != std::string::npos) {
        const std::size_t before = references.size();
        note(Reference::Kind::binding, *address, text.substr(0, colon));
        if (references.size() > before) {
            references.back().user = user;
        }
        in_property(address, text.substr(colon + 1),
                    full_path(holder_, text.substr(0, colon)).value_or(""));
    }
}

void ReferenceFinder::in_using(Node* user) {
    for (Node* address : outline_.items(outline_.member(user, "using"))) {
        in_address(address, user);
    }
}

/// Notes an address that names an entry of a map, such as a variable.
void ReferenceFinder::in_property(Node* node, const std::string& address,
                                  const std::string& subject) {
    if (node == nullptr || wanted_ == nullptr) {
        return;
    }
    if (const auto found = types_.format().property(address);
        !found.part.empty() && found.field->names == wanted_) {
        uses.push_back(
            {.kind = node->name() == address ? NameUse::Kind::address_key : NameUse::Kind::address,
             .node = node,
             .subject = subject,
             .part = found.part});
    }
}

void ReferenceFinder::in_wire(Node& wire) {
    in_using(&wire);
    Node* to = outline_.member(&wire, "to");
    const bool copies_target = outline_.member(to, "$from") != nullptr;
    if (to != nullptr && !copies_target) {
        note(Reference::Kind::wire, *to, to->string());
    }
    const std::string target =
        copies_target ? "" : full_path(holder_, to != nullptr ? to->string() : ".").value_or("");
    const std::string on = text_of(&wire, "on");
    const std::string send = text_of(&wire, "send");
    const std::string& sent = send.empty() ? on : send;
    Node* with = outline_.member(&wire, "with");
    in_message(outline_.member(&wire, "when"), on, holder_);
    in_message(with, sent, target);
    if (Node* value = outline_.member(with, "value"); value != nullptr && sent == "Set") {
        use_ = {.subject = target};
        in_property(outline_.member(with, "property"), text_of(with, "property"), target);
        if (outline_.member(value, "$value") == nullptr) {
            in_field(*value, types_.property(text_of(with, "property")).field);
        }
    }
    if (const meta::MessageDescription* type = types_.message(on);
        wanted_ != nullptr && send.empty() && type != nullptr &&
        std::ranges::count(type->fields, wanted_, &meta::Field::names) > 0) {
        uses.push_back({NameUse::Kind::relay, &wire, holder_, target});
    }
}

void ReferenceFinder::in_message(Node* fields, const std::string& type,
                                 const std::string& receiver) {
    const NameUse outer =
        std::exchange(use_, {.kind = NameUse::Kind::message, .subject = receiver});
    in_fields(fields, types_.message(type));
    use_ = outer;
}

/// As in a wire, a struct's "when" holds fields of the message that its "on" names, and "using" and
/// "property" hold addresses.
void ReferenceFinder::in_fields(Node* object, const meta::Description* type) {
    for (Node* item : outline_.items(object)) {
        const meta::Field* field = field_for(type, item->name());
        if (field != nullptr && field->name == "when" && field->type->kind == meta::Kind::any) {
            const meta::Field* from = field_for(type, "from");
            const bool is_elsewhere = from != nullptr && from->type->kind == meta::Kind::actor &&
                                      !text_of(object, "from").empty();
            in_message(
                item, text_of(object, "on"),
                is_elsewhere ? full_path(holder_, text_of(object, "from")).value_or("") : holder_);
        } else if (field != nullptr && field->name == "using") {
            in_using(object);
        } else if (field != nullptr && field->name == "property") {
            in_property(item, item->string(), holder_);
        } else if (type == nullptr || field != nullptr) {
            in_field(*item, field);
        }
    }
}

void ReferenceFinder::in_field(Node& value, const meta::Field* field) {
    if (field == nullptr || wanted_ == nullptr || field->names != wanted_) {
        in_value(value, field != nullptr ? field->type : nullptr);
    } else if (field->declares && value.is_string()) {
        uses.push_back({NameUse::Kind::member, &value, use_.subject});
    } else if (field->declares) {
        for (Node* item : outline_.items(&value)) {
            uses.push_back(
                {value.is_list() ? NameUse::Kind::item : NameUse::Kind::key, item, use_.subject});
        }
    } else {
        uses.push_back({use_.kind, &value, use_.subject});
    }
}

/// If the type is unknown, as when a module is missing, a string that starts with "/" is assumed to
/// be a path.
void ReferenceFinder::in_value(Node& value, const meta::FieldType* type) {
    using enum meta::Kind;
    if (type == nullptr ? value.text.starts_with("\"/") : type->kind == actor) {
        note(Reference::Kind::field, value, value.string());
    } else if (type == nullptr || type->kind == structure) {
        in_fields(&value, type == nullptr ? nullptr : &type->structure());
    } else if ((type->kind == asset || type->kind == prefab) && value.is_string() &&
               instances_.empty()) {
        files.push_back({&value, type->kind == prefab});
    } else if (type->kind == optional) {
        in_value(value, type->element);
    } else if ((type->kind == list && value.is_list()) || type->kind == map) {
        for (Node* item : outline_.items(&value)) {
            in_value(*item, type->element);
        }
    }
}

void ReferenceFinder::note(Reference::Kind kind, Node& node, const std::string& written) {
    const std::optional<std::string> target = full_path(holder_, written);
    // The target of a path that leads out of a prefab depends on the instance.
    const bool climbs_out = target && holder_.starts_with("/:") && !written.starts_with('/') &&
                            !target->starts_with("/:");
    if (!target || climbs_out) {
        return;
    }
    if (instances_.empty()) {
        references.push_back({kind, &node, holder_, written, *target, {}});
    } else if (!written.starts_with('/') && !is_within(*target, instances_.front().path)) {
        references.push_back(
            {kind, &node, holder_, written, *target, instances_.back().prefab->name()});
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
    return ReferenceFinder{outline, types, tops}.references;
}

std::vector<Reference> all_references(Outline& outline, const Types& types) {
    return ReferenceFinder{outline, types, {}}.references;
}

std::vector<FileUse> files_in(Outline& outline, const Types& types) {
    return ReferenceFinder{outline, types, {}}.files;
}

void replace_prefab(Outline& outline, const Types& types, const std::string& name,
                    const std::string& with) {
    for (const FileUse& use : files_in(outline, types)) {
        if (use.is_prefab && use.node->string() == name) {
            outline.assign(*use.node, with);
        }
    }
}

std::vector<NameUse> uses_of(Outline& outline, const Types& types, NameList names) {
    return ReferenceFinder{outline, types, {}, names}.uses;
}

}  // namespace troupe::editor

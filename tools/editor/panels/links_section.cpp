#include "panels/links_section.hpp"

#include "as_label.hpp"
#include "document/actor_paths.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

namespace troupe::editor {
namespace {

constexpr const char* itself = "itself";
constexpr const char* same_message = "the same message";
constexpr const char* using_doc =
    "Names for expressions, each with an address such as /pump:Variables.bar";
constexpr meta::FieldType text_type{.kind = meta::Kind::string};

using Addresses = std::map<std::string, std::string>;

Value entry_or_null(const Value& map, std::string_view key) {
    const Value* found = map.find(key);
    return found != nullptr ? *found : Value{};
}

/// Returns the wire with one field of its `with` changed, or removed if `value` is null.
Value with_field(const Value& wire, const std::string& key, const Value* value) {
    const Value fields = with_entry(entry_or_null(wire, "with"), key, value);
    return with_entry(wire, "with", fields == Value{Value::Map{}} ? nullptr : &fields);
}

Choices other_ends(const Types& types) {
    Choices choices = subsystem_choices(types);
    choices.insert(choices.begin(), {itself});
    return choices;
}

bool is_text(const meta::Field* field) {
    return field != nullptr && field->type->kind == meta::Kind::string;
}

std::string wire_title(const std::string& on, const std::string& to, const std::string& send) {
    return fmt::format("{} → {}{}{}", on, to == "." || to.empty() ? itself : to,
                       send.empty() ? "" : ": ", send);
}

void inherited_line(const std::string& text) {
    ImGui::TextDisabled("%s", text.c_str());
    wrapped_tooltip(text + "\nIt comes with the prefab, and can be changed only there.");
}

}  // namespace

std::string LinksSection::Draft::text(std::string_view key) const {
    const Value* found = link.find(key);
    if (const Value* field = found != nullptr ? found->find("$from") : nullptr) {
        return "the message's " + field->text();
    }
    return found != nullptr ? found->text() : "";
}

LinksSection::Draft LinksSection::Draft::with(const std::string& key, const Value& value) const {
    return {actor, kind, place, with_entry(link, key, &value), other};
}

LinksSection::Draft LinksSection::Draft::without(const std::string& key) const {
    return {actor, kind, place, with_entry(link, key, nullptr), other};
}

std::string LinksSection::Draft::other_end() const {
    std::string written = text(kind == Link::wire ? "to" : "from");
    written = written.substr(0, written.find(':'));
    return !other.empty()             ? other
           : written.starts_with('@') ? written
                                      : full_path(actor, written).value_or(actor);
}

std::string LinksSection::Draft::where() const {
    return fmt::format("{}:{} {}", actor, kind == Link::wire ? "wire" : "binding",
                       place ? std::to_string(*place) : "new");
}

std::string LinksSection::Draft::sent() const {
    return text(link.find("send") != nullptr ? "send" : "on");
}

void LinksSection::write(const Draft& draft, const std::string& where,
                         const std::function<Value(Value, Document&, std::string&)>& finish) {
    std::string holder = draft.actor;
    const bool done = bench_.edit(where, [&](Document& document) {
        Draft whole = draft;
        if (!draft.other.empty()) {
            const PathReference reference = document.actors().reference(holder, draft.other);
            const std::string from = draft.text("from");
            holder = reference.holder;
            whole = draft.kind == Link::binding
                        ? draft.with("from", reference.written + from.substr(from.find(':')))
                    : reference.written == "." ? draft.without("to")
                                               : draft.with("to", reference.written);
        }
        const Value link = finish ? finish(whole.link, document, holder) : whole.link;
        if (draft.place) {
            document.contents().set_link(holder, draft.kind, *draft.place, link);
        } else {
            document.contents().add_link(holder, draft.kind, link);
        }
    });
    if (done && holder != draft.actor) {
        bench_.session.select({holder});
    }
}

Hints LinksSection::Draft::hints(Hints::Role role) const {
    return {.role = role, .scope = {actor, entry_or_null(link, "using"), text("on")}};
}

void LinksSection::add_wire(const std::string& actor, const std::string& to) {
    ask_on({.actor = actor, .other = to});
}

void LinksSection::ask_on(const Draft& wire) {
    bench_.choose(fmt::format("Wire: when {} gets or sends…", last_part(wire.actor)),
                  messages_from(bench_.session, bench_.types, wire.actor),
                  [this, wire](const std::string& on) {
                      Draft next = wire.with("on", on);
                      next = on == wire.text("on") ? next : next.without("when");
                      wire.place           ? write(next, wire.where())
                      : wire.other.empty() ? ask_to(next.with("to", "."))
                                           : ask_send(next.with("to", "."));
                  });
}

void LinksSection::ask_to(const Draft& wire) {
    bench_.choose_actor(
        fmt::format("Wire: on {}, send to…", wire.text("on")), other_ends(bench_.types),
        [this, wire](const std::string& to) {
            Draft next = wire;
            next.other = to == itself ? wire.actor : to;
            const Choices taken = messages_to(bench_.session, bench_.types, next.other);
            const bool fits = std::ranges::count(taken, wire.sent(), &Choice::name) > 0;
            wire.place&& fits ? write(next, wire.where()) : ask_send(next);
        });
}

void LinksSection::ask_send(const Draft& wire) {
    Choices choices = messages_to(bench_.session, bench_.types, wire.other_end());
    if (wire.other_end() != wire.actor) {
        choices.push_back({same_message, wire.text("on"), "A copy of the one that arrived."});
    }
    const auto chosen = [this, wire](const std::string& send) {
        Draft next = send == same_message ? wire.without("send") : wire.with("send", send);
        next = next.sent() == wire.sent() ? next : next.without("with");
        if (send == "Set") {
            ask_what_to_set(next);
        } else if (send == "Spawn") {
            bench_.choose("Wire: spawn…", things_to_place(bench_.session),
                          [this, next](const std::string& prefab) {
                              write(next.with("with", Value::Map{{"prefab", prefab}}),
                                    next.where());
                          });
        } else {
            write(next, next.where());
        }
    };
    bench_.choose(fmt::format("Wire: on {}, send to {} the message…", wire.text("on"),
                              last_part(wire.other_end())),
                  choices, chosen);
}

void LinksSection::ask_what_to_set(const Draft& wire) {
    const auto chosen = [this, wire](const std::string& key) {
        const Types::Property property = bench_.types.property(key);
        Value value = property.field != nullptr ? default_of(*property.field->type) : Value{false};
        const auto authored = bench_.session.authored(wire.other_end());
        for (const AuthoredBehaviour& behaviour : authored.value_or(AuthoredActor{}).behaviours) {
            for (const AuthoredProperty& now : behaviour.properties) {
                value = now.field == property.field ? now.value : value;
            }
        }
        write(wire.with("with", Value::Map{{"property", key}, {"value", value}}), wire.where());
    };
    bench_.choose("Wire: set the property…",
                  properties_of(bench_.session, bench_.types, wire.other_end(), Reading::no),
                  chosen);
}

void LinksSection::add_binding(const std::string& actor) {
    bench_.choose(fmt::format("Binding: keep this property of {}…", last_part(actor)),
                  properties_of(bench_.session, bench_.types, actor, Reading::no),
                  [this, actor](const std::string& key) {
                      ask_source(Draft{actor, Link::binding}.with("property", key));
                  });
}

void LinksSection::ask_source(const Draft& binding) {
    bench_.choose_actor(fmt::format("Binding: copy {} from…", binding.text("property")),
                        other_ends(bench_.types), [this, binding](const std::string& from) {
                            Draft next = binding;
                            next.other = from == itself ? binding.actor : from;
                            ask_source_property(next);
                        });
}

void LinksSection::ask_source_property(const Draft& binding) {
    const auto chosen = [this, binding](const std::string& key) {
        const Types& types = bench_.types;
        const Types::Property from = binding.other.starts_with('@')
                                         ? types.property(binding.other, key)
                                         : types.property(key);
        Draft next = binding.with("from", ':' + key);
        if (is_text(types.property(binding.text("property")).field) && !is_text(from.field) &&
            binding.link.find("format") == nullptr) {
            next = next.with("format", "{}");
        }
        write(next, next.where());
    };
    bench_.choose(fmt::format("Binding: copy {} from {}'s…", binding.text("property"),
                              last_part(binding.other)),
                  properties_of(bench_.session, bench_.types, binding.other, Reading::yes), chosen);
}

Choices LinksSection::sent_fields(const std::string& actor) const {
    Choices choices;
    std::size_t place = 0;
    for (const Value& link : bench_.session.document().contents().links(actor, Link::wire)) {
        const Draft wire{actor, Link::wire, place++, link};
        if (const meta::MessageDescription* sent = bench_.types.message(wire.sent())) {
            for (const meta::Field& field : sent->fields) {
                choices.push_back({wire.sent() + '.' + field.name,
                                   wire.where() + " with " + field.name, field.doc});
            }
        }
    }
    return choices;
}

bool LinksSection::draw_link(const std::string& actor, Link kind, std::size_t place) {
    const std::vector<Value> links = bench_.session.document().contents().links(actor, kind);
    if (place >= links.size()) {
        return false;
    }
    const Draft draft{actor, kind, place, links[place]};
    ImGui::PushID(draft.where().c_str());
    kind == Link::wire ? draw_wire(draft) : draw_binding(draft);
    fields_.refusal(draft.where());
    ImGui::PopID();
    return true;
}

void LinksSection::draw(const std::string& actor, const AuthoredActor& authored) {
    for (const AuthoredWire& wire : authored.wires) {
        if (wire.inherited) {
            inherited_line(wire_title(wire.on, wire.to, wire.send));
        }
    }
    for (const AuthoredBinding& binding : authored.bindings) {
        if (binding.inherited) {
            inherited_line(
                fmt::format("{} ← {}:{}", binding.property, binding.from, binding.from_property));
        }
    }
    for (const Link kind : {Link::wire, Link::binding}) {
        for (std::size_t place = 0; draw_link(actor, kind, place);) {
            ++place;
        }
        fields_.refusal(Draft{actor, kind}.where());
    }
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (ImGui::Button("Add a wire", {half, 0})) {
        add_wire(actor);
    }
    wrapped_tooltip("Sends a message when this actor gets or sends one (Ctrl+W)");
    ImGui::SameLine();
    if (ImGui::Button("Add a binding", {half, 0})) {
        add_binding(actor);
    }
    wrapped_tooltip("Keeps a property equal to another (Ctrl+Shift+W)");
}

bool LinksSection::heading(const Draft& draft, const std::string& title) {
    if (fields_.controls().focusing(draft.where())) {
        ImGui::SetNextItemOpen(true);
    }
    bool stays = true;
    const bool open = ImGui::CollapsingHeader((as_label(title) + "###link").c_str(), &stays,
                                              ImGuiTreeNodeFlags_DefaultOpen);
    if (!stays) {
        bench_.edit_later(draft.where(), [draft](Document& document) {
            document.contents().remove_link(draft.actor, draft.kind, *draft.place);
        });
    }
    return open && FieldTable::begin();
}

void LinksSection::draw_wire(const Draft& wire) {
    if (!heading(wire, wire_title(wire.text("on"), wire.text("to"), wire.text("send")))) {
        return;
    }
    const meta::MessageDescription* on = bench_.types.message(wire.text("on"));
    const meta::MessageDescription* sent = bench_.types.message(wire.sent());
    if (FieldTable::button_row("on", wire.text("on"), "The message that sets the wire off")) {
        ask_on(wire);
    }
    if (on != nullptr && !on->fields.empty()) {
        key_row(wire, "when", "Fields that the message must match", ext::field_type_of<Value>(),
                Value::Map{}, Hints::Role::matches);
    }
    key_row(wire, "using", using_doc, ext::field_type_of<Addresses>(), Value::Map{},
            Hints::Role::addresses);
    key_row(wire, "if", "An expression that must hold", text_type, "", Hints::Role::expression);
    const std::string to = wire.text("to");
    if (FieldTable::button_row("to", to.empty() ? itself : to, "The actor to send to")) {
        ask_to(wire);
    }
    const std::string send = wire.text("send");
    if (FieldTable::button_row("send", send.empty() ? same_message : send, "The message to send")) {
        ask_send(wire);
    }
    if (sent != nullptr) {
        const Value defaults = default_of(*sent);
        for (const meta::Field& field : sent->fields) {
            sent_field(wire, field, *defaults.find(field.name));
        }
    }
    key_row(wire, "after", "The delay in seconds", ext::field_type_of<double>(), 0);
    const bool everywhere = entry_or_null(wire.link, "everywhere") == Value{true};
    if (FieldTable::button_row("everywhere", everywhere ? "yes" : "no",
                               "In a shared world, it runs on clients for what the host caused")) {
        write(wire, wire.where(), [everywhere](const Value& link, Document&, std::string&) {
            Value::Map keys = std::get<Value::Map>(link.data());
            std::erase_if(keys, [](const auto& key) { return key.first == "everywhere"; });
            if (!everywhere) {
                keys.emplace_back("everywhere", true);
            }
            return Value{std::move(keys)};
        });
    }
    FieldTable::end();
}

void LinksSection::sent_field(const Draft& wire, const meta::Field& field, const Value& otherwise) {
    const Value fields = entry_or_null(wire.link, "with");
    const Value* given = fields.find(field.name);
    const std::string label = "with " + field.name;
    const std::string where = wire.where() + ' ' + label;
    const auto change = [this, wire, key = field.name, where](const ValueFactory& make) {
        write(wire, where, [&](const Value& link, Document& document, std::string& holder) {
            const Value value = make ? make(document, holder) : Value{};
            return with_field(link, key, make ? &value : nullptr);
        });
    };
    const bool sets = wire.sent() == "Set";
    if (sets && field.name == "property") {
        if (FieldTable::button_row(label, entry_or_null(fields, "property").text(), field.doc)) {
            ask_what_to_set(wire);
        }
        return;
    }
    if (const Value* from = given != nullptr ? given->find("$from") : nullptr) {
        if (FieldTable::button_row(label, "← " + wire.text("on") + '.' + from->text(),
                                   "It is copied. Click the button to stop that.")) {
            bench_.later([change, sets] { change(sets ? constant(nullptr) : ValueFactory{}); });
        }
        return;
    }
    if (const Value* expression = given != nullptr ? given->find("$value") : nullptr) {
        const auto set = [change](const ValueFactory& make) {
            change([make](Document& document, std::string& holder) {
                return Value{Value::Map{{"$value", make(document, holder)}}};
            });
        };
        fields_.row({label + " =",
                     "An expression that gives the value",
                     where,
                     {.type = &text_type,
                      .value = *expression,
                      .set = set,
                      .hints = wire.hints(Hints::Role::expression)},
                     true,
                     [change, sets] { change(sets ? constant(nullptr) : ValueFactory{}); },
                     "Remove the expression"});
        return;
    }
    const meta::Field* typed =
        sets ? bench_.types.property(entry_or_null(fields, "property").text()).field : nullptr;
    const meta::Field& rules = typed != nullptr ? *typed : field;
    FieldRow row{label,
                 rules.doc,
                 where,
                 {rules.type, rules.min, rules.max, given != nullptr ? *given : otherwise, change},
                 given != nullptr && !sets,
                 [change] { change({}); },
                 "Leave it out"};
    if (const meta::MessageDescription* on = bench_.types.message(wire.text("on"))) {
        for (const meta::Field& source : on->fields) {
            row.menu.emplace_back("Copy " + wire.text("on") + '.' + source.name, [change, &source] {
                change(constant(Value::Map{{"$from", source.name}}));
            });
        }
    }
    row.menu.emplace_back("Compute it",
                          [change] { change(constant(Value::Map{{"$value", "0"}})); });
    row.slot.hints = {.scope = {wire.actor}, .subject = wire.other_end(), .names = rules.names};
    fields_.row(row);
}

void LinksSection::draw_binding(const Draft& binding) {
    const bool computes = binding.link.find("value") != nullptr;
    if (!heading(binding,
                 binding.text("property") + " ← " + binding.text(computes ? "value" : "from"))) {
        return;
    }
    if (FieldTable::button_row("property", binding.text("property"),
                               "What to write on this actor")) {
        bench_.choose("Binding: keep this property…",
                      properties_of(bench_.session, bench_.types, binding.actor, Reading::no),
                      [this, binding](const std::string& key) {
                          write(binding.with("property", key), binding.where());
                      });
    }
    if (computes) {
        key_row(binding, "using", using_doc, ext::field_type_of<Addresses>(), Value::Map{},
                Hints::Role::addresses);
        key_row(binding, "value", "An expression that gives the value", text_type, "",
                Hints::Role::expression);
    } else if (FieldTable::button_row("from", binding.text("from"), "What to copy")) {
        ask_source(binding);
    }
    if (!computes &&
        FieldTable::button_row("value", "Compute it", "Use an expression in place of a copy")) {
        const std::string from = binding.text("from");
        const std::string name = name_for(from.substr(from.find(':') + 1), {});
        bench_.later([this, next = binding.without("from")
                                       .with("using", Value::Map{{name, from}})
                                       .with("value", name)] {
            write(next, next.where());
            fields_.controls().focus(next.where() + " value");
        });
    }
    key_row(binding, "format", "Makes text: {} is the value, and {:.1f} has one decimal", text_type,
            "");
    FieldTable::end();
}

void LinksSection::key_row(const Draft& draft, const std::string& key, const char* doc,
                           const meta::FieldType& type, const Value& none, Hints::Role role) {
    const std::string where = draft.where() + ' ' + key;
    const auto set = [this, draft, key, where, none](const ValueFactory& make) {
        write(draft, where, [&](const Value& link, Document& document, std::string& holder) {
            const Value value = make(document, holder);
            return with_entry(link, key, value == none ? nullptr : &value);
        });
    };
    const Value* given = draft.link.find(key);
    fields_.row({key,
                 doc,
                 where,
                 {.type = &type,
                  .value = given != nullptr ? *given : none,
                  .set = set,
                  .hints = draft.hints(role)}});
}

}  // namespace troupe::editor

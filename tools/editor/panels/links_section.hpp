#pragma once

#include "panels/field_table.hpp"

#include <memory>

namespace troupe::editor {

/// The part of the inspector that shows an actor's wires and bindings.
class LinksSection {
public:
    LinksSection(Workbench& bench, FieldTable& fields) : bench_{bench}, fields_{fields} {}

    void draw(const std::string& actor, const AuthoredActor& authored);

    /// Returns false if the actor has no such link.
    bool draw_link(const std::string& actor, Link kind, std::size_t place);

    /// These ask the user for the link's parts one by one, and write the link when it is complete.
    void add_wire(const std::string& actor, const std::string& to = {});
    void add_binding(const std::string& actor);

    /// The fields of the messages that the actor's wires send, such as "Damage.amount". Each
    /// choice's note is the `where` of the field's row.
    [[nodiscard]] Choices sent_fields(const std::string& actor) const;

private:
    /// A link that is already in the file, or a new link with the parts chosen so far.
    struct Draft {
        std::string actor;
        Link kind = Link::wire;
        /// The link's index. Empty for a new link.
        std::optional<std::size_t> place{};
        Value link = Value::Map{};
        /// The document's path of the actor at the link's other end, if that end is being changed.
        std::string other{};

        [[nodiscard]] std::string text(std::string_view key) const;
        [[nodiscard]] Draft with(const std::string& key, const Value& value) const;
        [[nodiscard]] Draft without(const std::string& key) const;
        [[nodiscard]] std::string other_end() const;
        [[nodiscard]] std::string where() const;
        [[nodiscard]] std::string sent() const;
        [[nodiscard]] Hints hints(Hints::Role role) const;
    };

    void ask_on(const Draft& wire);
    void ask_to(const Draft& wire);
    void ask_send(const Draft& wire);
    void ask_what_to_set(const Draft& wire);
    void ask_source(const Draft& binding);
    void ask_source_property(const Draft& binding);
    void write(const Draft& draft, const std::string& where,
               const std::function<Value(Value, Document&, std::string&)>& finish = {});

    bool heading(const Draft& draft, const std::string& title);
    void draw_wire(const Draft& wire);
    void draw_binding(const Draft& binding);
    /// A row for one of a link's keys, which is left out while its value is `none`.
    void key_row(const Draft& draft, const std::string& key, const char* doc,
                 const meta::FieldType& type, const Value& none,
                 Hints::Role role = Hints::Role::plain);
    void sent_field(const Draft& wire, const meta::Field& field, const Value& otherwise);

    Workbench& bench_;
    FieldTable& fields_;
};

}  // namespace troupe::editor

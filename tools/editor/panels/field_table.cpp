#include "panels/field_table.hpp"

#include "document/actor_paths.hpp"
#include "json/writer.hpp"
#include "shell/ui.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>
#include <memory>

namespace troupe::editor {
namespace {

using meta::Kind;

constexpr ImU32 own_color = IM_COL32(140, 199, 255, 255);

/// Starts a row, and returns whether the row is expanded to show its parts.
bool name_cell(const std::string& label, bool opens, ImVec4 color, bool starts_open = true) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    bool open = false;
    if (opens) {
        open = ImGui::TreeNodeEx("name",
                                 ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                     (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0),
                                 "%s", label.c_str());
    } else {
        ImGui::TextUnformatted(label.c_str());
    }
    ImGui::PopStyleColor();
    return open;
}

std::string doc_of(const FieldRow& row) {
    std::string doc = row.label + (row.doc.empty() ? "" : ": " + row.doc);
    doc += row.slot.min ? fmt::format("\nAt least {}", *row.slot.min) : "";
    return doc + (row.slot.max ? fmt::format("\nAt most {}", *row.slot.max) : "");
}

}  // namespace

bool FieldTable::begin() {
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {2, 1});
    if (!ImGui::BeginTable("fields", 3)) {
        ImGui::PopStyleVar();
        return false;
    }
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 3);
    ImGui::TableSetupColumn("revert", ImGuiTableColumnFlags_WidthFixed, ImGui::GetFrameHeight());
    return true;
}

void FieldTable::end() {
    ImGui::EndTable();
    ImGui::PopStyleVar();
}

Slot FieldTable::with_draft(const FieldRow& row) {
    Slot slot = row.slot;
    if (draft_where_ == row.where && bench_.refusal(row.where).empty()) {
        draft_where_.clear();
    }
    if (has_parts(slot) || slot.hints.role == Hints::Role::expression) {
        slot.value = draft_where_ == row.where ? draft_ : slot.value;
        slot.set = [this, set = slot.set, where = row.where](const ValueFactory& make) {
            set([&](Document& document, std::string& holder) {
                draft_ = make(document, holder);
                draft_where_ = where;
                return draft_;
            });
        };
    }
    return slot;
}

void FieldTable::row(const FieldRow& row) {
    const Slot slot = with_draft(row);
    ImGui::PushID(row.where.c_str());
    controls_.begin_row(row.where);
    const ImGuiID name = ImGui::GetID("name");
    const bool open =
        name_cell(row.label, has_parts(row.slot),
                  row.own ? ImColor{own_color}.Value : ImGui::GetStyleColorVec4(ImGuiCol_Text),
                  row.starts_open || row.slot.hints.role != Hints::Role::plain);
    wrapped_tooltip(doc_of(row) + (row.menu.empty() ? "" : "\nRight-click for more"));
    offer(row.menu);
    if (has_parts(row.slot) && controls_.focusing(row.where)) {
        ImGui::GetStateStorage()->SetBool(name, true);
    }
    ImGui::TableNextColumn();
    controls_.control(slot);
    controls_.end_row();
    const bool drafted = draft_where_ == row.where;
    if (drafted) {
        ImGui::TextColored(color_of(Severity::error), "Not written yet:");
    }
    refusal(row.where);
    ImGui::TableNextColumn();
    if (drafted) {
        if (ImGui::Button("✕", {-FLT_MIN, 0})) {
            bench_.edit_later({}, [](Document&) {});
        }
        wrapped_tooltip("Go back to what is written");
    } else if (row.own) {
        if (ImGui::Button("↺", {-FLT_MIN, 0})) {
            bench_.later(row.revert);
        }
        wrapped_tooltip(row.revert_doc);
    }
    if (open) {
        parts(slot);
    }
    ImGui::PopID();
}

void FieldTable::offer(const RowMenu& menu) {
    if (!menu.empty() && ImGui::BeginPopupContextItem("menu")) {
        for (const auto& [label, task] : menu) {
            if (ImGui::MenuItem(label.c_str())) {
                bench_.later(task);
            }
        }
        ImGui::EndPopup();
    }
}

void FieldTable::text_row(const std::string& label, const std::string& text, const std::string& doc,
                          const RowMenu& menu) {
    constexpr int longest = 200;
    name_cell(label, false, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    wrapped_tooltip(doc + (menu.empty() ? "" : "\nRight-click for more"));
    ImGui::PushID(label.c_str());
    offer(menu);
    ImGui::PopID();
    ImGui::TableNextColumn();
    ImGui::TextWrapped("%.*s", longest, text.c_str());
}

bool FieldTable::button_row(const std::string& label, const std::string& text,
                            const std::string& doc) {
    name_cell(label, false, ImGui::GetStyleColorVec4(ImGuiCol_Text));
    wrapped_tooltip(doc);
    ImGui::TableNextColumn();
    ImGui::PushID(label.c_str());
    const bool pressed = FieldControls::left_button(text);
    ImGui::PopID();
    return pressed;
}

void FieldTable::refusal(const std::string& where) {
    if (const std::string why = bench_.refusal(where); !why.empty()) {
        fault_text(why);
    }
}

void FieldTable::parts(const Slot& slot) {
    const Slot whole = unwrapped(slot);
    const float step = ImGui::GetFontSize() / 2;
    ImGui::Indent(step);
    if (slot.hints.role == Hints::Role::matches) {
        match_parts(whole);
    } else if (whole.type->kind == Kind::list) {
        list_parts(whole);
    } else if (whole.type->kind == Kind::map) {
        map_parts(whole);
    } else {
        struct_parts(whole);
    }
    ImGui::Unindent(step);
}

void FieldTable::part(const std::string& label, const std::string& doc, const Slot& slot,
                      const Workbench::Task& remove, const Workbench::Task& rename) {
    ImGui::PushID(label.c_str());
    const bool open = name_cell(label, has_parts(slot), ImGui::GetStyleColorVec4(ImGuiCol_Text));
    wrapped_tooltip(doc);
    if (rename && ImGui::BeginPopupContextItem("menu")) {
        if (ImGui::MenuItem("Rename…")) {
            bench_.later(rename);
        }
        ImGui::EndPopup();
    }
    ImGui::TableNextColumn();
    controls_.control(slot);
    ImGui::TableNextColumn();
    if (remove && ImGui::Button("✕", {-FLT_MIN, 0})) {
        bench_.later(remove);
    }
    if (open) {
        parts(slot);
    }
    ImGui::PopID();
}

void FieldTable::list_parts(const Slot& slot) {
    const auto items =
        std::make_shared<const Value::List>(json::items_of(slot.value).value_or(Value::List{}));
    for (std::size_t place = 0; place < items->size(); ++place) {
        part(std::to_string(place + 1), {}, item_slot(slot, slot.type->element, items, place),
             [set = slot.set, items, place] {
                 Value::List rest = *items;
                 rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(place));
                 set(constant(rest));
             });
    }
}

void FieldTable::map_parts(const Slot& slot) {
    for (const auto& entry : entries_of(slot.value)) {
        const auto rename = [slot, key = entry.first](const std::string& name) {
            slot.set([&](Document&, std::string&) {
                if (name != key && slot.value.find(name) != nullptr) {
                    throw Error{fmt::format(R"(there is an entry "{}" already)", name)};
                }
                Value::Map entries = entries_of(slot.value);
                std::ranges::find(entries, key, &Value::Map::value_type::first)->first = name;
                return Value{entries};
            });
        };
        part(
            entry.first, entry.first + "\nRight-click to rename it",
            entry_slot(slot, slot.type->element, entry.first, entry.second),
            [slot, key = entry.first] { slot.set(constant(with_entry(slot.value, key, nullptr))); },
            [this, rename, key = entry.first] {
                bench_.choose("Rename " + key, {}, rename, Workbench::Typing::also_answers);
            });
    }
}

void FieldTable::match_parts(const Slot& slot) {
    for (const auto& entry : entries_of(slot.value)) {
        const meta::Field* field =
            field_for(bench_.types.message(slot.hints.scope.on), entry.first);
        Slot inside =
            entry_slot(slot, field != nullptr ? field->type : slot.type, entry.first, entry.second);
        inside.hints.names = field != nullptr ? field->names : nullptr;
        part(entry.first, field != nullptr ? field->doc : "", inside, [slot, key = entry.first] {
            slot.set(constant(with_entry(slot.value, key, nullptr)));
        });
    }
}

void FieldTable::struct_parts(const Slot& slot) {
    const meta::MessageDescription& type = slot.type->structure();
    const Value defaults = default_of(type);
    const Value::Map given = entries_of(slot.value);
    const auto value_at = [&](const char* key) {
        return slot.value.find(key) != nullptr ? *slot.value.find(key) : Value{""};
    };
    const meta::Field* from = field_for(&type, "from");
    const std::string& holder = slot.hints.scope.actor;
    const Hints own{.scope = {holder, value_at("using"), value_at("on").text()}};
    const std::string source = from != nullptr && from->type->kind == Kind::actor
                                   ? full_path(holder, value_at("from").text()).value_or("")
                                   : "";
    for (const meta::Field& field : type.fields) {
        const auto found = std::ranges::find(
            given, &field, [&](const auto& entry) { return field_for(&type, entry.first); });
        Slot inside = found != given.end()
                          ? entry_slot(slot, field.type, found->first, found->second)
                          : entry_slot(slot, field.type, field.name, *defaults.find(field.name));
        inside.hints = own.of(field);
        inside.hints.subject = inside.hints.role == Hints::Role::plain ? "" : source;
        inside.min = field.min ? field.min : slot.min;
        inside.max = field.max ? field.max : slot.max;
        part(field.name, field.doc, inside, {});
    }
}

}  // namespace troupe::editor

#include "panels/field_controls.hpp"

#include "as_label.hpp"
#include "json/parser.hpp"
#include "json/writer.hpp"
#include "panels/arithmetic.hpp"
#include "panels/asset_browser.hpp"
#include "shell/ui.hpp"

#include <troupe/core/actor.hpp>

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace troupe::editor {
namespace {

using meta::Kind;

constexpr const char* none = "none";

/// The value being shown comes from a file, so it may not fit its field's type.
template <class T>
T as_or(const Value& value, T otherwise) {
    try {
        return value.as<T>();
    } catch (const Error&) {
        return otherwise;
    }
}

/// Parses the text as JSON, or returns it as a string if it is not JSON.
Value parsed(const std::string& text) {
    try {
        return json::parse_value(text);
    } catch (const Error&) {
        return text;
    }
}

}  // namespace

bool FieldControls::left_button(const std::string& text) {
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
    const bool pressed = ImGui::Button((as_label(text) + "###pick").c_str(), {-FLT_MIN, 0});
    ImGui::PopStyleVar();
    const ImVec2 corner{ImGui::GetItemRectMax().x - ImGui::GetFontSize(),
                        ImGui::GetItemRectMin().y + (ImGui::GetFrameHeight() / 4)};
    ImGui::RenderArrow(ImGui::GetWindowDrawList(), corner,
                       ImGui::GetColorU32(ImGuiCol_TextDisabled), ImGuiDir_Down, 0.6F);
    return pressed;
}

void FieldControls::write(const Slot& slot, Value value) {
    bench_.later([set = slot.set, value = std::move(value)] { set(constant(value)); });
}

std::string FieldControls::text_box(const std::string& text, const Workbench::Chosen& entered,
                                    const char* hint) {
    if (takes_focus()) {
        focus_next();
    }
    return type_into("##text", text, entered, hint);
}

std::string FieldControls::type_into(const char* id, const std::string& text,
                                     const Workbench::Chosen& entered, const char* hint) {
    std::string typed = text;
    if (edit_text(id, hint, typed, ImGuiInputTextFlags_AutoSelectAll) || ImGui::IsItemActive()) {
        bench_.on_leaving(typed == text ? Workbench::Task{} : [entered, typed] { entered(typed); });
    }
    if (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) {
        bench_.on_leaving({});
    }
    return typed;
}

bool FieldControls::by_role(const Slot& slot) {
    using enum Hints::Role;
    const Hints& hints = slot.hints;
    const auto set = [set = slot.set](const std::string& text) { set(constant(text)); };
    const auto pressed = [this](const std::string& label) {
        return left_button(label) || takes_focus();
    };
    if (hints.role == expression) {
        const std::string typed = text_box(slot.value.text(), set, "An expression");
        if (const std::string fault =
                ImGui::IsItemActive() ? fault_in(bench_.session, typed, hints.scope) : "";
            !fault.empty()) {
            fault_text(fault);
        }
    } else if (hints.role == message &&
               pressed(slot.value.text().empty() ? none : slot.value.text())) {
        Choices names = messages_from(bench_.session, bench_.types, hints.receiver());
        names.push_back({none});
        bench_.choose("Choose a message", names,
                      [set](const std::string& name) { set(name == none ? "" : name); });
    } else if (hints.role == matches && pressed("Add a condition")) {
        ask_for_match(slot);
    } else if (hints.role == addresses && pressed("Add a property to read")) {
        bench_.choose_address(
            "Read a property", [slot](const std::string& actor, const std::string& property) {
                slot.set([&](Document& document, std::string& holder) {
                    const Value address = address_of(document, holder, actor, property);
                    return with_entry(slot.value, name_for(property, slot.value), &address);
                });
            });
    }
    return hints.role != plain;
}

void FieldControls::ask_for_match(const Slot& slot) {
    const meta::MessageDescription* on = bench_.types.message(slot.hints.scope.on);
    if (on == nullptr || on->fields.empty()) {
        bench_.session.say(Severity::info, on == nullptr ? R"(Choose a message for "on" first)"
                                                         : on->name + " has no fields");
        return;
    }
    Choices choices;
    for (const meta::Field& field : on->fields) {
        choices.push_back({field.name, "", field.doc});
    }
    bench_.choose(
        "Only when this field matches…", choices, [this, slot, on](const std::string& key) {
            const auto set = [slot, key](const Value& value) {
                slot.set(constant(with_entry(slot.value, key, &value)));
            };
            const Choices names =
                names_for(bench_.session, slot.hints.receiver(), field_for(on, key)->names);
            names.empty() ? set(*default_of(*on).find(key))
                          : bench_.choose("Only when " + key + " is…", names, set);
        });
}

void FieldControls::text(const Slot& slot) {
    const auto set = [set = slot.set](const std::string& text) { set(constant(text)); };
    const bool has_names = slot.hints.names != nullptr;
    ImGui::SetNextItemWidth(has_names ? -ImGui::GetFrameHeight() : -FLT_MIN);
    text_box(slot.value.text(), set);
    if (has_names) {
        ImGui::SameLine(0, 0);
        if (ImGui::ArrowButton("names", ImGuiDir_Down)) {
            bench_.choose("Choose one",
                          names_for(bench_.session, slot.hints.receiver(), slot.hints.names), set,
                          Workbench::Typing::also_answers);
        }
    }
}

void FieldControls::control(const Slot& slot) {
    const auto set = slot.set;
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (by_role(slot)) {
        return;
    }
    switch (slot.type->kind) {
    case Kind::boolean:
        if (bool on = as_or(slot.value, false); ImGui::Checkbox("##on", &on)) {
            write(slot, on);
        } else if (takes_focus()) {
            ask_boolean(slot);
        }
        return;
    case Kind::integer:
    case Kind::real:
        return number(slot, slot.type->kind == Kind::integer ? 0.2 : 0.01);
    case Kind::string:
        return text(slot);
    case Kind::vector:
    case Kind::quaternion:
        return numbers(slot);
    case Kind::color:
        return color(slot);
    case Kind::enumeration:
    case Kind::actor:
    case Kind::prefab:
    case Kind::asset:
        return pick(slot);
    case Kind::optional:
        return optional(slot);
    case Kind::list:
    case Kind::map:
    case Kind::structure:
        return container(slot);
    case Kind::any:
        text_box(json::write_json(slot.value),
                 [set](const std::string& text) { set(constant(parsed(text))); });
        return;
    case Kind::ticket:
        return ImGui::TextDisabled("made while playing");
    }
}

void FieldControls::number(const Slot& slot, double speed) {
    // Above this many bytes, reloading the scene at each step of a drag would stutter.
    constexpr std::size_t large_file = 200'000;
    const bool whole = slot.type->kind == Kind::integer;
    const bool single = !whole && slot.type->size == sizeof(float);
    const double low = slot.min.value_or(whole && !slot.type->is_signed ? 0 : -DBL_MAX);
    const double high = slot.max.value_or(DBL_MAX);
    const double shown = as_or(slot.value, 0.0);
    const ImGuiID id = ImGui::GetID("##number");
    const auto value_of = [single](double number) {
        return single ? Value{static_cast<float>(number)} : Value{number};
    };
    // ImGui's own number box discards text that it cannot parse, so the editor's box replaces it as
    // soon as it opens.
    if (ImGui::TempInputIsActive(id)) {
        const std::string text =
            single ? fmt::format("{:.7g}", shown) : fmt::format("{:.16g}", shown);
        type_into(
            "##number", text,
            [set = slot.set, value_of](const std::string& typed) {
                set([&](Document&, std::string&) { return value_of(evaluate(typed)); });
            },
            "");
        return;
    }
    double number = ImGui::GetActiveID() == id ? dragged_ : shown;
    if (takes_focus()) {
        focus_next();
    }
    const bool changed =
        ImGui::DragScalar("##number", ImGuiDataType_Double, &number, static_cast<float>(speed),
                          &low, &high, single ? "%.7g" : "%.16g", ImGuiSliderFlags_NoRoundToFormat);
    dragged_ = ImGui::IsItemActive() ? number : dragged_;
    if (!changed || ImGui::TempInputIsActive(id)) {
        return;
    }
    const double steps = whole || speed > 0.1 ? 1 : 100;
    const Value value = value_of(std::clamp(std::round(number * steps) / steps, low, high));
    if (bench_.session.document().text().size() < large_file) {
        bench_.begin_drag();
        write(slot, value);
    } else if (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) {
        bench_.on_leaving({});
    } else {
        bench_.on_leaving([set = slot.set, value] { set(constant(value)); });
    }
}

void FieldControls::numbers(const Slot& slot) {
    static constexpr meta::FieldType angle{.kind = Kind::real, .size = sizeof(float)};
    const bool turns = slot.type->kind == Kind::quaternion;
    const int count = turns ? 3 : slot.type->count;
    Value::List items = json::items_of(slot.value).value_or(Value::List(count, slot.value));
    if (turns && items.size() == 4) {
        items = *json::items_of(degrees_of(as_or(slot.value, glm::quat{1, 0, 0, 0})));
    }
    items.resize(count, 0);
    const auto shared = std::make_shared<const Value::List>(std::move(items));
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x / 2;
    const float width =
        ((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count)) - gap;
    for (int axis = 0; axis < count; ++axis) {
        ImGui::PushID(axis);
        if (axis > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::SetNextItemWidth(width);
        number(item_slot(slot, turns ? &angle : slot.type->element, shared, axis),
               turns ? 0.5 : 0.01);
        wrapped_tooltip(
            turns ? std::array{"Pitch", "Yaw", "Roll"}.at(axis) + std::string{", in degrees"} : "");
        ImGui::PopID();
    }
}

void FieldControls::color(const Slot& slot) {
    const Color now = as_or(slot.value, Color{});
    std::array<float, 3> parts{now.r, now.g, now.b};
    const auto text = [&] {
        const auto byte = [&](int part) { return std::lround(parts.at(part) * 255); };
        return fmt::format("#{:02x}{:02x}{:02x}", byte(0), byte(1), byte(2));
    };
    if (ImGui::ColorEdit3("##color", parts.data(), ImGuiColorEditFlags_NoInputs)) {
        bench_.begin_drag();
        write(slot, text());
    }
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::SetNextItemWidth(-FLT_MIN);
    text_box(text(), [set = slot.set](const std::string& typed) { set(constant(typed)); });
}

void FieldControls::pick(const Slot& slot) {
    const Kind kind = slot.type->kind;
    const std::string text = slot.value.is_null() ? "" : slot.value.text();
    const bool is_file = kind == Kind::asset && !text.empty();
    const bool pressed = left_button(is_file ? std::filesystem::path{text}.filename().string()
                                     : text.empty() ? none
                                                    : text);
    wrapped_tooltip(kind == Kind::enumeration ? "" : text);
    if ((kind == Kind::asset || kind == Kind::prefab) && ImGui::BeginDragDropTarget()) {
        for (const char* payload : {placeable_payload, file_payload}) {
            if (const std::optional<std::string> asset = dropped_asset(payload)) {
                write(slot, *asset);
            }
        }
        ImGui::EndDragDropTarget();
    }
    if (pressed || takes_focus()) {
        ask_for(slot, {{none}});
    }
}

void FieldControls::ask_for(const Slot& slot, const Choices& extras) {
    const Kind kind = slot.type->kind;
    const auto chosen = [set = slot.set, kind](const std::string& name) {
        set([&](Document& document, std::string& holder) -> Value {
            if (name == none && kind != Kind::enumeration) {
                return kind == Kind::asset ? Value{""} : Value{};
            }
            PathReference reference = kind == Kind::actor
                                          ? document.actors().reference(holder, name)
                                          : PathReference{holder, name};
            holder = reference.holder;
            return reference.written;
        });
    };
    if (kind == Kind::actor) {
        bench_.choose_actor("Choose an actor", extras, chosen);
    } else if (kind == Kind::enumeration) {
        Choices names;
        for (const meta::Enumerator& one : slot.type->enumerators()) {
            names.push_back({std::string{one.name}, one.name == slot.value.text() ? "now" : ""});
        }
        bench_.choose("Choose one", names, chosen);
    } else {
        Choices files =
            kind == Kind::asset ? files_beside(bench_.session) : things_to_place(bench_.session);
        files.insert(files.end(), extras.begin(), extras.end());
        bench_.choose("Choose one, or type a path from the scene's folder", files, chosen,
                      Workbench::Typing::also_answers);
    }
}

void FieldControls::ask_boolean(const Slot& slot) {
    Choices answers{{"true"}, {"false"}};
    if (slot.type->kind == Kind::optional) {
        answers.push_back({"none"});
    }
    bench_.choose("Choose one", answers, [set = slot.set](const std::string& answer) {
        set(constant(answer == "none" ? Value{} : Value{answer == "true"}));
    });
}

void FieldControls::optional(const Slot& slot) {
    const meta::FieldType& element = *slot.type->element;
    if (element.kind == Kind::boolean) {
        if (left_button(slot.value.is_null() ? "none" : slot.value.text()) || takes_focus()) {
            ask_boolean(slot);
        }
        return;
    }
    bool given = !slot.value.is_null();
    if (ImGui::Checkbox("##given", &given) || (!given && focus_here_)) {
        write(slot, slot.value.is_null() ? initial_value(element, slot) : Value{});
    }
    wrapped_tooltip("Whether it has a value");
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    if (slot.value.is_null()) {
        ImGui::TextDisabled("none");
    } else {
        control(unwrapped(slot));
    }
}

void FieldControls::container(const Slot& slot) {
    const Kind kind = slot.type->kind;
    if (kind == Kind::structure) {
        ImGui::TextDisabled("%s", slot.type->structure().name.c_str());
        return;
    }
    Value::List items = json::items_of(slot.value).value_or(Value::List{});
    const std::size_t count = kind == Kind::list ? items.size() : entries_of(slot.value).size();
    if (ImGui::Button("Add") || takes_focus()) {
        ImGui::GetStateStorage()->SetBool(ImGui::GetID("name"), true);
        const Value item = initial_value(*slot.type->element, slot);
        if (const Kind inner = slot.type->element->kind; kind == Kind::list) {
            items.push_back(item);
            inner == Kind::actor || inner == Kind::asset || inner == Kind::prefab
                ? ask_for(item_slot(slot, slot.type->element,
                                    std::make_shared<const Value::List>(items), count),
                          {})
                : write(slot, items);
        } else {
            const auto add = [slot, item](const std::string& key) {
                const Value* had = slot.value.find(key);
                slot.set(constant(with_entry(slot.value, key, had != nullptr ? had : &item)));
            };
            bench_.choose("Name the new entry", {}, add, Workbench::Typing::also_answers);
        }
    }
    ImGui::SameLine();
    ImGui::TextDisabled("%zu item%s", count, count == 1 ? "" : "s");
}

void FieldControls::focus(std::string where) {
    constexpr int patience = 3;
    focus_ = std::move(where);
    focus_frames_ = patience;
}

bool FieldControls::focusing(const std::string& prefix) const {
    return !focus_.empty() && focus_.starts_with(prefix);
}

void FieldControls::end_frame() {
    if (focus_frames_ > 0) {
        claim_text_input();
        --focus_frames_;
    } else {
        focus_.clear();
    }
}

bool FieldControls::takes_focus() {
    if (focus_here_) {
        focus_.clear();
        ImGui::ScrollToItem();
    }
    return std::exchange(focus_here_, false);
}

}  // namespace troupe::editor

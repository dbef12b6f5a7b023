#include "panels/inspector.hpp"

#include "as_label.hpp"
#include "document/actor_paths.hpp"
#include "json/writer.hpp"
#include "panels/actor_commands.hpp"
#include "panels/prefab_commands.hpp"
#include "panels/properties.hpp"
#include "play/playback.hpp"
#include "shell/ui.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/file_names.hpp>
#include <troupe/ext/worlds.hpp>

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>

namespace troupe::editor {
namespace {

std::vector<AuthoredBehaviour> well_known_owners(World& world, const Types& types) {
    Value::List owners;
    for (const auto& [name, type] : types.behaviours()) {
        if (std::ranges::any_of(type->fields, [&](const meta::Field& field) {
                return types.property(field.name).field == &field;
            })) {
            owners.emplace_back(name);
        }
    }
    const std::string text = fmt::format(R"({{"behaviours": {}}})", json::write_json(owners));
    const LiveScene scene{world, "defaults.json", {.text = text}};
    auto all = scene.authored(world.roots().front()).value_or(AuthoredActor{}).behaviours;
    std::ranges::sort(all, {}, [](const auto& one) { return one.description->well_known_rank; });
    return all;
}

std::string key_of(const std::string& type, const meta::Field& field) {
    return field.well_known ? field.name : type + '.' + field.name;
}

std::string origin_of(const AuthoredBehaviour& behaviour) {
    if (behaviour.inherited) {
        return "inherited";
    }
    return behaviour.listed ? ""
                            : fmt::format("needed by {}", fmt::join(behaviour.needed_by, ", "));
}

void section(const char* title) {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::TextDisabled("%s", title);
}

void note(const std::string& text) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", text.c_str());
    ImGui::PopTextWrapPos();
}

std::string text_of(const Value& value, const meta::Field& field) {
    return field.type->kind == meta::Kind::quaternion
               ? Value{degrees_of(value.as<glm::quat>())}.text()
               : value.text();
}

/// Continues on the same line if the text `next` fits there.
void same_line_if_fits(const std::string& next) {
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    if (ImGui::GetContentRegionAvail().x <
        ImGui::CalcTextSize(next.c_str()).x + ImGui::GetFrameHeight()) {
        ImGui::NewLine();
    }
}

}  // namespace

Inspector::Inspector(Workbench& bench)
    : bench_{bench}, session_{bench.session}, owners_{well_known_owners(blank(), bench.types)} {}

World& Inspector::blank() {
    if (std::exchange(types_revision_, session_.types_revision()) != session_.types_revision() ||
        !blank_) {
        blank_.emplace(ext::registry_of(session_.world()),
                       WorldOptions{.threads = 1, .log = [](Severity, std::string_view) {}});
    }
    return *blank_;
}

void Inspector::refresh() {
    if (selection_ == session_.selection() && revision_ == session_.revision()) {
        return;
    }
    path_ = session_.selected();
    revision_ = session_.revision();
    authored_ = session_.authored(path_);
    selection_ = session_.selection();
    instance_ = instance_around(session_, path_);
    mixed_.clear();
}

void Inspector::draw() {
    refresh();
    if (authored_ && session_.other_scene().empty()) {
        draw_actor();
    } else if (path_.empty()) {
        draw_settings();
    } else {
        draw_spawned();
    }
    fields_.controls().end_frame();
}

void Inspector::add_behaviour() {
    const std::vector<std::string> actors = session_.selection();
    const auto add = [this, actors](const std::string& type) {
        bench_.edit(actors.back() + ":add", [&](Document& document) {
            for (const std::string& actor : actors) {
                if (std::ranges::count(document.contents().behaviours(actor), type) == 0) {
                    document.contents().add_behaviour(actor, type);
                }
            }
        });
    };
    bench_.choose("Add a behaviour", behaviours_to_add(session_, bench_.types, actors.back()), add);
}

void Inspector::go_to_property() {
    const std::string path = session_.selected();
    Choices choices = properties_of(session_, bench_.types, path, Reading::no);
    std::erase_if(choices, [](const Choice& choice) { return choice.note == "entry"; });
    std::map<std::string, std::string> rows;
    for (const Choice& field : links_.sent_fields(path)) {
        if (rows.insert_or_assign(field.name, field.note).second) {
            choices.push_back({field.name, "in a wire", field.doc});
        }
    }
    bench_.choose("Go to a property", choices, [this, path, rows](const std::string& key) {
        fields_.controls().focus(rows.contains(key) ? rows.at(key) : path + ':' + key);
    });
}

void Inspector::draw_actor() {
    draw_identity();
    const auto is_present = [&](const AuthoredBehaviour& owner) {
        return std::ranges::any_of(authored_->behaviours, [&](const AuthoredBehaviour& behaviour) {
            return bench_.types.related(behaviour.type, owner.type);
        });
    };
    // Owners are drawn in a fixed order, so that an owner does not move when setting its first
    // value adds it to the actor.
    for (const AuthoredBehaviour& owner : owners_) {
        const auto own =
            std::ranges::find(authored_->behaviours, owner.type, &AuthoredBehaviour::type);
        if (own != authored_->behaviours.end()) {
            draw_behaviour(*own, true);
        } else if (!is_present(owner)) {
            draw_behaviour(owner, false);
        }
    }
    for (const AuthoredBehaviour& behaviour : authored_->behaviours) {
        if (std::ranges::count(owners_, behaviour.type, &AuthoredBehaviour::type) == 0) {
            draw_behaviour(behaviour, true);
        }
    }
    draw_unknown_and_dropped();
    if (ImGui::Button("Add a behaviour", {-FLT_MIN, 0})) {
        add_behaviour();
    }
    wrapped_tooltip("What it needs comes along (Ctrl+B)");
    fields_.refusal(path_ + ":add");
    section("Wires and bindings");
    links_.draw(path_, *authored_);
}

void Inspector::draw_spawned() {
    const std::string other = session_.other_scene();
    note(other.empty() ? fmt::format("{} is only in the game, and not in the file.", path_)
                       : fmt::format("The game has gone on to {}, and {} is there.", other, path_));
    const Actor live = session_.shown_at(path_);
    for (std::size_t place = 0; live && place < ext::types_of(live).size(); ++place) {
        const meta::BehaviourDescription& type = *ext::types_of(live)[place];
        ImGui::PushID(type.name.c_str());
        if (ImGui::CollapsingHeader(type.name.c_str(), ImGuiTreeNodeFlags_DefaultOpen) &&
            FieldTable::begin()) {
            draw_live_values(type);
            FieldTable::end();
        }
        ImGui::PopID();
    }
}

void Inspector::draw_instance() {
    const std::string prefab = session_.document().actors().prefab_of(instance_);
    const auto button = [this](const char* label, const char* doc, Workbench::Task task) {
        if (ImGui::SmallButton(label)) {
            bench_.later(std::move(task));
        }
        wrapped_tooltip(doc);
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    };
    button("Open", "Edit the prefab, for all its instances (Ctrl+I)",
           [this, prefab] { open_prefab(bench_.workspace, prefab); });
    if (instance_ == path_) {
        button("Apply", "Give this instance's changes to the prefab (Ctrl+Shift+A)",
               [this] { apply_overrides(bench_.workspace, instance_); });
        button("Revert", "Drop this instance's changes, apart from its name and its pose", [this] {
            bench_.edit(
                {}, [this](Document& document) { document.prefabs().revert_overrides(instance_); });
        });
        button("Unpack", "Write it out in full, so that it no longer follows the prefab (Ctrl+U)",
               [this] { unpack_selection(session_); });
    }
    ImGui::NewLine();
}

void Inspector::draw_identity() {
    const bool written = authored_->written == session_.actor_at(path_);
    const std::string name = path_ == session_.opened_prefab() ? path_.substr(2) : last_part(path_);
    ImGui::PushID(path_.c_str());
    ImGui::BeginDisabled(!written);
    ImGui::SetNextItemWidth(-FLT_MIN);
    fields_.controls().text_box(
        is_numbered(name) ? "" : name,
        [this, path = path_](const std::string& typed) { rename_actor(session_, path, typed); },
        "No name");
    ImGui::EndDisabled();
    if (!authored_->prefab.empty()) {
        note(fmt::format("{} {}", written ? "An instance of" : "Comes with",
                         std::filesystem::path{authored_->prefab}.filename().string()));
    }
    if (!instance_.empty() &&
        !ext::has_ending(session_.document().actors().prefab_of(instance_), ext::model_endings)) {
        draw_instance();
    }
    if (const std::size_t count = session_.selection().size(); count > 1) {
        note(fmt::format(
            "A change goes to all {} that are selected. They differ where a name has ≠.", count));
    }
    draw_tags();
    ImGui::PopID();
}

void Inspector::draw_tags() {
    const std::string where = path_ + ":tags";
    if (ImGui::SmallButton("Add a tag")) {
        const auto add = [this, where, actors = session_.selection()](const std::string& tag) {
            bench_.edit(where, [&](Document& document) {
                for (const std::string& actor : actors) {
                    document.contents().add_tag(actor, tag);
                }
            });
        };
        bench_.choose("Name the tag", {}, add, Workbench::Typing::also_answers);
    }
    for (const std::string& tag : authored_->inherited_tags) {
        same_line_if_fits(tag);
        ImGui::TextDisabled("%s", tag.c_str());
        wrapped_tooltip("This tag comes with the prefab");
    }
    for (const std::string& tag : session_.document().contents().tags(path_)) {
        same_line_if_fits(tag + " ✕");
        if (ImGui::SmallButton((as_label(tag) + " ✕").c_str())) {
            bench_.edit_later(where, [path = path_, tag](Document& document) {
                document.contents().remove_tag(path, tag);
            });
        }
    }
    fields_.refusal(where);
}

RowMenu Inspector::play_menu(const std::string& holder, const std::string& key) {
    const std::string actor = holder.starts_with('@') ? holder : session_.shown_at(holder).path();
    if (actor.empty() || !session_.opened_prefab().empty()) {
        return {};
    }
    const auto add = [this, actor, key](const std::string& condition) {
        const Breakpoint breakpoint{actor, {}, key, condition};
        try {
            session_.breakpoints.add(session_.shown(), breakpoint);
            session_.say(Severity::info, "A play will pause at " + breakpoint.text());
        } catch (const Error& error) {
            session_.say(Severity::error, error.what());
        }
    };
    const auto check = [this,
                        scope = ExpressionScope{.uses = Value::Map{{"value", actor + ':' + key}}}](
                           const std::string& typed) { return fault_in(session_, typed, scope); };
    RowMenu menu{{"Pause when it changes", [add] { add({}); }},
                 {"Pause when…", [this, add, check] {
                      bench_.ask("Pause when this begins to hold, as in value < 20", {}, add,
                                 check);
                  }}};
    if (Playback* playback = session_.playback()) {
        menu.insert(menu.begin(), {"Go to its last change",
                                   [playback, actor, key] { playback->seek_change(actor, key); }});
    }
    return menu;
}

/// An included file may give the value.
FieldRow Inspector::setting_row(const std::string& holder, const meta::Field& field,
                                const Value& usual) {
    const std::string where = holder + ':' + field.name;
    const std::optional<Value> written = session_.document().contents().value(holder, field.name);
    const auto set = [this, holder, key = field.name, where](const ValueFactory& make) {
        bench_.edit(where, [&](Document& document) {
            std::string unchanging = holder;
            document.contents().set(holder, key, make(document, unchanging));
        });
    };
    const auto revert = [this, holder, key = field.name, where] {
        bench_.edit(where, [&](Document& document) { document.contents().revert(holder, key); });
    };
    const Value shown =
        written ? *written : session_.scene().setting(holder, field.name).value_or(usual);
    return {field.name,
            field.doc,
            where,
            {field.type, field.min, field.max, shown, set, Hints{}.of(field)},
            written.has_value(),
            revert,
            "Go back to the default",
            play_menu(holder, field.name)};
}

FieldRow Inspector::property_row(const AuthoredBehaviour& behaviour,
                                 const AuthoredProperty& property) {
    using enum AuthoredProperty::Origin;
    const meta::Field& field = *property.field;
    const std::string key = key_of(behaviour.type, field);
    const std::string where = path_ + ':' + key;
    const ActorContents& contents = session_.document().contents();
    const std::optional<Value> written = contents.value(path_, key);
    const bool is_joined =
        field.name == behaviour.description->entries || contents.sets_part_of(path_, key);
    const Value shown = written && !is_joined ? *written : property.value;
    const auto set = [this, actors = selection_, key, where, shown](const ValueFactory& make) {
        std::vector<std::string> paths;
        if (bench_.edit(where,
                        [&](Document& document) {
                            paths = set_for_all(session_, document, actors, key, shown, make);
                        }) &&
            paths != actors) {
            session_.select(paths);
        }
    };
    const auto revert = [this, actors = selection_, key, where] {
        bench_.edit(where, [&](Document& document) {
            for (const std::string& actor : actors) {
                document.contents().revert(actor, key);
            }
        });
    };
    const auto [mixed, is_new] = mixed_.try_emplace(key);
    mixed->second = mixed->second || (is_new && differ_in(session_, selection_, key));
    FieldRow row{field.name + (mixed->second ? " ≠" : ""),
                 field.doc,
                 where,
                 {field.type, field.min, field.max, shown, set, Hints{.scope = {path_}}.of(field)},
                 written || contents.sets_part_of(path_, key),
                 revert,
                 fmt::format("Go back to {:.80}", property.inherited.text()),
                 play_menu(path_, key)};
    row.doc += property.origin == prefab   ? "\nThe prefab gives this value."
               : property.origin == set_up ? "\nA behaviour that needs this one gives this value."
                                           : "";
    if (row.own && !instance_.empty()) {
        row.menu.insert(row.menu.begin(), {"Give this value to the prefab, for all its instances",
                                           [this, path = path_, key, shown] {
                                               apply_override(bench_.workspace, path, key, shown);
                                           }});
    }
    return row;
}

void Inspector::draw_behaviour(const AuthoredBehaviour& behaviour, bool present) {
    ImGui::PushID(behaviour.type.c_str());
    if (std::ranges::any_of(behaviour.properties, [&](const AuthoredProperty& property) {
            return fields_.controls().focusing(path_ + ':' +
                                               key_of(behaviour.type, *property.field));
        })) {
        ImGui::SetNextItemOpen(true);
    }
    const bool first = !owners_.empty() && behaviour.type == owners_.front().type;
    const float right = ImGui::GetContentRegionMax().x;
    ImGui::PushStyleColor(ImGuiCol_Header,
                          ImGui::GetStyleColorVec4(present ? ImGuiCol_Header : ImGuiCol_Button));
    const bool open = ImGui::CollapsingHeader(
        behaviour.type.c_str(), ImGuiTreeNodeFlags_AllowItemOverlap |
                                    (present || first ? ImGuiTreeNodeFlags_DefaultOpen : 0));
    ImGui::PopStyleColor();
    wrapped_tooltip(behaviour.description->doc + (present ? "" : "\nGiving it a value adds it."));
    const bool listed_here = present && behaviour.listed && !behaviour.inherited;
    const float buttons = right - ((listed_here ? 3.0F : 1.0F) * ImGui::GetFrameHeight());
    ImGui::SameLine(0, ImGui::GetFontSize());
    ImGui::PushClipRect({0, 0}, {ImGui::GetWindowPos().x + buttons, FLT_MAX}, true);
    ImGui::TextDisabled("%s", present ? origin_of(behaviour).c_str() : "not added");
    ImGui::PopClipRect();
    if (present) {
        ImGui::SameLine(right - (3 * ImGui::GetFrameHeight()));
        behaviour_buttons(behaviour);
    }
    fields_.refusal(path_ + ':' + behaviour.type);
    if (open && FieldTable::begin()) {
        // `enabled` is the least important property, so it goes last. It has no meaning for a
        // behaviour that only holds values.
        for (const bool last : {false, true}) {
            for (const AuthoredProperty& property : behaviour.properties) {
                const bool is_switch = &property == &behaviour.properties.front();
                const bool acts =
                    std::ranges::count(owners_, behaviour.type, &AuthoredBehaviour::type) == 0;
                if (is_switch == last && (!is_switch || acts || property.value == false)) {
                    fields_.row(property_row(behaviour, property));
                }
            }
        }
        if (present && session_.playback() != nullptr) {
            draw_live_values(*behaviour.description);
        }
        FieldTable::end();
    }
    ImGui::PopID();
}

void Inspector::behaviour_buttons(const AuthoredBehaviour& behaviour) {
    const std::vector<std::string> listed = session_.document().contents().behaviours(path_);
    const auto place = std::ranges::find(listed, behaviour.type) - listed.begin();
    const bool moves = place < std::ssize(listed) && !behaviour.inherited;
    const auto button = [&](const char* sign, bool able, const std::string& doc,
                            std::function<void(Document&)> change) {
        ImGui::BeginDisabled(!able);
        if (ImGui::Button(sign, {ImGui::GetFrameHeight(), 0})) {
            bench_.edit_later(path_ + ':' + behaviour.type, std::move(change));
        }
        ImGui::EndDisabled();
        wrapped_tooltip(doc);
    };
    const auto move_to = [&](std::ptrdiff_t to) {
        return [path = path_, type = behaviour.type, to](Document& document) {
            document.contents().move_behaviour(path, type, to);
        };
    };
    ImGui::PushStyleColor(ImGuiCol_Button, {0, 0, 0, 0});
    if (moves) {
        button("↑", place > 0, "Earlier. It stays after what it needs.", move_to(place - 1));
        ImGui::SameLine(0, 0);
        button("↓", place + 1 < std::ssize(listed), "Later. It stays before what needs it.",
               move_to(place + 1));
    } else {
        ImGui::Dummy({2 * ImGui::GetFrameHeight(), 0});
    }
    ImGui::SameLine(0, 0);
    const bool needed = !behaviour.needed_by.empty();
    button(
        "✕", !needed, needed ? fmt::format("{} needs it", behaviour.needed_by.front()) : "Remove",
        [this, actors = selection_, type = behaviour.type](Document& document) {
            for (const std::string& actor : actors) {
                const AuthoredActor authored = session_.authored(actor).value_or(AuthoredActor{});
                if (const auto own =
                        std::ranges::find(authored.behaviours, type, &AuthoredBehaviour::type);
                    own != authored.behaviours.end()) {
                    document.contents().remove_behaviour(actor, type, own->inherited);
                }
            }
        });
    ImGui::PopStyleColor();
}

void Inspector::draw_live_values(const meta::BehaviourDescription& type) {
    const Actor live = session_.shown_at(path_);
    const Actor authored =
        authored_ && session_.other_scene().empty() ? session_.actor_at(path_) : Actor{};
    const Behaviour* playing = live ? ext::get(live, type) : nullptr;
    if (playing == nullptr) {
        fields_.text_row("", "It is gone from the game.", {});
        return;
    }
    const std::string name = ext::name_in_files(session_.shown(), ext::type_of(*playing));
    if (!playing->enabled) {
        fields_.text_row("enabled now", "false", "The scene, the game or an error has disabled it",
                         play_menu(path_, name + ".enabled"));
    }
    for (const meta::Field& field : ext::type_of(*playing).fields) {
        const std::string key = key_of(name, field);
        const std::string now = text_of(ext::read_field(field, playing), field);
        const bool is_only = field.state || !authored || field_for(&type, field.name) == nullptr;
        if (is_only || now != text_of(authored.value(key), field)) {
            fields_.text_row(field.name + (is_only ? "" : " now"), now, field.doc,
                             play_menu(path_, key));
        }
    }
}

void Inspector::draw_unknown_and_dropped() {
    const Document& document = session_.document();
    const std::string where = path_ + ":add";
    const auto line = [&](const std::string& text, const char* button,
                          std::function<void(Document&)> change) {
        ImGui::PushID(text.c_str());
        if (ImGui::SmallButton(button)) {
            bench_.edit_later(where, std::move(change));
        }
        ImGui::SameLine();
        note(text);
        ImGui::PopID();
    };
    for (const std::string& type : document.contents().behaviours(path_)) {
        if (bench_.types.behaviour(type) == nullptr) {
            line(type + " is in no module that is loaded. It is kept as it is.", "Remove",
                 [path = path_, type](Document& edited) {
                     edited.contents().remove_behaviour(path, type);
                 });
        }
    }
    for (const std::string& name : document.contents().dropped(path_)) {
        line("Without " + name, "Restore",
             [path = path_, name](Document& edited) { edited.contents().restore(path, name); });
    }
}

void Inspector::draw_settings() {
    note("Select an actor to see its behaviours.");
    if (session_.document().actors().is_prefab()) {
        return;
    }
    section("The scene");
    if (FieldTable::begin()) {
        const auto row = [this]<class T>(const char* holder, const char* name, const char* doc,
                                         const T& usual) {
            meta::Field field;
            field.name = name;
            field.doc = doc;
            field.type = &ext::field_type_of<T>();
            fields_.row(setting_row(holder, field, Value{usual}));
        };
        row("game", "id", "The game's id, which names its folder user://", std::string{});
        row("game", "record", "Whether each run is recorded", false);
        row("settings", "steps_per_second", "How finely time is cut", blank().steps_per_second());
        row("settings", "seed", "Where the random numbers start", std::int64_t{0});
        row("scene", "scripts", "The Lua files that declare the game's own types",
            std::vector<AssetPath>{});
        row("scene", "include", "The files to merge into this one", std::vector<AssetPath>{});
        FieldTable::end();
    }
    section("Subsystems");
    for (const auto& [name, type] : bench_.types.subsystems()) {
        if (!std::ranges::all_of(type->fields, &meta::Field::state)) {
            ImGui::PushID(name.c_str());
            draw_subsystem('@' + name, *type);
            ImGui::PopID();
        }
    }
}

void Inspector::draw_subsystem(const std::string& name, const meta::BehaviourDescription& type) {
    const bool open = ImGui::CollapsingHeader(name.c_str());
    wrapped_tooltip(type.doc);
    if (!open || !FieldTable::begin()) {
        return;
    }
    try {
        for (const meta::Field& field : type.fields) {
            if (!field.state) {
                fields_.row(setting_row(name, field, blank().find(name).value(field.name)));
            }
        }
    } catch (const Error& error) {
        fields_.text_row("It cannot start", error.what(), {});
    }
    FieldTable::end();
}

}  // namespace troupe::editor

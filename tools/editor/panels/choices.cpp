#include "panels/choices.hpp"

#include "document/outline.hpp"
#include "panels/presets.hpp"
#include "panels/tree_rows.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/file_names.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/text.hpp>
#include <troupe/scene/save.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;

using Behaviours = std::vector<std::pair<std::string, const meta::BehaviourDescription*>>;

constexpr std::array sound_endings{".flac", ".mp3", ".ogg", ".opus", ".wav"};
constexpr std::array code_endings{".glsl", ".lua"};
constexpr std::array font_endings{".otf", ".ttf"};
constexpr std::array json_endings{".json"};

Behaviours behaviours_at(Session& session, const Types& types, const std::string& path) {
    if (const auto* subsystem = path.starts_with('@') ? types.subsystem(path.substr(1)) : nullptr) {
        return {{path, subsystem}};
    }
    Behaviours all;
    if (const auto authored = session.authored(path)) {
        for (const AuthoredBehaviour& behaviour : authored->behaviours) {
            all.emplace_back(behaviour.type, behaviour.description);
        }
    }
    return all;
}

void add_once(Choices& choices, Choice choice) {
    if (std::ranges::find(choices, choice.name, &Choice::name) == choices.end()) {
        choices.push_back(std::move(choice));
    }
}

void add_message(Choices& choices, const Types& types, const meta::MessageDescription* message,
                 const std::string& note) {
    if (message != nullptr) {
        add_once(choices, {types.format().name_of(*message), note, message->doc});
    }
}

void add_handled(Choices& choices, const Types& types, const Behaviours& behaviours) {
    for (const auto& [name, type] : behaviours) {
        for (const meta::Method& method : type->methods) {
            if (method.role != meta::Method::Role::listener) {
                add_message(choices, types, method.message, "taken by " + name);
            }
        }
    }
}

bool is_model(const fs::path& file) {
    return ext::has_ending(file, ext::model_endings);
}

bool is_prefab(const fs::path& file, const ext::SceneFormat& format) {
    constexpr std::uintmax_t largest = 1U << 22U;
    try {
        if (file.extension() != ".json" || fs::file_size(file) > largest) {
            return false;
        }
        const std::string text = ext::decode_text(ext::read_file(file));
        return Outline{text, file.string(), format}.is_prefab();
    } catch (const std::runtime_error&) {
        return false;
    }
}

}  // namespace

std::vector<std::size_t> matching(const Choices& choices, std::string_view text) {
    std::array<std::vector<std::size_t>, 4> ranks;
    for (std::size_t place = 0; place < choices.size(); ++place) {
        const std::string& name = choices[place].name;
        const std::size_t at = find_in_any_case(name, text);
        if (at != std::string::npos) {
            const bool whole = at + text.size() == name.size() &&
                               (at == 0 || name[at - 1] == '/' || name[at - 1] == '.');
            ranks.at(whole ? 0 : at == 0 ? 1 : 2).push_back(place);
        } else if (find_in_any_case(choices[place].doc, text) != std::string::npos) {
            ranks.back().push_back(place);
        }
    }
    std::ranges::stable_sort(ranks.front(), {},
                             [&](std::size_t place) { return choices[place].name.size(); });
    std::vector<std::size_t> all;
    for (const std::vector<std::size_t>& rank : ranks) {
        all.insert(all.end(), rank.begin(), rank.end());
    }
    return all;
}

Choices behaviours_to_add(Session& session, const Types& types, const std::string& actor) {
    const Behaviours present = behaviours_at(session, types, actor);
    const auto has = [&](const std::string& name) {
        return std::ranges::count(present, name, &Behaviours::value_type::first) > 0;
    };
    Choices choices;
    for (const auto& [name, type] : types.behaviours()) {
        if (type->construct == nullptr || has(name)) {
            continue;
        }
        std::string brings;
        for (const std::string& need : types.needs(name)) {
            brings += has(need) ? "" : (brings.empty() ? "brings " : ", ") + need;
        }
        choices.push_back({name, brings, type->doc});
    }
    return choices;
}

Choices messages_from(Session& session, const Types& types, const std::string& actor) {
    const Behaviours present = behaviours_at(session, types, actor);
    Choices choices;
    for (const auto& [name, type] : present) {
        for (const meta::MessageDescription* message : type->sends) {
            add_message(choices, types, message, "sent by " + name);
        }
    }
    add_message(choices, types, types.message("Destroyed"), "any actor's");
    add_handled(choices, types, present);
    for (const auto& [name, message] : types.messages()) {
        add_message(choices, types, message, "if it is sent here");
    }
    return choices;
}

Choices messages_to(Session& session, const Types& types, const std::string& actor) {
    Choices choices;
    add_handled(choices, types, behaviours_at(session, types, actor));
    if (const auto authored = session.authored(actor)) {
        for (const AuthoredWire& wire : authored->wires) {
            add_message(choices, types, types.message(wire.on), "taken by a wire");
        }
        for (const std::string_view name : {"Set", "Destroy", "Spawn", "SetParent"}) {
            add_message(choices, types, types.message(name), "any actor's");
        }
    }
    return choices;
}

Choices properties_of(Session& session, const Types& types, const std::string& actor,
                      Reading reading) {
    Choices choices;
    for (const auto& [name, type] : behaviours_at(session, types, actor)) {
        for (const meta::Field& field : type->fields) {
            const std::string prefix = field.well_known || type->subsystem ? "" : name + '.';
            if (!field.state || reading == Reading::yes) {
                add_once(choices, {prefix + field.name, field.state ? "state" : "", field.doc});
            }
            if (field.name == type->entries && !type->subsystem) {
                for (const auto& entry :
                     entries_of(session.actor_at(actor).value(prefix + field.name))) {
                    choices.push_back({prefix + entry.first, "entry", field.doc});
                }
            }
        }
        if (!type->subsystem) {
            choices.push_back({name + ".enabled", "", "Whether it gets updates and messages"});
        }
    }
    for (const auto& [name, type] : types.behaviours()) {
        for (const meta::Field& field : type->fields) {
            if (field.well_known && reading == Reading::no && !actor.starts_with('@')) {
                add_once(choices, {field.name, "", field.doc});
            }
        }
    }
    return choices;
}

Choices names_for(Session& session, const std::string& actor, NameList names) {
    Choices choices;
    const auto known =
        names != nullptr ? names(session.world(), session.actor_at(actor)) : std::nullopt;
    for (const std::string& name : known.value_or(std::vector<std::string>{})) {
        choices.push_back({name});
    }
    return choices;
}

Choices subsystem_choices(const Types& types) {
    Choices choices;
    for (const auto& [name, type] : types.subsystems()) {
        if (!type->methods.empty() || !type->fields.empty()) {
            choices.push_back({'@' + name, "subsystem", type->doc});
        }
    }
    return choices;
}

Choices all_actors(Session& session) {
    std::vector<Actor> waiting = session.scene_world().roots();
    std::ranges::reverse(waiting);
    const Actor prefab = session.actor_at(session.opened_prefab());
    if (prefab) {
        waiting.push_back(prefab);
    }
    Choices choices;
    while (!waiting.empty()) {
        const Actor actor = waiting.back();
        waiting.pop_back();
        choices.push_back(
            {prefab && ext::is_within(actor, prefab) ? session.path_of(actor) : actor.path()});
        std::ranges::reverse_copy(actor.children(), std::back_inserter(waiting));
    }
    return choices;
}

Choices files_beside(const Session& session) {
    constexpr int deepest = 3;
    constexpr int most_entries = 20'000;
    const fs::path scene = fs::absolute(session.file());
    Choices choices;
    std::error_code error;
    fs::recursive_directory_iterator entry{scene.parent_path(),
                                           fs::directory_options::skip_permission_denied, error};
    for (int seen = 0; entry != fs::end(entry) && seen < most_entries; entry.increment(error)) {
        ++seen;
        const bool hidden = entry->path().filename().string().starts_with('.');
        if (hidden || entry.depth() >= deepest) {
            entry.disable_recursion_pending();
        }
        if (!hidden && entry->is_regular_file(error) && entry->path() != scene) {
            choices.push_back(
                {entry->path().lexically_relative(scene.parent_path()).generic_string()});
        }
    }
    std::ranges::sort(choices, {}, &Choice::name);
    return choices;
}

Choices things_to_place(const Session& session) {
    Choices choices;
    for (const std::string& name : session.document().actors().prefabs()) {
        choices.push_back({name, "in this scene"});
    }
    for (const std::string& name : session.scene().prefab_names()) {
        add_once(choices, {name, "included"});
    }
    for (Choice& file : files_beside(session)) {
        const fs::path path = fs::path{session.file()}.parent_path() / file.name;
        if (is_model(path) || is_prefab(path, session.document().types().format())) {
            choices.push_back({std::move(file.name), is_model(path) ? "model" : "prefab"});
        }
    }
    return choices;
}

Choices with_presets(Choices choices) {
    for (const Preset& preset : presets()) {
        add_once(choices, {std::string{preset.name}, "preset", std::string{preset.doc}});
    }
    return choices;
}

Choices recordings_of(Session& session) {
    constexpr std::string_view folder = "user://recordings";
    Choices choices;
    try {
        for (const auto& file :
             fs::directory_iterator{user_file(session.scene_world(), std::string{folder})}) {
            choices.push_back({std::string{folder} + '/' + file.path().filename().string()});
        }
    } catch (const std::runtime_error&) {
        // The game has no id, or has recorded no run.
        choices.clear();
    }
    std::ranges::sort(choices, std::greater{}, &Choice::name);
    std::ranges::copy_if(files_beside(session), std::back_inserter(choices),
                         [](const Choice& file) { return file.name.ends_with(".jsonl"); });
    return choices;
}

Choices assets_of(const Session& session) {
    Choices choices = with_presets(things_to_place(session));
    std::set<std::string> listed;
    std::ranges::transform(choices, std::inserter(listed, listed.end()), &Choice::name);
    for (const Choice& file : files_beside(session)) {
        for (const auto& [kind, endings] :
             std::initializer_list<std::pair<const char*, std::span<const char* const>>>{
                 {"picture", ext::picture_endings},
                 {"sound", sound_endings},
                 {"script", code_endings},
                 {"font", font_endings},
                 {"scene", json_endings}}) {
            if (ext::has_ending(file.name, endings) && !listed.contains(file.name)) {
                choices.push_back({file.name, kind});
            }
        }
    }
    return choices;
}

}  // namespace troupe::editor

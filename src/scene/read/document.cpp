#include "read/document.hpp"

#include "read/load.hpp"
#include "scene/file_paths.hpp"

#include <troupe/scene/report.hpp>
#include <troupe/scene/world_control.hpp>

#include <fmt/core.h>

namespace troupe::scene {
namespace {

constexpr int format_version = 1;

bool names_slot(const meta::Field& field) {
    const std::array messages{&detail::message_description<SaveGame>(),
                              &detail::message_description<LoadGame>(),
                              &detail::message_description<GameSaved>(),
                              &detail::message_description<SaveFailed>(),
                              &detail::message_description<LoadFailed>(),
                              &detail::message_description<report::Append>(),
                              &detail::message_description<report::Appended>(),
                              &detail::message_description<report::AppendFailed>()};
    return std::ranges::any_of(messages, [&](auto* type) { return &field == type->fields.data(); });
}

/// Poses are most of a large scene, so a vector of floats is read without making a list of it.
void read_value(const meta::FieldType& type, Json json, Value& value) {
    const bool of_floats =
        type.kind == meta::Kind::quaternion ||
        (type.kind == meta::Kind::vector && type.element->kind == meta::Kind::real &&
         type.element->size == sizeof(float));
    const std::optional<Value::Floats> floats = of_floats ? json.to_floats() : std::nullopt;
    if (floats) {
        value.data() = *floats;
    } else {
        value.data() = std::move(json.to_value().data());
    }
}

/// Reports each fault in a value at the part of the JSON that it concerns.
class WrittenValue : public ext::ValueSource {
public:
    WrittenValue(Document& document, Json json) : document_{document}, json_{json} {}

    /// The part of the JSON that a place names, or the nearest part that holds it.
    Json at(std::span<const std::size_t> place) {
        Json part = json_;
        for (std::size_t level = 0; level < place.size(); ++level) {
            if (part.begin() == part.end() || place[level] >= part.size()) {
                break;
            }
            const Json entry = step_to(level, part, place[level]);
            part = part.is(JsonKind::object) ? entry.value() : entry;
        }
        return part;
    }

    void fault(std::span<const std::size_t> place, const std::string& message) override {
        document_.error(at(place), message);
        document_.faults.throw_if_full();
    }

    std::string asset(const std::string& path, bool may_be_absent) override {
        return may_be_absent ? document_.optional_file(path) : document_.asset(path, json_.place());
    }

    Prefab prefab(const std::string& name) override {
        std::shared_ptr<StoredPrefab> found = document_.prefab(name, json_.place());
        document_.load.spawnable.insert(found.get());
        return handle_of(std::move(found));
    }

private:
    struct Step {
        std::uint32_t container;
        std::size_t index;
        Json::Iterator entry;
    };

    /// Faults come in order, so each search of a long list resumes where the last search stopped.
    Json step_to(std::size_t level, Json container, std::size_t index) {
        const Step first{container.offset(), 0, container.begin()};
        cursors_.resize(std::max(cursors_.size(), level + 1), first);
        Step& step = cursors_[level];
        if (step.container != first.container || step.index > index) {
            step = first;
        }
        for (; step.index < index; ++step.index) {
            ++step.entry;
        }
        return *step.entry;
    }

    Document& document_;
    Json json_;
    std::vector<Step> cursors_;
};

}  // namespace

Document::Document(Load& owner, Source source)
    : load{owner},
      faults{owner.faults},
      catalog{core::catalog_of(owner.world)},
      tape{std::move(source)},
      file{tape.source->file()},
      home{file} {}

void Document::refuse_kind(Json json, JsonKind kind, std::string_view what) {
    error(json,
          fmt::format("{} must be {}, not {}", what, kind_name(kind), kind_name(json.kind())));
    faults.throw_if_full();
}

void Document::unknown_key(Json key, std::string_view owner,
                           std::span<const std::string_view> keys) {
    error(key, fmt::format(R"({} has no key "{}"{})", owner, key.text(),
                           core::suggestion(key.text(), keys)));
    faults.throw_if_full();
}

void Document::check_version(const std::optional<Json>& version,
                             const std::optional<Json>& schema) {
    has(schema, JsonKind::string, R"("$schema")");
    if (version && version->to_value() != Value{format_version}) {
        error(*version, fmt::format(R"("troupe" is the format's version, and must be the number )"
                                    "{}; this version of Troupe reads no other",
                                    format_version));
    }
}

bool Document::skips(Json at, std::string_view name, const std::function<void()>& look_up) {
    try {
        look_up();
        return false;
    } catch (const Error& unknown) {
        faults.warn(at.place(), fmt::format("this is left out: {}", unknown.what()));
        load.skipped.emplace(name);
        return true;
    }
}

bool Document::skips_behaviour(Json at, std::string_view name) {
    return load.reading.skip_unknown &&
           skips(at, name, [&] { static_cast<void>(catalog.behaviour(name)); });
}

bool Document::skips_property(Json at, std::string_view name) {
    const std::size_t dot = name.find('.', name.starts_with("troupe.") ? name.find('.') + 1 : 0);
    if (!load.reading.skip_unknown || dot == std::string_view::npos ||
        catalog.well_known(name.substr(0, dot)).type != nullptr ||
        catalog.find_type(name.substr(0, name.rfind('.'))) != nullptr) {
        return false;
    }
    return skips_behaviour(at, name.substr(0, dot));
}

bool Document::skips_subsystem(Json at, std::string_view name) {
    return load.reading.skip_unknown &&
           skips(at, name, [&] { static_cast<void>(catalog.subsystem(name)); });
}

bool Document::skips_message(Json name) {
    return load.reading.skip_unknown &&
           skips(name, name.text(), [&] { static_cast<void>(catalog.message(name.text())); });
}

bool Document::skips_language(Json at) {
    return load.reading.skip_unknown &&
           skips(at, "script", [&] { static_cast<void>(ext::language_of(catalog.registry())); });
}

std::string Document::expand(const std::string& written) const {
    return verbatim && written.starts_with(game_scheme)
               ? game_of(load.world).folder() + '/' + written.substr(game_scheme.size())
               : expand_user(load.game_id, written);
}

std::string Document::optional_file(const std::string& written) {
    if (written.find('\0') != std::string::npos) {
        throw Error{"a file's name cannot hold a NUL character"};
    }
    const std::string expanded = expand(written);
    return *load.library.optional_files
                .insert(expanded != written ? expanded : file_beside(home, written))
                .first;
}

FoundFile Document::find(const std::string& name) {
    const std::string written = expand(name);
    if (!load.reading.on_file) {
        return find_file(file, written);
    }
    // Watch a missing file too, since it may appear later.
    load.reading.on_file(file_beside(file, written));
    FoundFile found = find_file(file, written);
    load.reading.on_file(found.full);
    return found;
}

const meta::MessageDescription* Document::message(Json name, std::string_view what) {
    const meta::MessageDescription* type = nullptr;
    if (expect(name, JsonKind::string, what)) {
        faults.attempt(name.place(), [&] { type = &catalog.message(name.text()); });
    }
    return type;
}

void Document::each_field(const meta::MessageDescription& type, Json object,
                          const std::function<void(const meta::Field&, Json)>& visit) {
    std::vector<std::optional<Json>> keys(type.fields.size());
    for (const Json key : object) {
        const meta::Field* field = ext::find_field(type, key.text());
        if (field == nullptr) {
            error(key, core::no_such_field(type, key.text()));
            faults.throw_if_full();
            continue;
        }
        std::optional<Json>& earlier = keys[field - type.fields.data()];
        if (earlier && earlier->text() != key.text()) {
            error(key, fmt::format(R"("{}" is given twice; keep one)", field->name));
        }
        earlier = key;
    }
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (keys[index]) {
            visit(type.fields[index], *keys[index]);
        }
    }
}

std::optional<Assignment> Document::value(const meta::Field& field, Json json) {
    Assignment result{.field = &field};
    return read(result, json) ? std::optional{std::move(result)} : std::nullopt;
}

bool Document::read(Assignment& assignment, Json json) {
    read_value(*assignment.field->type, json, assignment.value);
    assignment.place = json.place();
    WrittenValue source{*this, json};
    source.verbatim = verbatim;
    const ext::Checked checked = ext::check_value(*assignment.field, assignment.value, source);
    assignment.references = checked.references;
    if (checked.valid && load.file_references != nullptr) {
        note_references(*assignment.field, json);
    }
    return checked.valid;
}

void Document::add_property(const core::Type& type, const meta::Field& field, Json key,
                            std::vector<Assignment>& all, std::size_t first) {
    const auto same = [&](const Assignment& other) {
        return other.field->name == field.name && (other.type->is(type) || type.is(*other.type));
    };
    if (field.state) {
        error(key, fmt::format("{}.{} is state, which is saved but cannot be set in a scene",
                               type.name, field.name));
    } else if (std::ranges::any_of(std::span{all}.subspan(first), same)) {
        if (!key.repeated()) {
            error(key, fmt::format("{}.{} is given twice; keep one", type.name, field.name));
        }
    } else {
        Assignment& assignment = all.emplace_back();
        assignment.type = &type;
        assignment.field = &field;
        if (!read(assignment, key.value())) {
            all.pop_back();
        }
    }
}

void Document::add_property(const core::Type& type, Json key, std::vector<Assignment>& all,
                            std::size_t first) {
    if (const meta::Field* field = type.field(key.text())) {
        add_property(type, *field, key, all, first);
        return;
    }
    std::vector<std::string_view> names;
    for (const meta::Field* field : type.fields) {
        if (!field->state) {
            names.emplace_back(field->name);
        }
    }
    // Someone who writes "color" for a type that has "colors" means the type's own property.
    const bool misplaced = !type.description->subsystem && catalog.well_known(key.text()).type &&
                           type.field(std::string{key.text()} + 's') == nullptr;
    error(key, fmt::format(R"({} has no property "{}"{})", type.name, key.text(),
                           misplaced ? "; write it on the actor itself"
                                     : core::suggestion(key.text(), names)));
    faults.throw_if_full();
}

std::string Document::asset(const std::string& written, const Place& place) {
    // A new player has no files under "user://" yet.
    if (written.starts_with(core::user_scheme)) {
        return optional_file(written);
    }
    auto known = assets_.find(written);
    if (known == assets_.end()) {
        FoundFile found = find(written);
        if (!found.warning.empty()) {
            faults.warn(place, std::move(found.warning));
        }
        load.library.named_files.insert(found.full);
        known = assets_.emplace(written, std::move(found.full)).first;
    }
    return known->second;
}

std::shared_ptr<StoredPrefab> Document::prefab(std::string_view name_or_file, const Place& place) {
    for (const Prefabs* known : {&named, &prefab_files_}) {
        if (const auto found = known->find(name_or_file); found != known->end()) {
            return found->second;
        }
    }
    if (name_or_file.find_first_of("./\\") == std::string_view::npos) {
        throw Error{no_such_prefab(name_or_file, named)};
    }
    FoundFile found = find(std::string{name_or_file});
    if (!found.warning.empty()) {
        faults.warn(place, std::move(found.warning));
    }
    load.library.named_files.insert(found.full);
    return prefab_files_.emplace(name_or_file, load.prefab_file(found.shown, place)).first->second;
}

std::optional<FoundFile> Document::source_file(Json name, std::string_view what) {
    FoundFile found;
    if (!expect(name, JsonKind::string, what) ||
        !faults.attempt(name.place(), [&] { found = find(std::string{name.text()}); })) {
        return std::nullopt;
    }
    if (!found.warning.empty()) {
        faults.warn(name.place(), std::exchange(found.warning, {}));
    }
    load.library.named_files.insert(found.full);
    note_reference(name, found.full);
    return found;
}

void Document::note_reference(Json string, const std::string& full, FileReference::Use use) {
    if (load.file_references != nullptr && !full.empty()) {
        load.file_references->push_back(
            {string.place(), std::string{string.text()}, full_path(file), full, use});
    }
}

void Document::note_references(const meta::Field& field, Json json) {
    Value written = json.to_value();
    WrittenValue parts{*this, json};
    ext::walk(written, field, [&](const ext::ValuePart& part) {
        const auto* text = std::get_if<std::string>(&part.value.data());
        if (text == nullptr || text->empty()) {
            return true;
        }
        using enum FileReference::Use;
        const Json string = parts.at(part.place);
        if (part.type.kind == meta::Kind::prefab) {
            note_reference(string, prefab(*text, string.place())->file);
        } else if (part.type.kind == meta::Kind::asset && part.field.may_be_absent) {
            note_reference(string, optional_file(*text),
                           names_slot(part.field) ? slot : may_be_absent);
        } else if (part.type.kind == meta::Kind::asset) {
            const bool loads = &part.field == ext::description_of<LoadScene>().fields.data();
            note_reference(string, asset(*text, string.place()),
                           loads                    ? scene
                           : part.field.holds_scene ? region
                                                    : any);
        }
        return false;
    });
}

std::map<std::string_view, Json> sorted_members(Json object) {
    std::map<std::string_view, Json> members;
    for (const Json key : object) {
        members.emplace(key.text(), key.value());
    }
    return members;
}

bool inherit_entries(Value& own, const Value& base) {
    auto* entries = std::get_if<Value::Map>(&own.data());
    const auto* inherited = std::get_if<Value::Map>(&base.data());
    if (entries == nullptr || inherited == nullptr) {
        return false;
    }
    for (const auto& entry : *inherited) {
        if (own.find(entry.first) == nullptr) {
            entries->push_back(entry);
        }
    }
    return true;
}

}  // namespace troupe::scene

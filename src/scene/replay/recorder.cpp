#include "replay/recorder.hpp"

#include "base/unicode.hpp"
#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "create/scene_state.hpp"
#include "replay/exact_forms.hpp"
#include "scene/defaults.hpp"
#include "scene/file_paths.hpp"
#include "scene/json.hpp"

#include <troupe/core/version.hpp>
#include <troupe/scene/recording.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

namespace troupe {
namespace scene {
namespace {

/// A hash reads every actor, so a large world is hashed less often.
constexpr std::uint64_t actors_per_step_between_hashes = 500;
constexpr std::uint64_t max_steps_between_hashes = 60;

/// Moves the new types from one list to the other, and returns them.
Value::Map take_new(core::Coverage::Lists all, core::Coverage::Lists& known) {
    std::erase_if(all, [&known](const auto& type) { return known.contains(type.first); });
    known.insert(all.begin(), all.end());
    return {all.begin(), all.end()};
}

}  // namespace

std::string hash_text(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

Recorder::Recorder(World& world, const std::string& file)
    : world_{world}, name_{file}, out_{file == "-" ? std::cout : file_} {
    if (file != "-") {
        file_.open(path_of(file), std::ios::binary);
    }
    on_new_types_ = ext::after_types_change(world, [this] { has_new_types_ = true; });
    write(Value::Map{{"recording", recording_version},
                     {"build", TROUPE_VERSION},
                     {"seed", core::chosen_seed(world)},
                     {"fields", cover_new_types()}});
    if (const Source& save = scene_state(world).first_save) {
        write(Value::Map{{"start", spell(full_path(save->file()))}, {"save", save->text()}});
    }
    add_hash();
    if (!out_.flush()) {
        throw Error{"cannot write the recording " + file};
    }
}

void Recorder::add(Actor actor, const AnyMessage& message) {
    const meta::MessageDescription& type = *message.type();
    // A dead target or an unknown message cannot change the world, and no line could name it.
    if (!ext::exists(actor) || !core::catalog_of(world_).knows(type)) {
        return;
    }
    Value::Map line{{"step", world_.steps()},
                    {"to", core::path_even_away(actor)},
                    {"send", core::catalog_of(world_).name_of(type)}};
    Value::Map with;
    for (const meta::Field& field : type.fields) {
        if (!field.secret) {
            with.emplace_back(field.name, ext::read_field(field, message.data()));
            make_portable(with.back().second, field);
        }
    }
    if (!with.empty()) {
        line.emplace_back("with", std::move(with));
    }
    write(line);
}

void Recorder::add_save(const SourceText& save) {
    write(Value::Map{
        {"step", world_.steps()}, {"file", spell(full_path(save.file()))}, {"save", save.text()}});
}

bool Recorder::end_step() {
    const std::uint64_t period = std::min(
        world_.statistics().actors / actors_per_step_between_hashes, max_steps_between_hashes);
    if (has_new_types_ || world_.steps() - hashed_ >= period) {
        add_hash();
    }
    return flush();
}

bool Recorder::finish() {
    if (hashed_ != world_.steps()) {
        add_hash();
    }
    return flush();
}

std::string Recorder::name() const {
    const Game& game = scene_state(world_).game;
    const std::string file = name_ == "-" ? name_ : full_path(name_);
    return game.is_users(file) ? game.spell(file, file) : file;
}

void Recorder::write(const Value& line) {
    std::string text;
    append_json(text, line);
    out_ << text << '\n';
}

Value Recorder::cover_new_types() {
    core::Coverage all = core::coverage_of(world_);
    return Value::Map{{"behaviours", take_new(std::move(all.behaviours), coverage_.behaviours)},
                      {"messages", take_new(std::move(all.messages), coverage_.messages)}};
}

void Recorder::add_hash() {
    hashed_ = world_.steps();
    Value::Map line{{"step", hashed_}};
    if (std::exchange(has_new_types_, false)) {
        line.emplace_back("fields", cover_new_types());
    }
    core::HashParts parts = core::hash_parts(world_, &coverage_);
    Value::Map changes;
    for (const auto& [name, hash] : parts) {
        if (const auto old = parts_.find(name); old == parts_.end() || old->second != hash) {
            changes.emplace_back(name, hash_text(hash));
        }
    }
    for (const auto& [name, hash] : parts_) {
        if (!parts.contains(name)) {
            changes.emplace_back(name, nullptr);
        }
    }
    line.emplace_back("hash", hash_text(core::combine(parts)));
    line.emplace_back("parts", std::move(changes));
    write(line);
    parts_ = std::move(parts);
}

bool Recorder::flush() {
    if (!out_.flush()) {
        world_.log(Severity::error, fmt::format("cannot write the recording {}, which ends before "
                                                "step {}",
                                                name_, world_.steps()));
    }
    return out_.good();
}

std::string Recorder::spell(const std::string& file) const {
    const Game& game = scene_state(world_).game;
    const std::string spelled =
        file.starts_with(core::user_scheme) ? file : game.spell(name_, file);
    const std::optional<std::string> inside = name_under(game.folder(), file);
    return inside && !spelled.starts_with(core::user_scheme) ? std::string{game_scheme} + *inside
                                                             : spelled;
}

void Recorder::make_portable(Value& value, const meta::Field& field) const {
    const auto enter = [this](const ext::ValuePart& part) {
        const auto* prefab = std::get_if<Prefab>(&part.value.data());
        auto* path = std::get_if<std::string>(&part.value.data());
        if (std::optional<Value> exact =
                exact_form(part.value, part.type.kind == meta::Kind::any)) {
            part.value = std::move(*exact);
            return false;
        }
        if (prefab != nullptr && *prefab && !stored_prefab(*prefab).file.empty()) {
            part.value = spell(stored_prefab(*prefab).file);
        } else if (path != nullptr && part.type.kind == meta::Kind::asset && !path->empty()) {
            *path = spell(*path);
        }
        return true;
    };
    ext::walk(value, field, enter, [](const ext::ValuePart& part) {
        const auto spell_key = [](const std::string& key) {
            return Value{base::to_hexadecimal(key)};
        };
        const auto* entries = std::get_if<Value::Map>(&part.value.data());
        if (auto pairs = entries == nullptr ? std::nullopt : as_pairs(*entries, spell_key)) {
            part.value = Value::Map{{"$pairs", std::move(*pairs)}};
        }
    });
}

}  // namespace scene

void start_recording(World& world, const std::string& file) {
    scene::SceneState& state = scene::scene_state(world);
    if (state.recorder) {
        throw Error{"this world is already being recorded"};
    }
    state.recorder = std::make_unique<scene::Recorder>(world, state.game.prepare(file));
}

void stop_recording(World& world) {
    if (const auto recorder = std::move(scene::scene_state(world).recorder)) {
        recorder->finish();
    }
}

}  // namespace troupe

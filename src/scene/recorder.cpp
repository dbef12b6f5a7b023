#include "scene/recorder.hpp"

#include "core/engine.hpp"
#include "scene/defaults.hpp"
#include "scene/exact_forms.hpp"
#include "scene/file_paths.hpp"
#include "scene/json_writer.hpp"
#include "scene/scene_state.hpp"
#include "scene/unicode.hpp"

#include <troupe/core/version.hpp>
#include <troupe/scene/recording.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

namespace troupe {
namespace detail {
namespace {

/// A hash reads every actor, so a large world is hashed less often.
constexpr std::uint64_t actors_per_step_between_hashes = 500;
constexpr std::uint64_t most_steps_between_hashes = 60;

Value::Map lists_as_value(const Coverage::Lists& lists) {
    return {lists.begin(), lists.end()};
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
    const Coverage coverage = coverage_of(Access::engine(world));
    write(Value::Map{{"recording", recording_version},
                     {"build", TROUPE_VERSION},
                     {"seed", chosen_seed(world)},
                     {"fields", Value::Map{{"behaviours", lists_as_value(coverage.behaviours)},
                                           {"messages", lists_as_value(coverage.messages)}}}});
    add_hash();
    if (!out_.flush()) {
        throw Error{"cannot write the recording " + file};
    }
}

void Recorder::add(Actor actor, const AnyMessage& message) {
    const meta::MessageDescription& type = *message.type();
    // Neither can change the world, and no line could name them.
    if (!exists(actor) || !catalog_of(world_).knows(type)) {
        return;
    }
    Value::Map line{{"step", world_.steps()},
                    {"to", lane_of(actor)->names.path(slot_of(Access::key(actor)))},
                    {"send", name_in_files(catalog_of(world_), type)}};
    Value::Map with;
    for (const meta::Field& field : type.fields) {
        make_portable(with.emplace_back(field.name, read_field(field, message.data())).second,
                      field.type);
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
        world_.statistics().actors / actors_per_step_between_hashes, most_steps_between_hashes);
    if (world_.steps() - hashed_ >= period) {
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

void Recorder::write(const Value& line) {
    std::string text;
    append_json(text, line);
    out_ << text << '\n';
}

void Recorder::add_hash() {
    hashed_ = world_.steps();
    HashParts parts = hash_parts(Access::engine(world_));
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
    write(Value::Map{
        {"step", hashed_}, {"hash", hash_text(combine(parts))}, {"parts", std::move(changes)}});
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
    const std::string spelled = file.starts_with(user_scheme) ? file : game.spell(name_, file);
    const std::optional<std::string> inside = name_under(game.folder(), file);
    return inside && !spelled.starts_with(user_scheme) ? std::string{game_scheme} + *inside
                                                       : spelled;
}

void Recorder::make_portable(Value& value, const meta::FieldType* type) const {
    while (type != nullptr && type->kind == meta::Kind::optional) {
        type = type->element;
    }
    const auto is = [type](meta::Kind kind) { return type != nullptr && type->kind == kind; };
    const meta::FieldType* element = type == nullptr ? nullptr : type->element;
    if (std::optional<Value> exact = exact_form(value, type == nullptr || is(meta::Kind::any))) {
        value = std::move(*exact);
    } else if (const auto* prefab = std::get_if<Prefab>(&value.data())) {
        const auto* stored = dynamic_cast<const StoredPrefab*>(Access::source(*prefab).get());
        if (stored != nullptr && !stored->file.empty()) {
            value = spell(stored->file);
        }
    } else if (auto* path = std::get_if<std::string>(&value.data())) {
        if (is(meta::Kind::asset) && !path->empty()) {
            *path = spell(*path);
        }
    } else if (auto* items = std::get_if<Value::List>(&value.data())) {
        for (Value& item : *items) {
            make_portable(item, element);
        }
    } else if (auto* entries = std::get_if<Value::Map>(&value.data())) {
        for (auto& [key, item] : *entries) {
            make_portable(item, is(meta::Kind::structure) ? find_field(type->structure(), key)->type
                                                          : element);
        }
        if (auto pairs = as_pairs(
                *entries, [](const std::string& key) { return Value{to_hexadecimal(key)}; })) {
            value = Value::Map{{"$pairs", std::move(*pairs)}};
        }
    }
}

}  // namespace detail

void start_recording(World& world, const std::string& file) {
    detail::SceneState& state = detail::scene_state(world);
    if (state.recorder) {
        throw Error{"this world is already being recorded"};
    }
    state.recorder = std::make_unique<detail::Recorder>(world, state.game.prepare(file));
}

void stop_recording(World& world) {
    if (const auto recorder = std::move(detail::scene_state(world).recorder)) {
        recorder->finish();
    }
}

}  // namespace troupe

#include "replay/replay.hpp"

#include "create/scene_state.hpp"
#include "read/load.hpp"
#include "replay/recorder.hpp"
#include "scene/file_paths.hpp"

#include <troupe/scene/recording.hpp>

#include <fmt/format.h>

#include <charconv>

namespace troupe {
namespace scene {
namespace {

core::Coverage::Lists read_lists(Document& document, Json fields, std::string_view key) {
    core::Coverage::Lists lists;
    const std::optional<Json> types = fields.find(key);
    if (!types || !types->is(JsonKind::object)) {
        document.error(fields, fmt::format(R"(a recording needs "fields", with "{}")", key));
        return lists;
    }
    for (const Json type : *types) {
        document.faults.attempt(type.place(), [&] {
            lists.emplace(type.text(), type.value().to_value().as<std::vector<std::string>>());
        });
    }
    return lists;
}

std::uint64_t read_hash(Document& document, Json json) {
    const std::string_view text = json.text();
    std::uint64_t hash = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), hash, 16);
    if (fault != std::errc{} || end != text.data() + text.size()) {
        document.error(json, "a hash must be text, of up to 16 hexadecimal digits");
    }
    return hash;
}

/// A remark that names the recorded fields that the part's type no longer has. Empty if none.
std::string fields_lost_by(const core::Catalog& catalog, const core::Coverage& coverage,
                           std::string_view part) {
    part.remove_prefix(part.starts_with('@') ? 1 : 0);
    const core::Catalog::Types types = catalog.types();
    const auto type = std::ranges::find(types, part, &core::Type::name);
    const auto listed = coverage.behaviours.find(part);
    if (type == types.end() || listed == coverage.behaviours.end()) {
        return {};
    }
    std::vector<std::string> lost = listed->second;
    std::erase_if(lost, [&](const std::string& name) { return (*type).field(name) != nullptr; });
    return lost.empty()
               ? ""
               : fmt::format(R"~( (which no longer has "{}"))~", fmt::join(lost, R"(", ")"));
}

}  // namespace

std::optional<RecordingHeader> read_header(Document& document, Json line) {
    const std::optional<Json> marker = line.find("recording");
    const auto version = marker ? document.number<int>(*marker, "recording", 1, {}) : std::nullopt;
    if (!version) {
        return std::nullopt;
    }
    if (*version > recording_version) {
        document.faults.give_up(
            marker->place(),
            fmt::format("this recording has format {}, and this Troupe reads up to {}; use a newer "
                        "Troupe",
                        *version, recording_version));
    }
    constexpr std::array<std::string_view, 4> keys{"recording", "build", "seed", "fields"};
    const auto [unused, build, seed, fields] = document.members(
        line, keys, [&](Json key) { document.unknown_key(key, "a recording's first line", keys); });
    RecordingHeader header{.version = *version, .seed = {}, .coverage = {}, .place = line.place()};
    document.has(build, JsonKind::string, R"("build")");
    if (seed && !seed->is(JsonKind::null)) {
        header.seed = document.number<std::uint64_t>(*seed, "seed", {}, {});
    }
    if (*version > 1) {
        header.coverage = {read_lists(document, fields.value_or(line), "behaviours"),
                           read_lists(document, fields.value_or(line), "messages")};
    }
    return header;
}

std::uint64_t Replay::add(Document& document, Json line) {
    constexpr std::array<std::string_view, 4> keys{"step", "hash", "parts", "fields"};
    const auto [step, hash, parts, fields] = document.members(
        line, keys, [&](Json key) { document.unknown_key(key, "a line with a hash", keys); });
    if (!step || !hash) {
        document.error(line, R"(a hash needs its "step")");
        return 0;
    }
    const auto number = document.number<std::uint64_t>(*step, "step", {}, {});
    Expected expected{.hash = read_hash(document, *hash), .parts = {}, .place = hash->place()};
    if (fields) {
        expected.added = {read_lists(document, *fields, "behaviours"),
                          read_lists(document, *fields, "messages")};
        for (const auto& message : expected.added.messages) {
            later_messages.insert(message.first);
        }
    }
    if (document.has(parts, JsonKind::object, R"("parts")")) {
        for (const Json name : *parts) {
            expected.parts.emplace_back(name.text(),
                                        name.value().is(JsonKind::null)
                                            ? std::nullopt
                                            : std::optional{read_hash(document, name.value())});
        }
    }
    if (number) {
        hashes_.insert_or_assign(*number, std::move(expected));
    }
    return number.value_or(0);
}

void Replay::compare(World& world) {
    const std::uint64_t step = world.steps();
    while (!hashes_.empty() && hashes_.begin()->first <= step) {
        const auto line = hashes_.extract(hashes_.begin());
        coverage.behaviours.merge(line.mapped().added.behaviours);
        coverage.messages.merge(line.mapped().added.messages);
        for (const auto& [name, hash] : line.mapped().parts) {
            if (hash) {
                recorded_[name] = *hash;
            } else {
                recorded_.erase(name);
            }
        }
        if (line.key() != step) {
            continue;
        }
        core::HashParts parts = core::hash_parts(world, &coverage);
        // Stowed text may hold fields added since the recording. Stowed actors are compared once
        // they are back.
        if (parts.erase(core::stowed_part); recorded_.contains(core::stowed_part)) {
            parts[core::stowed_part] = recorded_[core::stowed_part];
        }
        if (core::combine(parts) == line.mapped().hash) {
            agreed_ = step;
        } else {
            fail(world, line.mapped().place,
                 fmt::format("the replay differs from the recording at step {}, in {}", step,
                             differences(world, parts)));
        }
    }
}

void Replay::conclude(World& world) {
    if (world.quitting() && !hashes_.empty()) {
        fail(world, hashes_.begin()->second.place,
             fmt::format("the replay differs from the recording at step {}, in which it quits",
                         world.steps()));
    }
}

std::string Replay::differences(const World& world, const core::HashParts& parts) const {
    core::HashParts unlike;
    std::ranges::set_symmetric_difference(parts, recorded_, std::inserter(unlike, unlike.end()));
    std::vector<std::string> names;
    for (const auto& [name, hash] : unlike) {
        if (!name.starts_with('(')) {
            names.push_back(name + fields_lost_by(core::catalog_of(world), coverage, name));
        }
    }
    for (const auto& [part, words] :
         {std::pair{core::tree_part, "the tree of actors"},
          {core::messages_part, "timers, listeners or waiting messages"},
          {core::clock_part, "the clock or the random numbers"}}) {
        if (unlike.contains(part)) {
            names.emplace_back(words);
        }
    }
    return names.empty() ? "its hash" : fmt::format("{}", fmt::join(names, ", "));
}

void Replay::fail(World& world, const Place& place, const std::string& text) {
    if (quits) {
        Faults faults;
        faults.error(
            place,
            agreed_ ? fmt::format("{}; they last agreed at step {}", text, *agreed_)
                    : text + "; it needs the scene or save, and the seed, that it was made with");
        log_faults(world, faults.list());
        world.quit();
    } else {
        scene_state(world).replays_loosely = true;
        world.log(Severity::warning, text);
    }
    has_differed_ = true;
    hashes_.clear();
}

}  // namespace scene

std::optional<std::uint64_t> recorded_seed(const std::string& file) {
    using namespace scene;
    // A pipe can be read only once.
    if (std::error_code absent; !std::filesystem::is_regular_file(path_of(file), absent)) {
        return std::nullopt;
    }
    // `play_inputs` reports anything that is wrong with the file.
    try {
        World scratch{Registry{}, {.threads = 1}};
        Load load{scratch};
        Document& document = load.add_document(read_source(file, scratch.limits()));
        const std::string_view text = document.tape.source->text();
        const auto line = parse_json(document.tape, text.substr(0, text.find('\n')),
                                     scratch.limits().json_nesting, load.faults);
        const auto header = line ? read_header(document, *line) : std::nullopt;
        return header ? header->seed : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace troupe

#include "scene/replay.hpp"

#include "scene/file_paths.hpp"
#include "scene/load.hpp"
#include "scene/recorder.hpp"

#include <troupe/scene/recording.hpp>

#include <fmt/core.h>

namespace troupe {
namespace detail {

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
    constexpr std::array<std::string_view, 3> keys{"recording", "build", "seed"};
    const auto [unused, build, seed] = document.members(
        line, keys, [&](Json key) { document.unknown_key(key, "a recording's first line", keys); });
    RecordingHeader header{.build = {}, .seed = {}, .place = line.place()};
    if (document.has(build, JsonKind::string, R"("build")")) {
        header.build = build->text();
    }
    if (seed && !seed->is(JsonKind::null)) {
        header.seed = document.number<std::uint64_t>(*seed, "seed", {}, {});
    }
    return header;
}

std::uint64_t Replay::add(Document& document, Json line) {
    constexpr std::array<std::string_view, 2> keys{"step", "hash"};
    const auto [step, hash] = document.members(
        line, keys, [&](Json key) { document.unknown_key(key, "a line with a hash", keys); });
    if (!step) {
        document.error(line, R"(a hash needs its "step")");
        return 0;
    }
    const auto number = document.number<std::uint64_t>(*step, "step", {}, {});
    if (number && document.has(hash, JsonKind::string, R"("hash")")) {
        hashes_.insert_or_assign(*number, Expected{std::string{hash->text()}, hash->place()});
    }
    return number.value_or(0);
}

void Replay::compare(World& world) {
    const std::uint64_t step = world.steps();
    const auto expected = hashes_.find(step);
    if (expected == hashes_.end()) {
        return;
    }
    const std::string hash = hash_text(world.hash());
    if (hash == expected->second.hash) {
        agreed_ = step;
        return;
    }
    const std::string hint =
        agreed_ ? fmt::format("they last agreed at step {}", *agreed_)
                : "it needs the scene or save, and the seed, that it was made with";
    Faults faults;
    faults.error(
        expected->second.place,
        fmt::format("the replay differs from the recording at step {}, with the hash {}; {}", step,
                    hash, hint));
    world.log(Severity::error, faults.list().front().text());
    world.quit();
    hashes_.clear();
}

}  // namespace detail

std::optional<std::uint64_t> recorded_seed(const std::string& file) {
    using namespace detail;
    // A pipe can be read only once.
    if (std::error_code absent; !std::filesystem::is_regular_file(path_of(file), absent)) {
        return std::nullopt;
    }
    // Whatever is wrong with the file, `play_inputs` will say.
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

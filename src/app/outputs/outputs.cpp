#include "outputs/outputs.hpp"

#include "os/interrupt.hpp"
#include "outputs/png.hpp"
#include "outputs/wav.hpp"
#include "scene/asset_store.hpp"
#include "scene/faults.hpp"
#include "scene/file_graph.hpp"
#include "scene/run_files.hpp"
#include "scene/trial_world.hpp"

#include <troupe/ext/file_names.hpp>
#include <troupe/ext/files.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace troupe::app {
namespace {

namespace fs = std::filesystem;
using ext::Writing;

constexpr std::string_view standard_output = "-";

std::string first_bytes(const std::string& file) {
    return ext::try_read_file(ext::path_of(file), {.max_bytes = 128}).value_or("");
}

/// Whether the file begins with `start`, once the digits in the file are ignored.
bool begins_as(const std::string& file, std::string_view start) {
    std::string bytes = first_bytes(file);
    std::erase_if(bytes, [](char letter) { return letter >= '0' && letter <= '9'; });
    return bytes.starts_with(start);
}

struct OutputKind {
    std::string_view option;
    std::string RunOptions::* file;
    std::string_view name;
    Writing writing;
    bool (*is_one)(const std::string& file);
};

constexpr std::array output_kinds{
    OutputKind{
        "--record", &RunOptions::record, "a recording", Writing::in_place,
        [](const std::string& file) { return begins_as(file, R"({"recording": , "build")"); }},
    OutputKind{
        "--trace", &RunOptions::trace, "a trace", Writing::in_place,
        [](const std::string& file) { return begins_as(file, R"({"step": , "id": , "cause")"); }},
    OutputKind{"--profile", &RunOptions::profile, "a profile", Writing::by_replacing,
               [](const std::string& file) {
                   return begins_as(file, R"({"traceEvents": [{"name": "process_name", "ph": "M", )"
                                          R"("pid": , "args": {"name": "Troupe"}})");
               }},
    OutputKind{"--dump", &RunOptions::dump, "a dump", Writing::by_replacing,
               [](const std::string& file) { return begins_as(file, R"({"step": , "hash": ")"); }},
    OutputKind{"--screenshot", &RunOptions::screenshot, "a screenshot", Writing::by_replacing,
               [](const std::string& file) {
                   return first_bytes(file).find(screenshot_tag) == png_header_size + 4;
               }},
    OutputKind{"--audio-out", &RunOptions::audio_out, "a sound file", Writing::by_replacing,
               [](const std::string& file) { return is_troupes_wav(first_bytes(file)); }},
    OutputKind{"--save", &RunOptions::save, "a save", Writing::by_replacing, scene::is_save}};

bool is_plain_file(const std::string& file) {
    std::error_code absent;
    return file != standard_output && fs::is_regular_file(file, absent);
}

bool same_file(const std::string& a, const std::string& b) {
    if (a.empty() || b.empty()) {
        return false;
    }
    if (a == standard_output || b == standard_output) {
        return a == b;
    }
    std::error_code ignored;
    try {
        return !fs::is_character_file(a, ignored) &&
               (fs::equivalent(a, b, ignored) || ext::target_of(a) == ext::target_of(b));
    } catch (const fs::filesystem_error&) {
        return false;
    }
}

/// A run may resume from a save, or load a save, and then overwrite that save.
bool saves_again(const OutputKind& kind, const RunOptions& options) {
    return kind.file == &RunOptions::save && scene::is_save(options.save);
}

std::string would_overwrite(const OutputKind& kind, const RunOptions& options,
                            std::string_view what) {
    return fmt::format("{} {} would overwrite {}; give it a file of its own", kind.option,
                       options.*kind.file, what);
}

void add_inputs(scene::AssetStore* models, std::set<std::string>& files) {
    for (const auto& loaded :
         models != nullptr ? models->loaded() : scene::AssetStore::LoadedList{}) {
        files.insert(loaded->inputs.begin(), loaded->inputs.end());
    }
}

/// Adds every file that the scene can reach, including the files of its regions and of further
/// scenes, and the source files of their models.
void add_reachable(const RunOptions& options, World& world, std::set<std::string>& files) {
    scene::TrialWorld trial{ext::registry_of(world), world.limits()};
    scene::AssetStore* models = ext::find<scene::AssetStore>(trial);
    if (scene::AssetStore* loaded = ext::find<scene::AssetStore>(world, ext::Start::no);
        loaded && models) {
        std::ranges::for_each(loaded->loaded(), [models](const auto& each) { models->keep(each); });
    }
    for (const auto& [file, reached] : scene::file_graph_of(trial, options.file)) {
        files.insert(file);
        if (models != nullptr && ext::has_ending(file, ext::model_endings)) {
            // Errors are ignored here. The run reports a faulty model if it loads that model.
            scene::Faults{}.attempt(scene::place_of_file(file),
                                    [&, name = file] { models->load(name, scene::model_kind); });
        }
    }
    add_inputs(models, files);
    files.insert(fs::path{options.file}.parent_path() / "troupe-bake.json");
}

[[noreturn]] void fail_to_write(const std::string& file, std::string_view reason) {
    throw Error{fmt::format("cannot write {}: {}",
                            file == standard_output ? "to standard output" : file, reason)};
}

}  // namespace

std::optional<std::string> find_output_conflict(const RunOptions& options) {
    std::vector<std::pair<std::string_view, std::string>> taken{{"--input", options.input}};
    for (const OutputKind& kind : output_kinds) {
        const std::string& file = options.*kind.file;
        if (same_file(file, options.file) && !saves_again(kind, options)) {
            return would_overwrite(kind, options, "the file to run");
        }
        for (const auto& [use, other] : taken) {
            if (same_file(file, other)) {
                return would_overwrite(kind, options, use);
            }
        }
        taken.emplace_back(kind.option, file);
        if (!options.force && is_plain_file(file) && !fs::is_empty(file) && !kind.is_one(file)) {
            return fmt::format(
                "{} {} would overwrite a file that is not {} of Troupe's; give it a "
                "file of its own, or add --force",
                kind.option, file, kind.name);
        }
    }
    return std::nullopt;
}

std::optional<std::string> find_source_conflict(const RunOptions& options, World& world) {
    std::set<std::string> sources = scene::named_files(world);
    add_inputs(ext::find<scene::AssetStore>(world, ext::Start::no), sources);
    // Following every reference is slow, so it is done only if an output would replace a picture, a
    // sound or a file of another kind. A scene is unlikely to read any other of Troupe's outputs.
    if (std::ranges::any_of(output_kinds, [&](const OutputKind& kind) {
            const std::string& file = options.*kind.file;
            return is_plain_file(file) &&
                   (kind.file == &RunOptions::screenshot || kind.file == &RunOptions::audio_out ||
                    !kind.is_one(file));
        })) {
        add_reachable(options, world, sources);
    }
    for (const OutputKind& kind : output_kinds) {
        const std::string& file = options.*kind.file;
        if (is_plain_file(file) && !saves_again(kind, options) &&
            std::ranges::any_of(sources, [&](const auto& read) { return same_file(file, read); })) {
            return would_overwrite(kind, options, "a file that the scene uses");
        }
    }
    return std::nullopt;
}

void check_output_path(const std::string& file) {
    std::error_code ignored;
    const fs::path folder = fs::path{file}.parent_path();
    if (fs::is_directory(file, ignored)) {
        fail_to_write(file, "it is a folder");
    }
    if (!folder.empty() && !fs::is_directory(folder, ignored)) {
        fail_to_write(file, fmt::format("there is no folder {}", ext::name_of(folder)));
    }
}

void check_outputs(const RunOptions& options) {
    for (const OutputKind& kind : output_kinds) {
        const std::string& file = options.*kind.file;
        if (file.empty() || file == standard_output) {
            continue;
        }
        check_output_path(file);
        ext::require_writable(file, kind.writing);
    }
}

void write_output(const std::string& file, const std::function<void(std::ostream&)>& write,
                  Writing how) {
    std::error_code ignored;
    const bool piped = file == standard_output || fs::is_fifo(file, ignored);
    if (how == Writing::by_replacing && !piped) {
        ext::replace_file(file, write);
        return;
    }
    errno = 0;
    std::ofstream opened;
    if (file != standard_output) {
        opened.open(file, std::ios::binary);
    }
    std::ostream& out = file == standard_output ? std::cout : opened;
    if (out) {
        write(out);
    }
    // A reader that closed the pipe wants no more data, and must not make the other outputs fail.
    if (!out.flush() && !(piped && os::Interrupt::pipe_closed())) {
        fail_to_write(file, std::generic_category().message(errno != 0 ? errno : EIO));
    }
}

}  // namespace troupe::app

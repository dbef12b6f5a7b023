#include "files.hpp"

#include "core/interrupt.hpp"
#include "scene/saves.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace troupe::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view standard_output = "-";

bool same_file(const std::string& a, const std::string& b) {
    if (a.empty() || b.empty()) {
        return false;
    }
    if (a == standard_output || b == standard_output) {
        return a == b;
    }
    std::error_code ignored;
    const auto resolved = [&](const std::string& file) {
        return fs::weakly_canonical(fs::absolute(file, ignored), ignored);
    };
    return !fs::is_character_file(a, ignored) &&
           (fs::equivalent(a, b, ignored) || (!resolved(a).empty() && resolved(a) == resolved(b)));
}

[[noreturn]] void fail_to_write(const std::string& file, std::string_view reason) {
    throw Error{fmt::format("cannot write {}: {}",
                            file == standard_output ? "to standard output" : file, reason)};
}

}  // namespace

std::optional<std::string> clash_of_files(const RunOptions& options,
                                          const std::set<std::string>& named) {
    using Named = std::pair<std::string_view, std::string>;
    std::vector<Named> taken{{"the file to run", options.file}, {"--input", options.input}};
    for (const std::string& file : named) {
        taken.emplace_back("a file that the scene uses", file);
    }
    for (const Named& output : {Named{"--record", options.record},
                                {"--trace", options.trace},
                                {"--profile", options.profile},
                                {"--dump", options.dump},
                                {"--screenshot", options.screenshot},
                                {"--save", options.save}}) {
        // A run may go on from a save, and save over it.
        const bool resaves = output.first == "--save" && detail::is_save(options.save);
        for (const auto& [use, file] : taken) {
            if (same_file(output.second, file) && (!resaves || use.starts_with("--"))) {
                return fmt::format("{} {} would overwrite {}; give it a file of its own",
                                   output.first, output.second, use);
            }
        }
        taken.push_back(output);
    }
    return std::nullopt;
}

void check_output(const std::string& file) {
    if (file.empty() || file == standard_output) {
        return;
    }
    std::error_code ignored;
    const fs::path folder = fs::path{file}.parent_path();
    if (fs::is_directory(file, ignored)) {
        fail_to_write(file, "it is a folder");
    }
    if (!folder.empty() && !fs::is_directory(folder, ignored)) {
        fail_to_write(file, fmt::format("there is no folder {}", folder.string()));
    }
}

void write_output(const std::string& file, const std::function<void(std::ostream&)>& write) {
    errno = 0;
    std::ofstream opened;
    if (file != standard_output) {
        opened.open(file, std::ios::binary);
    }
    std::ostream& out = file == standard_output ? std::cout : opened;
    if (out) {
        write(out);
    }
    // A reader that has gone has all that it wants, and must not cost the other outputs.
    std::error_code ignored;
    const bool piped = file == standard_output || fs::is_fifo(file, ignored);
    if (!out.flush() && !(piped && detail::Interrupt::pipe_closed())) {
        fail_to_write(file, std::generic_category().message(errno != 0 ? errno : EIO));
    }
}

}  // namespace troupe::app

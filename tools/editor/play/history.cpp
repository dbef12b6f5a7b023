#include "history.hpp"
#include "os/this_process.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/files.hpp>

#include <nlohmann/json.hpp>

#include <fstream>

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;

constexpr const char* playing = "playing.jsonl";
constexpr const char* joined = "joined.jsonl";
constexpr const char* kept = "kept.jsonl";

void finish(std::ofstream& out, const fs::path& file) {
    if (!out.flush()) {
        throw Error{"cannot write " + file.string()};
    }
}

}  // namespace

History::History(const std::string& first_text)
    : folder_{os::make_temporary_folder("troupe-play")} {
    try {
        add_text(0, first_text);
    } catch (...) {
        fs::remove_all(folder_);
        throw;
    }
}

History::~History() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string History::first_recording() const {
    fs::remove(folder_ / joined);
    return (folder_ / playing).string();
}

std::string History::next_recording() const {
    join_recording();
    return (folder_ / playing).string();
}

void History::join_recording() const {
    // A later one's header and first hash do not belong in the middle.
    int skipped = fs::exists(folder_ / joined) ? 2 : 0;
    std::ifstream in{folder_ / playing, std::ios::binary};
    std::ofstream out{folder_ / joined, std::ios::binary | std::ios::app};
    for (std::string line; std::getline(in, line);) {
        if (skipped > 0) {
            --skipped;
        } else {
            out << line << '\n';
        }
    }
    finish(out, folder_ / joined);
}

void History::keep_recording() const {
    join_recording();
    fs::rename(folder_ / joined, folder_ / kept);
}

std::string History::recording_until(std::uint64_t step, bool hashes) const {
    const fs::path file = folder_ / "replayed.jsonl";
    std::ifstream in{folder_ / kept, std::ios::binary};
    std::ofstream out{file, std::ios::binary};
    for (std::string line; std::getline(in, line);) {
        const auto json = nlohmann::json::parse(line, nullptr, false);
        if (!json.is_object() || json.value("step", std::uint64_t{0}) > step) {
            break;
        }
        if (hashes || !json.contains("hash")) {
            out << line << '\n';
        }
    }
    finish(out, file);
    return file.string();
}

void History::add_text(std::uint64_t after_step, const std::string& text) {
    ext::replace_file(folder_ / std::to_string(text_steps_.size()), text, ext::Flush::no);
    text_steps_.push_back(after_step);
}

std::string History::text(std::size_t number) const {
    return ext::read_file(folder_ / std::to_string(number));
}

bool History::text_is_due(std::size_t number, std::uint64_t step) const {
    return number < text_steps_.size() && text_steps_[number] <= step;
}

}  // namespace troupe::editor

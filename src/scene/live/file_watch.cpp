#include "scene/live/file_watch.hpp"

#include <sys/stat.h>

namespace troupe::detail {

FileWatch::Stamp FileWatch::stamp_of(const std::string& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) {
        return {};
    }
    const auto nanoseconds = [](const timespec& time) {
        return static_cast<std::int64_t>((static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000) +
                                         time.tv_nsec);
    };
    return {status.st_ino, status.st_size, nanoseconds(status.st_mtim),
            nanoseconds(status.st_ctim)};
}

void FileWatch::add(const std::string& file) {
    if (!stamps_.contains(file)) {
        stamps_.emplace(file, stamp_of(file));
    }
}

void FileWatch::add(const FileWatch& other) {
    stamps_.insert(other.stamps_.begin(), other.stamps_.end());
}

bool FileWatch::look() {
    const std::chrono::nanoseconds settled_by =
        std::chrono::system_clock::now().time_since_epoch() - settling_time;
    bool unsettled = false;
    for (auto& [file, stamp] : stamps_) {
        if (const Stamp now = stamp_of(file); now != stamp) {
            stamp = now;
            changed.insert(file);
            unsettled = unsettled || now.size < 0 || now.touched > settled_by.count();
        }
    }
    return unsettled;
}

std::set<std::string> FileWatch::files() const {
    std::set<std::string> all;
    for (const auto& entry : stamps_) {
        all.insert(all.end(), entry.first);
    }
    return all;
}

}  // namespace troupe::detail

#include "live/file_watch.hpp"

namespace troupe::scene {

void FileWatch::add(const std::string& file) {
    if (!stamps_.contains(file)) {
        stamps_.emplace(file, ext::stamp_of(file));
    }
}

void FileWatch::add(const FileWatch& other) {
    stamps_.insert(other.stamps_.begin(), other.stamps_.end());
}

bool FileWatch::poll() {
    const std::chrono::nanoseconds settled_by =
        std::chrono::system_clock::now().time_since_epoch() - settling_time;
    bool unsettled = false;
    for (auto& [file, stamp] : stamps_) {
        if (const ext::FileStamp now = ext::stamp_of(file); now != stamp) {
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

}  // namespace troupe::scene

#pragma once

#include <troupe/ext/files.hpp>

#include <chrono>
#include <map>
#include <set>
#include <string>

namespace troupe::scene {

/// Detects changes by polling, which works on every file system and for files that are replaced.
class FileWatch {
public:
    /// A file that has not changed for this long is assumed to be completely written.
    static constexpr std::chrono::milliseconds settling_time{50};

    /// Starts to watch the file, unless it is already watched. The file need not exist.
    void add(const std::string& file);
    /// Adds the files that only `other` watches, with the stamps that `other` last saw.
    void add(const FileWatch& other);
    /// Checks each file. Returns whether any has changed since the last poll and has not settled.
    bool poll();
    [[nodiscard]] std::set<std::string> files() const;

    /// The files that a poll has found changed. The caller clears the set.
    std::set<std::string> changed;

private:
    std::map<std::string, ext::FileStamp> stamps_;
};

}  // namespace troupe::scene

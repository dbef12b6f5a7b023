#pragma once

#include <troupe/ext/files.hpp>

#include <chrono>
#include <map>
#include <set>
#include <string>

namespace troupe::scene {

/// Notices changes by looking, which works on every file system, and for a file that is replaced.
class FileWatch {
public:
    /// A file that has stayed the same this long is taken to be finished.
    static constexpr std::chrono::milliseconds settling_time{50};

    /// From now on, unless it is watched already. It need not exist.
    void add(const std::string& file);
    /// Takes those of another's files that it does not have, as they were when that one looked.
    void add(const FileWatch& other);
    /// Looks at each file, and says whether one differs from the last look, and has yet to settle.
    bool look();
    [[nodiscard]] std::set<std::string> files() const;

    /// Those that a look has found different, until the caller clears it.
    std::set<std::string> changed;

private:
    std::map<std::string, ext::FileStamp> stamps_;
};

}  // namespace troupe::scene

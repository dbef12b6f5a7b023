#pragma once

#include <troupe/core/compiler.hpp>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::os {

/// A regular file that no other `LockedFile` has open meanwhile, in any process. Every method
/// throws `ext::FileError`.
class TROUPE_API LockedFile {
public:
    /// Creates the file if it is missing. Gives up if it stays locked for longer than `patience`.
    LockedFile(std::filesystem::path file, std::chrono::milliseconds patience);
    LockedFile(const LockedFile&) = delete;
    LockedFile& operator=(const LockedFile&) = delete;
    ~LockedFile();

    [[nodiscard]] std::uint64_t size() const;
    [[nodiscard]] std::string read(std::uint64_t from, std::uint64_t count) const;
    /// The bytes are on the disk when this returns. After a failure the file is as it was.
    void append(std::string_view bytes) const;
    /// Like `ext::replace_file`. It must be the last call, since others may then open the new file.
    void replace(std::string_view bytes) const;

private:
    void check(bool succeeded) const;
    [[nodiscard]] bool try_to_lock();

    std::filesystem::path file_;
    int descriptor_ = -1;
};

}  // namespace troupe::os

#pragma once

// Shared libraries. None is ever closed: descriptions and exceptions point into them.

#include <troupe/core/compiler.hpp>
#include <troupe/core/error.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace boost::dll {
class shared_library;  // NOLINT(readability-identifier-naming)
}

namespace troupe::os {

/// `what()` is the loader's own complaint.
class TROUPE_API LibraryError : public Error {
public:
    LibraryError(const std::string& complaint, bool lacks_another)
        : Error{complaint}, lacks_another_{lacks_another} {}

    /// Whether the fault is that a library which it needs is not there.
    [[nodiscard]] bool lacks_another() const { return lacks_another_; }

private:
    bool lacks_another_;
};

/// The same for every `Library` that was opened from one file.
using LibraryId = const void*;

class TROUPE_API Library {
public:
    /// Loads it, unless it is loaded already. Throws `LibraryError`.
    explicit Library(const std::filesystem::path& file);

    /// Null if it exports nothing by that name.
    template <class T>
    [[nodiscard]] T* find(const std::string& name) const {
        return reinterpret_cast<T*>(symbol(name));
    }

    [[nodiscard]] LibraryId id() const;

private:
    [[nodiscard]] void* symbol(const std::string& name) const;

    std::shared_ptr<boost::dll::shared_library> library_;
};

/// The library or program that some code or static data lies in. Null if unknown.
[[nodiscard]] TROUPE_API LibraryId library_id_of(const void* address);
/// The file of that library, with no links in its path. Empty if unknown.
[[nodiscard]] TROUPE_API std::filesystem::path library_file_of(const void* address);

/// Adds this system's extension for libraries: "physics" gives "physics.so" on Linux.
[[nodiscard]] TROUPE_API std::string library_file_name(std::string_view stem);
[[nodiscard]] TROUPE_API bool has_library_ending(const std::filesystem::path& file);

}  // namespace troupe::os

#pragma once

// Shared libraries. A library is never unloaded, because type descriptions and exceptions point
// into it.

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

/// `what()` is the dynamic loader's own error message.
class TROUPE_API LibraryError : public Error {
public:
    LibraryError(const std::string& complaint, bool lacks_another)
        : Error{complaint}, lacks_another_{lacks_another} {}

    /// Whether loading failed because a library that this library depends on is missing.
    [[nodiscard]] bool lacks_another() const { return lacks_another_; }

private:
    bool lacks_another_;
};

/// The same for every `Library` that was opened from one file.
using LibraryId = const void*;

class TROUPE_API Library {
public:
    /// Loads the library, unless it is already loaded. Throws `LibraryError`.
    explicit Library(const std::filesystem::path& file);

    /// Returns null if the library exports no symbol of that name.
    template <class T>
    [[nodiscard]] T* find(const std::string& name) const {
        return reinterpret_cast<T*>(symbol(name));
    }

    [[nodiscard]] LibraryId id() const;

private:
    [[nodiscard]] void* symbol(const std::string& name) const;

    std::shared_ptr<boost::dll::shared_library> library_;
};

/// The library or program that contains the code or static data at `address`. Null if unknown.
[[nodiscard]] TROUPE_API LibraryId library_id_of(const void* address);
/// The canonical path of the library or program that contains `address`. Empty if unknown.
[[nodiscard]] TROUPE_API std::filesystem::path library_file_of(const void* address);

/// Adds this system's extension for libraries: "physics" gives "physics.so" on Linux.
[[nodiscard]] TROUPE_API std::string library_file_name(std::string_view stem);
[[nodiscard]] TROUPE_API bool has_library_ending(const std::filesystem::path& file);

}  // namespace troupe::os

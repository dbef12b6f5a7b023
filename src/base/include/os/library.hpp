#pragma once

// Shared libraries. None is ever closed: descriptions and exceptions point into them.

#include <troupe/core/error.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace troupe::os {

/// `what()` is the loader's own complaint.
class LibraryError : public Error {
public:
    LibraryError(const std::string& complaint, bool lacks_another)
        : Error{complaint}, lacks_another_{lacks_another} {}

    /// Whether the fault is that a library which it needs is not there.
    [[nodiscard]] bool lacks_another() const { return lacks_another_; }

private:
    bool lacks_another_;
};

class Library {
public:
    /// Loads it, unless it is loaded already. Throws `LibraryError`.
    explicit Library(const std::filesystem::path& file);

    /// The library or program that some code or static data lies in.
    [[nodiscard]] static std::optional<Library> holding(const void* address);

    /// Null if it exports nothing by that name.
    template <class T>
    [[nodiscard]] T* find(const std::string& name) const {
        return reinterpret_cast<T*>(symbol(name));
    }

    friend bool operator==(const Library&, const Library&) = default;

private:
    Library() = default;
    [[nodiscard]] void* symbol(const std::string& name) const;

    void* handle_ = nullptr;
};

/// The file of the library that an address lies in, with no links in its path. Empty if unknown.
[[nodiscard]] std::filesystem::path library_file_of(const void* address);

}  // namespace troupe::os

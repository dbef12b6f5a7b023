#include "os/library.hpp"

#include <dlfcn.h>

namespace troupe::os {
namespace {

namespace fs = std::filesystem;

/// The loader's complaint is translated, but it always starts with the name of the file at fault,
/// and that is a full path if the file was found.
bool names_missing_library(std::string_view complaint, const fs::path& file) {
    const fs::path culprit = complaint.substr(0, complaint.find(": "));
    std::error_code ignored;
    return !complaint.starts_with(file.native()) &&
           (culprit.is_relative() || !fs::exists(culprit, ignored));
}

}  // namespace

Library::Library(const fs::path& file) {
    // A bare name would be looked for among the system's libraries.
    const fs::path full = fs::absolute(file);
    handle_ = dlopen(full.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle_ == nullptr) {
        const std::string complaint = dlerror();
        throw LibraryError{complaint, names_missing_library(complaint, full)};
    }
}

std::optional<Library> Library::holding(const void* address) {
    Dl_info info{};
    Library library;
    // The loader's record of a library is also its handle.
    return dladdr1(address, &info, &library.handle_, RTLD_DL_LINKMAP) != 0 ? std::optional{library}
                                                                           : std::nullopt;
}

void* Library::symbol(const std::string& name) const {
    return dlsym(handle_, name.c_str());
}

fs::path library_file_of(const void* address) {
    Dl_info info{};
    std::error_code ignored;
    return dladdr(address, &info) != 0 ? fs::canonical(info.dli_fname, ignored) : fs::path{};
}

}  // namespace troupe::os

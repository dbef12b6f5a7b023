#include "os/library.hpp"

#include <troupe/ext/files.hpp>

#define BOOST_DLL_USE_STD_FS
#include <dlfcn.h>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

namespace troupe::os {
namespace {

namespace dll = boost::dll;
namespace fs = std::filesystem;

/// The loader's message is localised, but always starts with the name of the file at fault. That
/// name is a full path if the file was found.
bool names_missing_library(std::string_view complaint, const fs::path& file) {
    const fs::path culprit = complaint.substr(0, complaint.find(": "));
    std::error_code ignored;
    return !complaint.starts_with(file.native()) &&
           (culprit.is_relative() || !fs::exists(culprit, ignored));
}

}  // namespace

Library::Library(const fs::path& file) {
    const fs::path full = fs::absolute(file);
    // Boost closes the handle, and RTLD_NODELETE keeps the library loaded after that.
    const auto mode = dll::load_mode::rtld_now | static_cast<dll::load_mode::type>(RTLD_NODELETE);
    std::error_code error;
    library_ = std::make_shared<dll::shared_library>(full, mode, error);
    if (error) {
        // Ask the loader, because Boost returns the same error code for every cause.
        const char* said = dlerror();
        const std::string complaint = said != nullptr ? said : full.native() + ": not a library";
        throw LibraryError{complaint, names_missing_library(complaint, full)};
    }
}

LibraryId Library::id() const {
    return library_->native();
}

void* Library::symbol(const std::string& name) const {
    return library_->has(name) ? &library_->get<char>(name) : nullptr;
}

LibraryId library_id_of(const void* address) {
    Dl_info info{};
    // The loader's link map entry for a library is also the library's handle.
    void* record = nullptr;
    return dladdr1(address, &info, &record, RTLD_DL_LINKMAP) != 0 ? record : nullptr;
}

fs::path library_file_of(const void* address) {
    std::error_code ignored;
    return fs::canonical(dll::symbol_location_ptr(address, ignored), ignored);
}

std::string library_file_name(std::string_view stem) {
    return std::string{stem} + ext::name_of(dll::shared_library::suffix());
}

bool has_library_ending(const fs::path& file) {
    return file.extension() == dll::shared_library::suffix();
}

}  // namespace troupe::os

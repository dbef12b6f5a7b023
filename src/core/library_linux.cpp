#include "core/library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstring>

namespace troupe::detail {
namespace {

namespace fs = std::filesystem;

using Segments = std::span<const ElfW(Phdr)>;

struct Search {
    std::span<const std::uintptr_t> addresses;
    std::vector<std::string> ids;
};

std::string_view bytes_of(const dl_phdr_info& object, const ElfW(Phdr) & segment) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    return {reinterpret_cast<const char*>(object.dlpi_addr + segment.p_vaddr), segment.p_filesz};
}

std::string_view id_among(std::string_view notes, std::size_t align) {
    const auto padded = [align](std::size_t size) { return (size + align - 1) / align * align; };
    ElfW(Nhdr) note{};
    while (notes.size() >= sizeof note) {
        std::memcpy(&note, notes.data(), sizeof note);
        const std::size_t start = std::min(padded(sizeof note + note.n_namesz), notes.size());
        if (note.n_type == NT_GNU_BUILD_ID) {
            return notes.substr(start, note.n_descsz);
        }
        notes.remove_prefix(std::min(padded(start + note.n_descsz), notes.size()));
    }
    return {};
}

/// The linker's id, or the code itself if it gave none.
std::string id_of(const dl_phdr_info& object, Segments segments) {
    std::string_view code;
    for (const ElfW(Phdr) & segment : segments) {
        if (segment.p_type == PT_NOTE) {
            const auto id = id_among(bytes_of(object, segment), segment.p_align == 8 ? 8 : 4);
            if (!id.empty()) {
                return std::string{id};
            }
        } else if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0) {
            code = bytes_of(object, segment);
        }
    }
    return std::string{code};
}

int visit(dl_phdr_info* object, std::size_t /*size*/, void* context) {
    Search& search = *static_cast<Search*>(context);
    const Segments segments{object->dlpi_phdr, object->dlpi_phnum};
    const auto holds_code = [&](const ElfW(Phdr) & segment) {
        return segment.p_type == PT_LOAD &&
               std::ranges::any_of(search.addresses, [&](std::uintptr_t address) {
                   return address - (object->dlpi_addr + segment.p_vaddr) < segment.p_memsz;
               });
    };
    if (std::ranges::any_of(segments, holds_code)) {
        search.ids.push_back(id_of(*object, segments));
    }
    return 0;
}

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

std::vector<std::string> library_ids(std::span<const std::uintptr_t> addresses) {
    Search search{.addresses = addresses, .ids = {}};
    dl_iterate_phdr(visit, &search);
    return std::move(search.ids);
}

}  // namespace troupe::detail

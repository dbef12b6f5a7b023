// For ELF systems.

#include "core/build_id.hpp"

#include <troupe/core/version.hpp>

#include <fmt/core.h>
#include <link.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>

namespace troupe::detail {
namespace {

using Segments = std::span<const ElfW(Phdr)>;

struct Search {
    std::vector<std::uintptr_t> addresses;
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

}  // namespace

std::string build_id(const Catalog& catalog) {
    Search search;
    search.addresses.push_back(reinterpret_cast<std::uintptr_t>(&visit));
    for (const Type& type : catalog.types()) {
        search.addresses.push_back(reinterpret_cast<std::uintptr_t>(type.description->construct));
    }
    dl_iterate_phdr(visit, &search);
    std::ranges::sort(search.ids);
    std::uint64_t sum = 0;
    for (const std::string& id : search.ids) {
        sum = XXH3_64bits_withSeed(id.data(), id.size(), sum);
    }
    return fmt::format("{}+{:016x}", TROUPE_VERSION, sum);
}

}  // namespace troupe::detail

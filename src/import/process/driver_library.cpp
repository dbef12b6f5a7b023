#include "process/driver_library.hpp"

#include "os/library.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/files.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::import {
namespace {

os::Library open_library(const std::filesystem::path& file) {
    try {
        return os::Library{file};
    } catch (const os::LibraryError& error) {
        throw Error{fmt::format("a driver cannot be loaded: {}", error.what())};
    }
}

int order_of(const std::filesystem::path& file) {
    const auto order = open_library(file).find<int()>("troupe_driver_order");
    return order != nullptr ? order() : 0;
}

}  // namespace

std::vector<std::filesystem::path> in_running_order(std::vector<std::filesystem::path> files) {
    std::ranges::sort(files, {}, [](const std::filesystem::path& file) {
        return std::pair{order_of(file), file.filename()};
    });
    return files;
}

Driver load_driver(const std::filesystem::path& file) {
    const os::Library library = open_library(file);
    const auto version = library.find<const char*()>("troupe_driver_version");
    const Driver run = library.find<void(Job&)>("troupe_driver_run");
    if (version == nullptr || run == nullptr) {
        throw Error{fmt::format("{} is not an import driver", ext::name_of(file))};
    }
    if (std::string_view{version()} != TROUPE_VERSION) {
        throw Error{fmt::format("the driver {} was built for Troupe {}, and this is {}",
                                ext::name_of(file), version(), TROUPE_VERSION)};
    }
    return run;
}

std::filesystem::path own_library() {
    static const char inside = 0;
    return os::library_file_of(&inside);
}

}  // namespace troupe::import

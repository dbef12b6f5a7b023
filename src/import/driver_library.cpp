#include "import/driver_library.hpp"

#include <troupe/core/error.hpp>

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>

namespace troupe::import {
namespace {

void* open_library(const std::filesystem::path& file) {
    void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) {
        throw Error{fmt::format("a driver cannot be loaded: {}", dlerror())};
    }
    return library;
}

int order_of(const std::filesystem::path& file) {
    const auto order =
        reinterpret_cast<int (*)()>(dlsym(open_library(file), "troupe_driver_order"));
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
    void* library = open_library(file);
    const auto version =
        reinterpret_cast<const char* (*)()>(dlsym(library, "troupe_driver_version"));
    const auto run = reinterpret_cast<Driver>(dlsym(library, "troupe_driver_run"));
    if (version == nullptr || run == nullptr) {
        throw Error{fmt::format("{} is not an import driver", file.string())};
    }
    if (std::string_view{version()} != TROUPE_VERSION) {
        throw Error{fmt::format("the driver {} was built for Troupe {}, and this is {}",
                                file.string(), version(), TROUPE_VERSION)};
    }
    return run;
}

std::filesystem::path own_library() {
    static const char inside = 0;
    Dl_info info{};
    dladdr(&inside, &info);
    return std::filesystem::canonical(info.dli_fname);
}

}  // namespace troupe::import

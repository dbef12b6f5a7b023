// Usage: list-names MODULE...
//
// Prints the type names that each module adds to the stock registry, for core/module_names.hpp.

#include "os/library.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/stock.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <span>

namespace {

using namespace troupe;

void list_names(const std::filesystem::path& file) {
    const std::string entry = "troupe_module_" + ext::name_of(file.stem());
    const auto add = os::Library{file}.find<void(Registry&)>(entry);
    if (add == nullptr) {
        throw Error{fmt::format("{} has no {}", ext::name_of(file), entry)};
    }
    const Registry stock = stock_registry();
    Registry with = stock;
    add(with);
    const auto print_new = [&](const auto* type, const auto& known, const char* kind) {
        if (std::ranges::find(known, type) == known.end()) {
            fmt::print("{} {} {}\n", ext::name_of(file.filename()), kind, type->name);
        }
    };
    for (const meta::BehaviourDescription* type : with.behaviours()) {
        print_new(type, stock.behaviours(), type->subsystem ? "subsystem" : "behaviour");
    }
    for (const meta::MessageDescription* type : with.messages()) {
        print_new(type, stock.messages(), "message");
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        std::ranges::for_each(std::span{argv + 1, argv + argc}, list_names);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}

#include "reflect/type_names.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace troupe::core {

std::string source_name(const meta::Description& type) {
    if (type.origin.empty()) {
        return "the dynamic type " + type.name;
    }
    const auto release = [](char* text) { std::free(text); };
    const std::unique_ptr<char, decltype(release)> demangled{
        abi::__cxa_demangle(type.origin.c_str(), nullptr, nullptr, nullptr)};
    return demangled ? demangled.get() : type.origin;
}

bool is_stock_origin(std::string_view origin) {
    return origin.starts_with("N6troupe") && !origin.starts_with("N6troupe4test");
}

bool is_private_origin(std::string_view origin) {
    return origin.starts_with('Z') || origin.find("_GLOBAL__N_") != std::string_view::npos;
}

}  // namespace troupe::core

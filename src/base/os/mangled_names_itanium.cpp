// The rules of the Itanium C++ ABI, which GCC and clang follow.

#include "os/mangled_names.hpp"

#include <boost/core/demangle.hpp>

namespace troupe::os {

std::string demangle(const std::string& mangled) {
    return boost::core::demangle(mangled.c_str());
}

bool is_in_namespace(std::string_view mangled, std::initializer_list<std::string_view> names) {
    std::string prefix = "N";
    for (const std::string_view name : names) {
        prefix.append(std::to_string(name.size())).append(name);
    }
    return mangled.starts_with(prefix);
}

bool is_file_local(std::string_view mangled) {
    return mangled.starts_with('Z') || mangled.find("_GLOBAL__N_") != std::string_view::npos;
}

}  // namespace troupe::os

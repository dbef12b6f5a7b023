#include "reflect/type_names.hpp"

#include "os/mangled_names.hpp"

namespace troupe::core {

std::string source_name(const meta::Description& type) {
    return type.origin.empty() ? "the dynamic type " + type.name : os::demangle(type.origin);
}

bool is_stock_origin(std::string_view origin) {
    return os::is_in_namespace(origin, {"troupe"}) &&
           !os::is_in_namespace(origin, {"troupe", "test"});
}

}  // namespace troupe::core

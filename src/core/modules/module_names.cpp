#include "core/module_names.hpp"

#include <troupe/core/module.hpp>
#include <troupe/ext/files.hpp>

#include "core/catalog.hpp"
#include "reflect/type_names.hpp"

#include <fmt/core.h>

#include <sstream>

namespace troupe::core {

std::string module_with(const Catalog& catalog, std::string_view kind, std::string_view name) {
    name.remove_prefix(name.starts_with(stock_prefix) ? stock_prefix.size() : 0);
    for (const std::string& folder : module_path(catalog.module_folders())) {
        std::istringstream list{
            ext::try_read_file(ext::path_of(folder) / "names.txt").value_or("")};
        for (std::string file, its_kind, its_name; list >> file >> its_kind >> its_name;) {
            if (its_kind == kind && its_name == name) {
                return file;
            }
        }
    }
    return "";
}

std::string module_hint(const Catalog& catalog, std::string_view kind, std::string_view name) {
    const std::string file = module_with(catalog, kind, name);
    return file.empty() ? ""
                        : fmt::format("; it comes with the module {}, which is not loaded", file);
}

std::string module_hint_for_path(const Catalog& catalog, std::string_view path) {
    return path.starts_with('@') ? module_hint(catalog, "subsystem", path.substr(1)) : "";
}

}  // namespace troupe::core

#include "model/names.hpp"

#include <troupe/ext/text.hpp>

#include <algorithm>

namespace troupe::import {
namespace {

bool is_forbidden(unsigned char c) {
    return c == '/' || c == ':' || c < ' ' || c == 0x7F;
}

std::string path_safe(std::string_view wanted) {
    std::string name = ext::valid_utf8(wanted);
    if (name.empty()) {
        return "node";
    }
    std::ranges::replace_if(name, is_forbidden, '_');
    if (name.front() == '@' || name.front() == '.') {
        name.front() = '_';
    }
    // A world marks the names that it makes with "#" and an id.
    const std::size_t mark = name.find_last_not_of("0123456789");
    if (mark < name.size() - 1 && name[mark] == '#') {
        name[mark] = '_';
    }
    return name;
}

}  // namespace

std::vector<std::string> SiblingNames::claim(const std::vector<std::string>& wanted) {
    std::vector<std::string> names(wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (path_safe(wanted[i]) == wanted[i] && taken_.try_emplace(wanted[i], 1).second) {
            names[i] = wanted[i];
        }
    }
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (names[i].empty()) {
            const std::string stem = path_safe(wanted[i]);
            names[i] = stem;
            while (!taken_.try_emplace(names[i], 1).second) {
                names[i] = stem + '_' + std::to_string(++taken_[stem]);
            }
        }
    }
    return names;
}

}  // namespace troupe::import

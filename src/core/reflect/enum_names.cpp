#include <troupe/core/detail/enum_names.hpp>

#include <algorithm>

namespace troupe::detail {

namespace {

/// "left" from "... = game::Hand::left]", and nothing from "... = (game::Hand)5]". A last
/// underscore is dropped, so that a keyword can be a name.
std::string_view name_in(std::string_view spelling) {
    spelling = spelling.substr(0, spelling.rfind(']'));
    const std::string_view last = spelling.substr(spelling.rfind(':') + 1);
    if (last.find(')') != std::string_view::npos) {
        return {};
    }
    return last.size() > 1 && last.ends_with('_') ? last.substr(0, last.size() - 1) : last;
}

}  // namespace

std::vector<meta::Enumerator> named_values(std::span<const char* const> spellings, bool is_signed) {
    std::vector<meta::Enumerator> values;
    std::int64_t value = lowest_enumerator;
    for (const char* spelling : spellings) {
        const std::string_view name = name_in(spelling);
        // An enum over bool has only two values, so its names repeat.
        const bool fresh = std::ranges::find(values, name, &meta::Enumerator::name) == values.end();
        if (!name.empty() && fresh && (is_signed || value >= 0)) {
            values.push_back({name, value});
        }
        ++value;
    }
    return values;
}

}  // namespace troupe::detail

#include "collada/document.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::import::collada {
namespace {

std::vector<std::string_view> words_in(pugi::xml_node element) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::string_view text = element.text().get();
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(spaces); at < text.size();) {
        const std::size_t end = text.find_first_of(spaces, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(spaces, end);
    }
    return words;
}

}  // namespace

std::vector<std::int64_t> integers_in(pugi::xml_node element) {
    std::vector<std::int64_t> integers;
    for (const double number : numbers_in(element)) {
        if (number != std::clamp(std::floor(number), -1.0, 4e9)) {
            throw Error{fmt::format("<{}> holds {} in place of an index", element.name(), number)};
        }
        integers.push_back(static_cast<std::int64_t>(number));
    }
    return integers;
}

glm::dmat4 matrix_in(std::span<const double> numbers) {
    if (numbers.size() != 16) {
        throw Error{"a matrix has not 16 numbers"};
    }
    return glm::transpose(glm::make_mat4(numbers.data()));
}

pugi::xml_node find_sid(pugi::xml_node top, const std::string& sid) {
    std::vector<pugi::xml_node> level{top};
    for (std::size_t i = 0; i < level.size(); ++i) {
        if (sid == level[i].attribute("sid").value()) {
            return level[i];
        }
        for (const pugi::xml_node child : level[i].children()) {
            level.push_back(child);
        }
    }
    return {};
}

std::span<const double> Table::row(std::int64_t index) const {
    if (index < 0 || static_cast<std::size_t>(index) >= size()) {
        throw Error{fmt::format("a <source> of {} has no element {}", size(), index)};
    }
    return std::span{numbers}.subspan(static_cast<std::size_t>(index) * width, width);
}

Document::Document(const pugi::xml_document& xml) : root_{xml.child("COLLADA")}, index_{root_} {}

pugi::xml_node Document::find(Kinds kinds, std::string_view id) const {
    for (const std::string_view kind : kinds) {
        if (const pugi::xml_node found = index_.find(kind, id)) {
            return found;
        }
    }
    return {};
}

pugi::xml_node Document::at(Kinds kinds, std::string_view id) const {
    const pugi::xml_node found = find(kinds, id);
    if (!found) {
        throw Error{fmt::format("no <{}> has the id '{}'", *kinds.begin(), id)};
    }
    return found;
}

pugi::xml_node Document::input(pugi::xml_node element, const char* semantic) const {
    const pugi::xml_node found = element.find_child_by_attribute("input", "semantic", semantic);
    return found ? at({"source"}, found.attribute("source").value()) : found;
}

Table Document::table(pugi::xml_node source) const {
    const pugi::xml_node accessor = source.child("technique_common").child("accessor");
    pugi::xml_node array = source.child("float_array");
    array = array ? array : find({"float_array"}, accessor.attribute("source").value());
    Table table{numbers_in(array), std::max(accessor.attribute("stride").as_uint(1), 1U)};
    const std::size_t skipped =
        std::min<std::size_t>(accessor.attribute("offset").as_uint(), table.numbers.size());
    table.numbers.erase(table.numbers.begin(),
                        table.numbers.begin() + static_cast<std::ptrdiff_t>(skipped));
    return table;
}

std::vector<std::string> Document::names(pugi::xml_node source) {
    for (const char* kind : {"Name_array", "IDREF_array", "SIDREF_array"}) {
        if (const pugi::xml_node array = source.child(kind)) {
            const std::vector<std::string_view> words = words_in(array);
            return {words.begin(), words.end()};
        }
    }
    return {};
}

}  // namespace troupe::import::collada

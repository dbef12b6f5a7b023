#include "import/collada_source.hpp"

#include <troupe/core/error.hpp>

#include "scene/unicode.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>
#include <set>
#include <sstream>

namespace troupe::import {
namespace {

constexpr std::string_view repeat_mark = "$repeat$";

void parse(pugi::xml_document& document, const std::string& bytes) {
    const std::string text = detail::to_utf8(bytes);
    const pugi::xml_parse_result result = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!result) {
        const std::string_view before = std::string_view{text}.substr(0, result.offset);
        throw Error{fmt::format("its XML is faulty at line {}: {}",
                                std::ranges::count(before, '\n') + 1, result.description())};
    }
    if (!document.child("COLLADA")) {
        throw Error{"it has no <COLLADA> element"};
    }
}

/// Assimp ties bones and animations to nodes by name.
void name_nodes(pugi::xml_node root) {
    std::set<std::string> taken{""};
    for (const pugi::xpath_node& found : root.select_nodes(".//node")) {
        const std::string name = found.node().attribute("name").value();
        if (!taken.insert(name).second) {
            const auto made = taken.insert(fmt::format("{}{}{}", name, repeat_mark, taken.size()));
            found.node().remove_attribute("name");
            found.node().append_attribute("name") = made.first->c_str();
        }
    }
}

}  // namespace

ColladaSource read_collada(const std::string& bytes, std::vector<std::string>& /*warnings*/) {
    const auto document = std::make_shared<pugi::xml_document>();
    parse(*document, bytes);
    name_nodes(document->child("COLLADA"));
    std::ostringstream text;
    document->save(text, "", pugi::format_raw);
    return {document, std::move(text).str()};
}

std::string_view authored_name(std::string_view node_name) {
    return node_name.substr(0, node_name.find(repeat_mark));
}

}  // namespace troupe::import

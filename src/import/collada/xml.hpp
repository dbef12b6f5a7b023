/// What everything that reads COLLADA's XML needs.
#pragma once

#include <glm/mat4x4.hpp>
#include <pugixml.hpp>

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::import {

/// The numbers in an element's text, which may have decimal commas. Throws `Error` for other words.
[[nodiscard]] std::vector<double> numbers_in(pugi::xml_node element);

/// An element's first number, or `otherwise` if it has none or is not there.
[[nodiscard]] double number_in(pugi::xml_node element, double otherwise);

/// Every element of a name under another, in the order of the file.
[[nodiscard]] std::vector<pugi::xml_node> elements_named(pugi::xml_node under, const char* name);

/// The unit of an element's lengths, from the nearest <asset> around it that has one.
[[nodiscard]] double metres_per_unit(pugi::xml_node element);

/// The turn from an element's axes to Y up, likewise.
[[nodiscard]] glm::dmat4 to_y_up(pugi::xml_node element);

/// Finds elements by id.
class ElementIndex {
public:
    explicit ElementIndex(pugi::xml_node root);

    /// The element of that name with that id, with or without its '#'; or an empty node. Exporters
    /// give one id to elements of different names.
    [[nodiscard]] pugi::xml_node find(std::string_view name, std::string_view url) const;

private:
    std::unordered_map<std::string, pugi::xml_node> elements_;
};

}  // namespace troupe::import

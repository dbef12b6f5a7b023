/// Helpers for all the code that reads COLLADA's XML.
#pragma once

#include <troupe/core/compiler.hpp>

#include <glm/mat4x4.hpp>
#include <pugixml.hpp>

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::import {

/// The numbers in an element's text, which may have decimal commas. Throws `Error` for other words.
[[nodiscard]] TROUPE_API std::vector<double> numbers_in(pugi::xml_node element);

/// An element's first number, or `otherwise` if the element is empty or missing.
[[nodiscard]] TROUPE_API double number_in(pugi::xml_node element, double otherwise);

/// Every element with this name below `under`, in file order.
[[nodiscard]] TROUPE_API std::vector<pugi::xml_node> elements_named(pugi::xml_node under,
                                                                    const char* name);

/// The unit of an element's lengths, from the nearest enclosing <asset> that gives a unit.
[[nodiscard]] TROUPE_API double metres_per_unit(pugi::xml_node element);

/// The rotation from an element's axes to Y up, from the nearest enclosing <asset> that gives them.
[[nodiscard]] TROUPE_API glm::dmat4 to_y_up(pugi::xml_node element);

/// Finds elements by id.
class TROUPE_API ElementIndex {
public:
    explicit ElementIndex(pugi::xml_node root);

    /// The element with that name and id, with or without the '#', or else an empty node. Exporters
    /// reuse one id for elements of different names.
    [[nodiscard]] pugi::xml_node find(std::string_view name, std::string_view url) const;

private:
    std::unordered_map<std::string, pugi::xml_node> elements_;
};

}  // namespace troupe::import

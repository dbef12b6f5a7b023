#pragma once

#include "collada/xml.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::import::collada {

/// Throws `Error` for a word that is not an index.
[[nodiscard]] std::vector<std::int64_t> integers_in(pugi::xml_node element);

/// From sixteen numbers, row by row.
[[nodiscard]] glm::dmat4 matrix_in(std::span<const double> numbers);

/// The element itself or the first below it with that `sid`; null if there is none.
[[nodiscard]] pugi::xml_node find_sid(pugi::xml_node top, const std::string& sid);

/// The numbers of a <source>, `width` for each element.
struct Table {
    std::vector<double> numbers{};
    std::size_t width = 1;

    [[nodiscard]] std::size_t size() const { return numbers.size() / width; }
    /// Throws `Error` for one that is not there.
    [[nodiscard]] std::span<const double> row(std::int64_t index) const;
};

/// Follows a file's references.
class Document {
public:
    using Kinds = std::initializer_list<std::string_view>;

    explicit Document(const pugi::xml_document& xml);

    [[nodiscard]] pugi::xml_node root() const { return root_; }
    /// By id, with or without its '#', among the elements of those names. Null if there is none.
    [[nodiscard]] pugi::xml_node find(Kinds kinds, std::string_view id) const;
    /// The same, but it throws `Error`.
    [[nodiscard]] pugi::xml_node at(Kinds kinds, std::string_view id) const;
    /// What the element's <input> of that semantic names. Null if it has none.
    [[nodiscard]] pugi::xml_node input(pugi::xml_node element, const char* semantic) const;

    /// Each is empty for a null source.
    [[nodiscard]] Table table(pugi::xml_node source) const;
    [[nodiscard]] static std::vector<std::string> names(pugi::xml_node source);

private:
    pugi::xml_node root_;
    ElementIndex index_;
};

}  // namespace troupe::import::collada

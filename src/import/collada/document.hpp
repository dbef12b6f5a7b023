#pragma once

#include <troupe/core/compiler.hpp>

#include "collada/xml.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::import::collada {

/// Throws `Error` for a word that is not an index.
[[nodiscard]] TROUPE_API std::vector<std::int64_t> integers_in(pugi::xml_node element);

/// From sixteen numbers, row by row.
[[nodiscard]] TROUPE_API glm::dmat4 matrix_in(std::span<const double> numbers);

/// Finds `top`, or its first descendant, with that `sid`. Returns null if there is none.
[[nodiscard]] TROUPE_API pugi::xml_node find_sid(pugi::xml_node top, const std::string& sid);

/// The numbers of a <source>, `width` for each element.
struct TROUPE_API Table {
    std::vector<double> numbers{};
    std::size_t width = 1;

    [[nodiscard]] std::size_t size() const { return numbers.size() / width; }
    /// Throws `Error` if the index is out of range.
    [[nodiscard]] std::span<const double> row(std::int64_t index) const;
};

/// Resolves the references within a COLLADA file.
class TROUPE_API Document {
public:
    using Kinds = std::initializer_list<std::string_view>;

    explicit Document(const pugi::xml_document& xml);

    [[nodiscard]] pugi::xml_node root() const { return root_; }
    /// Finds an element of one of these kinds by its id, with or without the '#'. Returns null if
    /// there is none.
    [[nodiscard]] pugi::xml_node find(Kinds kinds, std::string_view id) const;
    /// Like `find`, but throws `Error` if there is none.
    [[nodiscard]] pugi::xml_node at(Kinds kinds, std::string_view id) const;
    /// The source that the element's <input> with that semantic refers to, or null if there is
    /// none.
    [[nodiscard]] pugi::xml_node input(pugi::xml_node element, const char* semantic) const;

    /// Both return an empty result for a null source.
    [[nodiscard]] Table table(pugi::xml_node source) const;
    [[nodiscard]] static std::vector<std::string> names(pugi::xml_node source);

private:
    pugi::xml_node root_;
    ElementIndex index_;
};

}  // namespace troupe::import::collada

#pragma once

#include <glm/mat4x4.hpp>
#include <pugixml.hpp>

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::import::collada {

/// These throw `Error` for a word that is not such a number.
[[nodiscard]] std::vector<double> numbers_in(pugi::xml_node element);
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
    explicit Document(const pugi::xml_document& xml);

    [[nodiscard]] pugi::xml_node root() const { return root_; }
    /// By id, with or without its '#'. Null if there is none.
    [[nodiscard]] pugi::xml_node find(std::string_view id) const;
    /// The same, but it throws `Error`.
    [[nodiscard]] pugi::xml_node at(std::string_view id) const;
    /// What the element's <input> of that semantic names. Null if it has none.
    [[nodiscard]] pugi::xml_node input(pugi::xml_node element, const char* semantic) const;

    /// Each is empty for a null source.
    [[nodiscard]] Table table(pugi::xml_node source) const;
    [[nodiscard]] static std::vector<std::string> names(pugi::xml_node source);

private:
    pugi::xml_node root_;
    std::unordered_map<std::string_view, pugi::xml_node> by_id_;
};

}  // namespace troupe::import::collada

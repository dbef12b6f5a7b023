#include "collada/xml.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace troupe::import {
namespace {

std::vector<double> parse_numbers(std::string text, const char* element_name) {
    std::ranges::replace(text, ',', '.');
    constexpr const char* spaces = " \t\r\n";
    std::vector<double> numbers;
    for (std::size_t at = text.find_first_not_of(spaces); at != std::string::npos;) {
        const std::size_t end = std::min(text.find_first_of(spaces, at), text.size());
        const char* first = &text[text[at] == '+' ? at + 1 : at];
        if (std::from_chars(first, &text[end], numbers.emplace_back()).ptr != &text[end]) {
            throw Error{fmt::format("'{}' in <{}> is not a number", text.substr(at, end - at),
                                    element_name)};
        }
        at = text.find_first_not_of(spaces, end);
    }
    return numbers;
}

pugi::xml_node nearest_in_asset(pugi::xml_node element, const char* name) {
    while (element && !element.child("asset").child(name)) {
        element = element.parent();
    }
    return element.child("asset").child(name);
}

std::string key_of(std::string_view name, std::string_view id) {
    return fmt::format("{} {}", name, id);
}

}  // namespace

std::vector<double> numbers_in(pugi::xml_node element) {
    return parse_numbers(element.text().get(), element.name());
}

double number_in(pugi::xml_node element, double otherwise) {
    const std::vector<double> numbers = numbers_in(element);
    return numbers.empty() || !std::isfinite(numbers.front()) ? otherwise : numbers.front();
}

std::vector<pugi::xml_node> elements_named(pugi::xml_node under, const char* name) {
    std::vector<pugi::xml_node> found;
    under.find_node([&](pugi::xml_node each) {
        if (std::string_view{each.name()} == name) {
            found.push_back(each);
        }
        return false;
    });
    return found;
}

double metres_per_unit(pugi::xml_node element) {
    const std::vector<double> given =
        parse_numbers(nearest_in_asset(element, "unit").attribute("meter").value(), "unit");
    if (!given.empty() && (!std::isfinite(given.front()) || given.front() <= 0)) {
        throw Error{"its unit of length is not a positive number"};
    }
    return given.empty() ? 1 : given.front();
}

glm::dmat4 to_y_up(pugi::xml_node element) {
    const std::string_view up = nearest_in_asset(element, "up_axis").text().get();
    if (up == "X_UP") {
        return glm::dmat4{glm::dmat3{0, 1, 0, -1, 0, 0, 0, 0, 1}};
    }
    return up == "Z_UP" ? glm::dmat4{glm::dmat3{1, 0, 0, 0, 0, -1, 0, 1, 0}} : glm::dmat4{1};
}

ElementIndex::ElementIndex(pugi::xml_node root) {
    root.find_node([this](pugi::xml_node each) {
        if (const pugi::xml_attribute id = each.attribute("id")) {
            elements_.try_emplace(key_of(each.name(), id.value()), each);
        }
        return false;
    });
}

pugi::xml_node ElementIndex::find(std::string_view name, std::string_view url) const {
    const auto found = elements_.find(key_of(name, url.substr(url.starts_with('#') ? 1 : 0)));
    return found != elements_.end() ? found->second : pugi::xml_node{};
}

}  // namespace troupe::import

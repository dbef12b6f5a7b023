#pragma once

#include "collada/document.hpp"

namespace troupe::import::collada {

/// A <sampler>: STEP, LINEAR, BEZIER or HERMITE from each key to the next. Any other is linear.
class Curve {
public:
    /// Throws `Error` for a faulty one.
    Curve(const Document& document, pugi::xml_node sampler);

    [[nodiscard]] const std::vector<double>& times() const { return times_; }
    [[nodiscard]] std::size_t width() const { return values_.width; }
    [[nodiscard]] std::vector<double> at(double time) const;
    /// Whether it has keys of a kind that it follows only with straight lines.
    [[nodiscard]] bool has_other_kinds() const;

private:
    [[nodiscard]] double curved(std::int64_t key, std::size_t column, double time,
                                bool hermite) const;

    std::vector<double> times_;
    Table values_;
    Table arriving_;
    Table leaving_;
    std::vector<std::string> kinds_;
};

}  // namespace troupe::import::collada

#pragma once

#include "collada/document.hpp"

namespace troupe::import::collada {

/// A <sampler>, with STEP, LINEAR, BEZIER or HERMITE interpolation from each key to the next. Any
/// other kind is treated as linear.
class Curve {
public:
    /// Throws `Error` for a faulty sampler.
    Curve(const Document& document, pugi::xml_node sampler);

    [[nodiscard]] const std::vector<double>& times() const { return times_; }
    [[nodiscard]] std::size_t width() const { return values_.width; }
    [[nodiscard]] std::vector<double> at(double time) const;
    /// Whether any key has an unsupported kind of interpolation, which is treated as linear.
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

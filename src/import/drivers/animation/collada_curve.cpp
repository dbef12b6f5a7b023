#include "drivers/animation/collada_curve.hpp"

#include <troupe/core/error.hpp>

#include "drivers/animation/rig.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::import::collada {
namespace {

/// Interpolating two matrices element by element would shrink an object that rotates between them.
std::vector<double> mix_matrices(std::span<const double> from, std::span<const double> to,
                                 double share) {
    const Pose a = decompose(matrix_in(from));
    const Pose b = mirrored_like(decompose(matrix_in(to)), a);
    const glm::dmat4 rows = glm::transpose(
        compose(glm::mix(glm::dvec3{a.position}, glm::dvec3{b.position}, share),
                glm::normalize(glm::slerp(glm::dquat{a.rotation}, glm::dquat{b.rotation}, share)),
                glm::mix(glm::dvec3{a.scale}, glm::dvec3{b.scale}, share)) *
        glm::dmat4{a.shear});
    return {glm::value_ptr(rows), glm::value_ptr(rows) + 16};
}

}  // namespace

Curve::Curve(const Document& document, pugi::xml_node sampler)
    : times_{document.table(document.input(sampler, "INPUT")).numbers},
      values_{document.table(document.input(sampler, "OUTPUT"))},
      arriving_{document.table(document.input(sampler, "IN_TANGENT"))},
      leaving_{document.table(document.input(sampler, "OUT_TANGENT"))},
      kinds_{Document::names(document.input(sampler, "INTERPOLATION"))} {
    if (times_.empty()) {
        return;
    }
    if (values_.numbers.empty() || values_.numbers.size() % times_.size() != 0) {
        throw Error{"a sampler has not one value for each time"};
    }
    const auto is_finite = [](double time) { return std::isfinite(time); };
    if (!std::ranges::all_of(times_, is_finite) || !std::ranges::is_sorted(times_)) {
        throw Error{"a sampler's keys are not in order of time"};
    }
    values_.width = values_.numbers.size() / times_.size();
    kinds_.resize(times_.size(), kinds_.empty() ? "LINEAR" : kinds_.back());
    const std::size_t count = leaving_.numbers.size();
    if (count == arriving_.numbers.size() &&
        (count == values_.numbers.size() || count == 2 * values_.numbers.size())) {
        arriving_.width = leaving_.width = count / times_.size();
    } else {
        leaving_ = {};
    }
}

bool Curve::has_other_kinds() const {
    return std::ranges::any_of(
        kinds_, [](const std::string& kind) { return kind == "CARDINAL" || kind == "BSPLINE"; });
}

std::vector<double> Curve::at(double time) const {
    const std::int64_t next = std::ranges::upper_bound(times_, time) - times_.begin();
    const std::int64_t key = std::max<std::int64_t>(next - 1, 0);
    const std::span<const double> from = values_.row(key);
    const std::string& kind = kinds_[key];
    if (next == 0 || next == std::ssize(times_) || kind == "STEP") {
        return {from.begin(), from.end()};
    }
    const double share = (time - times_[key]) / (times_[next] - times_[key]);
    const bool curves = (kind == "BEZIER" || kind == "HERMITE") && !leaving_.numbers.empty();
    if (width() == 16 && !curves) {
        return mix_matrices(from, values_.row(next), share);
    }
    std::vector<double> value(width());
    for (std::size_t i = 0; i < value.size(); ++i) {
        value[i] = curves ? curved(key, i, time, kind == "HERMITE")
                          : std::lerp(from[i], values_.row(next)[i], share);
    }
    return value;
}

// Points are (time, value). A Bezier tangent of two numbers is a control point. Older exporters
// write one number, which is the control point's distance from the key, a third of the way along.
double Curve::curved(std::int64_t key, std::size_t column, double time, bool hermite) const {
    const glm::dvec2 start{times_[key], values_.row(key)[column]};
    const glm::dvec2 end{times_[key + 1], values_.row(key + 1)[column]};
    const auto control = [&](std::span<const double> tangents, glm::dvec2 from, double side) {
        if (tangents.size() == width()) {
            return from +
                   side * glm::dvec2{(end.x - start.x) / 3, tangents[column] / (hermite ? 3 : 1)};
        }
        const glm::dvec2 given{tangents[2 * column], tangents[(2 * column) + 1]};
        return hermite ? from + side * given / 3.0 : given;
    };
    const glm::dvec2 first = control(leaving_.row(key), start, 1);
    const glm::dvec2 second = control(arriving_.row(key + 1), end, -1);
    const auto point = [&](double s) {
        const double r = 1 - s;
        return r * r * r * start + 3 * r * r * s * first + 3 * r * s * s * second + s * s * s * end;
    };
    double low = 0;
    double high = 1;
    for (int i = 0; i < 30; ++i) {
        (point((low + high) / 2).x < time ? low : high) = (low + high) / 2;
    }
    return point(low).y;
}

}  // namespace troupe::import::collada

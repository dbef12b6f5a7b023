#include "dynamics/constraint.hpp"

#include <algorithm>

namespace troupe::physics {
namespace {

/// The fraction of a position error that one step corrects, and the top speed of that correction.
constexpr float correction = 0.4F;
constexpr float max_correction_speed = 10;

float correction_speed(float error, float dt) {
    return std::clamp(error * correction / dt, -max_correction_speed, max_correction_speed);
}

/// The centre at the start of the step. A kinematic end already has its end-of-step pose.
Vec centre_of(const Collider& end) {
    return (end.is_simulated() ? end.pose() : end.motion.start).position;
}

}  // namespace

Constraint::Constraint(Collider& first, Collider* second, bool collide,
                       std::vector<float>* impulses)
    : ends{&first, second}, collide{collide}, impulses{impulses} {
    for (std::size_t end = 0; end < 2 && ends.at(end) != nullptr; ++end) {
        inverse_masses_ += ends.at(end)->inverse_mass();
        inverse_inertias_.at(end) = ends.at(end)->inverse_inertia();
    }
}

void Constraint::wake() const {
    for (const Collider* end : ends) {
        if (end != nullptr) {
            end->wake();
        }
    }
}

Constraint::Row Constraint::row_for(const DegreeOfFreedom& freedom) const {
    const Vec axis = to_glm(freedom.axis);
    if (!freedom.point) {
        return {.first_angular = axis, .second_angular = axis};
    }
    const auto moment = [&, point = Vec{to_glm(*freedom.point)}](const Collider* end) {
        return end == nullptr ? Vec{0} : glm::cross(point - centre_of(*end), axis);
    };
    return {axis, moment(ends[0]), moment(ends[1])};
}

float Constraint::speed(const DegreeOfFreedom& freedom) const {
    const Row row = row_for(freedom);
    const auto speed_of = [&row](const Collider* end, const Vec& angular) {
        return end == nullptr ? 0
                              : glm::dot(row.linear, end->velocity) + glm::dot(angular, end->spin);
    };
    return static_cast<float>(speed_of(ends[0], row.first_angular) -
                              speed_of(ends[1], row.second_angular));
}

void Constraint::add(const DegreeOfFreedom& freedom, double speed, double least, double most,
                     bool holds) {
    Row row = row_for(freedom);
    row.speed = speed - glm::dot(row.linear, curve_);
    row.least = least;
    row.most = most;
    row.holds = holds;
    row.correction = holds ? row.speed : 0;
    if (std::isfinite(speed + squared(row.first_angular) + squared(row.second_angular)) &&
        least <= most) {
        rows_.push_back(row);
        anchor_ = freedom.point ? std::optional<Vec>{to_glm(*freedom.point)} : anchor_;
    }
}

void Constraint::follow_curve(const btVector3& point, const btVector3& axis, float dt) {
    const auto curve_of = [&, about = Vec{to_glm(axis)}](const Collider* end) {
        if (end == nullptr) {
            return Vec{0};
        }
        const Vec arm = Vec{to_glm(point)} - centre_of(*end);
        const Vec turn = about * (glm::dot(end->spin, about) * dt);
        return ((rotation_by(turn) * arm) - arm - glm::cross(turn, arm)) / double{dt};
    };
    curve_ = curve_of(ends[0]) - curve_of(ends[1]);
}

void Constraint::drive(const DegreeOfFreedom& freedom, float speed, float most) {
    add(freedom, speed, -most, most);
}

void Constraint::drive_softly(const DegreeOfFreedom& freedom, double speed, double compliance) {
    const std::size_t index = rows_.size();
    add(freedom, speed, -infinity, infinity);
    if (index < rows_.size()) {
        rows_[index].compliance = compliance;
    }
}

void Constraint::push(const DegreeOfFreedom& freedom, float impulse) {
    if (impulse != 0 && std::isfinite(impulse)) {
        add(freedom, 0, impulse, impulse);
    }
}

void Constraint::limit(const DegreeOfFreedom& freedom, float at, float least, float most,
                       float dt) {
    if (least == most) {
        add(freedom, correction_speed(least - at, dt), -infinity, infinity, true);
        return;
    }
    // Short of a limit, allow the speed that would just reach the limit in this step.
    if (std::isfinite(least)) {
        add(freedom, at > least ? (least - at) / dt : correction_speed(least - at, dt), 0, infinity,
            at < least);
    }
    if (std::isfinite(most)) {
        add(freedom, at < most ? (most - at) / dt : correction_speed(most - at, dt), -infinity, 0,
            at > most);
    }
}

float Constraint::spring(const DegreeOfFreedom& freedom, float stretch, float stiffness,
                         float damping, float dt) const {
    if (stiffness == 0 && damping == 0) {
        return 0;
    }
    const Row row = row_for(freedom);
    // This cap is low enough to keep a body between several springs stable, too.
    const auto most = static_cast<float>(0.4 / (inverse_effective_mass(row, row) * dt));
    return -dt * ((std::min(stiffness, most / dt) * stretch) +
                  (std::min(damping, most) * speed(freedom)));
}

double Constraint::inverse_effective_mass(const Row& a, const Row& b) const {
    return (glm::dot(a.linear, b.linear) * inverse_masses_) +
           glm::dot(a.first_angular, inverse_inertias_[0] * b.first_angular) +
           glm::dot(a.second_angular, inverse_inertias_[1] * b.second_angular);
}

/// Projects the locking rows out of every other row. The solution is unchanged, but the solver
/// finds it at once, where a small body on a long arm would need thousands of iterations.
void Constraint::decouple(bool are_rigid) {
    for (const Row& lock : rows_) {
        const bool locks = lock.least == -infinity && lock.most == infinity &&
                           lock.compliance == 0 && (are_rigid || lock.linear == Vec{0});
        const double own = locks ? inverse_effective_mass(lock, lock) : 0;
        for (Row& row : rows_) {
            if (own > 1e-16 * inverse_masses_ && &row != &lock) {
                const double share = inverse_effective_mass(row, lock) / own;
                row.linear -= lock.linear * share;
                row.first_angular -= lock.first_angular * share;
                row.second_angular -= lock.second_angular * share;
                row.speed -= lock.speed * share;
                row.correction -= lock.correction * share;
            }
        }
    }
}

double Constraint::warm_impulse(std::size_t row) const {
    const bool is_warm = impulses != nullptr && impulses->size() == rows_.size();
    return std::clamp<double>(is_warm ? (*impulses)[row] : 0, rows_[row].least, rows_[row].most);
}

// A body that is pulled hard at an off-centre point oscillates like a plucked string. A light link
// under a heavy load would oscillate faster than the steps can follow, and shake apart.
std::optional<glm::dmat3> Constraint::stabilising_inertia(const Collider& end, double dt) const {
    Vec load{0};
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        load += rows_[row].linear * warm_impulse(row);
    }
    const Vec arm = anchor_.value_or(end.pose().position) - end.pose().position;
    const Vec along = unit_or(arm, {1, 0, 0});
    const glm::dmat3 sideways = glm::dmat3{1} - glm::outerProduct(along, along);
    const glm::dmat3 mobility = end.inverse_inertia() * sideways;
    const double shortfall = (glm::length(load) * glm::length(arm) * dt) -
                             (2 / (mobility[0][0] + mobility[1][1] + mobility[2][2]));
    return shortfall > 0 && std::isfinite(shortfall) ? std::optional{sideways * shortfall}
                                                     : std::nullopt;
}

}  // namespace troupe::physics

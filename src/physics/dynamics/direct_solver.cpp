#include "dynamics/direct_solver.hpp"

#include <ranges>

namespace troupe::physics {
namespace {

/// Row stiffnesses, as multiples of the row's effective mass. The last is far above any mass ratio
/// that matters, and leaves half of a double's digits.
constexpr std::array stiffnesses{3e2, 1e4, 1e6, 1e8};
constexpr int steps_for_each = 8;
/// A row at a limit starts as free if it has less than this speed to spare, in metres per second.
constexpr double nearly_met = 1e-3;
/// The fraction of the error that a wrong guess may leave at the last stiffness. Softer passes may
/// leave as much error as they began with, since it is then in a few rows, and relaxation soon
/// removes such errors.
constexpr double accepted = 1e-3;
constexpr std::size_t unplaced = ~std::size_t{0};

using Six = std::array<double, 6>;

Six six(const Vec& a, const Vec& b) {
    return {a.x, a.y, a.z, b.x, b.y, b.z};
}

}  // namespace

void DirectSolver::begin(double budget) {
    budget_ = budget;
    cost_ = 0;
}

void DirectSolver::improve(Rows& system) {
    if (cost_ == 0) {
        order_masses(system);
    }
    if (cost_ * steps_for_each < budget_ && solve(system, stiffnesses.back(), 1)) {
        return;
    }
    for (const double stiffness : stiffnesses) {
        if (!solve(system, stiffness, steps_for_each)) {
            return;
        }
    }
}

bool DirectSolver::solve(Rows& system, double stiffness, int most_steps) {
    if (cost_ > budget_) {
        return false;
    }
    stiffness_ = stiffness;
    states_.resize(system.rows.size());
    for (const Block& block : system.blocks) {
        start(system, block);
    }
    double before = 0;
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const RowState& state = states_[index];
        before += state.is_free
                      ? system.rows[index].mass * state.start.residual * state.start.residual
                      : 0;
    }
    for (int step = 1;; ++step) {
        budget_ -= cost_;
        if (!find_next(system)) {
            return false;
        }
        if (error_of_next(system) <= before * (stiffness == stiffnesses.back() ? accepted : 1)) {
            break;
        }
        if (step == most_steps || cost_ > budget_) {
            return false;
        }
        go_toward_next(system);
    }
    for (const Block& block : system.blocks) {
        for (std::size_t index = block.first; index < block.end; ++index) {
            system.rows[index].set_impulse(states_[index].next.impulse,
                                           system.masses[block.ends[0]],
                                           system.masses[block.ends[1]]);
        }
    }
    return true;
}

/// A reversed breadth-first order, which keeps neighbours close and the matrix's rows short.
void DirectSolver::order_masses(const Rows& system) {
    links_.clear();
    for (const auto& [a, b] : system.blocks | std::views::transform(&Block::ends)) {
        if (std::max(a, b) < system.simulated_count) {
            links_.insert(links_.end(), {{a, b}, {b, a}});
        }
    }
    std::ranges::sort(links_);
    places_.assign(system.simulated_count, unplaced);
    places_[0] = 6 * (system.simulated_count - 1);
    queue_.assign(1, 0);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
        for (const auto& [from, to] : std::ranges::equal_range(
                 links_, queue_[next], {}, [](const auto& link) { return link.first; })) {
            if (places_[to] == unplaced) {
                queue_.push_back(to);
                places_[to] = 6 * (system.simulated_count - queue_.size());
            }
        }
    }
    firsts_.resize(6 * system.simulated_count);
    for (std::size_t row = 0; row < firsts_.size(); ++row) {
        firsts_[row] = row - (row % 6);
    }
    for (const auto& [from, to] : links_) {
        for (std::size_t& first : std::span{firsts_}.subspan(places_[from], 6)) {
            first = std::min(first, places_[to]);
        }
    }
    constexpr double for_each_row = 150;
    cost_ = for_each_row * static_cast<double>(system.rows.size());
    for (std::size_t row = 0; row < firsts_.size(); ++row) {
        for (std::size_t column = firsts_[row]; column <= row; column += 6) {
            cost_ += 6 * static_cast<double>(column + 3 - std::max(firsts_[row], firsts_[column]));
        }
    }
}

void DirectSolver::start(const Rows& system, const Block& block) {
    double load = 0;
    for (std::size_t index = block.first; index < block.end; ++index) {
        const Row& row = system.rows[index];
        const Point now{row.impulse,
                        row.residual(system.masses[block.ends[0]], system.masses[block.ends[1]])};
        RowState& state = states_[index] = {row.least, row.most, now, now, now};
        state.weight = stiffness_ * row.mass / (1 + (stiffness_ * row.mass * row.compliance));
        if (index < block.friction) {
            load += std::max(row.impulse, 0.0);
        } else {
            // Each of the two sliding rows may use the friction that the other leaves.
            const std::size_t place = index - block.friction;
            const double other = place < 2 ? system.rows[block.friction + 1 - place].impulse : 0;
            state.most =
                std::sqrt(std::max((load * row.most * load * row.most) - (other * other), 0.0));
            state.least = -state.most;
        }
        const double slack = 1e-9 * row.mass;
        state.next.impulse = std::clamp(row.impulse, state.least, state.most);
        state.is_free = row.mass > 0 && state.least < state.most &&
                        (row.impulse > state.least + slack || now.residual > -nearly_met) &&
                        (row.impulse < state.most - slack || now.residual < nearly_met);
    }
}

bool DirectSolver::find_next(const Rows& system) {
    matrix_.reset(firsts_);
    side_.assign(firsts_.size(), 0);
    for (std::size_t index = 0; index < system.simulated_count; ++index) {
        const Mass& mass = system.masses[index];
        const glm::dmat3 inertia = glm::inverse(mass.inverse_inertia);
        const std::size_t at = places_[index];
        for (int axis = 0; axis < 3; ++axis) {
            matrix_.row(at + axis)[at + axis] = 1 / mass.inverse;
            for (int other = 0; other <= axis; ++other) {
                matrix_.row(at + 3 + axis)[at + 3 + other] = inertia[axis][other];
            }
        }
    }
    for (const Block& block : system.blocks) {
        add_block(system, block);
    }
    if (!matrix_.solve(side_)) {
        return false;
    }
    for (const Block& block : system.blocks) {
        const Velocity a = change_of(block.ends[0]);
        const Velocity b = change_of(block.ends[1]);
        for (std::size_t index = block.first; index < block.end; ++index) {
            const Row& row = system.rows[index];
            RowState& state = states_[index];
            state.next.residual = state.start.residual - row.speed_of(a, b);
            if (state.is_free) {
                state.next.impulse = row.impulse + (state.weight * state.next.residual);
            }
        }
    }
    return true;
}

void DirectSolver::add_block(const Rows& system, const Block& block) {
    // The block's local matrix and right-hand side cover the twelve unknowns of its two ends, with
    // the earlier end first.
    const auto place_of = [&](std::size_t end) {
        return block.ends.at(end) < system.simulated_count ? places_[block.ends.at(end)] : unplaced;
    };
    const std::size_t earlier = place_of(0) < place_of(1) ? 0 : 1;
    const std::array places{place_of(earlier), place_of(1 - earlier)};
    const std::size_t count = places[1] == unplaced ? 6 : 12;
    std::array<std::array<double, 12>, 12> matrix{};
    std::array<double, 12> side{};
    for (std::size_t index = block.first; index < block.end; ++index) {
        const Row& row = system.rows[index];
        const RowState& state = states_[index];
        std::array<double, 12> along{};
        std::ranges::copy(six(row.linear, row.angular[0]), along.begin() + (6 * earlier));
        std::ranges::copy(six(-row.linear, -row.angular[1]), along.begin() + (6 - (6 * earlier)));
        const double weight = state.weight;
        const double impulse =
            state.is_free ? weight * state.start.residual : state.next.impulse - row.impulse;
        for (std::size_t down = 0; down < count; ++down) {
            side[down] += along[down] * impulse;
            const double scale = state.is_free ? weight * along[down] : 0;
            for (std::size_t across = 0; across < 12 && scale != 0; ++across) {
                matrix[down][across] += scale * along[across];
            }
        }
    }
    const auto unknown = [&places](std::size_t own) { return places[own / 6] + (own % 6); };
    for (std::size_t down = 0; down < count; ++down) {
        side_[unknown(down)] += side[down];
        double* entries = matrix_.row(unknown(down));
        for (std::size_t across = 0; across <= down; ++across) {
            entries[unknown(across)] += matrix[down][across];
        }
    }
}

Velocity DirectSolver::change_of(std::uint32_t mass) const {
    if (mass >= places_.size()) {
        return {};
    }
    const double* of = &side_[places_[mass]];
    return {{of[0], of[1], of[2]}, {of[3], of[4], of[5]}};
}

/// A free row must be within its limits, and a held row must have no residual that it could reduce.
double DirectSolver::error_of_next(const Rows& system) const {
    double error = 0;
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const double mass = system.rows[index].mass;
        const RowState& state = states_[index];
        const double impulse = state.next.impulse;
        const double residual =
            state.next.residual - (system.rows[index].compliance * (impulse - state.start.impulse));
        // Even the stiffest rows give way if they conflict, as round a crushed body. Their impulses
        // would grow without bound, so that case is left to relaxation.
        const bool must_be_met = !state.is_free || stiffness_ == stiffnesses.back();
        const double off =
            std::clamp(impulse + (must_be_met ? mass * residual : 0), state.least, state.most) -
            impulse;
        error += mass > 0 ? off * off / mass : 0;
    }
    return error;
}

/// A line search: advances for as long as the energy falls, and takes the new active set from
/// there.
void DirectSolver::go_toward_next(const Rows& system) {
    const auto point_at = [](const RowState& state, double share) {
        return Point{
            state.reached.impulse + (share * (state.next.impulse - state.reached.impulse)),
            state.reached.residual + (share * (state.next.residual - state.reached.residual))};
    };
    const auto damper = [&](std::size_t index, double residual) {
        return states_[index].start.impulse + (states_[index].weight * residual);
    };
    const auto is_downhill = [&](double share) {
        double slope = 0;
        for (std::size_t index = 0; index < states_.size(); ++index) {
            const RowState& state = states_[index];
            const Point point = point_at(state, share);
            slope += (state.reached.residual - state.next.residual) *
                     (point.impulse -
                      std::clamp(damper(index, point.residual), state.least, state.most));
        }
        return slope < 0;
    };
    constexpr int halvings = 12;
    double near = 0;
    double far = 1;
    for (int count = 0; count < halvings; ++count) {
        (is_downhill((near + far) / 2) ? near : far) = (near + far) / 2;
    }
    for (std::size_t index = 0; index < states_.size(); ++index) {
        RowState& state = states_[index];
        state.reached = point_at(state, far);
        const double wanted = damper(index, state.reached.residual);
        state.next.impulse = std::clamp(wanted, state.least, state.most);
        state.is_free = system.rows[index].mass > 0 && wanted > state.least && wanted < state.most;
    }
}

}  // namespace troupe::physics

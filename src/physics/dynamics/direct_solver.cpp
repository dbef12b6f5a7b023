#include "direct_solver.hpp"

#include <ranges>
#include <utility>

namespace troupe::physics {
namespace {

/// Of a free row, in its own masses. It is far above any ratio of masses that matters, and leaves
/// six of a double's digits.
constexpr double stiffness = 1e10;
constexpr int most_tries = 12;
/// A row at a limit that lacks less speed than this, in metres per second, is first taken to be
/// free.
constexpr double nearly_met = 0.01;
/// A held row that lacks less than this is left held.
constexpr double negligible = 1e-7;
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
    if (cost_ > budget_) {
        return;
    }
    guesses_.resize(system.rows.size());
    for (const Block& block : system.blocks) {
        guess(system, block);
    }
    bool has_changed = true;
    for (int count = 0; has_changed; ++count) {
        budget_ -= cost_;
        if (count == most_tries || budget_ < 0 || !try_guess(system)) {
            return;
        }
        has_changed = false;
        for (const Block& block : system.blocks) {
            has_changed = revise(system, block) || has_changed;
        }
        // Loads mean nothing until the points that bear them are right.
        for (const Block& block : has_changed ? std::span<Block>{} : system.blocks) {
            has_changed =
                (block.friction < block.end && revise_friction(system, block)) || has_changed;
        }
    }
    if (!is_better(system)) {
        return;
    }
    for (const Block& block : system.blocks) {
        for (std::size_t index = block.first; index < block.end; ++index) {
            system.rows[index].set_impulse(guesses_[index].impulse, system.masses[block.ends[0]],
                                           system.masses[block.ends[1]]);
        }
    }
}

/// Breadth first, and then backward, which keeps neighbours near one another and the rows short.
void DirectSolver::order_masses(const Rows& system) {
    links_.clear();
    for (const auto& [a, b] : system.blocks | std::views::transform(&Block::ends)) {
        if (std::max(a, b) < system.yielding) {
            links_.insert(links_.end(), {{a, b}, {b, a}});
        }
    }
    std::ranges::sort(links_);
    places_.assign(system.yielding, unplaced);
    places_[0] = 6 * (system.yielding - 1);
    queue_.assign(1, 0);
    for (std::size_t next = 0; next < queue_.size(); ++next) {
        for (const auto& [from, to] : std::ranges::equal_range(
                 links_, queue_[next], {}, [](const auto& link) { return link.first; })) {
            if (places_[to] == unplaced) {
                queue_.push_back(to);
                places_[to] = 6 * (system.yielding - queue_.size());
            }
        }
    }
    firsts_.resize(6 * system.yielding);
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

void DirectSolver::guess(const Rows& system, const Block& block) {
    double load = 0;
    for (std::size_t index = block.first; index < block.end; ++index) {
        const Row& row = system.rows[index];
        const double lacking = row.speed - row.speed_of(system.masses[block.ends[0]].velocity,
                                                        system.masses[block.ends[1]].velocity);
        bool is_free = false;
        if (index < block.friction) {
            load += row.impulse;
            is_free = row.least < row.most && (row.impulse > row.least || lacking > -nearly_met) &&
                      (row.impulse < row.most || lacking < nearly_met);
        } else {
            const std::size_t slides = block.friction;
            const double used = index < slides + 2 ? std::hypot(system.rows[slides].impulse,
                                                                system.rows[slides + 1].impulse)
                                                   : std::abs(row.impulse);
            is_free = used < load * row.most * 0.999 || std::abs(lacking) < nearly_met;
        }
        guesses_[index] = {is_free && row.mass > 0, row.impulse, lacking};
    }
    if (block.friction < block.end) {
        Guess* slides = &guesses_[block.friction];
        slides[0].is_free = slides[1].is_free = slides[0].is_free && slides[1].is_free;
        reset_friction(system, block);
    }
}

bool DirectSolver::try_guess(const Rows& system) {
    matrix_.reset(firsts_);
    side_.assign(firsts_.size(), 0);
    for (std::size_t index = 0; index < system.yielding; ++index) {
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
            Guess& guess = guesses_[index];
            guess.left = guess.lacking - row.speed_of(a, b);
            if (guess.is_free) {
                guess.impulse = row.impulse + (stiffness * row.mass * guess.left);
            }
        }
    }
    return true;
}

void DirectSolver::add_block(const Rows& system, const Block& block) {
    // The block's own matrix and side, over the twelve unknowns of its ends, the earlier end's
    // first.
    const auto place_of = [&](std::size_t end) {
        return block.ends.at(end) < system.yielding ? places_[block.ends.at(end)] : unplaced;
    };
    const std::size_t earlier = place_of(0) < place_of(1) ? 0 : 1;
    const std::array places{place_of(earlier), place_of(1 - earlier)};
    const std::size_t count = places[1] == unplaced ? 6 : 12;
    std::array<std::array<double, 12>, 12> matrix{};
    std::array<double, 12> side{};
    for (std::size_t index = block.first; index < block.end; ++index) {
        const Row& row = system.rows[index];
        const Guess& guess = guesses_[index];
        std::array<double, 12> along{};
        std::ranges::copy(six(row.linear, row.angular[0]), along.begin() + (6 * earlier));
        std::ranges::copy(six(-row.linear, -row.angular[1]), along.begin() + (6 - (6 * earlier)));
        const double weight = stiffness * row.mass;
        const double impulse = guess.is_free ? weight * guess.lacking : guess.impulse - row.impulse;
        for (std::size_t down = 0; down < count; ++down) {
            side[down] += along[down] * impulse;
            const double scale = guess.is_free ? weight * along[down] : 0;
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

/// Of a patch's points, only the one that pulls hardest is let go, since the rest may then push.
bool DirectSolver::revise(const Rows& system, const Block& block) {
    bool has_changed = false;
    std::size_t worst = block.end;
    double worst_excess = 0;
    for (std::size_t index = block.first; index < block.friction; ++index) {
        const Row& row = system.rows[index];
        Guess& guess = guesses_[index];
        if (guess.is_free) {
            const double excess = std::max(row.least - guess.impulse, guess.impulse - row.most);
            if (excess > std::max(worst_excess, negligible * row.mass)) {
                worst = index;
                worst_excess = excess;
            }
        } else if (row.mass > 0 && ((guess.left > negligible && guess.impulse < row.most) ||
                                    (guess.left < -negligible && guess.impulse > row.least))) {
            guess.is_free = has_changed = true;
        }
    }
    if (worst != block.end) {
        const Row& row = system.rows[worst];
        guesses_[worst].impulse = std::clamp(guesses_[worst].impulse, row.least, row.most);
        guesses_[worst].is_free = false;
        has_changed = true;
    }
    if (has_changed) {
        reset_friction(system, block);
    }
    return has_changed;
}

/// A patch that pushes is taken to stick, and one that does not has no friction.
void DirectSolver::reset_friction(const Rows& system, const Block& block) {
    const bool pushes = std::any_of(&guesses_[block.first], guesses_.data() + block.friction,
                                    [](const Guess& guess) { return guess.is_free; });
    for (std::size_t index = block.friction; index < block.end; ++index) {
        Guess& guess = guesses_[index];
        guess.is_free =
            pushes && system.rows[index].mass > 0 && (guess.is_free || guess.impulse == 0);
        guess.impulse = pushes ? guess.impulse : 0;
    }
}

bool DirectSolver::revise_friction(const Rows& system, const Block& block) {
    double load = 0;
    for (std::size_t index = block.first; index < block.friction; ++index) {
        load += std::max(guesses_[index].impulse, 0.0);
    }
    bool has_changed = false;
    for (std::size_t index = block.friction, count = 2; index < block.end;
         index += std::exchange(count, 1)) {
        const Row& row = system.rows[index];
        const std::span<Guess> group = std::span{guesses_}.subspan(index, count);
        const auto pair = [&group](double Guess::* of) {
            return glm::dvec2{group.front().*of, group.size() == 2 ? group.back().*of : 0};
        };
        const double used = glm::length(pair(&Guess::impulse));
        const double limit = load * row.most;
        const bool was_free = group.front().is_free;
        // What slips the way that it is pushed needs less of a push.
        const bool sticks =
            was_free ? used <= (limit * 1.01) + (negligible * row.mass)
                     : glm::dot(pair(&Guess::impulse), pair(&Guess::left)) < -negligible * used;
        if (sticks == was_free && (sticks || used == 0 || std::abs(used - limit) <= limit / 10)) {
            continue;
        }
        has_changed = true;
        for (Guess& guess : group) {
            guess.is_free = sticks;
            guess.impulse *= sticks ? 1 : limit / used;
        }
    }
    return has_changed;
}

/// The impulses that meet all rows are those with the least energy. Free rows that contradict one
/// another, as round a crushed body, would get there by pushing without end.
bool DirectSolver::is_better(const Rows& system) const {
    double gain = 0;
    double lacking = 0;
    double left = 0;
    for (std::size_t index = 0; index < guesses_.size(); ++index) {
        const Row& row = system.rows[index];
        const Guess& guess = guesses_[index];
        gain += (guess.impulse - row.impulse) * (guess.lacking + guess.left);
        lacking += guess.is_free ? row.mass * guess.lacking * guess.lacking : 0;
        left += guess.is_free ? row.mass * guess.left * guess.left : 0;
    }
    return gain > 0 && left <= lacking / 100;
}

}  // namespace troupe::physics

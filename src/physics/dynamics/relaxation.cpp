#include "dynamics/relaxation.hpp"

#include <utility>

namespace troupe::physics {

double Relaxation::run(Rows& system, int rounds, double tolerance) {
    changes_.resize(system.rows.size());
    directions_.assign(system.rows.size(), 0);
    before_.resize(system.simulated_count);
    mass_directions_.assign(system.simulated_count, {});
    double earlier = 0;
    double energy = 0;
    for (int round = 0; round < rounds; ++round) {
        if (round > 0) {
            extrapolate(system, energy < earlier ? energy / earlier : 0);
        }
        for (std::size_t index = 0; index < system.simulated_count; ++index) {
            before_[index] = system.masses[index].velocity;
        }
        for (const Block& block : system.blocks) {
            solve_block(system, block);
        }
        earlier = std::exchange(energy, 0);
        for (std::size_t index = 0; index < changes_.size(); ++index) {
            const double mass = system.rows[index].mass;
            energy += mass > 0 ? changes_[index] * changes_[index] / mass : 0;
        }
        if (energy <= tolerance) {
            break;
        }
    }
    return energy;
}

void Relaxation::solve_block(Rows& system, const Block& block) {
    Mass& a = system.masses[block.ends[0]];
    Mass& b = system.masses[block.ends[1]];
    const auto wanted = [&](std::size_t index) {
        const Row& row = system.rows[index];
        return row.impulse + (row.residual(a, b) * row.mass);
    };
    const auto give = [&](std::size_t index, double impulse) {
        changes_[index] = system.rows[index].set_impulse(impulse, a, b);
    };
    double load = 0;
    std::size_t index = block.first;
    for (; index < block.friction; ++index) {
        const Row& row = system.rows[index];
        give(index, std::min(std::max(wanted(index), row.least), row.most));
        load += row.impulse;
    }
    const auto is_idle = [](const Row& row) { return row.impulse == 0; };
    if (index == block.end || (load == 0 && std::ranges::all_of(system.of(block), is_idle))) {
        std::fill(changes_.data() + index, changes_.data() + block.end, 0);
        return;
    }
    glm::dvec2 drag{wanted(index), wanted(index + 1)};
    if (const double most = load * system.rows[index].most; glm::dot(drag, drag) > most * most) {
        drag *= most / glm::length(drag);
    }
    give(index, drag.x);
    give(index + 1, drag.y);
    for (index += 2; index < block.end; ++index) {
        const double most = load * system.rows[index].most;
        give(index, std::min(std::max(wanted(index), -most), most));
    }
}

/// Velocities are linear in the impulses, so they are extrapolated by the same factor.
void Relaxation::extrapolate(Rows& system, double share) {
    for (std::size_t index = 0; index < changes_.size(); ++index) {
        const double further = share * directions_[index];
        system.rows[index].impulse += further;
        directions_[index] = further + changes_[index];
    }
    for (std::size_t index = 0; index < system.simulated_count; ++index) {
        Velocity& now = system.masses[index].velocity;
        Velocity& heading = mass_directions_[index];
        now.linear += heading.linear * share;
        now.angular += heading.angular * share;
        heading = {now.linear - before_[index].linear, now.angular - before_[index].angular};
    }
}

}  // namespace troupe::physics

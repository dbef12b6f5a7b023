#include "dynamics/islands.hpp"

#include <numeric>

namespace troupe::physics {
namespace {

bool is_simulated(const Collider* collider) {
    return collider != nullptr && collider->is_simulated();
}

}  // namespace

std::uint32_t Islands::root_of(std::uint32_t index) {
    while (parents_[index] != index) {
        index = parents_[index] = parents_[parents_[index]];
    }
    return index;
}

void Islands::link(const Collider* a, const Collider* b) {
    for (const auto& [one, other] : {std::pair{a, b}, {b, a}}) {
        if (!is_simulated(one)) {
            continue;
        }
        ++links_[one->index];
        if (other != nullptr && !other->is_simulated() && !other->motion.is_still()) {
            one->wake();
        }
    }
    if (is_simulated(a) && is_simulated(b)) {
        const auto [first, second] = std::minmax({root_of(a->index), root_of(b->index)});
        parents_[second] = first;
    }
}

std::span<const Island> Islands::find(std::span<Collider* const> bodies,
                                      std::deque<Constraint>& constraints) {
    parents_.resize(bodies.size());
    std::iota(parents_.begin(), parents_.end(), 0);
    links_.assign(bodies.size(), 0);
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        bodies[index]->index = index;
    }
    for (const Collider* body : bodies) {
        for (const ContactPatch& patch : body->memory->contacts) {
            link(body, patch.collider);
        }
    }
    constraints_.clear();
    for (Constraint& constraint : constraints) {
        link(constraint.ends[0], constraint.ends[1]);
        if (std::ranges::any_of(constraint.ends, is_simulated)) {
            constraints_.push_back(&constraint);
        }
    }
    for (const Collider* body : bodies) {
        parents_[body->index] = root_of(body->index);
        if (const std::uint32_t links = links_[body->index];
            std::exchange(body->memory->links, links) != links && body->memory->asleep) {
            body->wake();
        }
    }

    const auto of_body = [this](const Collider* body) { return parents_[body->index]; };
    const auto of_constraint = [&](const Constraint* constraint) {
        return of_body(constraint->ends[is_simulated(constraint->ends[0]) ? 0 : 1]);
    };
    bodies_.assign(bodies.begin(), bodies.end());
    if (!std::ranges::is_sorted(bodies_, {}, of_body)) {
        std::ranges::stable_sort(bodies_, {}, of_body);
    }
    std::ranges::stable_sort(constraints_, {}, of_constraint);
    islands_.clear();
    auto constraint = constraints_.begin();
    for (auto body = bodies_.begin(); body != bodies_.end();) {
        const std::uint32_t root = of_body(*body);
        const auto next_body = std::find_if(
            body, bodies_.end(), [&](const Collider* of) { return of_body(of) != root; });
        const auto next_constraint =
            std::find_if(constraint, constraints_.end(),
                         [&](const Constraint* of) { return of_constraint(of) != root; });
        islands_.push_back({{std::exchange(body, next_body), next_body},
                            {std::exchange(constraint, next_constraint), next_constraint}});
    }
    for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
        bodies_[index]->index = index;
    }
    return islands_;
}

}  // namespace troupe::physics

#include "dynamics/islands.hpp"

#include <numeric>

namespace troupe::physics {
namespace {

bool yields(const Collider* collider) {
    return collider != nullptr && collider->yields();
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
        if (!yields(one)) {
            continue;
        }
        ++links_[one->index];
        if (other != nullptr && !other->yields() && !other->motion.is_still()) {
            one->wake();
        }
    }
    if (yields(a) && yields(b)) {
        const auto [first, second] = std::minmax({root_of(a->index), root_of(b->index)});
        parents_[second] = first;
    }
}

std::span<const Island> Islands::find(std::span<Collider* const> bodies,
                                      std::deque<Constraint>& ties) {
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
    ties_.clear();
    for (Constraint& tie : ties) {
        link(tie.ends[0], tie.ends[1]);
        if (std::ranges::any_of(tie.ends, yields)) {
            ties_.push_back(&tie);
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
    const auto of_tie = [&](const Constraint* tie) {
        return of_body(tie->ends[yields(tie->ends[0]) ? 0 : 1]);
    };
    bodies_.assign(bodies.begin(), bodies.end());
    if (!std::ranges::is_sorted(bodies_, {}, of_body)) {
        std::ranges::stable_sort(bodies_, {}, of_body);
    }
    std::ranges::stable_sort(ties_, {}, of_tie);
    islands_.clear();
    auto tie = ties_.begin();
    for (auto body = bodies_.begin(); body != bodies_.end();) {
        const std::uint32_t root = of_body(*body);
        const auto next_body = std::find_if(
            body, bodies_.end(), [&](const Collider* of) { return of_body(of) != root; });
        const auto next_tie = std::find_if(
            tie, ties_.end(), [&](const Constraint* of) { return of_tie(of) != root; });
        islands_.push_back({{std::exchange(body, next_body), next_body},
                            {std::exchange(tie, next_tie), next_tie}});
    }
    for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
        bodies_[index]->index = index;
    }
    return islands_;
}

}  // namespace troupe::physics

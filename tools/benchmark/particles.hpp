#pragma once

// The objects of the update workload.

#include "tree.hpp"

#include <utility>

namespace troupe::benchmark {

constexpr std::size_t type_count = 8;
constexpr float step_length = 1.0F / 60;

struct Particle {
    glm::vec3 position{0};
    glm::vec3 velocity{0};

    /// Each type has its own speed, or the compiler would merge the eight functions into one.
    template <std::size_t Type>
    void move(float dt) {
        position += velocity * (dt * (Type + 2));
    }

    [[nodiscard]] double sum() const { return double{position.x} + position.y + position.z; }
};

/// Calls `visit.operator()<Type>()` for each type.
template <class Visit>
void for_each_type(Visit visit) {
    [&]<std::size_t... Type>(std::index_sequence<Type...>) {
        (visit.template operator()<Type>(), ...);
    }(std::make_index_sequence<type_count>{});
}

/// Calls `add.operator()<Type>(particle)` for each particle, with the types in random order.
template <class Add>
void make_particles(std::size_t count, Add add) {
    for (const std::uint32_t number : shuffled(0, count)) {
        for_each_type([&]<std::size_t Type>() {
            if (number % type_count == Type) {
                add.template operator()<Type>(Particle{.velocity = {1, number % 5, number % 11}});
            }
        });
    }
}

}  // namespace troupe::benchmark

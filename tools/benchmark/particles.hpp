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

enum class History : std::uint8_t { fresh, half_replaced };

/// Replaces a random half of the particles over fifty steps. `replace.operator()<Type>(index)`
/// replaces the one that `make_particles` gave in that turn.
inline void replace_half(std::size_t count, const auto& replace, const auto& step) {
    const std::vector<std::uint32_t> numbers = shuffled(0, count);
    const std::size_t per_step = std::max<std::size_t>(count / 100, 1);
    std::size_t replaced = 0;
    // The numbers are shuffled again, so that the choice does not depend on the type.
    for (const std::uint32_t turn : shuffled(1, count + 1)) {
        const std::size_t index = numbers[turn - 1];
        for_each_type([&]<std::size_t Type>() {
            if (numbers[index] % type_count == Type) {
                replace.template operator()<Type>(index);
            }
        });
        if (++replaced % per_step == 0) {
            step();
        }
        if (replaced == count / 2) {
            return;
        }
    }
}

}  // namespace troupe::benchmark

#pragma once

#include <troupe/behaviours/weapon.hpp>
#include <troupe/core/compiler.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace troupe {

/// The magazine's last round has been fired.
struct TROUPE_API Emptied {
    static void describe(MessageType<Emptied>& type);
};

/// Drops each `Fire` once the rounds are spent, until a `Reload` arrives. A magazine starts full.
class TROUPE_API Magazine : public Behaviour {
public:
    std::uint32_t capacity = 10;
    /// If set, the magazine sends itself `Reload` this long after it is emptied.
    std::optional<float> reload_seconds;

    static void describe(BehaviourType<Magazine>& type);

    [[nodiscard]] std::uint32_t rounds() const { return capacity - std::min(capacity, spent_); }

private:
    void set_rounds(std::uint32_t rounds) { spent_ = capacity - std::min(capacity, rounds); }
    void fire(Fire& shot, Next<Fire> next);
    void reload(const Reload& reload);

    std::uint32_t spent_ = 0;
    Ticket reloading_;
};

}  // namespace troupe

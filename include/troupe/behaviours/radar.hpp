#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

/// In `Entered` and `Left`, `count` is the number of actors in range after the change.
struct TROUPE_API Entered {
    Actor other{};
    std::uint32_t count = 0;

    static void describe(MessageType<Entered>& type);
};

/// Also sent for an actor that dies or loses the tag.
struct TROUPE_API Left {
    Actor other{};
    std::uint32_t count = 0;

    static void describe(MessageType<Left>& type);
};

/// Tells its actor which actors come within `radius` and which leave. In each step, the actors that
/// left are reported first, oldest first, and then those that entered, nearest first. A radar never
/// sees its own actor.
class TROUPE_API Radar : public Behaviour {
public:
    float radius = 10;
    /// If not empty, the radar sees only actors with this tag.
    std::string tag;

    static void describe(BehaviourType<Radar>& type);

    /// The actors in range at the last update, oldest first.
    [[nodiscard]] const std::vector<Actor>& seen() const { return seen_; }
    [[nodiscard]] Actor nearest() const { return nearest_; }

    void update(float dt) override;

private:
    std::vector<Actor> seen_;
    Actor nearest_;
};

}  // namespace troupe

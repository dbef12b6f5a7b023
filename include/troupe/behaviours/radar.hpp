#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

/// In both of these, `count` is how many are in range with this change made.
struct Entered {
    Actor other{};
    std::uint32_t count = 0;

    static void describe(MessageType<Entered>& type);
};

/// An actor that dies or loses the tag leaves too.
struct Left {
    Actor other{};
    std::uint32_t count = 0;

    static void describe(MessageType<Left>& type);
};

/// Tells its actor who comes within `radius` and who goes. In a step, those that left are told
/// first, oldest first, and then those that entered, nearest first. It never sees its own actor.
class Radar : public Behaviour {
public:
    float radius = 10;
    /// If not empty, it sees only actors with this tag.
    std::string tag;

    static void describe(BehaviourType<Radar>& type);

    /// As of its last update, oldest first.
    [[nodiscard]] const std::vector<Actor>& seen() const { return seen_; }
    [[nodiscard]] Actor nearest() const { return nearest_; }

    void update(float dt) override;

private:
    std::vector<Actor> seen_;
    Actor nearest_;
};

}  // namespace troupe

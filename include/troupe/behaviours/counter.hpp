#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <optional>

namespace troupe {

/// Adds to a counter.
struct TROUPE_API Count {
    std::int64_t amount = 1;

    static void describe(MessageType<Count>& type);
};

struct TROUPE_API Counted {
    std::int64_t value = 0;

    static void describe(MessageType<Counted>& type);
};

/// A `Count` has taken the counter to its goal, or past it, from either side.
struct TROUPE_API GoalReached {
    static void describe(MessageType<GoalReached>& type);
};

/// A whole number that messages add to: a score, or lives left.
class TROUPE_API Counter : public Behaviour {
public:
    std::int64_t value = 0;
    std::optional<std::int64_t> goal;

    static void describe(BehaviourType<Counter>& type);

private:
    void count(const Count& count);
};

}  // namespace troupe

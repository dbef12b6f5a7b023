#include <troupe/behaviours/counter.hpp>

#include <algorithm>
#include <limits>

namespace troupe {

void Count::describe(MessageType<Count>& type) {
    type.name("Count")
        .doc("Adds to a counter.")
        .field("amount", &Count::amount, {.doc = "The amount to add, which may be negative"});
}

void Counted::describe(MessageType<Counted>& type) {
    type.name("Counted")
        .doc("The counter has handled a Count message.")
        .field("value", &Counted::value, {.doc = "The counter's new value"});
}

void GoalReached::describe(MessageType<GoalReached>& type) {
    type.name("GoalReached").doc("A Count has taken the counter to its goal, or past it.");
}

void Counter::describe(BehaviourType<Counter>& type) {
    type.name("Counter")
        .doc("A whole number that messages add to.")
        .property("value", &Counter::value, {.doc = "The count", .published = true})
        .property("goal", &Counter::goal,
                  {.doc = "GoalReached is sent when the count reaches this from above or below"})
        .handles<&Counter::count>()
        .sends<Counted, GoalReached>();
}

void Counter::count(const Count& count) {
    using Range = std::numeric_limits<std::int64_t>;
    const std::int64_t before = value;
    // The value saturates at the ends of its range, and does not wrap round.
    value = count.amount + (count.amount > 0 ? std::min(value, Range::max() - count.amount)
                                             : std::max(value, Range::min() - count.amount));
    actor().send(Counted{.value = value});
    if (goal && ((before < *goal && value >= *goal) || (before > *goal && value <= *goal))) {
        actor().send(GoalReached{});
    }
}

}  // namespace troupe

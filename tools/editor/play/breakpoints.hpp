#pragma once

#include <troupe/ext/deliveries.hpp>
#include <troupe/ext/language.hpp>

#include <optional>
#include <string>
#include <vector>

namespace troupe::editor {

/// A reason to pause a play, once the step has ended. It has either a message or a property.
struct Breakpoint {
    /// The world's path of an actor, or a subsystem's name. With a message, empty means any actor.
    std::string actor{};
    /// The actor gets or sends this.
    std::string message{};
    std::string property{};
    /// An expression of the property's `value` that begins to hold. With none, any change counts.
    std::string condition{};

    [[nodiscard]] std::string text() const;
    bool operator==(const Breakpoint&) const = default;
};

class Breakpoints {
public:
    /// Throws `Error` for a faulty condition.
    void add(World& world, const Breakpoint& breakpoint);
    void remove(const Breakpoint& breakpoint);
    [[nodiscard]] std::vector<Breakpoint> all() const;
    [[nodiscard]] bool need_trace() const;

    /// Takes the world's present values as the ones from which a change counts.
    void arm(World& world);
    void see(const ext::TraceLine& line);
    /// Call this after each step. Says which breakpoint has been reached, if any has.
    [[nodiscard]] std::optional<std::string> reached(World& world);

private:
    struct Armed {
        Breakpoint breakpoint;
        ext::SharedExpression condition{};
        /// The property's value, or whether the condition holds. Empty while the actor is missing.
        std::optional<std::string> seen{};
    };

    std::vector<Armed> armed_;
    std::optional<std::string> reached_;
};

}  // namespace troupe::editor

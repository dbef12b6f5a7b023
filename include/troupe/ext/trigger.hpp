#pragma once

// What a wire's "on", "when", "using" and "if" say, for a behaviour whose own properties have the
// same keys, as the transitions of a `StateMachine` do.

#include <troupe/core/describe.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace troupe::ext {

class Expression;

class TROUPE_API Trigger {
public:
    /// Throws `Error` for a message, a field, a property or a name that does not exist. Adds the
    /// actors that the trigger names to `sources`, which the owner describes as state, so that they
    /// are still found after they have moved.
    Trigger(const Behaviour& owner, const std::string& on, Value when,
            const std::map<std::string, std::string>& uses, const std::string& condition,
            std::vector<Actor>& sources);

    /// For a trigger with no "on", pass an empty message. Throws `Error` if the expression fails,
    /// or reads an actor that has never existed.
    [[nodiscard]] bool fires(const Behaviour& owner, const AnyMessage& message,
                             std::vector<Actor>& sources) const;
    /// The path of an actor that "using" reads and that has been destroyed, or else empty.
    [[nodiscard]] std::string lost_source(const std::vector<Actor>& sources) const;
    /// Reports the actors and names that do not exist, at that property of the owner. Each finding
    /// begins with `prefix`.
    void check(const Behaviour& owner, Findings& findings, std::string_view property,
               const std::string& prefix = {}) const;

private:
    /// A path, with the property that "using" reads there or the field of "when" that it is for.
    struct Source {
        std::string path;
        std::string name;
    };

    [[nodiscard]] Actor find(const Behaviour& owner, std::size_t index,
                             std::vector<Actor>& sources) const;

    std::string on_;
    /// The fields of "when" that are not paths.
    Value::Map when_;
    /// Those of "using" come first.
    std::vector<Source> named_;
    std::size_t use_count_ = 0;
    std::size_t first_source_ = 0;
    std::shared_ptr<const Expression> condition_;
};

}  // namespace troupe::ext

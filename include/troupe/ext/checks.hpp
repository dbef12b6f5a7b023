#pragma once

// Adding a rule about whole scenes to `troupe check`. A rule about one behaviour is simpler to add
// with `BehaviourType::checks`.

#include <troupe/core/error.hpp>
#include <troupe/ext/interfaces.hpp>

#include <span>
#include <string_view>

namespace troupe::ext {

/// The scene that `troupe check` is looking at. Its actors have their fields, and have not started.
class CheckedScene {
public:
    /// Parents come first.
    [[nodiscard]] virtual std::span<const Actor> actors() const = 0;
    /// A finding is shown where the file sets the actor's `property`, such as "position" or
    /// "Health.max", or else at the actor. For a null actor it is about the file as a whole.
    virtual void report(Severity severity, Actor actor, std::string_view text,
                        std::string_view property = {}) = 0;

protected:
    ~CheckedScene() = default;
};

/// A subsystem that `provides` this is asked about every scene that is checked, even one that does
/// not name it. An exception is reported as an error.
class SceneCheck {
public:
    virtual void check(CheckedScene& scene) = 0;

protected:
    ~SceneCheck() = default;
};

}  // namespace troupe::ext

#pragma once

// Lets a module add a rule about whole scenes to `troupe check`. For a rule about one behaviour,
// `BehaviourType::checks` is simpler.

#include <troupe/core/compiler.hpp>
#include <troupe/core/error.hpp>
#include <troupe/ext/interfaces.hpp>

#include <span>
#include <string_view>

namespace troupe::ext {

/// The scene that `troupe check` is checking. Its actors have their fields set, but have not
/// started.
class TROUPE_API CheckedScene {
public:
    /// Parents come first.
    [[nodiscard]] virtual std::span<const Actor> actors() const = 0;
    /// The finding is shown where the file sets the actor's `property`, such as "position" or
    /// "Health.max", or else at the actor. With a null actor, the finding is about the whole file.
    virtual void report(Severity severity, Actor actor, std::string_view text,
                        std::string_view property = {}) = 0;

protected:
    ~CheckedScene() = default;
};

/// A subsystem that `provides` this interface is called for every scene that is checked, even a
/// scene that does not name the subsystem. An exception is reported as an error.
class TROUPE_API SceneCheck {
public:
    virtual void check(CheckedScene& scene) = 0;

protected:
    ~SceneCheck() = default;
};

}  // namespace troupe::ext

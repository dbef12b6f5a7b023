#pragma once

// A behaviour tells `troupe check` what would go wrong once it runs:
//
//     type.name("Turret").property("barrel", &Turret::barrel).checks<&Turret::check>();
//
//     void check(troupe::Findings& findings) const {
//         if (!barrel) {
//             findings.error(R"(a Turret needs a "barrel")");
//         }
//     }

#include <troupe/core/actor.hpp>

#include <string_view>

namespace troupe {

/// A finding is shown where the file sets `property`, or at the actor if `property` is empty.
class TROUPE_API Findings {
public:
    virtual ~Findings() = default;

    virtual void error(std::string_view text, std::string_view property = {}) = 0;
    virtual void warn(std::string_view text, std::string_view property = {}) = 0;
    /// `when` is a map of the message's fields. Warns about each name in it that the message can
    /// never hold. `receiver` is the actor that gets the message, if that is another one.
    virtual void check_names(const meta::MessageDescription& message, const Value& when,
                             std::string_view property, Actor receiver = {}) = 0;

    /// False if no behaviour of the actor sends or handles the message, no subsystem sends it, and
    /// no wire leads it there.
    [[nodiscard]] virtual bool may_get(Actor actor,
                                       const meta::MessageDescription& message) const = 0;
    /// False in a prefab that is checked by itself, whose ancestors and neighbours are not known.
    [[nodiscard]] virtual bool placed() const = 0;
};

}  // namespace troupe

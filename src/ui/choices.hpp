#pragma once

#include <troupe/behaviours/input_source.hpp>
#include <troupe/core/world.hpp>

#include <map>
#include <string>

namespace troupe::ui {

/// The player's settings that controls have changed. A new scene or a loaded game sets subsystems
/// back, so these are written again after each.
class Choices {
public:
    /// Each value, by its address in the form of `edits`.
    std::map<std::string, Value> chosen;
    /// The inputs of each action that has been rebound. An action's name may not fit in an address.
    std::map<std::string, std::vector<InputSource>> rebound;

    /// Does nothing for a property of the game's, as opposed to the player's.
    void note_choice(const std::string& address);
    /// Call it before a load, since the game may have changed a setting too.
    void read_choices(World& world);
    void write_choices(World& world) const;
};

}  // namespace troupe::ui

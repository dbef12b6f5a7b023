#pragma once

#include "actors/actor_store.hpp"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::core {

/// Creates a lane's actors, and adds and removes their behaviours. None of these methods settles.
class Composer {
public:
    explicit Composer(Lane& lane) : lane_{lane} {}

    /// `parent` may be `no_slot`.
    Key create(const Recipe& recipe, std::uint32_t parent, std::string_view name, const Tags& tags);
    Behaviour& create_subsystem(const Type& type, Key serial);
    /// `ahead` puts the owner of well-known properties before the listed behaviours.
    Behaviour& add(Key actor, const Type& type, bool ahead);
    /// Gives the actor the recipe's behaviours. The recipe must include the actor's current
    /// behaviours.
    void attach_behaviours(Key actor, const Recipe& recipe);
    void remove(Key actor, const Type& type);

    /// The catalog's recipe for these types. The last recipe is cached, since the next is often the
    /// same.
    const Recipe& recipe_for(std::span<const meta::BehaviourDescription* const> types);

    /// The serial number of the newest actor.
    [[nodiscard]] Key& last_serial() { return last_serial_; }
    /// How many serial numbers went to actors that a failed load discarded.
    [[nodiscard]] Key& discarded() { return discarded_; }
    /// The serial number of the newest actor that a `SideEffectGuard` has discarded.
    [[nodiscard]] Key& last_temporary() { return last_temporary_; }

private:
    /// Makes the behaviours of the table that the actor lacks, and gives it that table.
    void construct(std::uint32_t slot, const Table& table);
    /// The same, for an actor with no behaviours.
    void construct_first(std::uint32_t slot, const Table& table);

    Lane& lane_;
    Key last_serial_ = 0;
    Key discarded_ = 0;
    Key last_temporary_ = first_temporary_serial;

    std::vector<const Type*> last_types_;
    const Recipe* last_recipe_ = nullptr;
};

}  // namespace troupe::core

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
    /// Makes the first few of some siblings, stage by stage, and returns how many. If it throws, it
    /// has made none.
    std::size_t create_some(const Recipe& recipe, std::uint32_t parent,
                            std::span<const Labels> labels, std::span<Actor> made);
    Behaviour& create_subsystem(const Type& type, Key serial);
    /// `ahead` puts the owner of well-known properties before the listed behaviours.
    Behaviour& add(Key actor, const Type& type, bool ahead);
    /// Gives the actor the recipe's behaviours. The recipe must include the actor's current
    /// behaviours.
    void attach_behaviours(Key actor, const Recipe& recipe);
    void remove(Key actor, const Type& type);

    /// The catalog's recipe for these types. The last recipe is cached, since the next is often the
    /// same.
    const Recipe& recipe_for(std::span<const meta::BehaviourDescription* const> types) {
        return last_recipe_ != nullptr && !last_recipe_->outdated &&
                       std::ranges::equal(types, last_types_, std::equal_to{})
                   ? *last_recipe_
                   : find_recipe(types);
    }

    /// The serial number of the newest actor.
    [[nodiscard]] Key& last_serial() { return last_serial_; }
    /// How many serial numbers went to actors that a failed load discarded.
    [[nodiscard]] Key& discarded() { return discarded_; }
    /// The serial number of the newest actor that a `SideEffectGuard` has discarded.
    [[nodiscard]] Key& last_temporary() { return last_temporary_; }

private:
    /// Fills the start of `room` with the new actors' slots, and returns how many there are. With
    /// an `N` of 1, the loops compile to nothing.
    template <std::size_t N>
    std::size_t create_siblings(const Recipe& recipe, std::uint32_t parent,
                                std::span<const Labels> labels, std::span<std::uint32_t, N> room);
    [[noreturn]] static void refuse_serial();
    /// Makes the behaviours of the table that the actor lacks, and gives it that table.
    void construct(std::uint32_t slot, const Table& table, bool announced);
    /// The same, for actors with no behaviours.
    template <std::size_t N>
    void construct_first(std::span<const std::uint32_t, N> slots, const Table& table,
                         bool announced);
    /// Attaches and sets up the behaviours that the table `old` lacks. Null stands for no
    /// behaviours.
    void attach_new(std::uint32_t slot, const Table* old, const Recipe& recipe);
    const Recipe& find_recipe(std::span<const meta::BehaviourDescription* const> types);

    Lane& lane_;
    Key last_serial_ = 0;
    Key discarded_ = 0;
    Key last_temporary_ = first_temporary_serial;

    std::vector<const meta::BehaviourDescription*> last_types_;
    const Recipe* last_recipe_ = nullptr;
    /// Scratch space that keeps its memory.
    std::vector<const Type*> listed_;
};

}  // namespace troupe::core

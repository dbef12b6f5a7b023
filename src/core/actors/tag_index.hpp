#pragma once

// Which actors have each tag. Deaths and removals leave stale entries, which reading clears out.

#include "actors/actor_store.hpp"

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::core {

class TagIndex {
public:
    explicit TagIndex(ActorStore& actors) : actors_{actors} {}

    [[nodiscard]] bool has(std::uint32_t slot, std::string_view tag) const;
    /// The actor must have no tags yet.
    void assign(std::uint32_t slot, Tags tags);
    void add(std::uint32_t slot, std::string_view tag);
    void remove(std::uint32_t slot, std::string_view tag);

    /// Notes that the actor has died.
    void leave(std::uint32_t slot) {
        const Extras* extras = actors_.find_extras(slot);
        departures_ += extras != nullptr && extras->tags ? 1 : 0;
    }

    /// An upper bound on the number of actors with the tag. It may count some that are gone.
    [[nodiscard]] std::size_t most(std::string_view tag) const;
    /// The living actors with the tag, oldest first.
    [[nodiscard]] std::span<const Key> members(std::string_view tag);

    /// Adds the slots of a few members to a list. It changes nothing, so threads can call it at
    /// once.
    void list_members(std::string_view tag, std::vector<std::uint32_t>& slots) const;

private:
    struct Group {
        std::vector<Key> members;
        /// The value of `departures_` when the group's stale entries were last removed.
        std::uint64_t departures = 0;
    };
    using Groups = std::map<std::string, Group, std::less<>>;

    void add_member(std::uint32_t slot, std::string_view tag);
    const std::vector<Key>& remove_stale(Groups::value_type& entry);
    void drop_empty_groups();

    ActorStore& actors_;
    Groups groups_;
    /// How many more new tags may be added before the unused tags are dropped.
    std::size_t tags_until_sweep_ = 0;
    /// How often an actor has died with tags, or lost one.
    std::uint64_t departures_ = 0;
};

/// Assigns numbers to the tags of queued broadcasts. Any thread may ask for a number, so the values
/// are not deterministic and serve only as identifiers.
class TagNames {
public:
    [[nodiscard]] Key number(std::string_view tag);
    [[nodiscard]] const std::string& name(Key number);

    /// Call `size` and `forget_all` only while no lane runs. No queue may hold a forgotten number.
    [[nodiscard]] std::size_t size() const { return names_.size(); }
    void forget_all();

private:
    std::mutex mutex_;
    std::map<std::string, Key, std::less<>> numbers_;
    std::vector<const std::string*> names_;
};

/// Sorts keys from oldest to newest, and removes duplicates.
void sort_by_age(std::vector<Key>& keys);

}  // namespace troupe::core

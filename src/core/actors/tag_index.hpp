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
    /// For an actor that has none yet.
    void assign(std::uint32_t slot, Tags tags);
    void add(std::uint32_t slot, std::string_view tag);
    void remove(std::uint32_t slot, std::string_view tag);

    /// The actor has died.
    void leave(std::uint32_t slot) {
        const Extras* extras = actors_.find_extras(slot);
        departures_ += extras != nullptr && extras->tags ? 1 : 0;
    }

    /// It may count some that are gone.
    [[nodiscard]] std::size_t most(std::string_view tag) const;
    /// The living, oldest first.
    [[nodiscard]] std::span<const Key> members(std::string_view tag);

private:
    struct Group {
        std::vector<Key> members;
        /// The index's count when it was last cleared out.
        std::uint64_t departures = 0;
    };
    using Groups = std::map<std::string, Group, std::less<>>;

    void enrol(std::uint32_t slot, std::string_view tag);
    const std::vector<Key>& clear_out(Groups::value_type& entry);
    void drop_empty_groups();

    ActorStore& actors_;
    Groups groups_;
    /// How many new tags may come before the unused are dropped.
    std::size_t room_ = 0;
    /// How often an actor has died with tags, or lost one.
    std::uint64_t departures_ = 0;
};

/// Numbers for the tags of queued broadcasts. Any thread may ask, so a number means nothing more.
class TagNames {
public:
    [[nodiscard]] Key number(std::string_view tag);
    [[nodiscard]] const std::string& name(Key number);

    /// These two are for when no lane runs. No queue may hold a number that is forgotten.
    [[nodiscard]] std::size_t size() const { return names_.size(); }
    void forget_all();

private:
    std::mutex mutex_;
    std::map<std::string, Key, std::less<>> numbers_;
    std::vector<const std::string*> names_;
};

/// Puts keys in order of age, without repeats.
void sort_by_age(std::vector<Key>& keys);

}  // namespace troupe::core

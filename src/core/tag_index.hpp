#pragma once

// Which actors have each tag. Deaths and removals leave stale entries, which reading clears out.

#include "core/actor_store.hpp"

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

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

    [[nodiscard]] std::size_t number(std::string_view tag);
    /// It may count some that are gone.
    [[nodiscard]] std::size_t most(std::size_t number) const {
        return groups_[number].members.size();
    }
    /// The living, oldest first.
    [[nodiscard]] const std::vector<Key>& members(std::size_t number);

private:
    struct Group {
        std::string tag;
        std::vector<Key> members;
        /// The index's count when it was last cleared out.
        std::uint64_t departures = 0;
    };

    void enrol(std::uint32_t slot, std::string_view tag);

    ActorStore& actors_;
    std::map<std::string, std::size_t, std::less<>> numbers_;
    std::vector<Group> groups_;
    /// How often an actor has died with tags, or lost one.
    std::uint64_t departures_ = 0;
};

/// Numbers for the tags of queued broadcasts. Any thread may ask, so a number means nothing more.
class TagNames {
public:
    [[nodiscard]] Key number(std::string_view tag);
    [[nodiscard]] const std::string& name(Key number);

private:
    std::mutex mutex_;
    std::map<std::string, Key, std::less<>> numbers_;
    std::vector<const std::string*> names_;
};

/// Puts keys in order of age, without repeats.
void sort_by_age(std::vector<Key>& keys);

}  // namespace troupe::detail

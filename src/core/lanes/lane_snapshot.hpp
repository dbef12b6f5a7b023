#pragma once

// The data that other lanes can read about a lane while they run in parallel: its living actors,
// with their names, tags and `published` fields, as of the last exchange.

#include "base/dirty_set.hpp"
#include "core/actor_batch.hpp"
#include "lanes/published_fields.hpp"

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace troupe::core {

class LaneSnapshot {
public:
    struct Entry {
        Key key = 0;
        /// The key of an actor that is away. The other members are then unset.
        Key away = 0;
        Tags tags{};
        const Table* table = nullptr;
        std::uint32_t parent = no_slot;
        /// The actor's id is appended to its name.
        bool numbered = true;
        std::string name{};
    };
    using Slots = std::unordered_set<std::uint32_t>;

    explicit LaneSnapshot(Lane& lane) : lane_{lane} {}

    /// Enables the snapshot. It stores nothing until then, so a world with one lane does not pay
    /// for it.
    void open();
    /// Updates the columns after types have been added to the catalog or replaced.
    void follow_types();
    /// Notes that the actor's entry has changed.
    void touch(std::uint32_t slot) { changes_.add(slot); }
    /// Without `all_fields`, only the fields of touched actors are copied.
    void publish(bool all_fields);
    /// Publishes a subsystem's actor, which every lane must see at once.
    void publish_one(std::uint32_t slot);

    [[nodiscard]] const Entry* find(Key key) const {
        const std::uint32_t slot = slot_of(key);
        return slot < entries_.size() && entries_[slot].key == key ? &entries_[slot] : nullptr;
    }
    [[nodiscard]] bool is_away(Key key) const {
        return slot_of(key) < entries_.size() && entries_[slot_of(key)].away == key;
    }
    [[nodiscard]] const Entry& entry(std::uint32_t slot) const { return entries_[slot]; }
    [[nodiscard]] std::string name(std::uint32_t slot) const;
    [[nodiscard]] std::string path(std::uint32_t slot) const;
    /// A `parent` of `no_slot` searches the roots. Returns `no_slot` if there is no match. Numbered
    /// names are not found.
    [[nodiscard]] std::uint32_t child(std::uint32_t parent, std::string_view name) const;
    /// Null if no actor has the tag.
    [[nodiscard]] const Slots* tagged(std::string_view tag) const;
    [[nodiscard]] const PublishedFields& fields() const { return fields_; }
    [[nodiscard]] const Statistics& statistics() const { return statistics_; }

private:
    void withdraw(std::uint32_t slot);
    void enter(std::uint32_t slot);

    Lane& lane_;
    std::vector<Entry> entries_;
    /// By the parent's slot and the name.
    std::unordered_map<std::string, std::uint32_t> named_;
    std::map<std::string, Slots, std::less<>> tagged_;
    PublishedFields fields_{lane_};
    Statistics statistics_;
    /// The owning lane writes this while other lanes read the members above.
    alignas(64) base::DirtySet changes_;
};

}  // namespace troupe::core

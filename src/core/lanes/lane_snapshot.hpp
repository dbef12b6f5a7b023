#pragma once

// What other lanes can read of a lane while they run side by side: its living actors, with their
// names, tags and `published` fields, as they were at the last exchange.

#include "base/dirty_set.hpp"
#include "core/spawn_batch.hpp"
#include "lanes/field_column.hpp"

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
        /// In place of all else: the key of an actor that is away.
        Key away = 0;
        Tags tags{};
        const Table* table = nullptr;
        std::uint32_t parent = no_slot;
        /// The id follows the name.
        bool numbered = true;
        std::string name{};
    };
    using Slots = std::unordered_set<std::uint32_t>;

    explicit LaneSnapshot(Lane& lane) : lane_{lane} {}

    /// Until then it keeps nothing, so a world of one lane does not pay for it.
    void open();
    /// Catches up with the catalog, after types have joined or been replaced.
    void follow_types();
    /// Something in that actor's entry has changed.
    void touch(std::uint32_t slot) { changes_.add(slot); }
    /// Without `all_fields`, only the fields of touched actors are copied.
    void publish(bool all_fields);
    /// For a subsystem's actor, which every lane must see at once.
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
    /// `no_slot` stands for the roots' parent, and for no match. It knows no numbered name.
    [[nodiscard]] std::uint32_t child(std::uint32_t parent, std::string_view name) const;
    /// Null if no actor has had it.
    [[nodiscard]] const Slots* tagged(std::string_view tag) const;
    /// `type` is one of the actor's own, and `field` one of its published ones.
    [[nodiscard]] const void* field(std::uint32_t slot, const Type& type,
                                    const meta::Field& field) const;
    [[nodiscard]] const Statistics& statistics() const { return statistics_; }

private:
    void withdraw(std::uint32_t slot);
    void enter(std::uint32_t slot);
    void copy_fields(const Type& type, const Behaviour& behaviour);

    Lane& lane_;
    std::vector<Entry> entries_;
    /// By the parent's slot and the name.
    std::unordered_map<std::string, std::uint32_t> named_;
    std::map<std::string, Slots, std::less<>> tagged_;
    /// By type.
    std::vector<std::vector<FieldColumn>> columns_;
    Statistics statistics_;
    /// Its own lane writes this while the others read the rest.
    alignas(64) base::DirtySet changes_;
};

}  // namespace troupe::core

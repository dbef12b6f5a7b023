#pragma once

// An index of actors' names, so that no lookup scans siblings. An actor is numbered if it has no
// name or a sibling had the name first. A numbered name ends in "#" and the actor's id. The roots
// of all lanes count as siblings.

#include "actors/actor_store.hpp"

#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

namespace troupe::core {

class Names {
public:
    explicit Names(Lane& lane);
    ~Names();

    /// Indexes an actor under its current parent, with a new name or with its existing name.
    void enter(std::uint32_t slot, std::string_view name) {
        if (!name.empty()) {
            set_name(slot, name);
        }
        if (is_indexed(slot)) {
            enter(slot);
        }
    }
    void enter(std::uint32_t slot);
    /// Like `enter`, but a numbered actor tries its plain name again.
    void enter_retrying_name(std::uint32_t slot);
    /// Removes the actor from the index. It keeps its name, but can no longer be found by that
    /// name.
    void leave(std::uint32_t slot) {
        if (is_indexed(slot)) {
            erase(slot);
        }
    }
    /// Runs after a round. Numbers each root that took a name during the round that a root of
    /// another lane also has.
    void settle_claims();

    [[nodiscard]] std::string name(std::uint32_t slot) const;
    [[nodiscard]] std::string path(std::uint32_t slot) const;
    /// A `parent` of `no_slot` searches the roots. Returns `no_slot` if there is no match.
    [[nodiscard]] std::uint32_t child(std::uint32_t parent, std::string_view name);

private:
    struct Index;

    /// Most actors have no name, and need no entry.
    [[nodiscard]] bool is_indexed(std::uint32_t slot) const {
        return indexes_numbered_ || actors_.find_extras(slot) != nullptr;
    }
    void set_name(std::uint32_t slot, std::string_view name);
    void erase(std::uint32_t slot);
    [[nodiscard]] bool is_another_lanes_root(std::string_view name) const;

    Lane& lane_;
    ActorStore& actors_;
    std::uint64_t first_id_;
    std::vector<Key> claims_;
    std::unique_ptr<Index> named_;
    /// Slots by serial number. Most worlds never look up a numbered name, so this is filled on
    /// first use.
    std::unordered_map<Key, std::uint32_t> numbered_;
    bool indexes_numbered_ = false;
    /// That first use may be in a parallel update.
    std::mutex numbering_;
};

}  // namespace troupe::core

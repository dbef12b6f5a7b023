#pragma once

// Actors' names, indexed so that nothing scans siblings. An actor with no name of its own, or with
// one that a sibling had first, is numbered: its name ends in "#" and its id. The roots of all
// lanes are siblings.

#include "actors/actor_store.hpp"

#include <string>
#include <string_view>
#include <unordered_map>

namespace troupe::core {

class Names {
public:
    explicit Names(Lane& lane);
    ~Names();

    /// Indexes an actor under its present parent, with a new name or the one that it has.
    void enter(std::uint32_t slot, std::string_view name);
    void enter(std::uint32_t slot);
    /// The same, but one that was numbered tries its own name again.
    void enter_anew(std::uint32_t slot);
    /// It keeps its name, but can no longer be found by it.
    void leave(std::uint32_t slot);
    /// After a round: numbers each root that took a name in it which another lane has too.
    void settle_claims();

    [[nodiscard]] std::string name(std::uint32_t slot) const;
    [[nodiscard]] std::string path(std::uint32_t slot) const;
    /// `no_slot` stands for the roots' parent, and for no match.
    [[nodiscard]] std::uint32_t child(std::uint32_t parent, std::string_view name);

private:
    struct Index;

    [[nodiscard]] bool is_another_lanes_root(std::string_view name) const;

    Lane& lane_;
    ActorStore& actors_;
    std::uint64_t first_id_;
    std::vector<Key> claims_;
    std::unique_ptr<Index> named_;
    /// By serial number. Most worlds never look one up, so it is filled on first use.
    std::unordered_map<Key, std::uint32_t> numbered_;
    bool indexes_numbered_ = false;
};

}  // namespace troupe::core

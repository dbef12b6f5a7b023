#pragma once

#include "message_log.hpp"

#include <troupe/scene/timeline.hpp>

#include <optional>

namespace troupe::editor {

/// Finds the last change of a property, by replaying ever earlier stretches of a timeline.
class ChangeSearch {
public:
    struct Change {
        std::uint64_t step = 0;
        std::string before{};
        std::string after{};
        /// Empty if no message was being handled, as in an update.
        std::optional<Delivery> by{};
    };

    /// It looks back from the world's step. `actor` is the world's path, or a subsystem's name.
    ChangeSearch(World& world, Timeline& timeline, std::string actor, std::string property);

    /// Replays one step. Returns false once the search has ended.
    bool go_on();
    /// The world's trace must call this, as its `switched`.
    void look(const ext::TraceLine* running);

    /// Once the search has ended, this is empty if the property has never changed.
    [[nodiscard]] const std::optional<Change>& found() const { return found_; }
    [[nodiscard]] std::string address() const { return path_ + ':' + property_; }

    const std::uint64_t began_at;

private:
    [[nodiscard]] std::string read() const;

    World& world_;
    Timeline& timeline_;
    std::string path_;
    std::string property_;
    Actor actor_;
    std::string value_;
    /// The stretch that is being replayed.
    std::uint64_t from_;
    std::uint64_t until_;
    bool is_stepping_ = false;
    std::optional<Change> found_;
};

}  // namespace troupe::editor

#pragma once

#include "field_table.hpp"

namespace troupe::net {

class Values;

/// A host's copy of what it last sent of an actor's behaviours, with which it finds what has
/// changed.
class Shadow {
public:
    struct Changes {
        /// A behaviour was added, removed, enabled or disabled.
        bool behaviours = false;
        std::vector<const Layout::Slot*> fields{};
    };

    /// Brings the copy up to date. `muted` holds the indices of the behaviours that are disabled
    /// only because another peer runs them.
    void update(Actor actor, std::span<const std::size_t> muted, FieldTable& table,
                const Values& values, Changes& changes);

    /// These two describe the actor as it was at the last update.
    [[nodiscard]] const Layout& layout() const { return *layout_; }
    [[nodiscard]] bool is_enabled(std::size_t place) const { return plain_[place] != 0; }

private:
    const void* types_ = nullptr;
    std::uint64_t generation_ = 0;
    const Layout* layout_ = nullptr;
    /// A byte for each behaviour's `enabled`, and then the plain values.
    std::string plain_;
    /// The other values, as bytes.
    std::vector<std::string> others_;
};

}  // namespace troupe::net

#pragma once

#include "base/growing_array.hpp"
#include "change_log.hpp"
#include "walk.hpp"

#include <optional>

namespace troupe::spatial {

/// One inherited value for each actor of a lane. A change is pushed down at once to the descendants
/// that it affects, so a read is one load. No memory is used until some actor sets a value.
template <class T>
class Inherited {
public:
    Inherited(detail::Anchor& lane, ChangeLog& changes) : lane_{lane}, changes_{changes} {}

    /// The reference is valid until the next change.
    [[nodiscard]] const std::optional<T>& of(std::uint32_t slot) const {
        static constexpr std::optional<T> none;
        return slot < values_.size() ? values_[slot] : none;
    }

    [[nodiscard]] std::span<const std::optional<T>> all() const {
        return {values_.data(), values_.size()};
    }

    void created(std::span<const std::uint32_t> slots, std::uint32_t parent) {
        if (!values_.empty()) {
            inherit(slots, parent);
        }
    }

    /// Call this after the actor has changed its parent.
    void relinked(std::uint32_t slot) {
        if (!values_.empty() && sources_[slot] == nullptr) {
            push(slot, of(core::tree_links(lane_)[slot].parent));
        }
    }

    void set(std::uint32_t slot, const Behaviour& source, std::optional<T> value) {
        if (value) {
            grow(core::tree_links(lane_).size());
            sources_[slot] = &source;
            push(slot, value);
        } else {
            withdraw(slot, source);
        }
    }

    /// Does nothing if another behaviour set the value.
    void withdraw(std::uint32_t slot, const Behaviour& source) {
        if (slot < sources_.size() && sources_[slot] == &source) {
            sources_[slot] = nullptr;
            relinked(slot);
        }
    }

private:
    [[TROUPE_NEVER_INLINE]] void inherit(std::span<const std::uint32_t> slots,
                                         std::uint32_t parent) {
        for (const std::uint32_t slot : slots) {
            grow(slot + 1);
            values_[slot] = of(parent);
            sources_[slot] = nullptr;
        }
    }

    void grow(std::size_t size) {
        if (size > values_.size()) {
            values_.resize(size);
            sources_.resize(size);
        }
    }

    void push(std::uint32_t top, std::optional<T> value) {
        if (values_[top] == value) {
            return;
        }
        values_[top] = value;
        changes_.add(top);
        walk_below(core::tree_links(lane_), top, [&](std::uint32_t slot) {
            const bool inherits = sources_[slot] == nullptr;
            if (inherits) {
                values_[slot] = value;
                changes_.add(slot);
            }
            return inherits;
        });
    }

    detail::Anchor& lane_;
    ChangeLog& changes_;
    base::GrowingArray<std::optional<T>> values_;
    /// Null where the value is inherited.
    base::GrowingArray<const Behaviour*> sources_;
};

}  // namespace troupe::spatial

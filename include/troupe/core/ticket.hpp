#pragma once

#include <troupe/core/detail/forward.hpp>

#include <cstdint>

namespace troupe {

/// A handle on a delayed message or a listener. A ticket never dangles, and dropping it cancels
/// nothing. A ticket in a `state` field survives a save. Use a ticket on the lane that made it.
class TROUPE_API Ticket {
public:
    Ticket() = default;

    /// Whether something can still arrive.
    [[nodiscard]] bool active() const;

    /// Nothing arrives after this, not even a message that is already queued.
    void cancel() const;

    friend bool operator==(const Ticket& a, const Ticket& b) noexcept {
        return a.anchor_ == b.anchor_ && detail::serial_of(a.key_) == detail::serial_of(b.key_);
    }

private:
    friend detail::Access;
    detail::Anchor* anchor_ = nullptr;
    detail::Key key_ = 0;
};

}  // namespace troupe

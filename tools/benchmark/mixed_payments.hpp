#pragma once

// What the subjects of `send_mixed` share.

#include "payments.hpp"

#include <utility>

namespace troupe::benchmark {

inline constexpr std::size_t payment_kinds = 4;

/// The receiver of one message. A ledger takes the first two kinds of payment, and a vault the
/// others.
struct Recipient {
    /// Which of three further behaviours it has, one to each bit.
    unsigned extras;
    /// It doubles the fee of its payment before the payment is received.
    bool wrapped;
    /// Its payment is followed by a receipt to the bank of its lane.
    bool wired;

    /// `drawn` is the actor's place in a random order.
    static Recipient of(std::uint32_t drawn) {
        return {drawn / 20 % 8, drawn % 20 == 0, drawn % 20 == 1};
    }
};

/// The first half of the actors are in one lane, and the rest in the other.
constexpr std::size_t lane_of(std::size_t actor, std::size_t count) {
    return actor < count / 2 ? 0 : 1;
}

/// Calls `send.operator()<Kind>(i, payment)` for each actor, with the kinds in turn.
void pay_all(std::size_t count, unsigned pass, const auto& send) {
    for (std::size_t i = 0; i < count; i += payment_kinds) {
        [&]<std::size_t... Kind>(std::index_sequence<Kind...>) {
            ((i + Kind < count ? send.template operator()<Kind>(i + Kind, Payment{i + Kind, pass})
                               : void()),
             ...);
        }(std::make_index_sequence<payment_kinds>{});
    }
}

}  // namespace troupe::benchmark

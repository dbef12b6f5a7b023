#pragma once

// The receivers of payments, for Troupe and for the "limit" subject.

#include "payments.hpp"

#include <troupe/core.hpp>

namespace troupe::benchmark {

struct Pay {
    std::uint64_t amount = 0;
    std::uint64_t fee = 0;

    static void describe(MessageType<Pay>& type) {
        type.name("Pay").field("amount", &Pay::amount).field("fee", &Pay::fee);
    }
};

class Payee : public Behaviour {
public:
    Account account;

    static void describe(BehaviourType<Payee>& type) {
        type.name("Payee").handles<&Payee::receive>();
    }

private:
    void receive(const Pay& pay) { account.receive({pay.amount, pay.fee}); }
};

inline double sum_of_payees(const std::vector<Actor>& actors) {
    return sum_of_accounts(actors.size(),
                           [&](std::size_t i) { return actors[i].get<Payee>()->account; });
}

class Receiver {
public:
    virtual ~Receiver() = default;
    virtual void receive(const Payment& payment) = 0;
};

struct PooledAccount : Receiver {
    Account account;

    void receive(const Payment& payment) override { account.receive(payment); }
};

struct QueuedPayment {
    Receiver* to = nullptr;
    Payment payment{};
};

}  // namespace troupe::benchmark

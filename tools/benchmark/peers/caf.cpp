// The C++ Actor Framework, with one worker thread that runs every receiver.

#include "../payments.hpp"
#include "peers.hpp"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/send.hpp>

#include <semaphore>

namespace troupe::benchmark {
namespace {

struct OneWorker : caf::actor_system_config {
    OneWorker() { set("scheduler.max-threads", 1); }
};

/// The accounts, which belong to the worker thread while a pass runs.
class Ledger {
public:
    explicit Ledger(std::size_t count) : accounts_(count) {}

    void receive(std::size_t account, const Payment& payment) {
        accounts_[account].receive(payment);
        if (++delivered_ == accounts_.size()) {
            delivered_ = 0;
            done_.release();
        }
    }

    void wait_for_all() { done_.acquire(); }

    [[nodiscard]] double sum() const {
        return sum_of_accounts(accounts_.size(), [&](std::size_t i) { return accounts_[i]; });
    }

private:
    alignas(64) std::vector<Account> accounts_;
    std::size_t delivered_ = 0;
    std::binary_semaphore done_{0};
};

/// One actor on the worker thread sends to each account's actor. The messages are anonymous, which
/// saves counting references to the sender.
class Sending : public Subject {
public:
    Sending(std::size_t count, Order order) : ledger_{count} {
        std::vector<caf::actor> actors;
        actors.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            actors.push_back(system_.spawn<caf::lazy_init>([this, i] {
                return caf::behavior{[this, i](std::uint64_t amount, std::uint64_t fee) {
                    ledger_.receive(i, {amount, fee});
                }};
            }));
        }
        list_ = recipient_list(count, order, [&](std::size_t i) { return actors[i]; });
        sender_ = system_.spawn(
            [this] { return caf::behavior{[this](std::uint64_t fee) { send_all(fee); }}; });
    }

    void run(unsigned pass) override {
        caf::anon_send(sender_, std::uint64_t{pass});
        ledger_.wait_for_all();
    }

    double checksum() override { return ledger_.sum(); }

private:
    void send_all(std::uint64_t fee) const {
        std::uint64_t amount = 0;
        for (const caf::actor& actor : list_) {
            caf::anon_send(actor, amount++, fee);
        }
    }

    Ledger ledger_;
    OneWorker config_;
    /// The system's destructor waits for the actors, which end when the handles below are
    /// destroyed.
    caf::actor_system system_{config_};
    std::vector<caf::actor> list_;
    caf::actor sender_;
};

/// One actor takes the messages for all accounts, so that the worker drains one mailbox in batches
/// and does not schedule an actor for each message. The amount is also the account's number.
class SendingAcross : public Subject {
public:
    explicit SendingAcross(std::size_t count) : ledger_{count}, count_{count} {
        receiver_ = system_.spawn([this] {
            return caf::behavior{[this](std::uint64_t amount, std::uint64_t fee) {
                ledger_.receive(amount, {amount, fee});
            }};
        });
    }

    void run(unsigned pass) override {
        for (std::uint64_t amount = 0; amount < count_; ++amount) {
            caf::anon_send(receiver_, amount, std::uint64_t{pass});
        }
        ledger_.wait_for_all();
    }

    double checksum() override { return ledger_.sum(); }

private:
    Ledger ledger_;
    OneWorker config_;
    caf::actor_system system_{config_};
    caf::actor receiver_;
    std::size_t count_;
};

}  // namespace

Peer caf_peer() {
    return {.send = make<Sending, Order::made>,
            .send_random = make<Sending, Order::random>,
            .send_cross_thread = make<SendingAcross>};
}

}  // namespace troupe::benchmark

// Queues a 16-byte message to each receiver, in the order they were made or at random, and then
// delivers them all.

#include "payee.hpp"
#include "peers/peers.hpp"
#include "stage.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

namespace troupe::benchmark {
namespace {

class InTroupe : public Subject {
public:
    InTroupe(std::size_t count, Order order) {
        for (std::size_t i = 0; i < count; ++i) {
            actors_.push_back(world_.spawn<Payee>());
        }
        list_ = recipient_list(count, order, [&](std::size_t i) { return actors_[i]; });
    }

    void run(unsigned pass) override {
        std::uint64_t amount = 0;
        for (const Actor& actor : list_) {
            actor.send(Pay{amount++, pass});
        }
        world_.step();
    }

    double checksum() override { return sum_of_payees(actors_); }

private:
    World world_{Registry{}.add<Payee>(), on_threads(1)};
    std::vector<Actor> actors_;
    std::vector<Actor> list_;
};

class InAsio : public Subject {
public:
    InAsio(std::size_t count, Order order)
        : accounts_(count),
          list_{recipient_list(count, order, [&](std::size_t i) { return &accounts_[i]; })} {}

    void run(unsigned pass) override {
        // A post from inside a handler takes Asio's fast path, a queue private to the thread.
        boost::asio::post(context_, [this, pass] {
            std::uint64_t amount = 0;
            for (Account* account : list_) {
                boost::asio::post(context_, [account, payment = Payment{amount++, pass}] {
                    account->receive(payment);
                });
            }
        });
        context_.run();
        context_.restart();
    }

    double checksum() override {
        return sum_of_accounts(accounts_.size(), [&](std::size_t i) { return accounts_[i]; });
    }

private:
    /// Asio's fastest setting: one thread, and no locks.
    boost::asio::io_context context_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
    std::vector<Account> accounts_;
    std::vector<Account*> list_;
};

/// One type of message in an array that never grows, and a virtual call on a pooled receiver.
class InArrays : public Subject {
public:
    InArrays(std::size_t count, Order order)
        : pool_(count),
          list_{
              recipient_list(count, order, [&](std::size_t i) -> Receiver* { return &pool_[i]; })},
          queue_(count) {}

    void run(unsigned pass) override {
        for (std::size_t i = 0; i < list_.size(); ++i) {
            queue_[i] = {list_[i], {i, pass}};
        }
        for (const QueuedPayment& queued : queue_) {
            queued.to->receive(queued.payment);
        }
    }

    double checksum() override {
        return sum_of_accounts(pool_.size(), [&](std::size_t i) { return pool_[i].account; });
    }

private:
    std::vector<PooledAccount> pool_;
    std::vector<Receiver*> list_;
    std::vector<QueuedPayment> queue_;
};

}  // namespace

Workload send() {
    return {.name = "send",
            .item = "message",
            .entrants = {{"troupe", make<InTroupe, Order::made>},
                         {"entt", entt_peer().send, 1.5},
                         {"asio", make<InAsio, Order::made>, 6},
                         {"caf", caf_peer().send, 40},
                         {"limit", make<InArrays, Order::made>}}};
}

Workload send_random() {
    return {.name = "send_random",
            .item = "message",
            .entrants = {{"troupe", make<InTroupe, Order::random>},
                         {"entt", entt_peer().send_random, 1.3},
                         {"asio", make<InAsio, Order::random>},
                         {"caf", caf_peer().send_random},
                         {"limit", make<InArrays, Order::random>}}};
}

}  // namespace troupe::benchmark

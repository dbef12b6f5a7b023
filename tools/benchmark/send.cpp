// Queues a 16-byte message to each receiver, and then delivers them all.

#include "workload.hpp"

#include <troupe/core.hpp>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

namespace troupe::benchmark {
namespace {

struct Payment {
    std::uint64_t amount = 0;
    std::uint64_t fee = 0;

    static void describe(MessageType<Payment>& type) {
        type.name("Payment").field("amount", &Payment::amount).field("fee", &Payment::fee);
    }
};

struct Account {
    std::uint64_t balance = 0;

    void receive(const Payment& payment) { balance += payment.amount + payment.fee; }
};

/// Weighted, so that a payment to the wrong account shows.
double sum_of(const std::vector<Account>& accounts) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < accounts.size(); ++i) {
        sum += accounts[i].balance * (i % 7 + 1);
    }
    return static_cast<double>(sum);
}

class Payee : public Behaviour {
public:
    Account account;

    static void describe(BehaviourType<Payee>& type) {
        type.name("Payee").handles<&Payee::receive>();
    }

private:
    void receive(const Payment& payment) { account.receive(payment); }
};

class InTroupe : public Subject {
public:
    explicit InTroupe(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            actors_.push_back(world_.spawn<Payee>());
        }
    }

    void run(unsigned pass) override {
        std::uint64_t amount = 0;
        for (const Actor& actor : actors_) {
            actor.send(Payment{amount++, pass});
        }
        world_.step();
    }

    double checksum() override {
        std::vector<Account> accounts;
        accounts.reserve(actors_.size());
        for (const Actor& actor : actors_) {
            accounts.push_back(actor.get<Payee>()->account);
        }
        return sum_of(accounts);
    }

private:
    World world_{Registry{}.add<Payee>(), {.threads = 1, .on_error = OnError::rethrow}};
    std::vector<Actor> actors_;
};

class InAsio : public Subject {
public:
    explicit InAsio(std::size_t count) : accounts_(count) {}

    void run(unsigned pass) override {
        std::uint64_t amount = 0;
        for (Account& account : accounts_) {
            boost::asio::post(context_, [&account, payment = Payment{amount++, pass}] {
                account.receive(payment);
            });
        }
        context_.run();
        context_.restart();
    }

    double checksum() override { return sum_of(accounts_); }

private:
    /// Its fastest setting: one thread, and no locks.
    boost::asio::io_context context_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
    std::vector<Account> accounts_;
};

/// A queue of one type of message for one type of receiver, so with no dispatch at all.
class InArrays : public Subject {
public:
    explicit InArrays(std::size_t count) : accounts_(count) {}

    void run(unsigned pass) override {
        std::uint64_t amount = 0;
        for (Account& account : accounts_) {
            queue_.emplace_back(&account, Payment{amount++, pass});
        }
        for (const auto& [account, payment] : queue_) {
            account->receive(payment);
        }
        queue_.clear();
    }

    double checksum() override { return sum_of(accounts_); }

private:
    std::vector<Account> accounts_;
    std::vector<std::pair<Account*, Payment>> queue_;
};

}  // namespace

Workload send() {
    return {"send",
            "queued message",
            {entrant<InTroupe>("troupe"), entrant<InAsio>("asio"), entrant<InArrays>("array")}};
}

}  // namespace troupe::benchmark

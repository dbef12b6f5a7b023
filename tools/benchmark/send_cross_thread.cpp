// One thread sends a 16-byte message to each receiver on another. A pass ends when the last one
// has been handled.

#include "payee.hpp"
#include "peers/peers.hpp"
#include "stage.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include <atomic>
#include <semaphore>
#include <thread>

namespace troupe::benchmark {
namespace {

class Payer : public Behaviour {
public:
    std::vector<Actor> payees;
    std::uint64_t fee = 0;

    static void describe(BehaviourType<Payer>& type) { type.name("Payer").sends<Pay>(); }

    void update(float /*dt*/) override {
        std::uint64_t amount = 0;
        for (const Actor& payee : payees) {
            payee.send(Pay{amount++, fee});
        }
    }
};

class InTroupe : public Subject {
public:
    explicit InTroupe(std::size_t count) : payer_{world_.spawn<Payer>().get<Payer>()} {
        for (std::size_t i = 0; i < count; ++i) {
            payer_->payees.push_back(world_.spawn<Payee>({.lane = "payees"}));
        }
    }

    void run(unsigned pass) override {
        payer_->fee = pass;
        world_.step();
    }

    double checksum() override { return sum_of_payees(payer_->payees); }

private:
    World world_{Registry{}.add<Payer, Payee>(), on_threads(2)};
    Payer* payer_;
};

class InAsio : public Subject {
public:
    explicit InAsio(std::size_t count) : accounts_(count) {}
    ~InAsio() override { context_.stop(); }

    void run(unsigned pass) override {
        std::uint64_t amount = 0;
        for (Account& account : accounts_) {
            boost::asio::post(context_, [&account, payment = Payment{amount++, pass}] {
                account.receive(payment);
            });
        }
        boost::asio::post(context_, [this] { done_.release(); });
        done_.acquire();
    }

    double checksum() override {
        return sum_of_accounts(accounts_.size(), [&](std::size_t i) { return accounts_[i]; });
    }

private:
    std::vector<Account> accounts_;
    std::binary_semaphore done_{0};
    boost::asio::io_context context_{1};
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> busy_{
        context_.get_executor()};
    std::jthread thread_{[this] { context_.run(); }};
};

/// A ring buffer with one writer and one reader, which publish their positions once per batch.
class InRing : public Subject {
public:
    explicit InRing(std::size_t count) : pool_(count), ring_(capacity) {}
    ~InRing() override { publish(written_, closed); }

    void run(unsigned pass) override {
        std::size_t end = written_.load();
        for (std::size_t first = 0; first < pool_.size(); first += batch) {
            wait_until_read(end + batch, capacity);
            for (std::size_t i = first; i < std::min(first + batch, pool_.size()); ++i) {
                ring_[end++ % capacity] = {&pool_[i], {i, pass}};
            }
            publish(written_, end);
        }
        wait_until_read(end, 0);
    }

    double checksum() override {
        return sum_of_accounts(pool_.size(), [&](std::size_t i) { return pool_[i].account; });
    }

private:
    static constexpr std::size_t batch = 2048;
    static constexpr std::size_t capacity = 16 * batch;
    static constexpr std::size_t closed = SIZE_MAX;

    static void publish(std::atomic<std::size_t>& counter, std::size_t value) {
        counter = value;
        counter.notify_one();
    }

    void wait_until_read(std::size_t end, std::size_t slack) const {
        for (std::size_t seen = read_; seen + slack < end; seen = read_) {
            read_.wait(seen);
        }
    }

    void drain() {
        for (std::size_t next = 0;; publish(read_, next)) {
            written_.wait(next);
            const std::size_t end = written_;
            if (end == closed) {
                return;
            }
            for (; next < end; ++next) {
                const QueuedPayment& queued = ring_[next % capacity];
                queued.to->receive(queued.payment);
            }
        }
    }

    std::vector<PooledAccount> pool_;
    std::vector<QueuedPayment> ring_;
    alignas(64) std::atomic<std::size_t> written_{0};
    alignas(64) std::atomic<std::size_t> read_{0};
    std::jthread thread_{[this] { drain(); }};
};

}  // namespace

Workload send_cross_thread() {
    return {.name = "send_cross_thread",
            .item = "message",
            .entrants = {{"troupe", make<InTroupe>},
                         {"asio", make<InAsio>, 10},
                         {"caf", caf_peer().send_cross_thread, 5},
                         {"limit", make<InRing>}}};
}

}  // namespace troupe::benchmark

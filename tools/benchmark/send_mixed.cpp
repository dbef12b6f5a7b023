// Sends four types of message in turn, to actors of eight shapes in two lanes, and delivers them. A
// twentieth of the actors wrap their message, and another twentieth answer it through a wire.

#include "mixed_payments.hpp"
#include "peers/peers.hpp"
#include "stage.hpp"
#include "temporary_file.hpp"

#include <troupe/scene/scene.hpp>

#include <fmt/core.h>

namespace troupe::benchmark {

namespace {

template <std::size_t Kind>
struct Transfer : Payment {
    static void describe(MessageType<Transfer>& type) {
        type.name(fmt::format("Transfer{}", Kind))
            .field("amount", &Transfer::amount)
            .field("fee", &Transfer::fee);
    }
};

struct Receipt {
    static void describe(MessageType<Receipt>& type) { type.name("Receipt"); }
};

template <std::size_t First>
struct Till : Behaviour {
    static void describe(BehaviourType<Till>& type) {
        type.name(First == 0 ? "Ledger" : "Vault")
            .template handles<&Till::receive<First>>()
            .template handles<&Till::receive<First + 1>>();
    }

    template <std::size_t Kind>
    void receive(const Transfer<Kind>& transfer) {
        account.receive(transfer);
    }

    Account account;
};

template <std::size_t Kind>
struct Broker : Behaviour {
    static void describe(BehaviourType<Broker>& type) {
        type.name(fmt::format("Broker{}", Kind)).template wraps<&Broker::charge>();
    }

    void charge(Transfer<Kind>& transfer, Next<Transfer<Kind>> next) {
        transfer.fee *= 2;
        next(transfer);
    }
};

template <std::size_t Number>
struct Extra : Behaviour {
    static void describe(BehaviourType<Extra>& type) { type.name(fmt::format("Extra{}", Number)); }
};

struct Bank : Behaviour {
    static void describe(BehaviourType<Bank>& type) { type.name("Bank").handles<&Bank::file>(); }

    void file(const Receipt& /*receipt*/) { ++receipts; }

    std::uint64_t receipts = 0;
};

void write_scene(std::ostream& out, std::size_t count) {
    out << R"({"actors": [{"name": "bank0", "behaviours": ["Bank"]}, {"name": "bank1", "lane": "other", "behaviours": ["Bank"]})";
    const std::vector<std::uint32_t> drawn = shuffled(0, count);
    for (std::size_t i = 0; i < count; ++i) {
        const Recipient recipient = Recipient::of(drawn[i]);
        out << fmt::format(R"(, {{"lane": "{}", "behaviours": [)",
                           lane_of(i, count) == 0 ? "main" : "other");
        for (unsigned number = 0; number < 3; ++number) {
            out << ((recipient.extras >> number & 1U) != 0 ? fmt::format(R"("Extra{}", )", number)
                                                           : "");
        }
        out << (recipient.wrapped ? fmt::format(R"("Broker{}", )", i % payment_kinds) : "")
            << R"("Ledger", "Vault"])";
        if (recipient.wired) {
            out << fmt::format(
                R"(, "wires": [{{"on": "Transfer{}", "to": "/bank{}", "send": "Receipt"}}])",
                i % payment_kinds, lane_of(i, count));
        }
        out << "}";
    }
    out << "]}";
}

class MixedInTroupe : public Subject {
public:
    explicit MixedInTroupe(std::size_t count) {
        load_scene(world_,
                   TemporaryFile{[count](std::ostream& out) { write_scene(out, count); }}.path());
        actors_ = world_.roots();
        std::erase_if(actors_, [](Actor actor) { return actor.has<Bank>(); });
    }

    void run(unsigned pass) override {
        pay_all(actors_.size(), pass, [this]<std::size_t Kind>(std::size_t i, Payment payment) {
            actors_[i].send(Transfer<Kind>{payment});
        });
        world_.step();
    }

    double checksum() override {
        const auto in_ledger = [this](std::size_t i) { return actors_[i].get<Till<0>>()->account; };
        const auto in_vault = [this](std::size_t i) { return actors_[i].get<Till<2>>()->account; };
        const auto receipts = [this](const char* bank) {
            return static_cast<double>(world_.find(bank).get<Bank>()->receipts);
        };
        return sum_of_accounts(actors_.size(), in_ledger) +
               2 * sum_of_accounts(actors_.size(), in_vault) + receipts("/bank0") +
               2 * receipts("/bank1");
    }

private:
    World world_{Registry{}
                     .add<Till<0>, Till<2>, Broker<0>, Broker<1>, Broker<2>, Broker<3>, Extra<0>,
                          Extra<1>, Extra<2>, Bank>(),
                 on_threads(1)};
    std::vector<Actor> actors_;
};

}  // namespace

Workload send_mixed() {
    return {.name = "send_mixed",
            .item = "message",
            .entrants = {{"troupe", make<MixedInTroupe>}, {"entt", entt_peer().send_mixed, 1}}};
}

}  // namespace troupe::benchmark

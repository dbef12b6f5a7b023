// Messages of alternating types have their handlers found ahead of time. A traced world finds each
// handler as it delivers, so it shows what must happen.

#include "core/actors.hpp"

#include <troupe/core.hpp>
#include <troupe/core/probe.hpp>
#include <troupe/ext/deliveries.hpp>

#include <doctest/doctest.h>

#include <deque>
#include <functional>

namespace troupe::test {

namespace {

template <int Kind>
struct Slip {
    int number = 0;

    static void describe(MessageType<Slip>& type) {
        type.name("Slip" + std::to_string(Kind)).field("number", &Slip::number);
    }
};

struct Office : Subsystem {
    static void describe(SubsystemType<Office>& type) { type.name("office"); }

    std::function<void(Behaviour&, int)> on_slip;
};

template <int Kind>
struct Desk : Behaviour {
    static void describe(BehaviourType<Desk>& type) {
        type.name("Desk" + std::to_string(Kind))
            .template handles<&Desk::take>()
            .template listens<&Desk::overhear>();
    }

    void take(const Slip<Kind>& slip) {
        world().template subsystem<Office>().on_slip(*this, slip.number);
    }
    void overhear(const Slip<Kind>& slip) {
        world().template subsystem<Office>().on_slip(*this, -slip.number);
    }
};

struct Stamp : Behaviour {
    static void describe(BehaviourType<Stamp>& type) { type.name("Stamp").wraps<&Stamp::wrap>(); }

    void wrap(Slip<0>& slip, Next<Slip<0>> next) {
        slip.number += 100'000;
        next(slip);
    }
};

class Bureau {
public:
    Bureau(std::uint64_t seed, bool traced) : random_{seed} {
        if (traced) {
            ext::set_trace_sink(world_, {.delivered = [](const ext::TraceLine& /*line*/) {}});
        }
        world_.subsystem<Office>().on_slip = [this](Behaviour& desk, int number) {
            journal.insert(journal.end(), {desk.actor().id(), desk.sender().id(),
                                           static_cast<std::uint64_t>(number)});
            if (random_.integer(0, 7) == 0) {
                meddle(desk);
            }
        };
        for (Actor& actor : actors_) {
            actor = world_.spawn<Desk<0>, Desk<1>>();
        }
        for (int number = 1; number <= 3000; ++number) {
            send(number);
            if (number % 500 == 0) {
                world_.step();
            }
        }
        for (const Probe<Slip<1>>& probe : probes_) {
            journal.push_back(probe.size());
        }
        journal.insert(journal.end(), {world_.hash(), world_.statistics().dropped});
    }

    std::vector<std::uint64_t> journal;

private:
    Actor& any() { return actors_.at(random_.integer(0, std::ssize(actors_) - 1)); }
    void send(int number) {
        number % 2 == 0 ? any().send(Slip<0>{number}) : any().send(Slip<1>{number});
    }

    /// Changes an actor for which a message is probably waiting.
    void meddle(Behaviour& desk) {
        Actor& other = any();
        switch (random_.integer(0, 10)) {
        case 0:
            std::exchange(other, world_.spawn<Desk<1>, Desk<0>>()).destroy();
            break;
        case 1:
            other.remove<Desk<0>>();
            other.add<Desk<0>>();
            break;
        case 2:
            other.has<Desk<1>>() ? other.remove<Desk<1>>() : void(other.add<Desk<1>>());
            break;
        case 3:
            other.has<Stamp>() ? other.remove<Stamp>() : void(other.add<Stamp>());
            break;
        case 4:
            other.get<Desk<0>>()->enabled = random_.integer(0, 2) != 0;
            break;
        case 5:
            any().get<Desk<0>>()->listen<&Desk<0>::overhear>(other);
            break;
        case 6:
            probes_.emplace_back(other);
            break;
        case 7:
            core::suspend(other, random_.integer(0, 3) == 0);
            break;
        case 8:
            // The lane's arrays move.
            for (int more = 0; more < 100; ++more) {
                world_.spawn<Stamp>();
            }
            break;
        case 9:
            send(static_cast<int>(desk.actor().id()));
            break;
        default:
            throw Error{"on strike"};
        }
    }

    World world_{Registry{}.add<Office, Desk<0>, Desk<1>, Stamp>(),
                 {.log = [](Severity, std::string_view) {}}};
    Random random_;
    std::array<Actor, 40> actors_;
    std::deque<Probe<Slip<1>>> probes_;
};

}  // namespace

TEST_CASE("messages of mixed types arrive as in a traced world, whatever their handlers change") {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        const Bureau plain{seed, false};
        CHECK(plain.journal.size() > 3000);
        CHECK(plain.journal == Bureau{seed, true}.journal);
    }
}

}  // namespace troupe::test

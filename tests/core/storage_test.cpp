// Behaviours and messages are stored compactly, which must never show.

#include <troupe/core.hpp>
#include <troupe/core/probe.hpp>
#include <troupe/ext/actors.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <thread>

namespace troupe::test {

namespace {

struct Count {
    int number = 0;

    static void describe(MessageType<Count>& type) {
        type.name("Count").field("number", &Count::number);
    }
};

struct Tally : Behaviour {
    static void describe(BehaviourType<Tally>& type) { type.name("Tally").handles<&Tally::take>(); }

    void update(float /*dt*/) override {
        if (on_update) {
            on_update();
        }
    }
    void take(const Count& count) { on_count(*this, count.number); }

    std::function<void()> on_update;
    std::function<void(Tally&, int)> on_count;
};

struct Padding : Behaviour {
    static void describe(BehaviourType<Padding>& type) { type.name("Padding"); }
};

template <std::size_t Bytes>
struct Cargo {
    virtual ~Cargo() = default;
    std::array<char, Bytes> cargo{};
};

/// Its `Behaviour` lies after `Before` bytes of another base.
template <std::size_t Before, std::size_t After>
struct alignas(128) Freighter : Cargo<Before>, Behaviour {
    static void describe(BehaviourType<Freighter>& type) {
        type.name("Freighter" + std::to_string(Before));
    }

    void update(float /*dt*/) override { ++hold.back(); }

    std::array<char, After> hold{};
};

struct Ledger {
    /// Every third actor has another shape, if `mixed`.
    explicit Ledger(int count, bool mixed = false) {
        for (int index = 0; index < count; ++index) {
            actors.push_back(mixed && index % 3 == 0 ? world.spawn<Padding, Tally>()
                                                     : world.spawn<Tally>());
            actors.back().get<Tally>()->on_count = [this](Tally& self, int number) {
                heard.push_back(number);
                senders.push_back(self.sender());
                if (after) {
                    after(self, number);
                }
            };
        }
    }
    void send_to_all() {
        for (std::size_t index = 0; index < actors.size(); ++index) {
            actors[index].send(Count{static_cast<int>(index)});
        }
    }
    [[nodiscard]] std::vector<int> all_but(std::initializer_list<int> missing) const {
        std::vector<int> numbers(actors.size());
        std::iota(numbers.begin(), numbers.end(), 0);
        std::erase_if(numbers, [&](int number) { return std::ranges::count(missing, number) > 0; });
        return numbers;
    }

    World world{Registry{}.add<Tally, Padding>(), {.log = [](Severity, std::string_view) {}}};
    std::vector<Actor> actors;
    std::vector<int> heard;
    std::vector<Actor> senders;
    std::function<void(Tally&, int)> after;
};

}  // namespace

TEST_CASE("a behaviour adds two words to its own data") {
    CHECK(sizeof(Behaviour) == 2 * sizeof(void*));
}

TEST_CASE("a long run of messages arrives in order, whatever its handlers do on the way") {
    for (const bool mixed : {false, true}) {
        Ledger ledger{9000, mixed};
        std::optional<Probe<Count>> probe;
        ledger.after = [&](Tally& self, int number) {
            if (number == 10) {
                ledger.actors[11].destroy();
            } else if (number == 600) {
                ledger.actors[601].get<Tally>()->enabled = false;
            } else if (number == 700) {
                throw Error{"no"};
            } else if (number == 800) {
                probe.emplace(self.actor());
            } else if (number == 900) {
                // The lane's arrays move.
                for (int more = 0; more < 70'000; ++more) {
                    ledger.world.spawn<Padding>();
                }
            }
        };
        ledger.send_to_all();
        ledger.world.step();
        CHECK(ledger.heard == ledger.all_but({11, 601}));
        CHECK(!ledger.actors[700].get<Tally>()->enabled);
        CHECK(ledger.actors[701].get<Tally>()->enabled);
        CHECK(probe->size() == 1);
        probe.reset();
    }
}

TEST_CASE("messages of one type keep their own senders") {
    Ledger ledger{3};
    for (const Actor actor : ledger.actors) {
        actor.get<Tally>()->on_update = [&ledger] { ledger.send_to_all(); };
    }
    ledger.send_to_all();
    ledger.world.step();
    std::vector<Actor> expected(3);
    for (const Actor actor : ledger.actors) {
        expected.insert(expected.end(), 3, actor);
    }
    CHECK(ledger.senders == expected);
}

TEST_CASE("a handler can add to the run that is being delivered") {
    Ledger ledger{1};
    ledger.after = [](Tally& self, int number) {
        if (number < 3) {
            self.actor().send(Count{number + 1});
        }
    };
    ledger.send_to_all();
    ledger.world.step();
    CHECK(ledger.heard == std::vector{0, 1, 2, 3});
}

TEST_CASE("a world can pass from one thread to another") {
    Ledger ledger{4};
    const auto use = [&ledger] {
        ledger.actors[0].send(Count{7});
        CHECK(ledger.actors[3].get<Tally>()->actor() == ledger.actors[3]);
        ledger.world.step();
    };
    std::thread{use}.join();
    use();
    CHECK(ledger.heard == std::vector{7, 7});
}

TEST_CASE("another thread can post to a behaviour's actor while the world grows") {
    Ledger ledger{1};
    const Tally& tally = *ledger.actors[0].get<Tally>();
    std::thread worker{[&tally] {
        for (int number = 0; number < 200; ++number) {
            tally.world().post(tally.actor(), Count{number});
        }
    }};
    for (int more = 0; more < 5000; ++more) {
        ledger.world.spawn<Padding>();
    }
    ledger.actors[0].send_after(1, Count{});
    worker.join();
    ledger.world.step();
    CHECK(ledger.heard.size() == 200);
}

TEST_CASE("actors that come and go at random update oldest first, and their slots are used again") {
    constexpr std::uint32_t crowd = 6000;
    World world{Registry{}.add<Tally>()};
    std::vector<std::uint64_t> order;
    const auto spawn = [&] {
        const Actor actor = world.spawn<Tally>();
        actor.get<Tally>()->on_update = [&order, actor] { order.push_back(actor.id()); };
        return actor;
    };
    std::vector<Actor> actors(crowd);
    std::ranges::generate(actors, spawn);
    Random random{5};
    for (int step = 0; step < 40; ++step) {
        for (std::uint32_t death = 0; death < crowd / 8; ++death) {
            Actor& chosen = actors[random() % crowd];
            const Actor dead = chosen;
            dead.destroy();
            chosen = spawn();
            REQUIRE(dead.get<Tally>() == nullptr);
        }
        order.clear();
        world.step();
        REQUIRE(order.size() == crowd);
        REQUIRE(std::ranges::is_sorted(order));
    }
    CHECK(ext::index_of(std::ranges::max(actors, {}, ext::index_of)) < (2 * crowd) + 1024);
}

TEST_CASE("a behaviour may be huge or highly aligned, or have other bases before Behaviour") {
    using Offset = Freighter<3000, 1>;
    using Huge = Freighter<1, 300'000>;
    using Buried = Freighter<200'000, 1>;
    World world{Registry{}.add<Offset, Huge, Buried>()};
    std::vector<Actor> actors(60);
    for (int round = 0; round < 3; ++round) {
        std::ranges::generate(actors, [&world] { return world.spawn<Offset, Huge>(); });
        world.step();
        for (const Actor actor : actors) {
            REQUIRE(actor.get<Offset>()->actor() == actor);
            REQUIRE(&actor.get<Huge>()->world() == &world);
            REQUIRE(reinterpret_cast<std::uintptr_t>(actor.get<Offset>()) % alignof(Offset) == 0);
            REQUIRE(actor.get<Offset>()->hold.back() + actor.get<Huge>()->hold.back() == 2);
            actor.destroy();
        }
    }
    CHECK_THROWS_WITH(world.spawn<Buried>(), doctest::Contains("list Behaviour first"));
    CHECK(world.statistics().actors == 0);
}

}  // namespace troupe::test

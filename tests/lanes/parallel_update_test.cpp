#include "support/play.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/style.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/core/probe.hpp>
#include <troupe/ext/parallel.hpp>
#include <troupe/scene/save.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/spatial/spatial.hpp>

#include <doctest/doctest.h>

#include <functional>

namespace troupe::test {

namespace {

/// Enough for several slices.
constexpr int crowd = 2100;

struct Note {
    std::uint64_t number = 0;

    static void describe(MessageType<Note>& type) {
        type.name("Note").field("number", &Note::number);
    }
};

/// Its sums depend on the order of what it gets, and on the senders.
struct Minutes : Subsystem {
    static void describe(SubsystemType<Minutes>& type) {
        type.name("minutes")
            .state("sent", &Minutes::sent)
            .state("written", &Minutes::written)
            .handles<&Minutes::take>();
    }

    void take(const Note& note) { sent = (sent * 31) + note.number + sender().id(); }
    void add(std::uint64_t number) {
        write([this, number] { written = (written * 31) + number; });
    }

    std::uint64_t sent = 0;
    std::uint64_t written = 0;
};

/// Does only what gives the same result whether it is declared parallel or not.
template <bool Parallel>
struct Clerk : Behaviour {
    static void describe(BehaviourType<Clerk>& type) {
        type.name("Clerk")
            .template needs<Minutes>()
            .template needs<Style>()
            .template needs<Hierarchy>();
        if (Parallel) {
            type.parallel(Reads::own_actor);
        }
    }

    void update(float dt) override {
        const std::uint64_t id = actor().id();
        auto& minutes = world().template subsystem<Minutes>();
        minutes.actor().send(Note{id});
        minutes.add(id);
        auto& place = *actor().template get<Hierarchy>();
        place.set_scale(place.scale() * (id % 3 == 0 ? 1 + dt : 1));
        actor().set("position", place.position() + glm::vec3{dt});
        actor().template get<Style>()->set_opacity(id % 2 == 0 ? 0.5F : 1);
        if (id % 500 == 0) {
            world().broadcast(Note{id});
            world().post(minutes.actor(), Note{id});
            world().log(Severity::info, actor().path());
        }
        if (id % 700 == world().steps()) {
            throw Error{"on strike"};
        }
    }
};

/// Reads its neighbours, which are changing meanwhile.
struct Gossip : Behaviour {
    static void describe(BehaviourType<Gossip>& type) {
        type.name("Gossip")
            .needs<Hierarchy>()
            .needs<Health>()
            .needs<Proximity>()
            .parallel()
            .property("source", &Gossip::source)
            .property("news", &Gossip::news, {.published = true});
    }

    void update(float /*dt*/) override {
        auto& place = *actor().get<Hierarchy>();
        news = source.peek(&Gossip::news).value_or(0) + 1;
        actor().get<Health>()->max = source ? source.value("Health.max").as<float>() + 1 : 1;
        const glm::vec3 theirs = world().subsystem<Spatial>().world_matrix(source)[3];
        place.set_world_position(
            {theirs.x + 1, world().random().uniform(0, 50), world().random().uniform(0, 50)});
        const glm::vec3 here = place.world_position();
        own_write_shows = here.x == theirs.x + 1;
        world().subsystem<Proximity>().nearest(here, 3, "rare").send(Heal{1});
        found_by_number = world().find(source.path()) == source;
    }

    Actor source;
    int news = 0;
    bool own_write_shows = false;
    bool found_by_number = false;
};

struct Rogue : Behaviour {
    static void describe(BehaviourType<Rogue>& type) {
        type.name("Rogue").needs<Health>().needs<Visual>().listens<&Rogue::hear>().parallel();
    }

    void update(float /*dt*/) override { deed(*this); }
    void hear(const Note& /*note*/) {}

    std::function<void(Rogue&)> deed;
};

struct Hermit : Behaviour {
    static void describe(BehaviourType<Hermit>& type) {
        type.name("Hermit").needs<Hierarchy>().parallel(Reads::own_actor);
    }

    void update(float /*dt*/) override { deed(); }

    std::function<void()> deed;
};

template <bool Parallel>
struct Office {
    explicit Office(unsigned threads, int lanes = 1)
        : world{Registry{}.add<Clerk<Parallel>>(),
                {.threads = threads, .log = [this](Severity, std::string_view text) {
                     log.append(text).append("\n");
                 }}} {
        for (int index = 0; index < crowd; ++index) {
            last =
                world.template spawn<Clerk<Parallel>>({.lane = index % lanes == 0 ? "" : "annex"});
        }
        for (int step = 0; step < 3; ++step) {
            world.step();
        }
    }

    std::string log;
    World world;
    Actor last;
};

std::vector<Actor> spawn_gossips(World& world) {
    std::vector<Actor> all;
    for (int index = 0; index < crowd; ++index) {
        const Actor actor = world.spawn<Gossip>({.tags = {index % 100 == 0 ? "rare" : "common"}});
        actor.get<Gossip>()->source = all.empty() ? Actor{} : all.back();
        all.push_back(actor);
    }
    return all;
}

}  // namespace

TEST_CASE("parallel updates send, write, log and fail in the serial order") {
    for (const int lanes : {1, 2}) {
        Office<false> serial{1, lanes};
        CHECK_SAYS(serial.log, "Clerk is disabled, because its update threw: on strike");
        for (const unsigned threads : {1U, 2U, 5U}) {
            Office<true> parallel{threads, lanes};
            CHECK(parallel.world.hash() == serial.world.hash());
            CHECK(parallel.log == serial.log);
            CHECK(parallel.world.subsystem<Spatial>().appearance(parallel.last).opacity ==
                  serial.world.subsystem<Spatial>().appearance(serial.last).opacity);
        }
    }
}

TEST_CASE("a parallel update sees other actors as they were, and its own as it is") {
    std::vector<std::uint64_t> hashes;
    for (const unsigned threads : {1U, 3U}) {
        World world{Registry{}.add<Gossip>(), {.threads = threads, .on_error = OnError::rethrow}};
        const std::vector<Actor> all = spawn_gossips(world);
        world.step();
        world.step();
        // In the serial order, the news would have run down the whole line.
        const Gossip& last = *all.back().get<Gossip>();
        CHECK(last.news == 2);
        CHECK(all.back().get<Health>()->max == 102);
        CHECK(all.back().get<Hierarchy>()->position().x == 2);
        CHECK(last.own_write_shows);
        CHECK(last.found_by_number);
        CHECK(all[5].get<Hierarchy>()->position().y != all[6].get<Hierarchy>()->position().y);
        hashes.push_back(world.hash());
    }
    CHECK(hashes[0] == hashes[1]);
}

TEST_CASE("parallel updates go on from a save as they would have, on other threads") {
    const ScratchFolder folder;
    const std::string save = (folder.path() / "a.save").string();
    World first{Registry{}.add<Gossip>(), {.threads = 3, .on_error = OnError::rethrow}};
    const std::vector<Actor> all = spawn_gossips(first);
    first.step();
    for (std::size_t index = 0; index < all.size(); index += 7) {
        all[index].destroy();
    }
    save_game(first, save);
    World second{Registry{}.add<Gossip>(), {.threads = 1, .on_error = OnError::rethrow}};
    load_game(second, save);
    for (int step = 0; step < 2; ++step) {
        first.step();
        second.step();
        CHECK(first.hash() == second.hash());
    }
}

TEST_CASE("an update that breaks its declaration gets a clear error, on one thread too") {
    using Deed = std::function<void(Rogue&)>;
    const auto other = [](Rogue& self) { return self.world().find("/other"); };
    const std::vector<std::pair<std::string, Deed>> deeds{
        {"get the Health of /other", [=](Rogue& self) { other(self).get<Health>()->max = 1; }},
        {"set a property of /other", [=](Rogue& self) { other(self).set("Health.max", 1); }},
        {"read Hierarchy.position of /other",
         [=](Rogue& self) { CHECK(other(self).value("position").is_null()); }},
        {"call /rogue", [](Rogue& self) { self.actor().call(Damage{}); }},
        {"destroy /rogue", [](Rogue& self) { self.actor().destroy(); }},
        {"rename /rogue", [](Rogue& self) { self.actor().set_name("x"); }},
        {"tag /rogue", [](Rogue& self) { self.actor().add_tag("x"); }},
        {"reparent /rogue", [=](Rogue& self) { self.actor().set_parent(other(self)); }},
        {"add a behaviour to /rogue", [](Rogue& self) { self.actor().add("Spin"); }},
        {"set a timer for /rogue", [](Rogue& self) { self.actor().send_after(1, Damage{}); }},
        {"listen", [=](Rogue& self) { self.listen<&Rogue::hear>(other(self)); }},
        {"make a probe", [](Rogue& self) { const Probe<Damage> probe{self.actor()}; }},
        {"spawn", [](Rogue& self) { self.world().spawn(); }},
        {"change what an actor shows",
         [](Rogue& self) { self.actor().set("Visual.mesh", "sphere"); }},
        {"make a call that needs the whole world",
         [](Rogue& self) { self.world().subsystem<Minutes>(); }},
    };
    for (const auto& [action, deed] : deeds) {
        Play play{R"({"actors": [{"name": "other", "position": [0, 0, 0], "behaviours": ["Health"]},
                                 {"name": "rogue", "behaviours": ["Rogue"]}]})",
                  stock_registry().add<Rogue, Minutes>()};
        play.at("/rogue").get<Rogue>()->deed = deed;
        play.steps(1);
        CHECK_SAYS(play.log, "cannot " + action);
        CHECK_SAYS(play.log, "since Rogue declares its update parallel");
        CHECK(play.world.statistics().actors == 2);
    }
}

TEST_CASE("an update that declares only its own actor cannot read what is published") {
    Play play{R"({"actors": [{"name": "other", "behaviours": ["Health"]},
        {"name": "a", "behaviours": ["Hermit"]}, {"name": "b", "behaviours": ["Hermit"]}]})",
              stock_registry().add<Hermit>()};
    const Actor other = play.at("/other");
    const Hierarchy& place = *play.at("/b").get<Hierarchy>();
    play.at("/a").get<Hermit>()->deed = [other] { CHECK(other.value("Health.max").is_null()); };
    play.at("/b").get<Hermit>()->deed = [&place] { CHECK(place.world_position().x != 0); };
    play.steps(1);
    CHECK_SAYS(play.log, "cannot read Health.max of /other");
    CHECK_SAYS(play.log, "cannot read a world matrix");
    CHECK_SAYS(play.log, "Reads::published");
}

TEST_CASE("parallel_for covers every index once, reads current poses, and changes nothing") {
    std::string log;
    World world{Registry{}.add<Hierarchy>(),
                {.threads = 3, .log = [&log](Severity, std::string_view text) { log += text; }}};
    const Actor parent = world.spawn<Hierarchy>();
    const Actor child = world.spawn<Hierarchy>({.parent = parent});
    parent.get<Hierarchy>()->set_position({2, 0, 0});
    std::vector<float> seen(10);
    ext::parallel_for(world, seen.size(), 3, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) {
            seen[index] += child.get<Hierarchy>()->world_position().x;
        }
        world.log(Severity::info, std::to_string(first));
    });
    CHECK(seen == std::vector<float>(10, 2));
    CHECK(log == "0369");
    CHECK_THROWS_WITH(
        ext::parallel_for(world, 4, 1, [&](std::size_t, std::size_t) { child.destroy(); }),
        doctest::Contains("in work that runs in parallel"));
    CHECK_THROWS_WITH(ext::parallel_for(world, 4, 1,
                                        [](std::size_t first, std::size_t) {
                                            if (first > 0) {
                                                throw Error{std::to_string(first)};
                                            }
                                        }),
                      "1");
    CHECK(child.alive());
}

TEST_CASE("parallel_for makes one slice when the slice size is as large as it can be") {
    World world{Registry{}, {.threads = 3}};
    std::size_t covered = 0;
    ext::parallel_for(world, 5, SIZE_MAX,
                      [&covered](std::size_t first, std::size_t end) { covered += end - first; });
    CHECK(covered == 5);
}

TEST_CASE("after_parallel_work defers a task in a slice, and runs it at once elsewhere") {
    World world{Registry{}, {.threads = 3}};
    std::string order;
    ext::after_parallel_work([&order] { order += '-'; });
    CHECK(order == "-");
    ext::parallel_for(world, 6, 2, [&order](std::size_t first, std::size_t) {
        ext::after_parallel_work([&order, first] {
            order += ext::in_parallel_work() ? "early" : std::to_string(first);
        });
    });
    CHECK(order == "-024");
}

}  // namespace troupe::test

// What crosses lanes as a message.

#include "lanes/company.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/scene/trace.hpp>

#include <sstream>

using namespace troupe;
using namespace troupe::test;

namespace {

/// Three actors, in the lanes 0, 1 and 2.
struct Trio : Company {
    using Company::Company;

    Actor a = cast("a", "main");
    Actor b = cast("b");
    Actor c = cast("c");
};

}  // namespace

TEST_CASE("a lane gets its own messages first, then each other lane's in order") {
    Trio trio;
    for (const Actor actor : {trio.c, trio.b, trio.a}) {
        extra(actor).cue = [&trio, actor] {
            trio.b.send(Line{actor.name() + "1"});
            trio.b.send(Line{actor.name() + "2"});
        };
    }
    trio.world.step();
    CHECK(take(trio.b) == "b1 b2 a1 a2 c1 c2");
}

TEST_CASE("a flood from several lanes keeps its order") {
    Trio trio;
    constexpr int count = 1500;
    std::string expected;
    for (const Actor actor : {trio.a, trio.b}) {
        extra(actor).cue = [&trio, actor] {
            for (int number = 0; number < count; ++number) {
                trio.c.send(Line{actor.name() + std::to_string(number)});
                (actor == trio.a ? trio.b : trio.a).send(Line{"x"});
            }
        };
        for (int number = 0; number < count; ++number) {
            expected += actor.name() + std::to_string(number) + " ";
        }
    }
    trio.world.step();
    CHECK(take(trio.c) + " " == expected);
    CHECK(take(trio.a).size() == (2 * count) - 1);
}

TEST_CASE("a reply to the sender in another lane arrives within the phase") {
    Trio trio;
    extra(trio.c).on_line = [&](const Line&) {
        const Actor sender = extra(trio.c).sender();
        sender.send(Line{"hello-" + sender.name()});
    };
    trio.act(trio.b, [&] { trio.c.send(Line{"hello"}); });
    CHECK(take(trio.b) == "hello-b");
}

TEST_CASE("routes up and down are resolved in the receiver's lane") {
    Trio trio;
    const Actor bare = trio.world.spawn({.parent = trio.c});
    const Actor leaf = trio.world.spawn<Extra>({.parent = bare});
    trio.act(trio.b, [&] {
        bare.send(Line{"up"}, Route::up);
        trio.c.send(Line{"down"}, Route::down);
    });
    CHECK(take(trio.c) == "up down");
    CHECK(take(leaf) == "down");
}

TEST_CASE("wires and bindings cross lanes") {
    Company company;
    company.load(R"({"actors": [
      {"name": "a", "lane": "one", "behaviours": ["Extra"],
       "wires": [{"on": "Line", "to": "/b"},
                 {"on": "Destroyed", "to": "/b", "send": "Line", "with": {"text": "gone"}}]},
      {"name": "b", "lane": "two", "behaviours": ["Extra"],
       "bindings": [{"property": "Extra.shown", "from": "/a:Extra.secret"}]}]})");
    const Actor a = company.world.find("/a");
    const Actor b = company.world.find("/b");
    company.act(a, [&] {
        extra(a).secret = 7;
        a.send(Line{"wired"});
    });
    CHECK(extra(b).shown == 7);
    company.act(a, [&] { a.destroy(); });
    CHECK(take(b) == "wired gone");
    CHECK(company.log.empty());
}

TEST_CASE("a prefab that a lane spawns can wire and bind itself to another lane") {
    Trio trio;
    trio.load(R"({"prefabs": {"spy": {"name": "spy", "behaviours": ["Extra"],
      "wires": [{"on": "Line", "to": "/c"}],
      "bindings": [{"property": "Extra.shown", "from": "/c:Extra.secret"}]}}})");
    extra(trio.c).secret = 4;
    trio.act(trio.b, [&] { trio.world.spawn(load_prefab(trio.world, "spy")).send(Line{"in"}); });
    CHECK(take(trio.c) == "in");
    CHECK(extra(trio.world.find("/spy")).shown == 4);
}

TEST_CASE("a behaviour listens to another lane until it cancels") {
    Trio trio;
    Ticket ticket;
    trio.act(trio.b, [&] {
        ticket = extra(trio.b).listen<&Extra::overhear>(trio.c);
        trio.c.send(Line{"one"});
    });
    CHECK(ticket.active());
    extra(trio.c).cue = [&] { trio.c.send(Line{"two"}); };
    trio.act(trio.b, [&] { ticket.cancel(); });
    trio.act(trio.c, [&] { trio.c.send(Line{"three"}); });
    CHECK(take(trio.b) == "~one");
    CHECK(take(trio.c) == "one two three");
    CHECK_FALSE(ticket.active());
}

TEST_CASE("a death in another lane is reported once, even in the round that began listening") {
    Trio trio;
    Ticket early;
    trio.act(trio.a, [&] { early = extra(trio.a).listen<&Extra::mourn>(trio.c); });
    extra(trio.b).cue = [&] { extra(trio.b).listen<&Extra::mourn>(trio.c); };
    trio.act(trio.c, [&] { trio.c.destroy(); });
    trio.world.step();
    CHECK(take(trio.a) == "mourns");
    CHECK(take(trio.b) == "mourns");
    CHECK_FALSE(early.active());
}

TEST_CASE("a listener and its source in another lane can die in the same round") {
    Trio trio;
    trio.act(trio.b, [&] { extra(trio.b).listen<&Extra::mourn>(trio.c); });
    extra(trio.b).cue = [&] { trio.b.destroy(); };
    trio.act(trio.c, [&] { trio.c.destroy(); });
    CHECK(trio.world.roots() == std::vector{trio.a});
    CHECK(trio.log.empty());
}

TEST_CASE("a timer reaches another lane in its step, unless any lane cancels it") {
    Trio trio;
    Ticket own;
    Ticket shared;
    Actor sender;
    extra(trio.c).on_line = [&](const Line&) { sender = extra(trio.c).sender(); };
    trio.act(trio.b, [&] {
        trio.c.send_after(2.0 / 60, Line{"kept"});
        own = trio.c.send_after(2.0 / 60, Line{"own"});
        shared = trio.c.send_after(2.0 / 60, Line{"shared"});
    });
    std::string refusal;
    extra(trio.b).cue = [&] { own.cancel(); };
    trio.act(trio.a, [&] {
        refusal = error_of([&] { static_cast<void>(shared.active()); });
        shared.cancel();
    });
    CHECK(take(trio.c).empty());
    trio.world.step();
    CHECK(take(trio.c) == "kept");
    CHECK(sender == trio.b);
    CHECK_SAYS(refusal, R"(only the lane "b")");
}

TEST_CASE("a broadcast reaches every lane, or the actors in each that have the tag") {
    Trio trio;
    trio.a.add_tag("red");
    trio.c.add_tag("red");
    trio.act(trio.b, [&] {
        trio.world.broadcast(Line{"all"});
        trio.world.broadcast(Line{"reds"}, "red");
    });
    CHECK(take(trio.a) == "all reds");
    CHECK(take(trio.b) == "all");
    CHECK(take(trio.c) == "all reds");
}

TEST_CASE("spawning into another lane gives null, and the actor is there after the exchange") {
    Trio trio;
    std::vector<Actor> given;
    trio.act(trio.b, [&] {
        const auto greet = [](Actor made) { made.send(Line{"born"}); };
        given = {trio.world.spawn<Extra>({.name = "child", .parent = trio.c}, greet),
                 trio.world.spawn<Extra>({.name = "far", .lane = "new"}, greet),
                 trio.world.spawn<Extra>({.name = "near"}, greet)};
    });
    CHECK(given == std::vector{Actor{}, Actor{}, trio.world.find("/near")});
    CHECK(trio.world.find("/c/child").lane() == 2);
    CHECK(trio.world.find("/far").lane() == 3);
    CHECK(trio.world.find("/near").lane() == 1);
    for (const char* path : {"/c/child", "/far", "/near"}) {
        CHECK(take(trio.world.find(path)) == "born");
    }
}

TEST_CASE("a behaviour can give a world its second lane in the middle of a phase") {
    Company company;
    const Actor first = company.cast("first", "main");
    Actor given = first;
    company.act(first, [&] {
        given = company.world.spawn<Extra>({.name = "second", .lane = "new"}, [=](Actor made) {
            extra(made).on_line = [first](const Line&) { first.send(Line{"answer"}); };
        });
        company.world.broadcast(Line{"call"});
    });
    CHECK(given == Actor{});
    CHECK(company.world.find("/second").lane() == 1);
    CHECK(take(first) == "call answer");
}

TEST_CASE("a spawn under a parent that dies before the exchange comes to nothing") {
    Trio trio;
    extra(trio.c).cue = [&] { trio.c.destroy(); };
    trio.act(trio.b, [&] { trio.world.spawn<Extra>({.parent = trio.c}); });
    CHECK(trio.world.statistics().actors == 2);
    CHECK(trio.log.empty());
}

TEST_CASE("another lane's actor dies at the exchange, however many lanes destroy it") {
    Trio trio;
    const Actor child = trio.world.spawn({.parent = trio.c});
    const Probe<Destroyed> deaths{trio.c};
    bool lived = false;
    extra(trio.a).cue = [&] { trio.c.destroy(); };
    trio.act(trio.b, [&] {
        trio.c.destroy();
        lived = trio.c.alive();
    });
    CHECK(lived);
    CHECK_FALSE(child.alive());
    CHECK(deaths.size() == 1);
}

TEST_CASE("Set and SetParent do in another lane what set and set_parent may not") {
    Trio trio;
    const Actor beside = trio.cast("beside", "c");
    trio.act(trio.b, [&] {
        beside.send(Set{"position", glm::vec3{1, 2, 3}});
        beside.send(SetParent{.parent = trio.c});
    });
    CHECK(beside.path() == "/c/beside");
    CHECK(beside.get<Hierarchy>()->position() == glm::vec3{1, 2, 3});
}

TEST_CASE("an endless exchange between two lanes is cut, and the errors name the loop") {
    Trio trio{{.limits = {.deliveries = 200, .deliveries_per_actor = 1}}};
    extra(trio.b).on_line = [&](const Line& line) { trio.c.send(line); };
    extra(trio.c).on_line = [&](const Line& line) { trio.b.send(line); };
    trio.act(trio.a, [&] { trio.b.send(Line{"x"}); });
    CHECK_SAYS(trio.log, "cut at the limit of 200 deliveries");
    CHECK_SAYS(trio.log, "Line from /c to /b");
    CHECK_SAYS(trio.log, "Line from /b to /c");
    take(trio.b);
    trio.act(trio.b, [&] { trio.a.send(Line{"after"}); });
    CHECK(take(trio.b).empty());
    CHECK(take(trio.a) == "after");
}

TEST_CASE("a handler that floods other lanes past the limit is told of") {
    Trio trio{{.limits = {.deliveries = 10, .deliveries_per_actor = 10}}};
    for (int count = 0; count < 9; ++count) {
        trio.world.spawn({.parent = trio.c});
    }
    extra(trio.b).on_line = [&](const Line&) {
        for (int count = 0; count < 190; ++count) {
            trio.c.send(Line{"x"});
        }
    };
    trio.act(trio.a, [&] { trio.b.send(Line{}); });
    CHECK_SAYS(trio.log, R"(the lane "b" passed the limit of 160 messages for other lanes)");
    CHECK(trio.world.statistics().errors == 1);
    CHECK(trio.world.statistics().dropped == 29);
}

TEST_CASE("a trace follows causes across lanes, through listeners, subsystems and timers") {
    std::ostringstream trace;
    Trio trio;
    const Actor prompter = trio.world.find("@prompter");
    start_trace(trio.world, trace);
    extra(trio.a).listen<&Extra::overhear>(trio.c);
    extra(trio.c).on_line = [&](const Line&) {
        prompter.send(Line{"tell"});
        trio.b.send_after(0, Line{"later"});
    };
    trio.act(trio.b, [&] { trio.c.send(Line{"first"}); });
    trio.world.step();

    std::istringstream lines{trace.str()};
    for (const char* expected :
         {R"("id": 1, "cause": null, "type": "Line", "from": "/b", "to": "/c")",
          R"("id": 2, "cause": 1, "type": "Line", "from": "/c", "to": "@prompter")",
          R"("id": 3, "cause": 1, "type": "Line", "from": "/c", "to": "/a")",
          R"("id": 4, "cause": 1, "type": "Line", "from": "/c", "to": "/b")"}) {
        std::string line;
        std::getline(lines, line);
        CHECK_SAYS(line, expected);
    }
    CHECK(lines.peek() == EOF);
}

TEST_CASE("writes to a subsystem wait for the exchange, and are made in lane order") {
    Trio trio;
    auto& prompter = trio.world.subsystem<Prompter>();
    for (const Actor actor : {trio.c, trio.b, trio.a}) {
        extra(actor).cue = [&prompter, actor] {
            prompter.note(actor.name() + "1");
            prompter.note(actor.name() + "2");
            extra(actor).journal = "[" + prompter.book + "]";
        };
    }
    prompter.note("now");
    trio.world.step();
    CHECK(prompter.book == "now a1 a2 b1 b2 c1 c2");
    CHECK(take(trio.a) + take(trio.b) + take(trio.c) == "[now][now][now]");
}

TEST_CASE("a subsystem's handler may touch any actor, however the message comes") {
    Trio trio;
    auto& prompter = trio.world.subsystem<Prompter>();
    prompter.on_line = [&](const Line&) {
        ++extra(trio.b).secret;
        trio.world.spawn<Extra>({.parent = trio.c}).call(Line{"touched"});
    };
    trio.act(trio.c, [&] {
        prompter.actor().send(Line{"sent"});
        prompter.actor().call(Line{"called"});
        prompter.actor().send_after(0, Line{"timed"});
        trio.world.broadcast(Line{"broadcast"});
    });
    trio.world.step();
    CHECK(prompter.book == "called sent broadcast timed");
    CHECK(extra(trio.b).secret == 4);
    CHECK(trio.c.children().size() == 4);
    CHECK(trio.log == "the prompter starts\n");
}

TEST_CASE("a broadcast that a subsystem handles too shows behaviours only the last exchange") {
    Trio trio;
    auto& prompter = trio.world.subsystem<Prompter>();
    std::optional<int> seen;
    extra(trio.a).on_line = [&](const Line&) { seen = trio.b.peek(&Extra::shown); };
    extra(trio.b).cue = [&] { extra(trio.b).shown = 5; };
    trio.act(trio.a, [&] { trio.world.broadcast(Line{"all"}); });
    CHECK(seen == 0);
    CHECK(prompter.book == "all");
}

TEST_CASE("what an actor sends while a subsystem calls it does not overtake its earlier sends") {
    Trio trio;
    auto& prompter = trio.world.subsystem<Prompter>();
    prompter.on_line = [&](const Line&) { trio.b.call(Line{"speak"}); };
    extra(trio.b).on_line = [&](const Line&) { trio.c.send(Line{"second"}); };
    trio.act(trio.b, [&] {
        trio.c.send(Line{"first"});
        prompter.actor().call(Line{"cue"});
    });
    CHECK(take(trio.c) == "first second");
}

TEST_CASE("a subsystem that several lanes first need in one round starts once") {
    Trio trio;
    for (const Actor actor : {trio.a, trio.b, trio.c}) {
        extra(actor).cue = [&trio, actor] {
            auto& prompter = trio.world.subsystem<Prompter>();
            prompter.note(actor.name() + std::to_string(prompter.starts));
            extra(actor).journal = prompter.actor().path();
            actor.set("position", glm::vec3{1});
        };
    }
    trio.world.step();
    CHECK(trio.world.subsystem<Prompter>().book == "a1 b1 c1");
    CHECK(take(trio.b) == "@prompter");
    CHECK(trio.b.get<Hierarchy>()->world_position() == glm::vec3{1});
    CHECK(trio.log == "the prompter starts\n");
}

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/stage.hpp"
#include "core/worlds.hpp"

namespace troupe::test {
namespace {

struct Pair : Stage {
    void wire(const core::WirePlan& plan, Actor holder) {
        core::ActorBatch batch{world};
        batch.wire(holder, ear, plan);
        batch.finish();
    }

    const meta::MessageDescription& ping = detail::message_description<Ping>();
    Actor source = cast("source");
    Actor ear = cast("ear");
};

TEST_CASE_FIXTURE(Pair, "a listener hears what reaches the other actor, through the queue") {
    const Ticket ticket = player(ear).listen<&Player::overhear>(source);
    source.send(Ping{1});
    source.send(Note{"next"});
    ear.send(Ping{2});
    CHECK(play() == "source:1 source:next ear:2 ear~1");
    CHECK(ticket.active());
}

TEST_CASE_FIXTURE(Pair, "a listener can name its message, and read it by field") {
    player(ear).listen<&Player::overhear_any>(source, "Note");
    source.send(Note{"hello"});
    CHECK(play() == "source:hello ear~Note=hello");
    CHECK_THROWS_AS(player(ear).listen<&Player::overhear_any>(source, "Nothing"), Error);
}

TEST_CASE_FIXTURE(Pair, "listening with a method that describe leaves out is refused") {
    CHECK_THROWS_AS(player(ear).listen<&Understudy::ping>(source), Error);
}

TEST_CASE_FIXTURE(Pair,
                  "a listener cancelled during the delivery that would reach it is not called") {
    const Ticket ticket = player(ear).listen<&Player::overhear>(source);
    player(source).on_ping = [&](Ping&) { ticket.cancel(); };
    source.send(Ping{1});
    CHECK(play() == "source:1");
    CHECK_FALSE(ticket.active());
}

TEST_CASE_FIXTURE(Pair, "a cancelled listener misses what was already queued for it") {
    const Ticket ticket = player(ear).listen<&Player::overhear>(source);
    source.call(Ping{1});
    ticket.cancel();
    CHECK(play() == "source:1");
}

TEST_CASE_FIXTURE(Pair, "a listener ends when either side dies") {
    const Ticket ticket = player(ear).listen<&Player::overhear>(source);
    SUBCASE("the one that listens") {
        ear.destroy();
    }
    SUBCASE("its behaviour") {
        ear.remove<Player>();
    }
    SUBCASE("the one listened to") {
        source.destroy();
    }
    source.send(Ping{1});
    CHECK(play().find('~') == std::string::npos);
    CHECK_FALSE(ticket.active());
}

TEST_CASE_FIXTURE(Pair, "what an actor sends itself just before its death is heard") {
    player(ear).listen<&Player::overhear>(source);
    player(ear).listen<&Player::mourn>(source);
    player(source).on_update = [&] {
        source.send(Ping{1});
        source.destroy();
    };
    CHECK(play() == "source.stop ear~1 ear.mourns");
}

TEST_CASE_FIXTURE(Pair, "a wire passes a message on, and counts as handling it") {
    const Actor bare = world.spawn<>({.parent = source});
    wire({.on = &ping, .when = {}, .with = {}, .copies = {}}, bare);
    CHECK(bare.call(Ping{1}));
    bare.send(Ping{2}, Route::up);
    CHECK(play() == "ear:1 ear:2");
    world.broadcast(Ping{3});
    CHECK(play() == "source:3 ear:3 ear:3");
}

TEST_CASE_FIXTURE(Pair, "a wire can send another message, when a field matches") {
    const auto& set = detail::message_description<Set>();
    const meta::Field* number = ext::find_field(ping, "number");
    wire({.on = &ping,
          .send = &set,
          .when = {{number, 7}},
          .with = {{ext::find_field(set, "property"), "Player.score"}},
          .copies = {{ext::find_field(set, "value"), number}}},
         source);
    source.send(Ping{7});
    source.send(Ping{8});
    play();
    CHECK(player(ear).score == 7);
}

}  // namespace
}  // namespace troupe::test

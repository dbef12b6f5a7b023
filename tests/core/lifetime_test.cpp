#include "core/stage.hpp"

#include <memory>
#include <optional>

namespace troupe::test {
namespace {

TEST_CASE_FIXTURE(Stage, "an actor spawned in a callback exists at once and starts after it") {
    const Actor a = cast("a");
    Actor made;
    player(a).on_update = [&] {
        if (!made) {
            made = enter("made");
            enter("child", made);
            journal += world.find("/made/child").alive() ? "found" : "missing";
        }
    };
    CHECK(play() == "found made.start child.start");
    CHECK(player(made).updates == 0);
    play();
    CHECK(player(made).updates == 1);
}

TEST_CASE_FIXTURE(Stage, "a subtree is dead at once, and stops children first after the callback") {
    const Actor top = cast("top");
    const Actor leaf = cast("leaf", cast("branch", top));
    const Actor a = cast("a");
    player(a).on_ping = [&](Ping&) {
        top.destroy();
        journal += leaf.alive() || world.find("/top") ? " alive" : " dead";
    };
    a.send(Ping{1});
    CHECK(play() == "a:1 dead leaf.stop branch.stop top.stop");
    CHECK(world.statistics().actors == 1);
}

TEST_CASE_FIXTURE(Stage,
                  "when the first of two handlers destroys the actor, the second is skipped") {
    const Actor a = cast("a");
    const Actor other = cast("other");
    const Understudy& second = a.add<Understudy>();
    std::optional<std::size_t> heard;
    player(a).on_ping = [&](Ping&) { a.destroy(); };
    player(a).on_stop = [&] { heard = second.heard.size(); };
    player(other).on_ping = [&](Ping& ping) { a.send(ping); };
    a.send(Ping{1});
    a.send(Ping{2});
    other.send(Ping{3});
    CHECK(play() == "a:1 a.stop other:3");
    CHECK(heard == 0U);
    CHECK(world.statistics().dropped == 2);
}

TEST_CASE_FIXTURE(Stage, "an actor destroyed earlier in a step does not update in it") {
    const Actor killer = cast("killer");
    const Actor victim = cast("victim");
    const Actor bystander = cast("bystander");
    player(killer).on_update = [&] { victim.destroy(); };
    player(victim).on_update = [&] { journal += "updated"; };
    CHECK(play() == "victim.stop");
    CHECK(player(bystander).updates == 1);
}

TEST_CASE_FIXTURE(Stage, "an actor destroyed before it starts neither starts nor stops") {
    const Actor a = cast("a");
    player(a).on_ping = [&](Ping&) { enter("brief").destroy(); };
    a.send(Ping{1});
    CHECK(play() == "a:1");
}

TEST_CASE_FIXTURE(Stage, "debris spawned by stop exists and starts once") {
    const Actor a = cast("a");
    player(a).on_stop = [&] { enter("debris"); };
    a.send(Destroy{});
    CHECK(play(2) == "a.stop debris.start");
    CHECK(world.find("/debris").alive());
}

TEST_CASE_FIXTURE(Stage, "a handle stays dead while its slot is reused 100,000 times") {
    const Actor old = cast("old");
    player(cast("ear")).listen<&Player::mourn>(old);
    old.destroy();
    old.destroy();
    int confusions = 0;
    for (int round = 0; round < 100'000; ++round) {
        const Actor heir = world.spawn<>();
        confusions += old.alive() || heir == old || heir.id() == old.id() ? 1 : 0;
        heir.destroy();
        if (round % 10 == 0) {
            world.step();
        }
    }
    CHECK(confusions == 0);
    CHECK(play() == "old.stop ear.mourns");
}

TEST_CASE_FIXTURE(Stage, "a dead handle reads as empty and refuses changes") {
    const Actor a = cast("a", cast("parent"));
    a.add_tag("red");
    a.destroy();
    CHECK(a.name().empty());
    CHECK(a.parent() == Actor{});
    CHECK(a.get<Player>() == nullptr);
    CHECK_FALSE(a.has_tag("red"));
    CHECK_THROWS_AS(a.add<Understudy>(), Error);
    CHECK_THROWS_AS(a.set("Player.score", 1), Error);
    CHECK_THROWS_AS(a.add_tag("blue"), Error);
    CHECK_THROWS_AS(world.spawn<>({.parent = a}), Error);
}

TEST_CASE("handles and probes outlive their world, and mean nothing in the next") {
    auto stage = std::make_unique<Stage>();
    const Actor a = stage->cast("a");
    const Ticket ticket = a.send_after(1, Note{std::string(100, 'x')});
    const Probe<Ping> probe{a};
    a.call(Ping{1});
    a.send(Note{std::string(100, 'x')});
    stage.reset();

    Stage next;
    const Actor b = next.cast("a");
    a.send(Ping{2});
    ticket.cancel();
    CHECK_FALSE(a.alive());
    CHECK(a != b);
    CHECK(a.path().empty());
    CHECK_FALSE(ticket.active());
    CHECK(probe.size() == 1);
    CHECK(next.play() == "");
}

TEST_CASE("the end of a world stops every actor, children first") {
    std::string stopped;
    {
        Stage stage;
        const Actor top = stage.cast("top");
        player(stage.cast("child", top)).journal = &stopped;
        player(top).journal = &stopped;
    }
    CHECK(stopped == "child.stop top.stop");
}

TEST_CASE("two worlds do not notice each other") {
    Stage one;
    Stage two;
    const Actor a = one.cast("a");
    const Actor b = two.cast("b");
    one.world.broadcast(Ping{1});
    CHECK(two.play() == "");
    CHECK(one.play() == "a:1");
    CHECK_THROWS_AS(a.set_parent(b), Error);
}

TEST_CASE_FIXTURE(Stage, "a needed behaviour cannot be removed until what needs it is") {
    const Actor a = cast("a");
    a.add<Understudy>();
    CHECK_THROWS_WITH_AS(a.remove<Player>(), doctest::Contains("Understudy"), Error);
    a.remove<Understudy>();
    a.remove<Player>();
    a.send(Ping{1});
    CHECK(play() == "a.stop");
    CHECK(a.get<Player>() == nullptr);
}

TEST_CASE_FIXTURE(Stage, "a behaviour can remove itself in its own handler") {
    const Actor a = cast("a");
    player(a).on_ping = [&](Ping&) {
        a.remove<Player>();
        journal += " returning";
    };
    a.send(Ping{1});
    a.send(Ping{2});
    CHECK(play() == "a:1 returning a.stop");
}

TEST_CASE_FIXTURE(Stage, "behaviours stay where they are as the world grows") {
    const Actor a = cast("a");
    const Player* address = a.get<Player>();
    for (int count = 0; count < 3000; ++count) {
        world.spawn<Player>();
    }
    CHECK(&a.add<Player>() == address);
    CHECK(address->actor() == a);
}

}  // namespace
}  // namespace troupe::test

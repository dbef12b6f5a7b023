#include "core/logged.hpp"

namespace troupe::test {
namespace {

struct Weapon : Logged<Weapon, "Weapon"> {};
struct Sight : Logged<Sight, "Sight", SetsUp<Weapon, 5>> {};
struct Laser : Extending<Laser, "Laser", Weapon> {};
struct Cannon : Extending<Cannon, "Cannon", Weapon> {};
struct Paint : Logged<Paint, "Paint"> {};
struct Stranger : Logged<Stranger, "Stranger"> {};

struct Armourer : Logged<Armourer, "Armourer"> {
    void update(float /*dt*/) override {
        actor().add<Weapon>().value = 3;
        trails.started.add("(returning)");
    }
};

struct Once : Logged<Once, "Once"> {
    void update(float dt) override {
        actor().remove<Once>();
        trails.stopped.add("(returning)");
        Logged::update(dt);
    }
};

struct Stripper : Behaviour {
    static void describe(BehaviourType<Stripper>& type) {
        type.name("Stripper").handles<&Stripper::strip>();
    }

    void strip(const Roll&) { actor().remove<Paint>(); }
};

struct Socketed : Behaviour {
    static void describe(BehaviourType<Socketed>& type) {
        type.name("Socketed").attaches<&Socketed::take_socket>();
    }

    void take_socket() { trails.called.add("socket"); }
};

struct Plugged : Socketed {
    static void describe(BehaviourType<Plugged>& type) { type.name("Plugged").extends<Socketed>(); }
};

struct Wired : Plugged {
    static void describe(BehaviourType<Wired>& type) {
        type.name("Wired").extends<Plugged>().attaches<&Wired::take_wire>();
    }

    void take_wire() { trails.called.add("wire"); }
};

World armoury() {
    return world_of<Sight, Laser, Cannon, Paint, Armourer, Once, Stripper, Wired>();
}

}  // namespace

TEST_CASE("an added behaviour brings its needs, set up, after those that are there") {
    World world = armoury();
    const Actor actor = world.spawn<Paint>();
    const Paint* paint = actor.get<Paint>();

    const Sight& sight = actor.add<Sight>();
    CHECK(&sight == actor.get<Sight>());
    CHECK(actor.get<Paint>() == paint);
    CHECK(actor.get<Weapon>()->value_at_start == 5);
    CHECK(trails.started.take() == "Paint Weapon Sight");
    actor.call(Roll{});
    CHECK(trails.called.take() == "Paint Weapon Sight");
    actor.destroy();
    CHECK(trails.stopped.take() == "Sight Weapon Paint");
}

TEST_CASE("adding a behaviour does not set up a need that is already there") {
    World world = armoury();
    const Actor actor = world.spawn<Weapon>();
    actor.get<Weapon>()->value = 9;
    actor.add<Sight>();
    CHECK(actor.get<Weapon>()->value == 9);
    CHECK(trails.started.take() == "Weapon Sight");
}

TEST_CASE("adding what an actor has, or its base, gives the one that is there") {
    World world = armoury();
    const Actor actor = world.spawn<Laser>();
    const Laser* laser = actor.get<Laser>();
    CHECK(&actor.add<Laser>() == laser);
    CHECK(&actor.add<Weapon>() == laser);
    CHECK(trails.started.take() == "Laser");
}

TEST_CASE("a subclass cannot be added beside its base or another subclass") {
    World world = armoury();
    const Actor plain = world.spawn<Weapon>();
    const Actor laser = world.spawn<Laser>();
    CHECK_REFUSED(plain.add<Cannon>(), "Weapon");
    CHECK_REFUSED(laser.add<Cannon>(), "Laser");
    CHECK(plain.get<Cannon>() == nullptr);
    CHECK(trails.started.take() == "Weapon Laser");
}

TEST_CASE("a behaviour added in a callback starts when that returns, and updates a step later") {
    World world = armoury();
    const Actor actor = world.spawn<Armourer>();
    world.step();
    CHECK(trails.started.take() == "Armourer (returning) Weapon");
    CHECK(actor.get<Weapon>()->value_at_start == 3);
    CHECK(trails.updated.take().empty());
    world.step();
    CHECK(trails.updated.take() == "Weapon");
}

TEST_CASE("a removed behaviour stops once, gets nothing more, and leaves its needs") {
    World world = armoury();
    const Actor actor = world.spawn<Sight, Paint>();
    actor.send(Roll{});
    actor.remove<Sight>();
    actor.remove<Sight>();
    CHECK(trails.stopped.take() == "Sight");
    CHECK(actor.get<Sight>() == nullptr);

    world.step();
    CHECK(trails.called.take() == "Weapon Paint");
    CHECK(trails.updated.take() == "Paint Weapon");
}

TEST_CASE("removing a needed behaviour is refused until nothing needs it") {
    World world = armoury();
    const Actor actor = world.spawn<Sight, Laser>();
    CHECK_REFUSED(actor.remove<Laser>(), "Sight");
    CHECK_REFUSED(actor.remove<Weapon>(), "Sight");
    CHECK(trails.stopped.take().empty());

    actor.remove<Sight>();
    actor.remove<Weapon>();
    CHECK(trails.stopped.take() == "Sight Laser");
}

TEST_CASE("a behaviour that removes itself stops when its callback returns") {
    World world = armoury();
    world.spawn<Once>();
    world.step();
    world.step();
    CHECK(trails.stopped.take() == "(returning) Once");
    CHECK(trails.updated.take() == "Once");
}

TEST_CASE("a behaviour removed during a delivery misses it, and the others do not") {
    World world = armoury();
    world.spawn<Stripper, Paint, Weapon>().call(Roll{});
    CHECK(trails.called.take() == "Weapon");
    CHECK(trails.stopped.take() == "Paint");
}

TEST_CASE("a behaviour that is removed and added again is a new one") {
    World world = armoury();
    const Actor actor = world.spawn<Paint>();
    actor.get<Paint>()->value = 9;
    actor.remove<Paint>();
    CHECK(actor.add<Paint>().value == -1);
    world.step();
    CHECK(trails.started.take() == "Paint Paint");
    CHECK(trails.updated.take() == "Paint");
}

TEST_CASE("a behaviour removed before it starts neither starts nor stops") {
    World world = armoury();
    world.spawn<Paint, Weapon>({}, [](Actor made) { made.remove<Paint>(); });
    CHECK(trails.started.take() == "Weapon");
    CHECK(trails.stopped.take().empty());
}

TEST_CASE("a subclass attaches after its base, and each once") {
    World world = armoury();
    world.spawn<Plugged>();
    CHECK(trails.called.take() == "socket");
    world.spawn<Wired>();
    CHECK(trails.called.take() == "socket wire");
}

TEST_CASE("a type that is not registered cannot be added, nor anything to a dead actor") {
    World world = armoury();
    const Actor actor = world.spawn<Paint>();
    CHECK_REFUSED(actor.add<Stranger>(), "not registered");
    CHECK(actor.get<Stranger>() == nullptr);
    actor.destroy();
    CHECK_THROWS_AS(actor.add<Weapon>(), Error);
}

}  // namespace troupe::test

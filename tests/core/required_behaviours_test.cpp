#include "core/logged.hpp"

namespace troupe::test::required_behaviours_test {
namespace {

struct X : Logged<X, "X"> {};

namespace tree {
struct E : Logged<E, "E"> {};
struct D : Logged<D, "D", Needs<E>> {};
struct C : Logged<C, "C"> {};
struct B : Logged<B, "B", Needs<C, D>> {};
struct A : Logged<A, "A", Needs<B>> {};
}  // namespace tree

namespace direct {
struct B : Logged<B, "B", SetsUp<X, 5>> {};
struct A : Logged<A, "A", Needs<B>, SetsUp<X, 7>> {};
}  // namespace direct

namespace distant {
struct B : Logged<B, "B", SetsUp<X, 7>> {};
struct A : Logged<A, "A", Needs<B>> {};
}  // namespace distant

struct M : Logged<M, "M", SetsUp<X, 0>> {};
struct L : Logged<L, "L", Needs<M>> {};
struct R : Logged<R, "R", SetsUp<X, 1>> {};
struct T : Logged<T, "T", Needs<L, R>> {};
struct P : Logged<P, "P", Needs<M>> {};
struct Q : Logged<Q, "Q", SetsUp<X, 1>> {};
struct Indifferent : Logged<Indifferent, "Indifferent", Needs<X, Q>> {};

struct SubX : Extending<SubX, "SubX", X, Needs<tree::E>> {};
struct SubSubX : Extending<SubSubX, "SubSubX", SubX> {};
struct RivalX : Extending<RivalX, "RivalX", X> {};
struct SubQ : Extending<SubQ, "SubQ", Q, SetsUp<X, 2>> {};

struct Abstract : Logged<Abstract, "Abstract"> {
    virtual void act() = 0;
};
struct Concrete : Extending<Concrete, "Concrete", Abstract> {
    void act() override {}
};
struct Client : Logged<Client, "Client", Needs<Abstract>> {};

struct Weather : Subsystem {
    static void describe(BehaviourType<Weather>& type) { type.name("weather"); }
    void start() override { trails.started.add("weather"); }
};
struct Vane : Logged<Vane, "Vane", Needs<Weather>> {};

}  // namespace

TEST_CASE("needs start and handle depth first, left to right, and stop in reverse") {
    World world = world_of<tree::A>();
    const Actor actor = world.spawn<tree::A>();
    CHECK(trails.started.take() == "C E D B A");
    actor.call(Roll{});
    CHECK(trails.called.take() == "C E D B A");
    actor.destroy();
    CHECK(trails.stopped.take() == "A B D E C");
}

TEST_CASE("a listed behaviour that is also needed takes the earlier place") {
    World world = world_of<tree::A>();
    world.spawn<tree::A, tree::D>();
    CHECK(trails.started.take() == "C E D B A");
    world.spawn<tree::D, tree::A>();
    CHECK(trails.started.take() == "E D C B A");
}

TEST_CASE("a direct need's set-up beats an inherited one") {
    World world = world_of<direct::A>();
    CHECK(world.spawn<direct::A>().get<X>()->value_at_start == 7);
    CHECK(trails.started.take() == "X B A");
}

TEST_CASE("a deep set-up on the left beats a shallow one on the right") {
    World world = world_of<T>();
    CHECK(world.spawn<T>().get<X>()->value_at_start == 0);
    CHECK(trails.started.take() == "X M L R T");
}

TEST_CASE("the order of listing decides between set-ups, and the order of registering does not") {
    const auto check = [](World&& world) {
        CHECK(world.spawn<P, Q>().get<X>()->value_at_start == 0);
        CHECK(trails.started.take() == "X M P Q");
        CHECK(world.spawn<Q, P>().get<X>()->value_at_start == 1);
        CHECK(trails.started.take() == "X Q M P");
    };
    check(world_of<P, Q>());
    check(world_of<Q, X, P>());
}

TEST_CASE("an instance's own value beats a set-up, and is there when the behaviour starts") {
    World world = world_of<distant::A>();
    const Actor actor = world.spawn<distant::A, X>({}, [](Actor made) {
        CHECK(made.get<X>()->value == 7);
        made.set("X.value", 8);
    });
    CHECK(actor.get<X>()->value_at_start == 8);
    CHECK(trails.started.take() == "X B A");
}

TEST_CASE("a need with no set-up does not hide a later one that has one") {
    World world = world_of<Indifferent>();
    CHECK(world.spawn<Indifferent>().get<X>()->value_at_start == 1);
}

TEST_CASE("a need that was required from outside is made too") {
    World world{Registry{}.require<tree::D, X>()};
    trails = {};
    world.spawn<tree::D>();
    CHECK(trails.started.take() == "E X D");
}

TEST_CASE("a subclass takes its base's place and its set-up, even when it is listed last") {
    World world = world_of<Q, SubX>();
    const Actor actor = world.spawn<Q, SubX>();
    CHECK(trails.started.take() == "E SubX Q");
    CHECK(actor.get<X>() == actor.get<SubX>());
    CHECK(actor.get<SubX>()->value_at_start == 1);
}

TEST_CASE("of a line of subclasses, an actor gets the last") {
    World world = world_of<SubSubX>();
    world.spawn<X, SubSubX, SubX>();
    CHECK(trails.started.take() == "E SubSubX");
}

TEST_CASE("a subclass's set-up beats its base's") {
    World world = world_of<SubQ>();
    CHECK(world.spawn<SubQ>().get<X>()->value_at_start == 2);
}

TEST_CASE("two subclasses of one base cannot share an actor") {
    World world = world_of<SubX, RivalX>();
    CHECK_REFUSED((world.spawn<SubX, RivalX>()), "SubX and RivalX both extend X");
    CHECK(world.roots().empty());
}

TEST_CASE("a need for an abstract type is met only by a subclass") {
    World world = world_of<Client, Concrete>();
    CHECK_REFUSED(world.spawn<Client>(), "Abstract is abstract");
    world.spawn<Client, Concrete>();
    CHECK(trails.started.take() == "Concrete Client");
}

TEST_CASE("a needed subsystem starts once, before its first user") {
    World world = world_of<Vane>();
    CHECK(trails.started.take().empty());
    world.spawn<Vane>();
    world.spawn<Vane>();
    CHECK(trails.started.take() == "weather Vane Vane");
    CHECK_REFUSED(world.spawn<Weather>(), "is a subsystem");
}

TEST_CASE("spawning a type that is not registered says how to register it") {
    World world = world_of<X>();
    CHECK_REFUSED(world.spawn<Q>(), "Q is not registered; call registry.add<");
}

}  // namespace troupe::test::required_behaviours_test

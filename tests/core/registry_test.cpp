#include "core/catalog.hpp"
#include "core/logged.hpp"

namespace troupe {
namespace {
struct StockLamp : test::Logged<StockLamp, "Lamp"> {};
}  // namespace
}  // namespace troupe

namespace troupe::test::registry_test {
namespace {

struct Lamp : Logged<Lamp, "Lamp"> {};
struct OtherLamp : Logged<OtherLamp, "Lamp"> {};
struct Room : Logged<Room, "Room", Needs<StockLamp>> {};

struct E : Logged<E, "E"> {};
struct D : Logged<D, "D", Needs<E>> {};
struct C : Logged<C, "C"> {};
struct B : Logged<B, "B", Needs<C, D>> {};
struct A : Logged<A, "A", Needs<B>> {};
struct SubC : Extending<SubC, "SubC", C> {};
struct Hall : Logged<Hall, "Hall", Needs<C, OtherLamp>> {};

struct Selfish : Logged<Selfish, "Selfish", Needs<Selfish>> {};
struct Egg;
struct Hen : Logged<Hen, "Hen", Needs<Egg>> {};
struct Egg : Logged<Egg, "Egg", Needs<Hen>> {};
struct Farm : Logged<Farm, "Farm", Needs<C, Hen>> {};
struct SubE : Extending<SubE, "SubE", E, Needs<D>> {};

struct Rang {
    static void describe(MessageType<Rang>& type) { type.name("Rang"); }
};

struct OwnSet {
    static void describe(MessageType<OwnSet>& type) { type.name("Set"); }
};

struct OtherRoll {
    static void describe(MessageType<OtherRoll>& type) { type.name("Roll"); }
};

struct Bell : Behaviour {
    static void describe(BehaviourType<Bell>& type) { type.name("Bell").sends<Rang>(); }
};

struct Weather : Subsystem {
    int value = 0;

    static void describe(BehaviourType<Weather>& type) { type.name("weather"); }
};

struct Rainmaker : Logged<Rainmaker, "Rainmaker", SetsUp<Weather, 1>> {};

std::string joined(const std::vector<std::string>& names) {
    Trail trail;
    for (const std::string& name : names) {
        trail.add(name);
    }
    return trail.take();
}

std::string names(const auto& descriptions) {
    Trail trail;
    for (const meta::Description* type : descriptions) {
        trail.add(type->name);
    }
    return trail.take();
}

}  // namespace

TEST_CASE("a new registry has the messages that every actor understands") {
    CHECK(names(Registry{}.messages()) == "Destroy Destroyed Set SetParent Spawn");
}

TEST_CASE("registering a type registers its needs, its base and its messages") {
    CHECK(names(Registry{}.add<A>().behaviours()) == "A B C D E");
    CHECK(names(Registry{}.add<SubC>().behaviours()) == "C SubC");
    CHECK(names(Registry{}.add<C, Bell>().messages()) ==
          "Destroy Destroyed Rang Roll Set SetParent Spawn");
}

TEST_CASE("registering a type twice is harmless") {
    CHECK(names(Registry{}.add<D, E, D, Roll>().behaviours()) == "D E");
}

TEST_CASE("two types of one name clash, and the error names both classes") {
    Registry registry;
    registry.add<Lamp, Roll>();
    CHECK_REFUSED(registry.add<OtherLamp>(), "::Lamp and ");
    CHECK_REFUSED(registry.add<OtherLamp>(), "::OtherLamp");
    CHECK_REFUSED(registry.add<OtherRoll>(), "two different types are called \"Roll\"");
}

TEST_CASE("a clash among a type's needs leaves the registry as it was") {
    Registry registry;
    registry.add<Lamp>();
    CHECK_REFUSED(registry.add<Hall>(), "\"Lamp\"");
    CHECK(names(registry.behaviours()) == "Lamp");
}

TEST_CASE("a user's type wins over a stock one, whichever is added first") {
    for (const Registry& registry : {Registry{}.add<Lamp, Room>(), Registry{}.add<Room, Lamp>()}) {
        const core::Catalog catalog{registry};
        CHECK(catalog.behaviour("Lamp").description == &detail::behaviour_description<Lamp>());
        CHECK(catalog.behaviour("troupe.Lamp").description ==
              &detail::behaviour_description<StockLamp>());
        CHECK(catalog.behaviour("troupe.Lamp").name == "troupe.Lamp");
        CHECK(joined(registry.needs<Room>().direct) == "troupe.Lamp");
    }
}

TEST_CASE("a stock type has both its names while no other takes one") {
    const core::Catalog catalog{Registry{}.add<StockLamp, C>()};
    CHECK(catalog.behaviour("troupe.Lamp").name == "Lamp");
    CHECK_REFUSED(static_cast<void>(catalog.behaviour("troupe.C")), "no behaviour");
}

TEST_CASE("a user's message wins over a stock one") {
    const core::Catalog catalog{Registry{}.add<OwnSet>()};
    CHECK(&catalog.message("Set") == &detail::message_description<OwnSet>());
    CHECK(&catalog.message("troupe.Set") == &detail::message_description<Set>());
}

TEST_CASE("a type lists its direct needs, and all of them in the order of starting") {
    Registry registry;
    registry.add<A>();
    CHECK(joined(registry.needs<A>().direct) == "B");
    CHECK(joined(registry.needs<A>().all) == "C E D B");
    CHECK(joined(registry.needs<B>().direct) == "C D");
    CHECK(registry.needs<E>().all.empty());
}

TEST_CASE("require registers both types, and adds one need after the type's own") {
    Registry registry;
    registry.require<D, Lamp>().require<D, Lamp>();
    CHECK(names(registry.behaviours()) == "D E Lamp");
    CHECK(joined(registry.needs<D>().direct) == "E Lamp");
    CHECK(joined(registry.add<A>().needs<A>().all) == "C E Lamp D B");
}

TEST_CASE("what is required of a base is required of its subclasses") {
    CHECK(joined(Registry{}.add<SubC>().require<C, E>().needs<SubC>().direct) == "E");
}

TEST_CASE("require is refused once a world is made, but not on a copy of the registry") {
    Registry registry;
    const World world{registry.add<C, E>()};
    CHECK_REFUSED((registry.require<C, E>()), "before a world is made");

    Registry copy = registry;
    CHECK(joined(copy.require<C, E>().needs<C>().direct) == "E");
    CHECK(registry.needs<C>().direct.empty());
}

TEST_CASE("a cycle of needs is an error with the chain, and registers nothing") {
    Registry registry;
    CHECK_REFUSED(registry.add<Selfish>(), "Selfish -> Selfish");
    CHECK_REFUSED(registry.add<Farm>(), "Hen -> Egg -> Hen");
    CHECK(registry.behaviours().empty());
}

TEST_CASE("a require that would close a cycle changes nothing") {
    Registry registry;
    registry.add<E>();
    CHECK_REFUSED((registry.require<E, A>()), "E -> A -> B -> D -> E");
    CHECK(names(registry.behaviours()) == "E");
    CHECK(registry.needs<E>().direct.empty());
}

TEST_CASE("a subclass cannot need a type that needs its base") {
    CHECK_REFUSED(Registry{}.add<SubE>(), "SubE -> D -> SubE");
}

TEST_CASE("a behaviour cannot set up a subsystem") {
    CHECK_REFUSED(Registry{}.add<Rainmaker>(), "set-up to the subsystem weather");
}

}  // namespace troupe::test::registry_test

#include "core/logged.hpp"

namespace troupe::test::update_order_test {
namespace {

struct B : Logged<B, "B"> {};
struct M : Logged<M, "M"> {};
struct Z : Logged<Z, "Z"> {};

/// Its name comes first, so only its clauses can make it wait.
template <class... Clauses>
struct A : Logged<A<Clauses...>, "A", Clauses...> {};

/// Its name comes after B's and M's.
template <class... Clauses>
struct Y : Logged<Y<Clauses...>, "Y", Clauses...> {};

template <class... Clauses>
struct Idle : Behaviour {
    static void describe(BehaviourType<Idle>& type) {
        type.name("Zidle");
        (Clauses::apply(type), ...);
    }
};

struct NeedsB : Logged<NeedsB, "NeedsB", Needs<B>> {};
struct SubB : Extending<SubB, "SubB", B> {};
struct Left : Extending<Left, "Left", Z, After<Z>> {};
struct Right : Extending<Right, "Right", Z, After<Z>> {};

struct Paper;
struct Rock : Logged<Rock, "Rock", After<Paper>> {};
struct Scissors : Logged<Scissors, "Scissors", After<Rock>> {};
struct Paper : Logged<Paper, "Paper", After<Scissors>> {};

template <Name Called, class... Clauses>
struct Service : Subsystem {
    static void describe(BehaviourType<Service>& type) {
        type.name(Called.text.data());
        (Clauses::apply(type), ...);
    }

    void phase(Phase now, float /*dt*/) override {
        if (now == Phase::update) {
            trails.updated.add(Called.text.data());
        }
    }
};

/// The updates of one step, in a world that knows `Others` too, with an actor for each of `T`.
template <class... T, class... Others>
std::string updates(std::type_identity<Others>...) {
    World world = world_of<T..., Others...>();
    (world.spawn<T>(), ...);
    world.step();
    return trails.updated.take();
}

}  // namespace

TEST_CASE("unrelated types update by name, however they were registered and spawned") {
    CHECK(updates<Z, B, M>() == "B M Z");
    CHECK(updates<M, Z, B>() == "B M Z");
}

TEST_CASE("phases come before names and needs") {
    CHECK(updates<A<In<Phase::late>>, B, Y<In<Phase::input>, Needs<M>>>() == "Y B M A");
    CHECK(updates<A<In<Phase::late>>, Y<In<Phase::physics>>, Z>() == "Z Y A");
}

TEST_CASE("a type updates after what it needs, also through one that does not update") {
    CHECK(updates<A<Needs<Z>>>() == "Z A");
    CHECK(updates<A<Needs<Idle<Needs<Z>>>>>() == "Z A");
}

TEST_CASE("a need that does not update in the phase holds nothing back") {
    CHECK(updates<A<Needs<Idle<>>>, B>() == "A B");
    CHECK(updates<A<Needs<Y<In<Phase::late>>>>, B>() == "A B Y");
}

TEST_CASE("before and after win over names") {
    CHECK(updates<B, Y<Before<B>>>() == "Y B");
    CHECK(updates<A<After<Z>>, Z>() == "Z A");
}

TEST_CASE("before wins over a need, whether direct or not") {
    CHECK(updates<Y<Needs<B>, Before<B>>>() == "Y B");
    CHECK(updates<Y<Needs<NeedsB>, Before<B>>>() == "Y B NeedsB");
}

TEST_CASE("going before one need still leaves a type after that need's own") {
    using Needed = Y<Needs<Z>>;
    CHECK(updates<A<Needs<Needed>, Before<Needed>>>() == "Z A Y");
}

TEST_CASE("what is said of a type holds for its subclasses") {
    CHECK(updates<A<After<B>>, SubB>() == "SubB A");
    CHECK(updates<Y<Before<B>>, SubB>() == "Y SubB");
    CHECK(updates<NeedsB, SubB>() == "B SubB NeedsB");
}

TEST_CASE("two subclasses can each go after their base") {
    CHECK(updates<Right, Left, Z>() == "Z Left Right");
}

TEST_CASE("before and after ignore a type that is not registered") {
    CHECK(updates<A<After<Z>>, B>() == "A B");
    CHECK(Registry{}.add<A<After<Z>>>().behaviours().size() == 1);
}

TEST_CASE("registering a type that needs others does not reorder them") {
    CHECK(updates<B, M, Z>(std::type_identity<A<Needs<Z, M>>>{}) == "B M Z");
}

TEST_CASE("a cycle of before and after is an error with the chain") {
    CHECK_REFUSED((world_of<Rock, Paper, Scissors>()), "Scissors -> Paper -> Rock -> Scissors");
}

TEST_CASE("subsystems take each phase by their needs and then by name, ahead of behaviours") {
    using Air = Service<"air", Needs<Service<"sun">>>;
    using Clock = Service<"clock">;
    CHECK(updates<A<Needs<Air, Clock>>>() == "clock sun air A");
}

}  // namespace troupe::test::update_order_test

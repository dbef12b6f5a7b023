// The validators must pass for sound structures, and fail for damaged ones.

#include "core/world/engine.hpp"

#include <troupe/core/messages.hpp>

#include <doctest/doctest.h>

#include <string>

namespace troupe::test {
namespace {

struct Heavy : Behaviour {
    std::array<char, 64> load{};

    static void describe(BehaviourType<Heavy>& type) { type.name("Heavy"); }
};

struct Inspected {
    World world{Registry{}.add<Heavy>()};
    core::Lane& lane = detail::Access::engine(world).main();
    Actor parent = world.spawn();
    Actor child = world.spawn<Heavy>({.parent = parent});
};

std::string verdict(const char* fault) {
    return fault == nullptr ? "sound" : fault;
}

}  // namespace

TEST_CASE_FIXTURE(Inspected, "the actor store's validator finds a damaged tree or record") {
    world.spawn().destroy();
    CHECK(verdict(lane.actors().validate()) == "sound");

    auto& links = const_cast<core::TreeLinks&>(lane.actors().tree_links()[core::slot_of(child)]);
    ++links.depth;
    CHECK(verdict(lane.actors().validate()) == "a child's depth is wrong");
    --links.depth;

    lane.actors().unlink(core::slot_of(child));
    CHECK(verdict(lane.actors().validate()) == "an actor is missing from the tree");
    lane.actors().link(core::slot_of(child), core::slot_of(parent));

    detail::BehaviourBits& bits = detail::Access::bits(*child.get<Heavy>());
    const detail::BehaviourBits own =
        std::exchange(bits, detail::BehaviourBits{core::slot_of(parent)});
    CHECK(verdict(lane.actors().validate()).starts_with("a behaviour is not of the actor"));
    bits = own;
}

TEST_CASE_FIXTURE(Inspected, "the queue's validator finds a damaged entry or count") {
    for (int count = 0; count < 5000; ++count) {
        child.send(SetParent{parent});
    }
    CHECK(verdict(lane.queue().validate()) == "sound");

    detail::RunHeader& last = lane.queue().mailbox().run->header;
    ++last.words;
    CHECK(verdict(lane.queue().validate()) == "an entry's size is impossible");
    --last.words;

    ++lane.queue().mailbox().pushed;
    CHECK(verdict(lane.queue().validate()) == "the count of entries is wrong");
    --lane.queue().mailbox().pushed;
}

#if TROUPE_POISONS
TEST_CASE_FIXTURE(Inspected, "a destroyed behaviour and a delivered message are poisoned") {
    const char* load = child.get<Heavy>()->load.data();
    parent.send(SetParent{});
    const void* message = lane.queue().front().message;
    CHECK(__asan_address_is_poisoned(load) + __asan_address_is_poisoned(message) == 0);
    child.destroy();
    world.step();
    CHECK(__asan_address_is_poisoned(load) == 1);
    CHECK(__asan_address_is_poisoned(message) == 1);
}
#endif

}  // namespace troupe::test

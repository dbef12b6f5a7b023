#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "hop.hpp"

#include <doctest/doctest.h>

TEST_CASE("a kicked actor leaps, and lands once") {
    troupe::World world{troupe::stock_registry().add<Hop>(),
                        {.on_error = troupe::OnError::rethrow}};
    const troupe::Actor box = world.spawn<Hop>();
    const troupe::Probe<Landed> landed{box};

    box.send(Kick{});
    world.advance(0.5);
    CHECK(box.get<troupe::Hierarchy>()->position().y > 1);
    CHECK(landed.empty());

    world.advance(2);
    CHECK(box.get<troupe::Hierarchy>()->position().y == doctest::Approx(0));
    CHECK(landed.size() == 1);
}

#include "support/play.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/weapon.hpp>
#include <troupe/scene/trace.hpp>

#include <sstream>

using namespace troupe;
using namespace troupe::test;

namespace {

constexpr const char* range = R"({"actors": [
    {"name": "gun", "behaviours": ["CoolDown", {"type": "Magazine", "capacity": 1, "reload_seconds": 0}],
     "wires": [{"on": "Fired", "to": "/can", "send": "Damage", "with": {"amount": 100}}]},
    {"name": "can", "behaviours": ["Health"],
     "wires": [{"on": "Died", "send": "Destroy"}, {"on": "Destroyed", "to": "/gun"}]}]})";

void shoot(Play& play) {
    const Actor can = play.at("/can");
    play.at("/gun").send(Fire{});
    play.at("/gun").send(Fire{});
    play.steps(2);
    can.send(Damage{1});
    play.steps(1);
}

}  // namespace

TEST_CASE("a trace has each delivery with its cause and its outcome") {
    std::ostringstream out;
    Play play{range};
    start_trace(play.world, out);
    shoot(play);
    CHECK(
        out.str() ==
        R"({"step": 1, "id": 1, "cause": null, "type": "Fire", "from": null, "to": "/gun", "with": {}, "outcome": "handled"}
{"step": 1, "id": 2, "cause": null, "type": "Fire", "from": null, "to": "/gun", "with": {}, "outcome": "stopped"}
{"step": 1, "id": 3, "cause": 1, "type": "Fired", "from": "/gun", "to": "/gun", "with": {}, "outcome": "handled"}
{"step": 1, "id": 4, "cause": 1, "type": "Emptied", "from": "/gun", "to": "/gun", "with": {}, "outcome": "unhandled"}
{"step": 1, "id": 5, "cause": 3, "type": "Damage", "from": "/gun", "to": "/can", "with": {"amount": 100}, "outcome": "handled"}
{"step": 1, "id": 6, "cause": 5, "type": "Died", "from": "/can", "to": "/can", "with": {}, "outcome": "handled"}
{"step": 1, "id": 7, "cause": 6, "type": "Destroy", "from": "/can", "to": "/can", "with": {}, "outcome": "handled"}
{"step": 1, "id": 8, "cause": 7, "type": "Destroyed", "from": "/can", "to": "/can", "with": {"actor": "/can"}, "outcome": "handled"}
{"step": 1, "id": 9, "cause": 8, "type": "Destroyed", "from": "/can", "to": "/gun", "with": {"actor": "/can"}, "outcome": "unhandled"}
{"step": 2, "id": 10, "cause": 1, "type": "Reload", "from": "/gun", "to": "/gun", "with": {}, "outcome": "handled"}
{"step": 3, "id": 11, "cause": null, "type": "Damage", "from": null, "to": null, "with": {"amount": 1}, "outcome": "dead"}
)");
}

TEST_CASE("tracing does not change a run") {
    std::ostringstream out;
    Play traced{range};
    Play plain{range};
    start_trace(traced.world, out);
    shoot(traced);
    shoot(plain);
    CHECK(traced.world.hash() == plain.world.hash());
}

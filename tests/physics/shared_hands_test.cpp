// A client's hands on the host's bodies and mechanisms.

#include "lab.hpp"
#include "net/room.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/joint.hpp>
#include <troupe/xr/xr.hpp>

namespace troupe::test {
namespace {

Registry with_everything() {
    Registry registry = with_net();
    add_physics(registry);
    return registry;
}

struct Workshop : Room {
    explicit Workshop(const std::string& actors)
        : Room{R"({"actors": [)" + floor_actor + actors + R"(
            {"name": "rig", "behaviours": ["XrRig"], "children": [
              {"behaviours": [{"type": "XrController", "hand": "left"}, "Grabber"]}, {"behaviours": ["Grabber"]}]}]})",
               with_everything()} {}
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    ~Workshop() { CHECK(guest.log == ""); }

    void hand(const SimulateHand& change, int count = 1) {
        guest.world.find("@xr").send(change);
        static_cast<void>(until([&count] { return count-- == 0; }));
    }
    bool both_have(const char* path, glm::vec3 place, float tolerance = 0.005F) {
        return until([&] {
            return glm::distance(host.position(path), place) < tolerance &&
                   glm::distance(guest.position(path), place) < tolerance;
        });
    }

    Play& guest = join();
};

}  // namespace

TEST_CASE("a body in a client's hand stops at a wall, and pushes the host's other bodies") {
    Workshop shop{R"(
        {"position": [0, 1, -1.5], "behaviours": ["Shape"]},
        {"name": "it", "position": [0, 0.05, 0], "behaviours": ["Replicated", "Grabbable", {"type": "Shape", "size": 0.1}, "Body"]},
        {"name": "box", "position": [0.3, 0.1, 0], "behaviours": ["Replicated", {"type": "Shape", "size": 0.2}, "Body"]},)"};
    shop.hand({.position = glm::vec3{0, 0.05F, 0}, .squeeze = 1});
    for (int step = 0; step <= 100; ++step) {
        shop.hand({.position = glm::vec3{static_cast<float>(step) / 200, 0.08F, 0}});
    }
    CHECK(shop.both_have("/it", {0.5F, 0.08F, 0}));
    CHECK(shop.host.position("/box").x > 0.6F);
    shop.hand({.position = glm::vec3{0, 1, 0}}, 5);
    shop.hand({.position = glm::vec3{0, 1, -1.2F}});
    CHECK(shop.both_have("/it", {0, 1, -0.95F}));
    shop.hand({.squeeze = 0});
    CHECK(shop.both_have("/it", {0, 0.05F, -0.95F}, 0.1F));
    CHECK(shop.until([&] { return !shop.guest.at("/it").get<Body>()->enabled; }));
}

TEST_CASE("a drawer with a joint stays on its rail in a client's hand, from the first step") {
    Workshop shop{R"({"name": "it", "position": [0, 1, 0], "behaviours": ["Replicated", "Grabbable",
        {"type": "Shape", "size": 0.1}, "Body", {"type": "Joint", "kind": "slider", "axis": [0, 0, 1], "min": 0, "max": 0.3}]},)"};
    shop.hand({.position = glm::vec3{0, 1, 0}, .squeeze = 1});
    shop.hand({.position = glm::vec3{0.2F, 1.2F, 0.2F}});
    CHECK(std::abs(shop.guest.position("/it").x) < 0.002F);
    shop.hand({}, 40);
    CHECK(shop.both_have("/it", {0, 1, 0.2F}));
    shop.hand({.squeeze = 0}, 30);
    CHECK(shop.both_have("/it", {0, 1, 0.2F}));
}

TEST_CASE("the host counts a client's turns of a valve, and its wires run once") {
    Workshop shop{R"({"name": "tally", "behaviours": ["Counter"]},
        {"name": "it", "position": [0, 1, 0], "behaviours": ["Replicated", {"type": "Grabbable", "radius": 0.2},
          {"type": "Turnable", "min": 0, "max": 720, "marks": {"open": 720}}],
         "wires": [{"on": "Reached", "to": "/tally", "send": "Count"}]},)"};
    for (int degrees = 0; degrees <= 760; degrees += 5) {
        const glm::quat turn =
            glm::angleAxis(glm::radians(static_cast<float>(degrees)), glm::vec3{0, 1, 0});
        shop.hand({.position = glm::vec3{0, 1, 0} + (turn * glm::vec3{0.15F, 0, 0}), .squeeze = 1});
    }
    shop.hand({.squeeze = 0}, 30);
    CHECK(shop.agrees(shop.guest, "/it", "Turnable.angle"));
    CHECK(shop.host.at("/it").value("Turnable.angle").as<float>() == doctest::Approx(720));
    CHECK(shop.host.at("/tally").value("Counter.value") == Value{1});
    CHECK(shop.guest.at("/tally").value("Counter.value") == Value{0});

    shop.host.at("/it").set("Turnable.angle", 90);
    Play& late = shop.join();
    for (Play* client : {&shop.guest, &late}) {
        CHECK(shop.agrees(*client, "/it", "Turnable.angle"));
        CHECK(shop.agrees(*client, "/it", "rotation"));
        CHECK(shop.agrees(*client, "/it", "Turnable.rest"));
    }
}

TEST_CASE("a host that sets or locks a mechanism takes it out of a client's hand") {
    Workshop shop{
        R"({"name": "it", "position": [0, 1, 0], "behaviours": ["Replicated", "Slidable"]},)"};
    const Probe<Released> released{shop.host.at("/it")};
    shop.hand({.hand = Hand::left, .position = glm::vec3{0, 1, 0}, .squeeze = 1});
    shop.hand({.hand = Hand::left, .position = glm::vec3{0, 1.2F, 0}});
    REQUIRE(shop.both_have("/it", {0, 1.2F, 0}, 1e-5F));
    float end = 1.2F;
    SUBCASE("set") {
        shop.host.at("/it").set("Slidable.offset", -0.5);
        end = 0.5F;
    }
    SUBCASE("lock") {
        shop.host.at("/it").set("Slidable.enabled", false);
    }
    shop.hand({.hand = Hand::left, .position = glm::vec3{0, 1.4F, 0}});
    REQUIRE(shop.until([&] { return !released.empty(); }));
    CHECK(released[0].cancelled);
    CHECK(released[0].hand == Hand::left);
    CHECK(shop.both_have("/it", {0, end, 0}));
    CHECK(shop.agrees(shop.guest, "/it", "Slidable.offset"));
    CHECK_FALSE(shop.guest.at("/it").get<Grabbable>()->grabber());
}

TEST_CASE("the host hears of both of a client's hands, and the object stays lent until the last") {
    Workshop shop{
        R"({"name": "it", "position": [0, 1, 0], "behaviours": ["Replicated", {"type": "Grabbable", "hands": 2}]},)"};
    const Probe<Grabbed> grabbed{shop.host.at("/it")};
    const Probe<Released> released{shop.host.at("/it")};
    shop.hand({.position = glm::vec3{0, 1, 0}, .squeeze = 1});
    shop.hand({.hand = Hand::left, .position = glm::vec3{0, 1, 0}, .squeeze = 1});
    shop.hand({.squeeze = 0});
    shop.hand({.hand = Hand::left, .position = glm::vec3{1, 1, 0}});
    CHECK(shop.both_have("/it", {1, 1, 0}));
    shop.hand({.hand = Hand::left, .squeeze = 0});
    REQUIRE(shop.until([&] { return released.size() == 2; }));
    REQUIRE(grabbed.size() == 2);
    CHECK(grabbed[1].hands == 2);
    CHECK(grabbed[1].hand == Hand::left);
    CHECK(released[0].hand == Hand::right);
    CHECK(released[1].hand == Hand::left);
    CHECK(released[0].still_held);
    CHECK_FALSE(released[1].still_held);
}

}  // namespace troupe::test

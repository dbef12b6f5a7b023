#include "stage.hpp"

#include <doctest/doctest.h>

namespace troupe::test {
namespace {

struct Wired : Stage {
    /// What is heard when /a, with these wires, is hit.
    Strings heard(const std::string& wires, const Hit& hit = {}) {
        load(R"({"prefabs": {"p": {"wires": [{"on": "Note", "to": "/b"}]}}, "actors": [
                 {"name": "b", "behaviours": ["Ear", "Gun"]},
                 {"name": "a", "prefab": "p", "wires": [)" +
             wires + "]}]}");
        diary().clear();
        world.find("/a").send(hit);
        world.step();
        CHECK(log.empty());
        return diary();
    }
};

TEST_CASE_FIXTURE(Wired, "a wire passes its message on") {
    CHECK(heard(R"({"on": "Hit", "to": "../b"})", {.amount = 4}) == Strings{"/b hit 4"});
}

TEST_CASE_FIXTURE(Wired, "a wire sends another message to its own actor, past inherited wires") {
    CHECK(
        heard(
            R"({"on": "Hit", "send": "Note", "with": {"text": "ouch", "size": {"$from": "amount"}}})",
            {.amount = 4}) == Strings{"/b ouch 4"});
}

TEST_CASE_FIXTURE(Wired, "a wire acts only when its fields match") {
    CHECK(heard(R"({"on": "Hit", "when": {"kind": "ice"}, "to": "/b", "with": {"amount": 1}},
                   {"on": "Hit", "when": {"kind": "fire"}, "to": "/b", "with": {"amount": 2, "by": "."}})",
                {.kind = "fire"}) == Strings{"/b hit 2/a"});
}

TEST_CASE_FIXTURE(Wired, "a wire sets properties") {
    heard(
        R"({"on": "Hit", "to": "/b", "send": "Set", "with": {"property": "color", "value": "#0f0"}},
             {"on": "Hit", "to": "/b", "send": "Set",
              "with": {"property": "Gun.damage", "value": {"$from": "amount"}}})",
        {.amount = 3});
    CHECK(at<Paint>("/b").color == Color{0, 1, 0});
    CHECK(at<Gun>("/b").damage == 3);
}

TEST_CASE_FIXTURE(Wired, "a path in a wire's Set starts from the actor that holds the wire") {
    heard(R"({"on": "Hit", "to": "/b", "send": "Set",
              "with": {"property": "Gun.target", "value": "."}})");
    CHECK(at<Gun>("/b").target == world.find("/a"));
}

}  // namespace
}  // namespace troupe::test

// A recording as a regression test: it is replayed by a program whose behaviours have changed.

#include "support/play.hpp"

#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>

#include <map>

using namespace troupe;
using namespace troupe::test;

namespace {

enum class Edition : std::uint8_t { first, faster, with_new_field, without_field };

template <Edition Which>
struct Runner : Behaviour {
    int place = 0;
    int laps = 0;
    int breaths = 0;

    static void describe(BehaviourType<Runner>& type) {
        type.name("Runner").state("place", &Runner::place);
        if (Which != Edition::without_field) {
            type.state("laps", &Runner::laps);
        }
        if (Which == Edition::with_new_field) {
            type.state("breaths", &Runner::breaths);
        }
    }
    void update(float /*dt*/) override {
        place += Which == Edition::faster && world().steps() > 2 ? 99 : 1;
        ++breaths;
    }
};

constexpr const char* track = R"({"actors": [{"name": "a", "behaviours": ["Runner", "Spin"]}]})";

template <Edition Which>
std::string log_of_replay(const ReplayOptions& options = {}) {
    Play first{track, stock_registry().add<Runner<Edition::first>>()};
    const std::string recording = (first.path() / "run.jsonl").string();
    start_recording(first.world, recording);
    first.steps(5);
    stop_recording(first.world);

    Play second{track, stock_registry().add<Runner<Which>>()};
    REQUIRE(play_inputs(second.world, recording, options) == 5);
    second.steps(5);
    CHECK(second.world.quitting() == !second.log.empty());
    return second.log;
}

struct Oddments {
    Actor actor{};
    Ticket ticket{};
    std::map<std::string, std::string> bytes{};

    static void describe(MessageType<Oddments>& type) {
        type.name("Oddments")
            .field("actor", &Oddments::actor)
            .field("ticket", &Oddments::ticket)
            .field("bytes", &Oddments::bytes);
    }
};

struct Drawer : Behaviour {
    Oddments kept;

    static void describe(BehaviourType<Drawer>& type) {
        type.name("Drawer").state("kept", &Drawer::kept).handles<&Drawer::keep>();
    }
    void keep(const Oddments& oddments) { kept = oddments; }
};

}  // namespace

TEST_CASE("a replay names the step and the type of a behaviour that has become faster") {
    CHECK_SAYS(log_of_replay<Edition::faster>(),
               "differs from the recording at step 3, in Runner; they last agreed at step 2");
    CHECK(log_of_replay<Edition::faster>({.compare = false}) == "");
}

TEST_CASE("a field that is added later does not spoil a recording") {
    CHECK(log_of_replay<Edition::with_new_field>() == "");
}

TEST_CASE("a replay names a recorded field that is gone") {
    CHECK_SAYS(log_of_replay<Edition::without_field>(), R"(Runner (which no longer has "laps"))");
}

TEST_CASE("a posted dead actor, ticket and bytes that are not UTF-8 are replayed as they were") {
    const char* scene = R"({"actors": [{"name": "a", "behaviours": ["Drawer"]}, {"name": "b"}]})";
    Play first{scene, stock_registry().add<Drawer>()};
    Play second{scene, stock_registry().add<Drawer>()};
    const auto prepare = [](const Play& play) {
        const Actor doomed = play.at("/b");
        doomed.destroy();
        return Oddments{doomed, play.at("/a").send_after(9, Destroy{}), {{"\xfd", "\xff\xfe"}}};
    };
    const std::string recording = (first.path() / "run.jsonl").string();
    const Oddments posted = prepare(first);
    const Oddments expected = prepare(second);
    start_recording(first.world, recording);
    first.world.post(first.at("/a"), posted);
    first.steps(1);
    play_inputs(second.world, recording);
    second.steps(1);
    const Oddments& kept = second.at("/a").get<Drawer>()->kept;
    CHECK(kept.actor == expected.actor);
    CHECK(kept.ticket.active());
    CHECK(kept.bytes == expected.bytes);
    CHECK(second.log == "");
}

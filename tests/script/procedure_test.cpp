#include "game.hpp"

#include <troupe/behaviours/procedure.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe::test {
namespace {

using namespace training;

const std::string job = R"(
    {"name": "a", "lane": "west", "behaviours": ["Visual", "Counter"]}, {"name": "b", "behaviours": ["Visual", "Counter"]},
    {"name": "tank", "behaviours": [{"type": "Variables", "values": {"bar": 6}}]},
    {"name": "job", "behaviours": ["Counter", {"type": "Procedure", "steps": [
      {"name": "a", "group": "both", "prompt": "Do a", "from": "/a", "on": "Count", "highlight": ["/a"],
       "hint": "It is a", "hint_after": 1},
      {"name": "b", "group": "both", "prompt": "Do b", "from": "../b", "on": "Count", "when": {"amount": 2},
       "highlight": ["/b"]},
      {"name": "vent", "using": {"bar": "/tank:Variables.bar"}, "if": "bar < 1"},
      {"name": "seat", "on": "Socketed", "when": {"object": "../b"}}],
     "rules": [
      {"name": "early", "prompt": "Not yet", "on": "Socketed", "before": "vent"},
      {"name": "again", "after": "a", "from": "/a", "on": "Count"},
      {"name": "high", "using": {"bar": "/tank:Variables.bar"}, "if": "bar > 8"}]}]})";

struct Job : Game {
    Job() : Game{job} {}
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { CHECK(log == ""); }

    [[nodiscard]] std::string shown(const std::string& field) const {
        return at("/job").value("Procedure." + field).text();
    }
    void set_bar(double bar) {
        at("/tank").set("Variables.bar", bar);
        steps(2);
    }
    void seat(const char* object) { send("/job", "Socketed", Value::Map{{"object", object}}); }
    [[nodiscard]] std::size_t outlined() {
        const DrawList& list = world.subsystem<Visuals>().draw_list();
        return list.outlines.empty() ? 0 : list.outlines[0].instances.size();
    }
};

std::string faults_of_procedure(const std::string& fields) {
    return faults_of(R"({"name": "v", "behaviours": [{"type": "Turnable", "marks": {"open": 9}}]},
                        {"behaviours": [{"type": "Procedure", )" +
                     fields + "}]}");
}

}  // namespace

TEST_CASE("a procedure takes a group in any order, then the rest in turn, and times each step") {
    Job run;
    const Probe<StepStarted> started{run.at("/job")};
    const Probe<ProcedureDone> done{run.at("/job")};
    CHECK(run.shown("prompt") == "Do a");
    CHECK(run.outlined() == 2);
    run.send("/b", "Count");
    run.steps(29);
    run.send("/b", "Count", Value::Map{{"amount", 2}});
    CHECK(run.shown("step") == "a");
    CHECK(run.outlined() == 1);
    run.steps(14);
    run.send("/a", "Count");
    CHECK(run.shown("step") == "vent");
    run.set_bar(0);
    run.seat("/a");
    CHECK(done.empty());
    run.at("/b").set_name("renamed");
    run.seat("/renamed");
    REQUIRE(done.size() == 1);
    CHECK(started.size() == 4);
    CHECK(done[0].mistakes == 0);
    CHECK(done[0].times ==
          Value{Value::Map{{"a", 0.25}, {"b", 0.5}, {"vent", 0.033}, {"seat", 0.033}}});
    CHECK(done[0].seconds == 0.817);
    CHECK(run.shown("step") == "");
    run.steps(5);
    run.send("/a", "Count");
    CHECK(done.size() == 1);
    CHECK(run.shown("mistakes") == "0");

    run.send("/job", "StartProcedure");
    CHECK(run.shown("step") == "a");
    CHECK(run.get("/job", "Procedure.seconds") < 0.02);
}

TEST_CASE("rules count mistakes only while they apply, and a condition only as it begins to hold") {
    Job run;
    const Probe<Mistake> mistakes{run.at("/job")};
    run.seat("/b");
    CHECK(run.shown("warning") == "Not yet");
    run.send("/a", "Count");
    CHECK(run.shown("warning") == "");
    run.send("/a", "Count");
    for (const double bar : {9, 10, 6, 9}) {
        run.set_bar(bar);
    }
    CHECK(run.get<std::vector<std::string>>("/job", "Procedure.broken") ==
          std::vector<std::string>{"early", "again", "high", "high"});
    REQUIRE(mistakes.size() == 4);
    CHECK(mistakes[0].step == "a");
    CHECK(mistakes[1].step == "b");
}

TEST_CASE("a hint comes once, after a delay that a pause does not count") {
    Job run;
    const Probe<StepHinted> hinted{run.at("/job")};
    run.steps(59);
    run.world.pause();
    run.steps(60);
    CHECK(run.shown("hint") == "");
    run.world.pause(false);
    run.steps(1);
    CHECK(run.shown("hint") == "It is a");
    run.steps(120);
    CHECK(hinted.size() == 1);
    run.send("/a", "Count");
    CHECK(run.shown("hint") == "");
}

TEST_CASE("a procedure goes on from a save, and keeps what is done when its steps change") {
    Job run;
    run.send("/a", "Count");
    Resumed resumed{run};
    for (World* world : {&run.world, &resumed.world}) {
        world->find("/b").send(world->message("Count", Value::Map{{"amount", 2}}));
        world->step();
        CHECK(world->find("/job").get<Procedure>()->step() == "vent");
    }
    CHECK(resumed.world.hash() == run.world.hash());

    Procedure& procedure = *run.at("/job").get<Procedure>();
    std::vector<Procedure::Step> steps = procedure.steps();
    steps.erase(steps.begin() + 2);
    procedure.set_steps(steps);
    CHECK(procedure.step() == "seat");
}

TEST_CASE("a step that reads a destroyed actor says so, once") {
    Job run;
    run.send("/a", "Count");
    run.send("/b", "Count", Value::Map{{"amount", 2}});
    run.at("/tank").destroy();
    run.steps(5);
    CHECK_SAYS(std::exchange(run.log, ""),
               R"(the step "vent" can never be done, since /tank is gone)");
    CHECK(run.world.statistics().warnings == 1);
}

TEST_CASE("check says which step or rule is at fault") {
    CHECK(faults_of(job + R"(, {"wires": [{"on": "Socketed", "to": "/job"}]})") == "");
    for (
        const auto& [fields, words] : std::vector<std::pair<std::string, std::string>>{
            {R"("steps": [{"name": "x", "on": "Reached"}])",
             R"(the step "x": nothing sends Reached)"},
            {R"("steps": [{"name": "x", "from": "/v", "on": "StateEntered"}])",
             "nothing sends StateEntered to /v"},
            {R"("steps": [])", R"(needs "steps")"},
            {R"("steps": [{"on": "Count"}])", R"(step 1 needs a "name")"},
            {R"("steps": [{"name": "x"}])", R"(the step "x": it needs "on")"},
            {R"("steps": [{"name": "x", "on": "Cuont"}])", R"(did you mean "Count")"},
            {R"("steps": [{"name": "x", "if": "true"}, {"name": "x", "if": "true"}])", "same name"},
            {R"("steps": [{"name": "x", "if": "bar > 1"}])", "bar"},
            {R"("steps": [{"name": "x", "on": "Count", "from": "/w"}])", R"(no actor at "/w")"},
            {R"("steps": [{"name": "x", "on": "Grabbed", "when": {"object": "/w"}}])",
             R"(no actor at "/w")"},
            {R"("steps": [{"name": "x", "if": "true", "sound": "none.wav"}])", "none.wav"},
            {R"("steps": [{"name": "x", "from": "/v", "on": "Reached", "when": {"mark": "opne"}}])",
             R"(did you mean "open")"},
            {R"("rules": [{"name": "x", "on": "Count", "before": "y"}])",
             R"(no step named "y")"}}) {
        CHECK_SAYS(faults_of_procedure(fields), words);
    }
}

TEST_CASE("a wire computes and copies the entries of an object, in their order, after a save too") {
    Game game{R"({"name": "it", "behaviours": [{"type": "Variables", "values": {"n": 4}}],
        "wires": [{"on": "Count", "using": {"n": ".:Variables.n"}, "send": "ProcedureDone", "with": {"times":
          {"z": {"$from": "amount"}, "y": "fixed", "x": {"$value": "n * 2"}}}}]})"};
    Resumed resumed{game};
    for (World* world : {&game.world, &resumed.world}) {
        const Probe<ProcedureDone> done{world->find("/it")};
        world->find("/it").send(world->message("Count", Value::Map{{"amount", 3}}));
        world->step();
        CHECK(done.back().times.text() ==
              Value{Value::Map{{"z", 3}, {"y", "fixed"}, {"x", 8}}}.text());
    }
    CHECK_SAYS(faults_of(R"({"wires": [{"on": "Count", "send": "ProcedureDone",
                             "with": {"times": {"z": {"$from": "amuont"}}}}]})"),
               R"(did you mean "amount")");
}

}  // namespace troupe::test

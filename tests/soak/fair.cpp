#include "soak/fair.hpp"

#include "scene/create/scene_state.hpp"

#include <troupe/behaviours/counter.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/core/messages.hpp>
#include <troupe/scene/world_control.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/stock.hpp>
#include <troupe/visuals/visuals.hpp>

#ifdef TROUPE_PHYSICS
#include <troupe/physics/physics.hpp>
#endif

namespace troupe::test {
namespace {

// Outside the world, so that loading a save does not take them back.
Fair::Counts* totals = nullptr;

struct Greeting {
    std::string words;

    static void describe(MessageType<Greeting>& type) {
        type.name("Greeting").field("words", &Greeting::words);
    }
};

/// Lets in a visitor now and then, who stays for a few steps.
class Gate : public Behaviour {
public:
    Prefab visitor;
    Actor other;

    static void describe(BehaviourType<Gate>& type) {
        type.name("Gate")
            .needs<Proximity>()
            .property("visitor", &Gate::visitor)
            .property("other", &Gate::other)
            .state("turn", &Gate::turn_)
            .handles<&Gate::hear_timer>()
            .handles<&Gate::count_wire>()
            .listens<&Gate::see_off>()
            .listens<&Gate::overhear>();
    }

    void update(float /*dt*/) override {
        if (++turn_ % 10 == 0) {
            admit();
        }
    }

private:
    void admit() {
        const std::string name = "visitor number " + std::to_string(1'000'000 + ++totals->visitors);
        const glm::vec3 place{static_cast<float>(totals->visitors), 0, 0};
        const Actor guest = world().spawn(
            visitor, {.name = name, .parent = actor(), .position = place, .tags = {name, "guest"}});
        guest.set("Label.text", name);
        guest.set("color", Color{static_cast<float>(totals->visitors % 9973) / 9973, 0, 0});
        guest.add_tag("also " + name);
        guest.send_after(0.2, Destroy{});
        guest.send_after(1e6, Greeting{name});
        actor().send_after(0.1, Greeting{name});
        actor().send_after(1e6, Greeting{name}).cancel();
        listen<&Gate::see_off>(guest);
        listen<&Gate::overhear>(other).cancel();
        world().broadcast(Greeting{name}, name);
        world().broadcast(Greeting{name}, "nobody like " + name);
        static_cast<void>(world().subsystem<Proximity>().nearest(place, 5, "near " + name));
    }

    void hear_timer(const Greeting& /*message*/) { ++totals->timers; }
    void count_wire(const Count& /*message*/) { ++totals->wired; }
    void see_off(const Destroyed& /*message*/) { ++totals->farewells; }
    void overhear(const Greeting& /*message*/) {}

    int turn_ = 0;
};

Registry registry() {
    Registry all = stock_registry();
#ifdef TROUPE_PHYSICS
    add_physics(all);
#endif
    return all.add<Gate>();
}

constexpr const char* scene = R"({
  "prefabs": {"spark": {"behaviours": ["Visual", {"type": "Lifetime", "seconds": 0.1}],
                        "tags": ["spark of EDITION"]}},
  "actors": [
    {"name": "player", "position": [0, 0, 0], "behaviours": [{"type": "Health", "max": EDITION}]},
    {"name": "stall EDITION", "tags": ["of EDITION"], "behaviours": ["Label"], "bindings": [
      {"property": "Label.text", "from": "/player:Health.max", "format": "EDITION {}"}]},
    {"name": "fire", "behaviours": [{"type": "Spawner", "prefab": "spark", "seconds": 1}]},
    {"name": "drop", "behaviours": [{"type": "Spawner", "prefab": "ball.json", "seconds": 4}]},
    {"name": "ground", "position": [0, -0.9, 0], "behaviours": [SOLID]},
    {"name": "east", "behaviours": [{"type": "Gate", "visitor": "visitor.json", "other": "/west"}]},
    {"name": "west", "lane": "far",
     "behaviours": [{"type": "Gate", "visitor": "visitor.json", "other": "/east"}]},
    {"name": "camp", "position": [100, 0, 0], "behaviours": [
      {"type": "Region", "file": "camp.json", "target": "/player", "radius": 10,
       "actors_per_step": 2}]},
    {"name": "farm", "lane": "far", "position": [100, 0, 0], "behaviours": [
      {"type": "Region", "file": "camp.json", "target": "/player", "radius": 10}]}]})";

constexpr const char* visitor = R"({
  "behaviours": ["Visual", "Label", {"type": "Health", "max": EDITION}],
  "wires": [{"on": "Greeting", "to": "/east", "send": "Count"}],
  "children": [{"name": "hat", "behaviours": ["Label"], "bindings": [
    {"property": "Label.text", "from": "..:Label.text"}]}]})";

constexpr const char* camp = R"({
  "prefabs": {"hen": {"behaviours": ["Visual", {"type": "Lifetime", "seconds": 0.5}]}},
  "actors": [
    {"name": "tent EDITION", "tags": ["tent EDITION"], "behaviours": ["Visual", "Light"]},
    {"name": "dog", "behaviours": [{"type": "Follow", "target": "/player"}],
     "wires": [{"on": "Destroyed", "to": "../coop", "send": "SpawnBatch"}]},
    {"name": "coop", "behaviours": [
      {"type": "Spawner", "prefab": "hen", "parent": ".", "seconds": 0.2}]}]})";

constexpr const char* ball = R"({"behaviours": [{"type": "Lifetime", "seconds": 0.2}, BODY]})";

#ifdef TROUPE_PHYSICS
constexpr const char* solid = R"("Shape")";
constexpr const char* body = R"({"type": "Shape", "size": [1, 1, 1.EDITION]}, "Body")";
#else
constexpr const char* solid = R"("Visual")";
constexpr const char* body = solid;
#endif

std::string with(std::string text, std::string_view blank, std::string_view filling) {
    for (std::size_t at = text.find(blank); at != std::string::npos; at = text.find(blank, at)) {
        text.replace(at, blank.size(), filling);
    }
    return text;
}

}  // namespace

Fair::Fair()
    : world{registry(), {.threads = 1, .log = [this](Severity, std::string_view text) {
                             log.append(text) += '\n';
                         }}} {
    totals = &counts;
    // As a headless run does, so that every round is the same.
    scene::scene_state(world).waits_for_files = true;
    write_files();
    scene_.emplace(world, (path() / "scene.json").string());
}

void Fair::write_files() {
    const std::string edition = std::to_string(1'000'000 + ++edition_);
    for (const auto& [name, text] : {std::pair{"scene.json", scene},
                                     {"visitor.json", visitor},
                                     {"camp.json", camp},
                                     {"ball.json", ball}}) {
        write(name, with(with(with(text, "SOLID", solid), "BODY", body), "EDITION", edition));
    }
}

void Fair::steps(int count) {
    for (int step = 1; step <= count; ++step) {
        world.step();
        if (step % 10 == 0) {
            counts.drawn += world.subsystem<Visuals>().draw_list(0.5F).batches.empty() ? 0 : 1;
        }
    }
}

void Fair::visit_regions() {
    for (const bool near : {true, false}) {
        world.find("/player").set("position", glm::vec3{near ? 100 : 0, 0, 0});
        steps(100);
        for (const char* name : {"/camp", "/farm"}) {
            const Actor region = world.find(name);
            counts.arrivals += near && region.get<Region>()->loaded() ? 1 : 0;
            counts.departures += !near && region.children().empty() ? 1 : 0;
        }
    }
}

void Fair::run_round(bool loads) {
    const Actor control = world.find("@world");
    const AssetPath slot{(path() / "slot").string()};
    const auto replace_by = [&](const auto& message, std::int64_t& count) {
        const Actor old = world.find("/player");
        if (loads) {
            control.send(message);
        }
        steps(100);
        count += !old && world.find("/player") ? 1 : 0;
    };

    visit_regions();
    if (loads) {
        control.send(SaveGame{slot});
    }
    visit_regions();
    replace_by(LoadGame{slot}, counts.saves);
    visit_regions();
    write_files();
    counts.reloads += scene_->reload() && scene_->faults().empty() ? 1 : 0;
    visit_regions();
    replace_by(LoadScene{}, counts.scenes);
}

}  // namespace troupe::test

#include "crossing/sketch.hpp"

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "scene/schema.hpp"
#include "support/examples.hpp"

#include <troupe/core/module.hpp>
#include <troupe/core/world.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/stock.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace troupe::test {
namespace {

namespace fs = std::filesystem;

/// What a type may need above it and beside it. The first that `check` accepts is taken.
constexpr std::array<std::pair<const char*, const char*>, 7> surroundings{
    {{"", ""},
     {"", R"("Shape", "Body", )"},
     {R"("XrRig", )", ""},
     {"", R"({"type": "Visual", "file": "model.gltf"}, )"},
     {R"("Shape", "Body", "Vehicle", )", ""},
     {R"({"type": "Model", "file": "model.gltf"}, {"type": "Animator", "clip": "sway"}, )", ""},
     {"", R"({"type": "Model", "file": "model.gltf"}, )"}}};

std::string from_it(std::string json) {
    for (const auto& [old, with] :
         {std::pair<std::string_view, std::string_view>{R"("/other")", R"("../other")"},
          {R"("thing")", R"("thing.json")"}}) {
        for (auto at = json.find(old); at != std::string::npos; at = json.find(old, at + 1)) {
            json.replace(at, old.size(), with);
        }
    }
    return json;
}

std::vector<std::string> values_for(const meta::Field& field) {
    if (field.type->kind == meta::Kind::asset && !field.holds_scene) {
        return {R"("model.gltf")", R"("picture.png")", R"("shader.glsl")", R"("sound.wav")"};
    }
    if (field.name == "bone") {
        return {R"("tip")"};
    }
    if (field.name == "clip") {
        return {R"("bow")"};
    }
    if (field.name == "steps") {
        return {
            R"([{"name": "a", "from": "../other", "on": "Destroyed", "highlight": ["../other"], "sound": "sound.wav",
                     "hint": "Set it", "hint_after": 0.1}, {"name": "b", "on": "StartProcedure"}])"};
    }
    if (field.name == "rules") {
        return {R"([{"name": "slow", "on": "StepHinted", "before": "a"}])"};
    }
    // These would stop all else from happening.
    if (field.name == "paused" || field.name == "kinematic") {
        return {};
    }
    return {from_it(example_of(field))};
}

Plot plot_of(const Sketch& sketch) {
    Random random{1};
    Plot plot;
    plot.add(sketch, random);
    return plot;
}

std::size_t faults_in(const Sketch& sketch, GameFolder& folder) {
    const Plot plot = plot_of(sketch);
    const fs::path file = folder.write("scene.json", plot.scene(plot.actors(1)));
    return check_scene(compiled_types(), file.string()).size();
}

/// Sets each property that brings no fault. Twice, since one may need a later one.
void furnish(Sketch& sketch, GameFolder& folder) {
    std::size_t faults = faults_in(sketch, folder);
    std::set<std::string> taken;
    for (int pass = 0; pass < 2; ++pass) {
        for (const meta::Field& field : sketch.type->fields) {
            for (const std::string& value : values_for(field)) {
                Sketch next = sketch;
                next.members += fmt::format(R"("{}": {}, )", field.name, value);
                if (!field.state && !taken.contains(field.name) &&
                    faults_in(next, folder) <= faults) {
                    sketch = next;
                    faults = faults_in(sketch, folder);
                    taken.insert(field.name);
                }
            }
        }
    }
}

/// What the subsystems take comes from devices and files, and has suites of its own.
void note_cues(Sketch& sketch, GameFolder& folder, World& world) {
    for (const meta::Method& method : sketch.type->methods) {
        if (sketch.type->subsystem || method.role == meta::Method::Role::listener) {
            continue;
        }
        for (const std::string& with : {std::string{}, from_it(members_of(*method.message))}) {
            const Cue cue{.to = "/g0/it", .send = method.message->name, .with = with};
            try {
                play_inputs(world, folder.write("cue.jsonl", cue.line(1, {})).string());
                sketch.cues.push_back(cue);
            } catch (const SceneError&) {
                continue;
            }
        }
    }
}

void note_types_and_cues(Sketch& sketch, GameFolder& folder) {
    const Plot plot = plot_of(sketch);
    World world{every_type(), {.threads = 1, .log = [](Severity, std::string_view) {}}};
    load_scene(world, folder.write("scene.json", plot.scene(plot.actors(1))).string());
    sketch.types.insert(sketch.type->name);
    for (const char* path : {"/g0", "/g0/it"}) {
        for (const meta::BehaviourDescription* type : every_type().behaviours()) {
            if (!type->subsystem && ext::has(world.find(path), *type)) {
                sketch.types.insert(type->name);
            }
        }
    }
    note_cues(sketch, folder, world);
}

Sketch sketch_of(const meta::BehaviourDescription& type, GameFolder& folder) {
    for (const auto& [above, beside] : surroundings) {
        Sketch sketch{.type = &type, .above = above, .beside = beside};
        // A navigator passes the check with no ground, but would then stand still.
        if (type.name.starts_with("Navigat") && has_type("Shape")) {
            sketch.above = R"({"type": "Shape", "size": [9, 1, 9], "offset": [0, -0.5, 0]}, )";
        }
        furnish(sketch, folder);
        if (faults_in(sketch, folder) == 0) {
            note_types_and_cues(sketch, folder);
            return sketch;
        }
    }
    throw Error{"no surroundings suit " + type.name};
}

template <class T>
const T& one_of(const std::vector<T>& all, Random& random) {
    return all[random.integer(0, static_cast<int>(all.size()) - 1)];
}

}  // namespace

bool has_type(std::string_view name) {
    return std::ranges::any_of(compiled_types().behaviours(),
                               [name](const auto* type) { return type->name == name; });
}

const Registry& every_type() {
    static const Registry all = [] {
        GameFolder folder;
        return scene::types_of_scene(compiled_types(),
                                     folder.write("scene.json", Plot{}.scene("")).string());
    }();
    return all;
}

const Registry& compiled_types() {
    static const Registry all = [] {
        Registry registry = stock_registry();
        load_modules(registry, module_path());
        return registry;
    }();
    return all;
}

GameFolder::GameFolder() {
    static const ScratchFolder cache;
    setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
    const fs::path scenes = SCENES;
    for (const char* script : {"cast.lua", "sums.lua"}) {
        fs::copy(scenes / "../tests/crossing" / script, path() / script);
    }
    write("common.json",
          R"({"scripts": ["cast.lua"], "messages": {"Told": {"n": 0, "by": {"type": "actor"}}}})");
    fs::copy(scenes / "animation/stalk.gltf", path() / "model.gltf");
    fs::copy(scenes / "materials/holes.png", path() / "picture.png");
    fs::copy(scenes / "sounds/blast.wav", path() / "sound.wav");
    write("shader.glsl", "void shade(inout Surface s) {}");
    write("thing.json", R"({"behaviours": ["Visual", "Spin"]})");
    write("region.json", R"({"actors": [{"name": "inner", "behaviours": ["Spin"]}]})");
}

const std::vector<Sketch>& sketches() {
    static const std::vector<Sketch> all = [] {
        GameFolder folder;
        std::vector<Sketch> made;
        for (const meta::BehaviourDescription* type : every_type().behaviours()) {
            made.push_back(sketch_of(*type, folder));
        }
        return made;
    }();
    return all;
}

std::string Cue::line(std::uint64_t in_step, std::string_view under) const {
    return fmt::format(R"({{"step": {}, "to": "{}{}", "send": "{}", "with": {{{}}}}})", in_step,
                       to.starts_with('@') ? "" : under, to, send, with) +
           '\n';
}

void Plot::add(const Sketch& sketch, Random& random, const std::string& wires) {
    const std::string name = fmt::format("g{}", roots.size());
    const meta::BehaviourDescription& type = *sketch.type;
    const std::string own = fmt::format(R"({{{}"type": "{}"}})", sketch.members, type.name);
    roots.push_back(fmt::format(
        R"("name": "{}", "position": [{}, {}, 0], "behaviours": [{}], "children": [
  {{"name": "other", "tags": ["Fire"], "position": [0, 0, -2], "behaviours": ["Health", "Spin"]}},
  {{"name": "logic", "behaviours": [{{"type": "Variables", "values": {{"turn": 0}}}}, "Counter",
     {{"type": "Timer", "seconds": 0.3, "repeat": true}}],
   "bindings": [{{"property": "Variables.turn", "using": {{"y": "../other:rotation.y"}}, "value": "y / 2"}}],
   "wires": [{{"on": "Timeout", "using": {{"turn": ".:Variables.turn"}}, "if": "turn ~= 0", "after": 0.2,
              "send": "Told", "with": {{"n": {{"$value": "turn // 1"}}, "by": "."}}}},
             {{"on": "Told", "to": {{"$from": "by"}}, "send": "Count", "with": {{"amount": {{"$from": "n"}}}}}}]}},
  {{"name": "it", "position": [0, 1, 0], "behaviours": [{}{}], "wires": [{}]}}])",
        name, random.uniform(-2, 2), random.uniform(0, 2), sketch.above, sketch.beside,
        type.subsystem ? "" : own, wires));
    if (type.subsystem && !types.contains(type.name)) {
        subsystems += fmt::format(R"("{}": {{{}}}, )", type.name, sketch.members);
    }
    types.insert(sketch.types.begin(), sketch.types.end());
    for (const Cue& cue : sketch.cues) {
        cues.push_back({2 * random.integer(1, (steps / 2) - 1), fmt::format("/{}/it", name),
                        cue.send, cue.with});
    }
    for (const bool pressed : {true, false}) {
        cues.push_back({2 * random.integer(1, 8) + (pressed ? 0 : steps / 2), "@input",
                        "InputButton", fmt::format(R"("button": "f7", "pressed": {})", pressed)});
    }
}

std::string Plot::actors(std::size_t lanes) const {
    std::string text;
    for (std::size_t index = 0; index < roots.size(); ++index) {
        const std::size_t lane = index % lanes;
        text += fmt::format("{{{}{}}},\n", lane == 0 ? "" : fmt::format(R"("lane": "l{}", )", lane),
                            roots[index]);
    }
    return text;
}

std::string Plot::scene(const std::string& actors) const {
    constexpr const char* input =
        R"("input": {"actions": {"forward": ["f7"], "turn_left": ["f7"]}})";
    // Long steps, so that a few of them take timers to their end.
    return fmt::format(
        R"({{"include": ["common.json"], "settings": {{"steps_per_second": 20}}, "subsystems": {{{}{}}},
"actors": [{}]}})",
        subsystems, subsystems.find(R"("input":)") != std::string::npos ? "" : input, actors);
}

Plot random_plot(const std::vector<Sketch>& among, Random& random) {
    constexpr int size = 16;
    std::vector<Sketch> chosen;
    std::generate_n(std::back_inserter(chosen), size, [&] { return one_of(among, random); });
    Plot plot;
    for (const Sketch& sketch : chosen) {
        std::string wires;
        for (const meta::MessageDescription* sent : sketch.type->sends) {
            const auto to = random.integer(0, size - 1);
            // Only to a later root, so that there is no loop.
            if (!chosen[to].cues.empty() && std::cmp_greater(to, plot.roots.size())) {
                const Cue& cue = one_of(chosen[to].cues, random);
                wires += fmt::format(
                    R"({{"on": "{}", "to": "/g{}/it", "send": "{}", "with": {{{}}}}}, )",
                    sent->name, to, cue.send, cue.with);
            }
        }
        plot.add(sketch, random, wires);
    }
    return plot;
}

}  // namespace troupe::test

#include "sketches.hpp"

#include "assets/files.hpp"

#include <fmt/core.h>

namespace troupe::fuzz {

std::string stage(std::string_view subsystems, std::string_view actors) {
    // Long steps, so that a few of them take timers to their end.
    return fmt::format(R"({{"troupe": 1, "settings": {{"steps_per_second": 4}},
"subsystems": {{{}}}, "prefabs": {{"thing": {{"behaviours": ["Visual"]}}}},
"actors": [{{"name": "other", "tags": ["Fire"], "behaviours": ["Health", "Body"]}}, {}]}})",
                       subsystems, actors);
}

std::vector<Seed> scene_seeds(const Sandbox& sandbox) {
    std::vector<Seed> seeds{{read(sandbox.folder() / "scene.json")}};
    for (const std::filesystem::path& file : assets::list_folder(source_root / "scenes")) {
        if (file.extension() == ".json") {
            seeds.push_back({read(file), false});
        }
    }
    for (const meta::BehaviourDescription* type : sandbox.registry().behaviours()) {
        const std::string fields = members_of(*type);
        const std::string settings = fmt::format(R"("{}": {{{}}})", type->name, fields);
        const std::string actor = fmt::format(
            R"({{"name": "it", "position": [0, 1, 0], "behaviours": [{{{}"type": "{}"}}]}})",
            fields, type->name);
        seeds.push_back({type->subsystem ? stage(settings, "") : stage("", actor), false});
    }
    return seeds;
}

}  // namespace troupe::fuzz

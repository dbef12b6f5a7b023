// Input files and recordings.

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "sketches.hpp"

#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>

#include <fmt/core.h>

#include <iomanip>
#include <sstream>

namespace troupe::fuzz {
namespace {

std::string path_of(const meta::BehaviourDescription& type) {
    return fmt::format(R"("{}{}")", type.subsystem ? '@' : '/', type.name);
}

/// Sets each of its properties, and sends it each message that it takes.
std::string lines_for(const meta::BehaviourDescription& type) {
    std::string lines;
    const auto add = [&](int step, std::string_view message, std::string_view with) {
        lines += fmt::format(R"({{"step": {}, "to": {}, "send": "{}", "with": {{{}}}}})", step,
                             path_of(type), message, with) +
                 '\n';
    };
    for (const meta::Field& field : type.fields) {
        if (!field.state) {
            add(1, "Set",
                fmt::format(R"("property": "{}.{}", "value": {})", type.name, field.name,
                            example_of(field)));
        }
    }
    for (const meta::Method& method : type.methods) {
        if (method.message != nullptr) {
            add(2, method.message->name, members_of(*method.message));
        }
    }
    return lines;
}

class Inputs final : public JsonTarget {
public:
    explicit Inputs(Sandbox& sandbox) : sandbox_{sandbox} {}

    bool take(std::string_view bytes) override {
        const std::string file = sandbox_.write("input.json", bytes);
        static_cast<void>(recorded_seed(file));
        const auto world = sandbox_.make_world();
        const std::string scene = sandbox_.write("stage.json", stage("", actors_named_in(bytes)));
        const bool loaded = sandbox_.loads(*world, [&] { load_scene(*world, scene); }) &&
                            sandbox_.loads(*world, [&] { play_inputs(*world, file); });
        if (loaded) {
            use(*world);
        }
        return loaded;
    }

private:
    /// Each behaviour has an actor of its name, which is made only if the inputs may need it.
    [[nodiscard]] std::string actors_named_in(std::string_view bytes) const {
        std::string actors;
        for (const auto& [path, actor] : actors_) {
            actors += bytes.find(path) == std::string_view::npos ? "" : actor;
        }
        return actors;
    }

    std::vector<Seed> texts() override {
        std::vector<Seed> seeds{{recording()}};
        for (const meta::BehaviourDescription* type : sandbox_.registry().behaviours()) {
            seeds.push_back({lines_for(*type), false});
            if (!type->subsystem) {
                actors_.emplace_back(
                    path_of(*type),
                    fmt::format(R"({{"name": "{0}", "behaviours": ["{0}"]}},)", type->name));
            }
        }
        return seeds;
    }

    /// Its hash is compared.
    [[nodiscard]] std::string recording() const {
        std::string save = read(sandbox_.folder() / "save.json");
        std::erase(save, '\n');
        return fmt::format(R"({{"recording": 2, "build": "", "seed": 7, )"
                           R"("fields": {{"behaviours": {{"Health": ["max"]}}, "messages": {{}}}}}}
{{"step": 1, "to": "/other", "send": "Spawn", "with": {{"prefab": "thing"}}}}
{{"step": 1, "to": "/other/thing", "send": "SetParent", "with": {{"keep_world": true}}}}
{{"step": 2, "to": "/other", "send": "Destroy"}}
{{"step": 3, "to": "@world", "send": "LoadGame", "with": {{"file": "save"}}}}
{{"step": 3, "file": "save", "save": {}}}
{{"step": 5, "hash": "1845bbfdfc9e66b0", "parts": {{"Health": "12", "Spin": null}}}}
)",
                           (std::ostringstream{} << std::quoted(save)).str());
    }

    Sandbox& sandbox_;
    std::vector<std::pair<std::string, std::string>> actors_;
};

}  // namespace

std::unique_ptr<Target> make_target(Sandbox& sandbox) {
    return std::make_unique<Inputs>(sandbox);
}

}  // namespace troupe::fuzz

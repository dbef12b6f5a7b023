// Saves, with what regions have stowed in them.

#include "scene/save/saves.hpp"
#include "sketches.hpp"

#include <troupe/core/messages.hpp>
#include <troupe/scene/save.hpp>

namespace troupe::fuzz {
namespace {

class Saves final : public JsonTarget {
public:
    explicit Saves(Sandbox& sandbox) : sandbox_{sandbox} {}

    bool take(std::string_view bytes) override {
        const std::string file = sandbox_.write("input.json", bytes);
        const auto world = sandbox_.make_world();
        const bool loaded = sandbox_.loads(*world, [&] { load_game(*world, file); });
        if (loaded) {
            use(*world);
        }
        return loaded;
    }

private:
    std::vector<Seed> texts() override {
        std::vector<Seed> seeds{{read(sandbox_.folder() / "save.json")}};
        for (const Seed& scene : scene_seeds(sandbox_)) {
            const std::string file = sandbox_.write("input.json", scene.bytes);
            const auto world = sandbox_.make_world();
            if (scene.bytes.size() < longest_scene &&
                sandbox_.loads(*world, [&] { load_scene(*world, file); })) {
                world->step();
                // So that there is a queue to save.
                world->broadcast(Set{.property = "visible", .value = false}, "Fire");
                world->post(world->roots().back(), Destroy{});
                seeds.push_back({scene::save_text(*world, file), false});
            }
        }
        return seeds;
    }

    /// The saves of longer ones take too long to load.
    static constexpr std::size_t longest_scene = 1500;

    Sandbox& sandbox_;
};

}  // namespace

std::unique_ptr<Target> make_target(Sandbox& sandbox) {
    return std::make_unique<Saves>(sandbox);
}

}  // namespace troupe::fuzz

// Scene files, and the prefabs within them.

#include "sketches.hpp"

#include <troupe/scene/scene.hpp>

namespace troupe::fuzz {
namespace {

class Scenes final : public JsonTarget {
public:
    explicit Scenes(Sandbox& sandbox) : sandbox_{sandbox} {}

    bool take(std::string_view bytes) override {
        const std::string file = sandbox_.write("input.json", bytes);
        const auto world = sandbox_.make_world();
        const bool loaded = sandbox_.loads(*world, [&] { load_scene(*world, file); });
        if (loaded) {
            use(*world);
        }
        return loaded;
    }

private:
    std::vector<Seed> texts() override {
        std::vector<Seed> seeds = scene_seeds(sandbox_);
        seeds.push_back({stage("", "")});
        return seeds;
    }

    Sandbox& sandbox_;
};

}  // namespace

std::unique_ptr<Target> make_target(Sandbox& sandbox) {
    return std::make_unique<Scenes>(sandbox);
}

}  // namespace troupe::fuzz

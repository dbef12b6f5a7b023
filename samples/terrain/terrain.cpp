// A module that extends Troupe in three ways: a kind of asset, a behaviour that draws it, and a
// subsystem that follows moves. docs/extending.md walks through it.

#include <troupe/ext/asset_kind.hpp>
#include <troupe/ext/checks.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/ext/feeds.hpp>
#include <troupe/troupe.hpp>
#include <troupe/visuals/visuals.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>

namespace terrain {

namespace ext = troupe::ext;

/// Loads a square of heights, one metre apart, as a mesh.
class Heightmaps : public ext::AssetKind<troupe::ModelData> {
public:
    static void describe(troupe::SubsystemType<Heightmaps>& type) {
        describe_kind(type.name("heightmaps").doc("Loads .heights files."));
    }

    [[nodiscard]] std::vector<std::string> endings() const override { return {".heights"}; }

    [[nodiscard]] troupe::ModelData load(ext::AssetSource& source) const override {
        std::istringstream text{source.read()};
        const std::vector<float> heights{std::istream_iterator<float>{text}, {}};
        const auto side = static_cast<std::uint32_t>(std::sqrt(heights.size()));
        if (!text.eof() || side < 2 || std::size_t{side} * side != heights.size()) {
            throw troupe::Error{"it must hold a square of numbers, at least 2 by 2"};
        }
        const auto point = [&](std::uint32_t x, std::uint32_t z) {
            const float middle = static_cast<float>(side - 1) / 2;
            return glm::vec3{x, heights[(z * side) + x], z} - glm::vec3{middle, 0, middle};
        };
        troupe::MeshData mesh;
        const auto add_triangle = [&mesh](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
            for (const glm::vec3 corner : {a, b, c}) {
                mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
                mesh.vertices.push_back({corner, glm::normalize(glm::cross(b - a, c - a))});
            }
        };
        for (std::uint32_t z = 1; z < side; ++z) {
            for (std::uint32_t x = 1; x < side; ++x) {
                add_triangle(point(x - 1, z - 1), point(x - 1, z), point(x, z));
                add_triangle(point(x - 1, z - 1), point(x, z), point(x, z - 1));
            }
        }
        troupe::ModelData model;
        model.meshes.push_back(std::move(mesh));
        model.materials.emplace_back();
        return model;
    }
};

class Terrain : public troupe::Behaviour {
public:
    static void describe(troupe::BehaviourType<Terrain>& type) {
        type.name("Terrain")
            .doc("Draws a heightmap.")
            .needs<troupe::Hierarchy>()
            .needs<troupe::Visuals>()
            .needs<Heightmaps>()
            .property("file", &Terrain::file, &Terrain::set_file);
    }

    [[nodiscard]] troupe::AssetPath file() const { return file_; }
    /// Live reload calls this again when the file has changed.
    void set_file(troupe::AssetPath file) {
        mesh_ = file.path.empty() ? nullptr : world().subsystem<Heightmaps>().get(file);
        file_ = std::move(file);
        show();
    }

    void start() override {
        started_ = true;
        show();
    }
    void stop() override {
        started_ = false;
        show();
    }

private:
    void show() {
        if (started_ && mesh_) {
            drawable_.show(*this, ext::MeshChoice{.model = mesh_});
        } else {
            drawable_.withdraw();
        }
    }

    troupe::AssetPath file_;
    std::shared_ptr<const troupe::ModelData> mesh_;
    ext::Drawable drawable_;
    bool started_ = false;
};

/// Adds up how far the actors with a tag have travelled. It looks only at those that have moved.
class Odometer : public troupe::Subsystem, public ext::SceneCheck {
public:
    std::string tag = "tracked";
    double metres = 0;

    static void describe(troupe::SubsystemType<Odometer>& type) {
        type.name("odometer")
            .doc("Measures how far some actors travel.")
            .needs<troupe::Spatial>()
            .property("tag", &Odometer::tag)
            .state("metres", &Odometer::metres)
            .state("last", &Odometer::last_);
        ext::provides<ext::SceneCheck>(type);
    }

    void start() override { moves_.emplace(world(), ext::Feed::Of::moves); }

    void phase(troupe::Phase phase, float /*dt*/) override {
        if (phase != troupe::Phase::late) {
            return;
        }
        for (const troupe::Actor actor : moves_->take()) {
            if (actor.has_tag(tag)) {
                const glm::vec3 now = actor.get<troupe::Hierarchy>()->world_position();
                glm::vec3& before = last_.try_emplace(actor.path(), now).first->second;
                metres += glm::distance(std::exchange(before, now), now);
            }
        }
    }

    void dump(troupe::Actor actor, troupe::Value::Map& entries) override {
        if (!actor) {
            entries.emplace_back("metres", metres);
        }
    }

    void check(ext::CheckedScene& scene) override {
        for (const troupe::Actor actor : scene.actors()) {
            if (actor.has_tag(tag) && !actor.has<troupe::Hierarchy>()) {
                scene.report(troupe::Severity::warning, actor,
                             "the odometer cannot follow an actor that has no position");
            }
        }
    }

private:
    std::optional<ext::Feed> moves_;
    /// By path: where each actor was when it was last seen.
    std::map<std::string, glm::vec3> last_;
};

}  // namespace terrain

TROUPE_MODULE(terrain, registry) {
    registry.add<terrain::Terrain, terrain::Odometer>();
}

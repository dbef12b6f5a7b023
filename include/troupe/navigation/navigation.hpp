#pragma once

// Finding ways over the static shapes. It comes with the module "navigation"; a program that loads
// no modules links troupe-navigation and troupe-physics, and calls:
//
//     troupe::add_physics(registry);
//     troupe::add_navigation(registry);

#include <troupe/behaviours/navigator.hpp>
#include <troupe/core/registry.hpp>
#include <troupe/core/subsystem.hpp>
#include <troupe/ext/baking.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/ext/hooks.hpp>

#include <atomic>
#include <memory>
#include <set>

namespace troupe {

/// Adds the subsystem and its behaviours.
TROUPE_API void add_navigation(Registry& registry);

}  // namespace troupe

namespace troupe::navigation {

class Crowd;
class Meshes;
class NavigationLink;
class Overlay;

struct TROUPE_API Path {
    /// On the ground, from the start to the end. Empty if there is no ground near either of them.
    std::vector<glm::vec3> points{};
    /// If false, the points lead as near to the end as there is a way.
    bool complete = false;
    float length = 0;

    static void describe(StructType<Path>& type);
};

/// The subsystem `@navigation`. It keeps a mesh for each radius that is asked for, and moves every
/// `Navigator` at the start of the update phase.
class TROUPE_API Navigation final : public Subsystem, public ext::SceneBaker {
public:
    /// The headroom, the highest step and the steepest slope of walkable ground.
    float height = 1.8F;
    float step_height = 0.3F;
    float slope_degrees = 45;
    /// The size of the smallest detail, in metres. Half the size takes four times as long to build.
    float cell_size = 0.125F;
    /// The layers of the shapes that count. With no list, all do.
    std::optional<std::vector<std::string>> layers;
    /// Draws the mesh, the links and the navigators' paths as lines.
    bool overlay = false;

    Navigation();
    ~Navigation() override;

    static void describe(SubsystemType<Navigation>& type);

    // Any lane may query. During a step, queries see the shapes as they were when the step began;
    // between steps, they see the current shapes. With no radius, a navigator's default is used.
    // Each query throws `Error` for a number that is not finite, and in a `start`.

    [[nodiscard]] Path find_path(glm::vec3 from, glm::vec3 to,
                                 std::optional<float> radius = {}) const;
    /// The walkable point that a navigator would go to, if there is one within a few metres.
    [[nodiscard]] std::optional<glm::vec3> nearest_point(glm::vec3 position,
                                                         std::optional<float> radius = {}) const;

    /// How many tiles this world has had to build, since they were neither cached nor baked.
    [[nodiscard]] std::size_t tiles_built() const;

    void start() override;
    void stop() override;
    void phase(Phase phase, float dt) override;

private:
    friend NavigationLink;
    friend Navigator;

    void attach();
    void enrol_navigator(Actor actor);
    void enrol_link(Actor actor);
    /// Brings the meshes' sources up to date.
    void refresh(bool syncs_shapes) const;
    void refresh_between_steps() const;
    void prepare_query(glm::vec3 position, std::optional<float> radius) const;
    void draw(DrawList& list);

    void bake_part() override;
    [[nodiscard]] File baked_file() override;

    /// The actors that may have such a behaviour. A navigator waits for the next step in
    /// `joining_`.
    std::set<Actor> navigators_;
    std::vector<Actor> joining_;
    mutable std::set<Actor> links_;
    /// A shape may have become part of a navigator, or have ceased to be.
    mutable std::atomic<bool> owners_changed_ = false;
    std::set<float> baked_radii_;

    std::unique_ptr<Meshes> meshes_;
    std::unique_ptr<Crowd> crowd_;
    std::unique_ptr<Overlay> overlay_;
    ext::Drawable drawable_;
    std::array<ext::Connection, 2> hooks_;
};

}  // namespace troupe::navigation

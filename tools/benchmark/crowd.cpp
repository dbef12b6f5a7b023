// Times one step of a crowd among pillars, at one agent to 7 square metres. Each agent walks to a
// random point about 15 m away, and gets a new one every five seconds, so that planning is
// included.

#include "stage.hpp"
#include "workload.hpp"

#include <troupe/behaviours/body.hpp>
#include <troupe/navigation/navigation.hpp>

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <cmath>

namespace troupe::benchmark {
namespace {

constexpr float pillar_spacing = 6;
constexpr float agent_radius = 0.3F;
constexpr float agent_speed = 3;
constexpr unsigned steps_per_goal = 300;
/// The agents have met one another by then.
constexpr unsigned warming_steps = 60;
/// A pass has several steps, since their costs differ.
constexpr unsigned steps_per_pass = 15;

std::size_t agents_of(std::size_t actors) {
    return (actors + 199) / 200;
}

std::size_t agent_steps_of(std::size_t actors) {
    return agents_of(actors) * steps_per_pass;
}

/// The plaza, the agents' goals and the checksum, which are the same for both subjects.
class Plaza : public Subject {
public:
    void run(unsigned /*pass*/) override { walk(steps_per_pass); }

    /// The agents' mean speed over the last pass, which shows that they are all under way.
    double checksum() override { return speeds_ / static_cast<double>(count_); }

protected:
    struct Box {
        glm::vec3 centre;
        glm::vec3 size;
    };

    explicit Plaza(std::size_t actors)
        : count_{agents_of(actors)},
          rows_{std::max(static_cast<int>(std::sqrt(static_cast<float>(count_) / 5)), 6)},
          width_{static_cast<float>(rows_) * pillar_spacing} {}

    [[nodiscard]] std::vector<Box> boxes() const {
        std::vector<Box> all{{{width_ / 2, -0.5F, width_ / 2}, {width_, 1, width_}}};
        for (int index = 0; index < rows_ * rows_; ++index) {
            const glm::vec3 cell{index % rows_, 0, index / rows_};
            all.push_back({(cell * pillar_spacing) + glm::vec3{3, 1, 3}, {1.5F, 2, 1.5F}});
        }
        return all;
    }

    /// Moves a point into the plaza, and out of any pillar.
    [[nodiscard]] glm::vec3 clear(glm::vec3 point) const {
        const auto folded = [this](float along) {
            return width_ - 1 - std::abs(width_ - 2 - std::abs(along - 1));
        };
        point = {folded(point.x), 0, folded(point.z)};
        const glm::vec3 aside = glm::abs(glm::mod(point, pillar_spacing) - 3.0F);
        point.x +=
            aside.x < 1.3F && aside.z < 1.3F ? 3 - std::fmod(point.x, pillar_spacing) + 1.4F : 0;
        return point;
    }

    glm::vec3 random_start() {
        return clear({random_.uniform(0, width_), 0, random_.uniform(0, width_)});
    }

    void walk(unsigned steps) {
        for (; steps > 0; --steps, ++step_) {
            for (std::size_t agent = 0; agent < count_; ++agent) {
                if (step_ == 0 || agent % steps_per_goal == step_ % steps_per_goal) {
                    const float angle = random_.uniform(0, 6.283F);
                    send(agent, clear(position_of(agent) +
                                      (glm::vec3{std::cos(angle), 0, std::sin(angle)} * 15.0F)));
                }
            }
            step();
        }
        speeds_ = 0;
        for (std::size_t agent = 0; agent < count_; ++agent) {
            speeds_ += glm::length(velocity_of(agent));
        }
    }

    virtual void send(std::size_t agent, glm::vec3 goal) = 0;
    virtual void step() = 0;
    [[nodiscard]] virtual glm::vec3 position_of(std::size_t agent) = 0;
    [[nodiscard]] virtual glm::vec3 velocity_of(std::size_t agent) = 0;

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] float width() const { return width_; }

private:
    std::size_t count_;
    int rows_;
    float width_;
    Random random_{1};
    unsigned step_ = 0;
    double speeds_ = 0;
};

class WithNavigators final : public Plaza {
public:
    explicit WithNavigators(std::size_t actors) : Plaza{actors} {
        for (const Box& box : boxes()) {
            world_.spawn<Shape>({.position = box.centre})
                .get<Shape>()
                ->set_settings({.size = box.size});
        }
        while (agents_.size() < count()) {
            agents_.push_back(world_.spawn<navigation::Navigator>({.position = random_start()}));
        }
        walk(warming_steps);
    }

private:
    void send(std::size_t agent, glm::vec3 goal) override {
        agents_[agent].send(navigation::GoTo{goal});
    }
    void step() override { world_.step(); }
    glm::vec3 position_of(std::size_t agent) override {
        return agents_[agent].get<Hierarchy>()->position();
    }
    glm::vec3 velocity_of(std::size_t agent) override {
        return agents_[agent].get<navigation::Navigator>()->velocity();
    }

    World world_{Registry{}.add<navigation::Navigator, Body>(), on_threads(1)};
    std::vector<Actor> agents_;
};

/// One mesh with cells twice as wide as Troupe's, and the same pattern of avoidance.
class WithDetourCrowd final : public Plaza {
public:
    explicit WithDetourCrowd(std::size_t actors) : Plaza{actors} {
        build_mesh();
        crowd_.init(static_cast<int>(count()), agent_radius, &mesh_);
        dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveDepth = 3;
        crowd_.setObstacleAvoidanceParams(0, &avoidance);
        const dtCrowdAgentParams agent{agent_radius,
                                       1.8F,
                                       20,
                                       agent_speed,
                                       1.5F + (2 * agent_radius),
                                       30 * agent_radius,
                                       0,
                                       DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS,
                                       0,
                                       0,
                                       nullptr};
        for (std::size_t index = 0; index < count(); ++index) {
            const glm::vec3 start = random_start();
            crowd_.addAgent(&start.x, &agent);
        }
        walk(warming_steps);
    }

private:
    static constexpr float cell = 0.25F;

    void build_mesh() {
        rcContext context{false};
        rcHeightfield field;
        const auto cells = static_cast<int>(width() / cell);
        const std::array low{0.0F, 0.0F, 0.0F};
        const std::array high{width(), 9.0F, width()};
        rcCreateHeightfield(&context, field, cells, cells, low.data(), high.data(), cell, cell);
        for (const Box& box : boxes()) {
            const glm::ivec3 first{(box.centre - (box.size / 2.0F)) / cell};
            const glm::ivec3 end{(box.centre + (box.size / 2.0F)) / cell};
            for (int index = 0; index < (end.x - first.x) * (end.z - first.z); ++index) {
                rcAddSpan(&context, field, first.x + (index % (end.x - first.x)),
                          first.z + (index / (end.x - first.x)), 0, end.y + 1,
                          end.y > 0 ? RC_NULL_AREA : RC_WALKABLE_AREA, 0);
            }
        }
        rcCompactHeightfield room;
        rcContourSet outlines;
        rcPolyMesh polygons;
        rcBuildCompactHeightfield(&context, 7, 1, field, room);
        rcErodeWalkableArea(&context, 1, room);
        rcBuildDistanceField(&context, room);
        rcBuildRegions(&context, room, 0, 4, 400);
        rcBuildContours(&context, room, 1.1F, 48, outlines);
        rcBuildPolyMesh(&context, outlines, 6, polygons);
        std::fill_n(polygons.flags, polygons.npolys, 1);
        dtNavMeshCreateParams parts{};
        parts.verts = polygons.verts;
        parts.vertCount = polygons.nverts;
        parts.polys = polygons.polys;
        parts.polyFlags = polygons.flags;
        parts.polyAreas = polygons.areas;
        parts.polyCount = polygons.npolys;
        parts.nvp = polygons.nvp;
        std::copy_n(polygons.bmin, 3, parts.bmin);
        std::copy_n(polygons.bmax, 3, parts.bmax);
        parts.cs = parts.ch = cell;
        parts.buildBvTree = true;
        unsigned char* data = nullptr;
        int bytes = 0;
        if (!dtCreateNavMeshData(&parts, &data, &bytes) ||
            dtStatusFailed(mesh_.init(data, bytes, DT_TILE_FREE_DATA))) {
            throw Error{"Detour refuses the plaza"};
        }
    }

    void send(std::size_t agent, glm::vec3 goal) override {
        const std::array reach{1.0F, 1.0F, 1.0F};
        dtPolyRef polygon = 0;
        glm::vec3 point = goal;
        crowd_.getNavMeshQuery()->findNearestPoly(&goal.x, reach.data(), crowd_.getFilter(0),
                                                  &polygon, &point.x);
        crowd_.requestMoveTarget(static_cast<int>(agent), polygon, &point.x);
    }
    void step() override { crowd_.update(1.0F / 60, nullptr); }
    glm::vec3 position_of(std::size_t agent) override {
        const float* position = crowd_.getAgent(static_cast<int>(agent))->npos;
        return {position[0], 0, position[2]};
    }
    glm::vec3 velocity_of(std::size_t agent) override {
        const float* velocity = crowd_.getAgent(static_cast<int>(agent))->vel;
        return {velocity[0], 0, velocity[2]};
    }

    dtNavMesh mesh_;
    dtCrowd crowd_;
};

}  // namespace

Workload crowd() {
    return {
        .name = "crowd",
        .item = "agent and step",
        .entrants = {{"troupe", make<WithNavigators>}, {"detour_crowd", make<WithDetourCrowd>, 1}},
        .tolerance = 0.3,
        .items = agent_steps_of};
}

}  // namespace troupe::benchmark

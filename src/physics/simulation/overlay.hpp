#pragma once

#include "shapes/collider.hpp"

#include <LinearMath/btIDebugDraw.h>

namespace troupe {
class Visuals;
}

namespace troupe::physics {

/// Adds lines to the next draw list.
class Overlay final : public btIDebugDraw {
public:
    Overlay(World& world, float blend);

    /// Later lines move with this live actor, which a frame shows interpolated between two steps.
    void follow(Actor actor);

    void draw(const Convex& part, const btVector3& color);
    void drawLine(const btVector3& from, const btVector3& to, const btVector3& color) override;

private:
    void drawContactPoint(const btVector3& /*point*/, const btVector3& /*normal*/,
                          btScalar /*distance*/, int /*age*/, const btVector3& /*color*/) override {
    }
    void reportErrorWarning(const char* /*text*/) override {}
    void draw3dText(const btVector3& /*place*/, const char* /*text*/) override {}
    void setDebugMode(int /*mode*/) override {}
    [[nodiscard]] int getDebugMode() const override { return DBG_NoDebug; }

    World& world_;
    Visuals& visuals_;
    float blend_;
    glm::mat4 shift_{1};
};

class MemberTable;
class Simulation;

/// Adds the outline of every collider to the next draw list.
void draw_colliders(World& world, MemberTable& members, Simulation& simulation, float blend);

}  // namespace troupe::physics

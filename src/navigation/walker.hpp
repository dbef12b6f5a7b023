#pragma once

#include "meshes.hpp"
#include "query.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/ext/ground_walker.hpp>

namespace troupe::navigation {

/// One navigator during one step. It is made, and `finish` is called, while nothing else runs. The
/// methods in between change only this navigator, so different walkers can run them in parallel.
class Walker {
public:
    Walker(Navigator& navigator, float dt);

    [[nodiscard]] const Navigator& navigator() const { return *navigator_; }
    [[nodiscard]] bool has_goal() const { return goal_.has_value(); }
    /// Whether it has a goal, and `steer` found no ground under it.
    [[nodiscard]] bool lacks_ground() const { return goal_ && !spot_ && !leaps_; }
    [[nodiscard]] bool is_crossing() const { return navigator_->course_.link_start.has_value(); }
    /// How long its path has been in need of planning; negative if it is not.
    [[nodiscard]] float urgency() const;
    /// Whether it stands where `other` is going, so that `other` can get no nearer than to touch
    /// it.
    [[nodiscard]] bool takes_goal_of(const Walker& other) const;
    /// Whether others have held it up for so long that it no longer gives way, and for so much
    /// longer that it may overlap them.
    [[nodiscard]] bool is_pushing() const;
    [[nodiscard]] bool is_squeezing() const;

    /// Finds any loose obstacle on its way. Call it before `steer`, while nothing else runs.
    void look_ahead(const Meshes::Sources& sources);
    /// Plans if `may_plan`, and sets `wish` and `metres_left`.
    void steer(const Ground& ground);
    /// Moves at that velocity and by that extra distance, as far as the ground allows.
    void move(glm::vec3 wanted, glm::vec3 push);
    /// Writes the actor's pose, and sends its messages.
    void finish();

    /// Set it before any other call.
    const Mesh* mesh = nullptr;
    bool may_plan = false;
    /// It touches someone who has taken its goal.
    bool is_as_near_as_it_gets = false;

    float radius;
    glm::vec3 feet{0};
    /// The level velocities of the last step, and with no one in the way.
    glm::vec3 velocity{0};
    glm::vec3 wish{0};
    float metres_left = 0;

private:
    void notice_outside_moves();
    void find_goal();
    void find_ground(const Query& query);
    void plan(const Query& query, const Ground& ground);
    void pass_corners(const Query& query);
    [[nodiscard]] float measure_way() const;
    [[nodiscard]] float speed_to_stop_within(float metres) const;
    [[nodiscard]] std::optional<float> side_to_pass(const Query& query) const;
    void avoid_obstacle(const Query& query);
    void note_progress();
    void arrive();
    void cross();
    void turn();

    Navigator* navigator_;
    Hierarchy* place_;
    /// Null unless a character does the walking.
    ext::GroundWalker* legs_;
    float dt_;
    glm::vec3 position_;
    std::optional<glm::vec3> goal_;
    float stopping_distance_ = 0;
    std::optional<Spot> spot_;
    std::optional<ext::LooseShape> obstacle_;
    /// Something solid, and not a navigator, keeps it from going on.
    bool is_stopped_ = false;
    /// Where the feet are to be after this step, if they move.
    std::optional<glm::vec3> new_feet_;
    bool leaps_ = false;

    bool has_arrived_ = false;
    std::optional<Unreachable> unreachable_;
    std::optional<LinkEntered> link_entered_;
};

}  // namespace troupe::navigation

#pragma once

#include <troupe/behaviours/follow.hpp>
#include <troupe/core/describe.hpp>
#include <troupe/core/ignore_pause.hpp>
#include <troupe/ext/ground_walker.hpp>

#include <optional>
#include <string>
#include <vector>

namespace troupe::navigation {

class Walker;

/// Sends a navigator to a point in the world, in place of its target.
struct TROUPE_API GoTo {
    glm::vec3 position{0};

    static void describe(MessageType<GoTo>& type);
};

/// Makes a navigator forget its point and its target.
struct TROUPE_API StopGoing {
    static void describe(MessageType<StopGoing>& type);
};

/// There is no way to the goal. The navigator goes as near as it can, and goes on if a way opens.
struct TROUPE_API Unreachable {
    enum class Reason : std::uint8_t { no_way, no_ground_here, no_ground_there, blocked };

    Reason reason = Reason::no_way;

    static void describe(MessageType<Unreachable>& type);
};

/// A navigator has begun to cross a `NavigationLink`.
struct TROUPE_API LinkEntered {
    Actor link{};

    static void describe(MessageType<LinkEntered>& type);
};

/// A corner of a path, on the ground.
struct TROUPE_API Waypoint {
    glm::vec3 position{0};
    /// The way to this corner is over a link. The actor is that link's, and `arc` is its height.
    bool by_link = false;
    Actor link{};
    float arc = 0;

    static void describe(StructType<Waypoint>& type);
};

/// All that a navigator remembers from step to step. It names no part of a mesh, so it stays valid
/// when the mesh is built again.
struct TROUPE_API Course {
    /// The corners that are still ahead.
    std::vector<Waypoint> path{};
    /// What the path was planned for: the goal's position, the target and the mesh's checksum.
    std::optional<glm::vec3> goal{};
    Actor target{};
    std::uint64_t mesh = 0;
    float seconds_since_plan = 0;
    /// The next corner is out of sight, so the path must be planned again.
    bool strayed = false;
    bool unreachable = false;
    bool arrived = false;
    /// For how long others have held the navigator up.
    float seconds_held_up = 0;
    /// For how long something solid has stopped it, and whether it has said so.
    float seconds_blocked = 0;
    bool blocked = false;
    /// Where the last step put an actor that has a character, or that is crossing a link.
    std::optional<glm::vec3> put_at{};
    /// The height of the ground under the actor, and the actor's height above that.
    std::optional<glm::vec2> heights{};
    /// While it crosses a link: where it began, and how many metres it has come.
    std::optional<glm::vec3> link_start{};
    float link_metres = 0;

    static void describe(StructType<Course>& type);
};

/// Walks its actor over the static shapes, round obstacles and other navigators. It sends `Arrived`
/// and `TargetLost` as a `Follow` does. With a `Character` it steers the character. Otherwise it
/// moves the actor, which keeps its height above the ground.
class TROUPE_API Navigator : public Behaviour, public ext::CrowdMember, public ext::NeedsTime {
public:
    static constexpr float default_radius = 0.3F;

    /// The actor to follow. It takes precedence over a point from `GoTo`.
    Actor target;
    /// In metres per second, and per second squared.
    float speed = 3;
    float acceleration = 20;
    /// How far it keeps from walls and ledges, and the room that it takes among others.
    float radius = default_radius;
    /// It stops this far from its goal, measured along the way.
    float distance = 0;
    /// How fast it turns its -Z to the way that it goes. At 0 it does not turn.
    float degrees_per_second = 540;

    static void describe(BehaviourType<Navigator>& type);

    /// The larger of `radius` and the radius of the actor's `Character`.
    [[nodiscard]] float full_radius() const;
    /// The point from `GoTo`, until the navigator has arrived there.
    [[nodiscard]] const std::optional<glm::vec3>& destination() const { return destination_; }
    [[nodiscard]] glm::vec3 velocity() const { return velocity_; }
    [[nodiscard]] const Course& course() const { return course_; }

    void start() override;
    void stop() override;

private:
    friend Walker;

    [[nodiscard]] bool is_in_crowd() const override { return enabled; }
    void go_to(const GoTo& message);
    void halt(const StopGoing& message);

    std::optional<glm::vec3> destination_;
    glm::vec3 velocity_{0};
    Course course_;
};

}  // namespace troupe::navigation

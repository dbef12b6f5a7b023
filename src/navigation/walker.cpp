#include "walker.hpp"

#include <troupe/ext/interfaces.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace troupe::navigation {
namespace {

/// A path for the same goal is planned again at most this often, in seconds.
constexpr float planning_interval = 0.25F;
/// A path is out of date once its goal has moved this far, or by a tenth of its distance.
constexpr float goal_tolerance = 0.1F;
/// A corner counts as passed within this distance.
constexpr float corner_reach = 0.1F;
/// A follower that has arrived sets off again when its target is this much farther.
constexpr float following_slack = 0.25F;
/// Rounding must not leave a walker just short for ever.
constexpr float arrival_tolerance = 1e-3F;
/// A walker that has been held up for this many seconds stops giving way, and after this many it
/// squeezes past. While it gets on, the count runs back down.
constexpr float seconds_before_pushing = 1;
constexpr float seconds_before_squeezing = 3.5F;
/// The count jumps by this much at each of those, so that the walker keeps at it for a while.
constexpr float seconds_of_persistence = 1;
/// One that is held up for this long by those who have arrived at its goal settles among them.
constexpr float seconds_before_settling = 0.5F;
/// One that something solid has stopped for this long says that it is blocked.
constexpr float seconds_before_giving_up = 2;
/// A walker that makes less than this share of its way is not getting on.
constexpr float least_progress = 0.15F;
/// An actor that is this far from where the last step put it has been moved by something else.
constexpr float longest_slip = 0.5F;
/// A goal with no ground under it is approached on the ground that is this near, in metres.
constexpr float widest_search = 16;

/// C++ may put anything in a field.
float not_negative(float value) {
    return std::fmin(std::fmax(value, 0.0F), 1e6F);
}

}  // namespace

Walker::Walker(Navigator& navigator, float dt)
    : radius{not_negative(navigator.full_radius())},
      velocity{level(navigator.velocity_)},
      navigator_{&navigator},
      place_{navigator.actor().get<Hierarchy>()},
      legs_{ext::find<ext::GroundWalker>(navigator.actor())},
      dt_{dt},
      position_{place_->world_position()} {
    Course& course = navigator.course_;
    legs_ = legs_ != nullptr && legs_->is_walking() ? legs_ : nullptr;
    // An actor that something else has raised or lowered must look for its ground again.
    if (legs_ != nullptr ||
        (course.heights && std::abs(course.heights->x + course.heights->y - position_.y) > 1e-3F)) {
        course.heights.reset();
    }
    feet =
        position_ + (legs_ != nullptr ? legs_->feet_offset()
                                      : glm::vec3{0, course.heights ? -course.heights->y : 0, 0});
    notice_outside_moves();
    find_goal();
}

void Walker::notice_outside_moves() {
    Course& course = navigator_->course_;
    const glm::vec3 slip = position_ - std::exchange(course.put_at, {}).value_or(position_);
    if (is_crossing() && (course.path.empty() || glm::length(slip) > longest_slip)) {
        course.link_start.reset();
        course.link_metres = 0;
        course.path.clear();
        course.goal.reset();
    }
    is_stopped_ =
        -glm::dot(slip, velocity) > (1 - least_progress) * glm::dot(velocity, velocity) * dt_;
}

void Walker::find_goal() {
    Navigator& self = *navigator_;
    Course& course = self.course_;
    if (!self.target && !self.target.away() && std::exchange(self.target, Actor{}) != Actor{}) {
        self.actor().send(TargetLost{});
    }
    stopping_distance_ = not_negative(self.distance);
    if (self.target) {
        self.destination_.reset();
        goal_ = self.world().subsystem<Spatial>().world_matrix(self.target)[3];
        if (const auto* other = self.target.get<Navigator>(); other != nullptr && other->enabled) {
            stopping_distance_ =
                std::max(stopping_distance_, radius + not_negative(other->full_radius()));
        }
    } else {
        goal_ = self.destination_;
    }
    if (std::exchange(course.target, self.target) != self.target) {
        course.goal.reset();
        course.arrived = course.unreachable = false;
    }
    if (!goal_) {
        course.path.resize(is_crossing() ? 1 : 0);
    }
}

float Walker::urgency() const {
    const Course& course = navigator_->course_;
    if (!goal_ || is_crossing()) {
        return -1;
    }
    if (!course.goal) {
        return course.seconds_since_plan + planning_interval;
    }
    const bool is_stale = course.strayed || course.mesh != mesh->checksum() ||
                          glm::distance(*goal_, *course.goal) >
                              goal_tolerance * std::max(glm::distance(*goal_, feet), 1.0F) ||
                          (course.path.empty() && *goal_ != *course.goal);
    return is_stale ? course.seconds_since_plan - planning_interval : -1;
}

bool Walker::takes_goal_of(const Walker& other) const {
    const Course& others = other.navigator_->course_;
    if (goal_ || !other.navigator_->destination_ || others.path.size() > 1) {
        return false;
    }
    // Those who were sent to one point gather round the first to arrive, as near as they can get.
    const Course& own = navigator_->course_;
    return level_length(feet - *other.navigator_->destination_) < radius + other.radius ||
           (own.arrived && own.goal == other.goal_ &&
            others.seconds_held_up > seconds_before_settling);
}

bool Walker::is_pushing() const {
    return navigator_->course_.seconds_held_up > seconds_before_pushing;
}

bool Walker::is_squeezing() const {
    return navigator_->course_.seconds_held_up > seconds_before_squeezing;
}

void Walker::find_ground(const Query& query) {
    Course& course = navigator_->course_;
    if (legs_ != nullptr || course.heights) {
        spot_ = query.under(feet);
    }
    if (!spot_) {
        spot_ = query.nearest(feet);
    }
    if (spot_ && legs_ == nullptr && !course.heights) {
        course.heights = {spot_->point.y, position_.y - spot_->point.y};
    }
}

void Walker::steer(const Ground& ground) {
    Course& course = navigator_->course_;
    if (!goal_ || is_crossing()) {
        return;
    }
    const Query query{*mesh};
    find_ground(query);
    course.seconds_since_plan = std::min(course.seconds_since_plan + dt_, 3600.0F);
    if (may_plan) {
        plan(query, ground);
    }
    if (!spot_ || !course.goal) {
        return;
    }
    pass_corners(query);
    if (is_crossing()) {
        return;
    }
    // The mesh is only as exact as its cells, so a wall may stop a character short of the end.
    if (is_stopped_ && course.path.size() == 1 &&
        level_length(course.path[0].position - feet) <= mesh->settings().cell_size) {
        course.path[0].position = {feet.x, course.path[0].position.y, feet.z};
    }
    metres_left = measure_way();
    course.arrived = course.arrived && (metres_left <= following_slack || course.path.empty());
    if (course.arrived || course.path.empty() || metres_left <= 0) {
        return;
    }
    const glm::vec3 way = level(course.path.front().position - feet);
    const bool stops_there = course.path.size() == 1 || course.path[1].by_link;
    const float room = std::min(metres_left, stops_there ? level_length(way) : metres_left);
    const float speed = std::min(
        {not_negative(navigator_->speed), level_length(way) / dt_, speed_to_stop_within(room)});
    wish = room > 0 && way != glm::vec3{0} ? glm::normalize(way) * speed : glm::vec3{0};
    avoid_obstacle(query);
}

/// Braking at half strength leaves the rest for steering.
float Walker::speed_to_stop_within(float metres) const {
    return std::min(metres / dt_, std::sqrt(not_negative(navigator_->acceleration) * metres));
}

void Walker::plan(const Query& query, const Ground& ground) {
    Course& course = navigator_->course_;
    // A target that is itself an obstacle is reached at its side.
    const std::optional<Ground::Footprint> footprint = ground.footprint_of(navigator_->target);
    const auto extent =
        footprint ? static_cast<float>(glm::distance(footprint->low, footprint->high) / 2) : 0.0F;
    const std::optional<Spot> end = query.nearest(*goal_, std::min(extent, widest_search));
    course.path.clear();
    bool has_way = spot_ && end && query.plan(*spot_, *end, course.path);
    if (spot_ && !end) {
        if (const auto beside = query.nearest({goal_->x, feet.y, goal_->z}, widest_search)) {
            query.plan(*spot_, *beside, course.path);
        }
    } else if (!has_way && footprint && !course.path.empty()) {
        const glm::dvec2 last{course.path.back().position.x, course.path.back().position.z};
        has_way = glm::distance(last, glm::clamp(last, footprint->low, footprint->high)) <=
                  radius + (3 * mesh->settings().cell_size);
    }
    course.goal = goal_;
    course.mesh = mesh->checksum();
    course.seconds_since_plan = 0;
    course.strayed = !spot_;
    if (!std::exchange(course.unreachable, !has_way) && !has_way) {
        using enum Unreachable::Reason;
        unreachable_ = {!spot_ ? no_ground_here : !end ? no_ground_there : no_way};
    }
}

void Walker::pass_corners(const Query& query) {
    Course& course = navigator_->course_;
    std::vector<Waypoint>& path = course.path;
    while (path.size() > 1 && (level_length(path[0].position - feet) <= corner_reach ||
                               (!path[1].by_link && query.sees(*spot_, path[1].position)))) {
        path.erase(path.begin());
        if (path[0].by_link) {
            course.link_start = {feet.x, spot_->point.y, feet.z};
            course.link_metres = 0;
            link_entered_ = {path[0].link};
            return;
        }
    }
    // Looking ahead is cheaper than planning, but need not be done in every step either.
    const bool looks = std::fmod(course.seconds_since_plan, planning_interval) < dt_;
    if (looks && course.seconds_since_plan > 0 && !path.empty()) {
        course.strayed = !query.sees(*spot_, path[0].position);
    }
}

/// The distance that is still to go.
float Walker::measure_way() const {
    const Course& course = navigator_->course_;
    float length = 0;
    glm::vec3 from = feet;
    for (const Waypoint& corner : course.path) {
        const glm::vec3 leg = corner.position - std::exchange(from, corner.position);
        length += corner.by_link ? glm::length(leg) : level_length(leg);
    }
    if (course.unreachable) {
        return length;
    }
    // The goal may lie off the mesh, or have moved since the path was planned.
    const float to_goal = course.path.size() <= 1 ? level_length(*goal_ - feet)
                                                  : length + level_length(*goal_ - from);
    return std::min(length, to_goal - stopping_distance_);
}

void Walker::arrive() {
    Course& course = navigator_->course_;
    has_arrived_ = !std::exchange(course.arrived, true);
    navigator_->destination_.reset();
    navigator_->velocity_ = glm::vec3{0};
    course.seconds_held_up = 0;
    if (!navigator_->target) {
        course.path.clear();
    }
}

void Walker::move(glm::vec3 wanted, glm::vec3 push) {
    Course& course = navigator_->course_;
    if (is_crossing()) {
        cross();
        return;
    }
    const float speed = not_negative(navigator_->speed);
    // The last stride is exact, so that the walker neither passes its goal nor circles it.
    const bool is_last = wanted == wish && level_length(wish) * dt_ >= metres_left * 0.999F;
    velocity = is_last ? wish
                       : velocity + at_most(wanted - velocity,
                                            not_negative(navigator_->acceleration) * dt_);
    const glm::vec3 stride = at_most((velocity * dt_) + push, speed * dt_);
    navigator_->velocity_ = glm::vec3{0};
    if (stride != glm::vec3{0}) {
        const Query query{*mesh};
        if (!goal_) {
            find_ground(query);
        }
        if (spot_) {
            // A walker that is beside the mesh comes onto it at its own speed.
            const glm::vec3 end = query.slide(*spot_, feet + stride).point;
            const glm::vec3 moved = at_most(level(end - feet), speed * dt_);
            new_feet_ = {feet.x + moved.x, end.y, feet.z + moved.z};
            navigator_->velocity_ = level_length(moved - stride) < arrival_tolerance / 10
                                        ? velocity
                                        : at_most(moved / dt_, level_length(velocity));
        }
    }
    note_progress();
    if (!goal_ || !spot_ || !course.goal || course.unreachable) {
        return;
    }
    feet = new_feet_.value_or(feet);
    const float drift = glm::distance(*goal_, *course.goal);
    const bool is_at_end = measure_way() <= arrival_tolerance &&
                           (drift <= goal_tolerance ||
                            level_length(*goal_ - feet) <= stopping_distance_ + arrival_tolerance);
    if (is_at_end || is_as_near_as_it_gets) {
        arrive();
    }
}

void Walker::note_progress() {
    const glm::vec3 gone = level(new_feet_.value_or(feet) - feet) / dt_;
    const bool is_held_up =
        is_stopped_ || glm::dot(gone, wish) < least_progress * glm::dot(wish, wish);
    const std::pair before{is_pushing(), is_squeezing()};
    float& seconds = navigator_->course_.seconds_held_up;
    // Near a wall, being pushed back counts double, or one who is jostled to and fro in a doorway
    // would never lose patience.
    const bool is_jostled =
        glm::dot(gone, wish) < 0 && spot_ && Query{*mesh}.has_edge_within(*spot_, 4 * radius);
    seconds += !is_held_up ? -dt_ : is_jostled ? 2 * dt_ : dt_;
    seconds += std::pair{is_pushing(), is_squeezing()} > before ? seconds_of_persistence : 0;
    seconds = std::clamp(seconds, 0.0F, seconds_before_squeezing + seconds_of_persistence);

    Course& course = navigator_->course_;
    course.seconds_blocked =
        std::clamp(course.seconds_blocked + (is_stopped_ && goal_ ? dt_ : -dt_), 0.0F,
                   seconds_before_giving_up);
    if (course.seconds_blocked == seconds_before_giving_up &&
        !std::exchange(course.blocked, true)) {
        unreachable_ = {Unreachable::Reason::blocked};
    }
    course.blocked = course.blocked && course.seconds_blocked > 0;
}

void Walker::cross() {
    Course& course = navigator_->course_;
    const Waypoint end = course.path.front();
    const glm::vec3 start = course.link_start.value_or(feet);
    const float length = glm::distance(start, end.position);
    course.link_metres += not_negative(navigator_->speed) * dt_;
    const float share = course.link_metres < length ? course.link_metres / length : 1;
    new_feet_ = glm::mix(start, end.position, share);
    new_feet_->y += end.arc * 4 * share * (1 - share);
    navigator_->velocity_ = level(*new_feet_ - feet) / dt_;
    leaps_ = true;
    if (share == 1) {
        course.link_start.reset();
        course.link_metres = 0;
        course.path.erase(course.path.begin());
    }
}

void Walker::turn() {
    constexpr float slowest_heading = 0.05F;
    const glm::vec3 way = navigator_->velocity_;
    const float most = glm::radians(not_negative(navigator_->degrees_per_second)) * dt_;
    if (most == 0 || level_length(way) < slowest_heading) {
        return;
    }
    const glm::quat rotation = place_->world_rotation();
    const glm::vec3 ahead = rotation * glm::vec3{0, 0, -1};
    const float angle = std::atan2(glm::cross(ahead, way).y, glm::dot(level(ahead), way));
    if (std::abs(angle) > 1e-4F) {
        place_->set_world_rotation(
            glm::angleAxis(std::clamp(angle, -most, most), glm::vec3{0, 1, 0}) * rotation);
    }
}

void Walker::finish() {
    const Actor actor = navigator_->actor();
    Course& course = navigator_->course_;
    if (new_feet_ && legs_ != nullptr) {
        const glm::vec3 position = *new_feet_ - legs_->feet_offset();
        place_->set_world_position({position.x, leaps_ ? position.y : position_.y, position.z});
        if (leaps_) {
            legs_->leap();
        }
    } else if (new_feet_) {
        course.heights = {new_feet_->y, course.heights ? course.heights->y : 0};
        place_->set_world_position(*new_feet_ + glm::vec3{0, course.heights->y, 0});
    }
    if (new_feet_ && (legs_ != nullptr || leaps_)) {
        course.put_at = place_->world_position();
    }
    turn();
    if (unreachable_) {
        actor.send(*unreachable_);
    }
    if (link_entered_) {
        actor.send(*link_entered_);
    }
    if (has_arrived_) {
        actor.send(Arrived{navigator_->target});
    }
}

}  // namespace troupe::navigation

#include "player.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/ray_target.hpp>
#include <troupe/behaviours/teleport.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/static_shapes.hpp>
#include <troupe/spatial/rays.hpp>
#include <troupe/visuals/visuals.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>

#include <cmath>

namespace troupe {
namespace {

constexpr int arc_pieces = 40;
constexpr int ring_pieces = 24;
constexpr float max_flight = 2.5F;
constexpr float min_normal_y = 0.707F;
constexpr float ring_radius = 0.25F;
/// In metres: the greatest eye height that needs room, and where the search for it starts.
constexpr float tallest = 1000;
constexpr float above_floor = 0.05F;
constexpr Color allowed{0.3F, 0.95F, 0.6F};
constexpr Color refused{0.95F, 0.3F, 0.25F};

/// A ballistic path, scaled so that its longest throw is `range`.
glm::vec3 along_arc(const glm::mat4& pose, float range, float flight) {
    return glm::vec3{pose[3]} - range * flight * (glm::vec3{pose[2]} + glm::vec3{0, flight / 2, 0});
}

}  // namespace

void Teleported::describe(MessageType<Teleported>& type) {
    type.name("Teleported")
        .doc("The player has teleported. Sent to the floor, the rig and the controller.")
        .field("floor", &Teleported::floor)
        .field("position", &Teleported::position,
               {.doc = "The landing point, on the floor below the head"});
}

void Teleport::describe(BehaviourType<Teleport>& type) {
    type.name("Teleport")
        .doc(
            "Aims an arc while the controller's stick is pushed forward, and moves the rig to the "
            "arc's end when the stick is released.")
        .needs<XrController>()
        .needs<Rays>()
        .needs<Visuals>()
        .phase(Phase::input)
        .property("tag", &Teleport::tag,
                  {.doc = "The tag that marks an actor as a floor to land on"})
        .property("range", &Teleport::range,
                  {.doc = "The arc's maximum horizontal reach, in metres", .min = 0.1, .max = 1e4})
        .property("fade", &Teleport::fade,
                  {.doc = "The view is black on arriving, and clears over this many seconds",
                   .min = 0,
                   .max = 60})
        .state("aimed_in", &Teleport::aimed_in_)
        .state("floor", &Teleport::floor_, {.doc = "The floor that the arc ends on"})
        .state("end", &Teleport::end_)
        .state("flight", &Teleport::flight_)
        .sends<Teleported>()
        .checks<&Teleport::check>();
}

void Teleport::check(Findings& findings) const {
    interaction::check_rig(*this, findings);
}

void Teleport::start() {
    static_cast<void>(interaction::Player{*this});
    arc_.show(*this, [this](const glm::mat4& pose, DrawList& list) { draw(pose, list); });
}

void Teleport::stop() {
    arc_.withdraw();
}

void Teleport::update(float /*dt*/) {
    const interaction::Player player{*this};
    const glm::vec2 stick = player.stick();
    // A stick also reads as at rest when focus or tracking is lost, which must not teleport.
    const bool in_hand = player.controller.enabled && player.xr.status() == XrStatus::focused &&
                         player.controller.world_motion().tracked() &&
                         !player.xr.controller_profile(player.controller.hand).empty();
    const bool goes_on = in_hand && aimed_in_ == world().steps() - 1;
    const bool begins =
        in_hand && stick.y > interaction::stick_pushed && stick.y > std::abs(stick.x);
    if (begins || (goes_on && glm::length(stick) > interaction::stick_at_rest)) {
        aim();
        return;
    }
    if (goes_on && floor_) {
        go();
    }
    aimed_in_.reset();
    floor_ = {};
}

void Teleport::aim() {
    const glm::mat4 pose = ext::rigid(actor().get<Hierarchy>()->world_matrix());
    const Rays& rays = world().subsystem<Rays>();
    constexpr float stride = max_flight / arc_pieces;
    const auto stops = [this](const RayHit& hit) {
        return hit.solid ? !interaction::is_own_shape(hit, actor()) : hit.visible;
    };
    aimed_in_ = world().steps();
    floor_ = {};
    end_ = pose[3];
    flight_ = 0;
    for (int piece = 0; piece < arc_pieces; ++piece) {
        const glm::vec3 way = along_arc(pose, range, flight_ + stride) - end_;
        const float length = glm::length(way);
        // The segments overlap, so that rounding cannot let the arc slip between two of them.
        const auto hit = length > 0 ? rays.cast({end_, way, length * 1.01F}, stops) : std::nullopt;
        if (hit) {
            end_ = hit->point;
            flight_ += stride * hit->distance / length;
            floor_ = hit->actor.has_tag(tag) && hit->normal.y >= min_normal_y && has_room()
                         ? hit->actor
                         : Actor{};
            return;
        }
        end_ += way;
        flight_ += stride;
    }
}

glm::vec3 Teleport::feet() const {
    const interaction::Player player{*this};
    glm::vec3 feet = player.head()[3];
    if (player.xr.tracking_reference() == TrackingReference::local) {
        // The rig's origin is at eye level, so only the scene can say where the feet are.
        const auto below = world().subsystem<Rays>().cast(
            {feet, {0, -1, 0}}, [this](const RayHit& hit) { return hit.actor.has_tag(tag); });
        feet.y = below ? below->point.y : end_.y;
    } else {
        feet.y = player.rig_pose.world_position().y;
    }
    return feet;
}

bool Teleport::has_room() const {
    const interaction::Player player{*this};
    const Actor rig = player.rig.actor();
    const float height = std::clamp(player.head()[3].y - feet().y, 0.0F, tallest);
    const auto* shapes = ext::find<ext::StaticShapes>(world(), ext::Start::no);
    // A world without physics has only ray targets to go by.
    const auto is_overhead = [&](const RayHit& hit) {
        return !hit.solid && hit.visible && hit.actor.has<RayTarget>() &&
               !hit.actor.has<Grabbable>() && !ext::is_within(hit.actor, rig) &&
               !interaction::holder_of(hit.actor);
    };
    return (shapes == nullptr || shapes->has_room(rig, end_, height)) &&
           !world().subsystem<Rays>().cast({end_ + glm::vec3{0, above_floor, 0}, {0, 1, 0}, height},
                                           is_overhead);
}

void Teleport::go() {
    const interaction::Player player{*this};
    player.rig_pose.set_world_position(player.rig_pose.world_position() + end_ - feet());
    player.rig.cut(fade);
    for (const Actor party : {floor_, player.rig.actor(), actor()}) {
        party.send(Teleported{.floor = floor_, .position = end_});
    }
}

void Teleport::draw(const glm::mat4& world, DrawList& list) const {
    if (!enabled || !aiming()) {
        return;
    }
    const glm::vec4 color{ext::linear(floor_ ? allowed : refused), 1};
    std::vector<DrawInstance> rods;
    const auto join = [&](int pieces, float thickness, const auto& point) {
        for (int piece = 0; piece < pieces; ++piece) {
            const float from = static_cast<float>(piece) / static_cast<float>(pieces);
            const float to = static_cast<float>(piece + 1) / static_cast<float>(pieces);
            rods.push_back({ext::rod_between(point(from), point(to), thickness), color});
        }
    };
    // The hand is drawn slightly ahead of the step, so the arc is bent to end at the step's target.
    const glm::mat4 pose = ext::rigid(world);
    const glm::vec3 miss = end_ - along_arc(pose, range, flight_);
    join(arc_pieces, 0.008F,
         [&](float share) { return along_arc(pose, range, flight_ * share) + miss * share; });
    if (floor_) {
        join(ring_pieces, 0.03F, [&](float share) {
            const float angle = share * glm::two_pi<float>();
            return end_ + ring_radius * glm::vec3{std::cos(angle), 0.05F, std::sin(angle)};
        });
    }
    ext::add_shapes(list, Primitive::cylinder, std::move(rods), false);
}

}  // namespace troupe

#include "spectator.hpp"

#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/fly_controls.hpp>
#include <troupe/behaviours/input.hpp>

#include <algorithm>

namespace troupe::net {
namespace {

/// These are used for the actions that the scene does not have.
constexpr std::array<std::pair<const char*, const char*>, 11> default_keys{{{"forward", "w"},
                                                                            {"back", "s"},
                                                                            {"left", "a"},
                                                                            {"right", "d"},
                                                                            {"up", "e"},
                                                                            {"down", "q"},
                                                                            {"turn_left", "left"},
                                                                            {"turn_right", "right"},
                                                                            {"look_up", "up"},
                                                                            {"look_down", "down"},
                                                                            {"next_view", "tab"}}};

/// A view over a shoulder, from which a person of ordinary height is seen whole.
Pose behind(const Pose& pose) {
    constexpr glm::vec3 offset{1.2F, 2.4F, 3.5F};
    const glm::vec3 at = pose.rotation * offset;
    return {pose.position + at,
            glm::quatLookAt(glm::normalize((pose.rotation * glm::vec3{0, 1, -1}) - at),
                            pose.rotation * glm::vec3{0, 1, 0})};
}

}  // namespace

void Spectator::step() {
    World& world = session_.world;
    if (!camera_.has<FlyControls>()) {
        make_camera();
    }
    const bool wants_next = world.subsystem<Input>().value("next_view") > 0.5F;
    if (!std::exchange(wanted_next_, wants_next) && wants_next) {
        watch_next();
    }
    const std::optional<std::uint32_t> peer = session_.net.watching;
    const auto found = peer ? session_.players.all.find(*peer) : session_.players.all.end();
    const Actor player = found == session_.players.all.end() ? Actor{} : found->second;
    camera_.get<FlyControls>()->enabled = !player;
    if (player) {
        const Actor head = head_of(player);
        const Pose pose = head ? world_pose_of(world, head) : behind(world_pose_of(world, player));
        camera_.get<Hierarchy>()->set_pose(pose.position, pose.rotation);
    }
}

/// It starts where the scene's own camera is, or else behind the first player.
void Spectator::make_camera() {
    World& world = session_.world;
    const auto first = std::ranges::find_if(session_.players.all,
                                            [](const auto& each) { return each.second.alive(); });
    std::optional<Pose> start;
    for (Camera* camera : ext::behaviours_of<Camera>(world)) {
        if (shows_the_view(camera->actor()) && std::exchange(camera->enabled, false) && !start) {
            start = world_pose_of(world, camera->actor());
        }
    }
    const Pose pose = start.value_or(behind(
        world_pose_of(world, first == session_.players.all.end() ? Actor{} : first->second)));
    for (const auto& [action, key] : default_keys) {
        world.subsystem<Input>().actions.try_emplace(action, 1, Value{key}.as<InputSource>());
    }
    camera_ = world.spawn<Camera, FlyControls>(
        {.name = "spectator", .position = pose.position, .rotation = pose.rotation});
}

/// After the last player's view comes the free camera.
void Spectator::watch_next() {
    std::optional<std::uint32_t>& watching = session_.net.watching;
    const auto next = std::ranges::find_if(session_.players.all, [&watching](const auto& each) {
        return each.second && each.first > watching;
    });
    watching = next == session_.players.all.end() ? std::nullopt : std::optional{next->first};
}

}  // namespace troupe::net

#include <troupe/behaviours/animation_layer.hpp>
#include <troupe/behaviours/animator.hpp>
#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/cool_down.hpp>
#include <troupe/behaviours/counter.hpp>
#include <troupe/behaviours/flock.hpp>
#include <troupe/behaviours/fly_controls.hpp>
#include <troupe/behaviours/fog.hpp>
#include <troupe/behaviours/follow.hpp>
#include <troupe/behaviours/gauge.hpp>
#include <troupe/behaviours/grabbable.hpp>
#include <troupe/behaviours/grabber.hpp>
#include <troupe/behaviours/grid.hpp>
#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/highlight.hpp>
#include <troupe/behaviours/ik.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/label.hpp>
#include <troupe/behaviours/lifetime.hpp>
#include <troupe/behaviours/light.hpp>
#include <troupe/behaviours/magazine.hpp>
#include <troupe/behaviours/material.hpp>
#include <troupe/behaviours/mechanisms.hpp>
#include <troupe/behaviours/model.hpp>
#include <troupe/behaviours/morph.hpp>
#include <troupe/behaviours/pointer.hpp>
#include <troupe/behaviours/procedure.hpp>
#include <troupe/behaviours/projectile.hpp>
#include <troupe/behaviours/push_button.hpp>
#include <troupe/behaviours/radar.hpp>
#include <troupe/behaviours/ray_target.hpp>
#include <troupe/behaviours/region.hpp>
#include <troupe/behaviours/root_motion.hpp>
#include <troupe/behaviours/skin.hpp>
#include <troupe/behaviours/sky.hpp>
#include <troupe/behaviours/smooth_move.hpp>
#include <troupe/behaviours/snap_to_grid.hpp>
#include <troupe/behaviours/snap_turn.hpp>
#include <troupe/behaviours/socket.hpp>
#include <troupe/behaviours/spawner.hpp>
#include <troupe/behaviours/speedometer.hpp>
#include <troupe/behaviours/spin.hpp>
#include <troupe/behaviours/state_machine.hpp>
#include <troupe/behaviours/style.hpp>
#include <troupe/behaviours/teleport.hpp>
#include <troupe/behaviours/timer.hpp>
#include <troupe/behaviours/tween.hpp>
#include <troupe/behaviours/variables.hpp>
#include <troupe/behaviours/visibility.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/behaviours/walk_controls.hpp>
#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/behaviours/xr_rig.hpp>
#include <troupe/core/ignore_pause.hpp>
#include <troupe/ext/world_control.hpp>
#include <troupe/scene/report.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/stock.hpp>

namespace troupe {

Registry stock_registry() {
    Registry registry;
    registry.add<Hierarchy, Visibility, Style, Spin>();
    registry.add<Visual, Material, Camera, Light, Sky, Fog>();
    registry.add<Label, Gauge, visuals::Highlight>();
    registry.add<Model>();
    registry.add<Animator, AnimationLayer, RootMotion, Speedometer, Skin, Morph>();
    registry.add<TwoBoneIK, LookAtIK, IKBone>();
    registry.add<Input, WalkControls, FlyControls>();
    registry.add<Health, Weapon, CoolDown, Magazine, Projectile>();
    registry.add<Timer, Lifetime, Spawner, Counter, Tween, StateMachine, Variables>();
    registry.add<Proximity, Flock, Follow, Radar>();
    registry.add<Grid, SnapToGrid>();
    registry.add<Region, ext::WorldControl, IgnorePause>();
    registry.add<XrRig, XrHead, XrController>();
    registry.add<Grabber, Grabbable, Socket, RayTarget, Pointer, PushButton>();
    registry.add<interaction::Turnable, interaction::Slidable>();
    registry.add<Teleport, SnapTurn, SmoothMove>();
    registry.add<training::Procedure, report::Report>();
    return registry;
}

}  // namespace troupe

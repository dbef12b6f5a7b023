#include "panels/presets.hpp"

#include <algorithm>
#include <array>

namespace troupe::editor {
namespace {

constexpr std::string_view xr_rig = R"({ "name": "rig", "behaviours": ["XrRig"], "children": [
  { "name": "head", "position": [0, 1.6, 0], "behaviours": ["XrHead"] },
  { "name": "left", "behaviours": [{ "type": "XrController", "hand": "left" }, "Grabber", "SmoothMove"] },
  { "name": "right", "behaviours": ["XrController", "Grabber"] },
  { "name": "aim", "behaviours": [{ "type": "XrController", "pose": "aim" }, "Pointer", "Teleport", "SnapTurn"] }
] })";

constexpr std::string_view player = R"({
"subsystems": { "input": { "actions": {
  "forward": ["w", "up", "pad_left_up"],
  "back": ["s", "down", "pad_left_down"],
  "left": ["a", "pad_left_left"],
  "right": ["d", "pad_left_right"],
  "turn_left": ["left", "pad_right_left"],
  "turn_right": ["right", "pad_right_right"],
  "look_up": ["page_up", "pad_right_up"],
  "look_down": ["page_down", "pad_right_down"],
  "jump": ["space", "pad_a"]
} } },
"actors": [
{ "name": "player", "behaviours": ["WalkControls", "Character"],
  "wires": [{ "on": "Action", "when": { "name": "jump", "pressed": true }, "send": "Jump" }],
  "children": [
    { "name": "body", "position": [0, 0.9, 0], "scale": [0.6, 0.9, 0.6], "color": "#3fa9f5",
      "behaviours": [{ "type": "Visual", "mesh": "capsule" }] }
  ] },
{ "name": "camera", "position": [0, 2.5, 3.9], "rotation": [-15, 0, 0],
  "behaviours": [{ "type": "FollowCamera", "target": "../player" }] }
] })";

constexpr std::string_view menu = R"({ "name": "menu",
  "behaviours": [{ "type": "Panel", "screen": [0.5, 0.5], "modal": true }], "children": [
    { "name": "title", "behaviours": [{ "type": "Label", "text": "Menu", "size": 0.07 }] },
    { "name": "play", "behaviours": [{ "type": "Button", "text": "Play" }],
      "wires": [{ "on": "Clicked", "to": "..", "send": "Set", "with": { "property": "visible", "value": false } }] },
    { "name": "quit", "behaviours": [{ "type": "Button", "text": "Quit" }],
      "wires": [{ "on": "Clicked", "to": "@world", "send": "Quit" }] }
  ] })";

constexpr auto all = std::to_array<Preset>({
    {"Box", "A cube of one metre", R"({ "name": "box", "behaviours": ["Visual"] })"},
    {"Sphere", "A ball, one metre across",
     R"({ "name": "sphere", "behaviours": [{ "type": "Visual", "mesh": "sphere" }] })"},
    {"Cylinder", "One metre high and across",
     R"({ "name": "cylinder", "behaviours": [{ "type": "Visual", "mesh": "cylinder" }] })"},
    {"Capsule", "Two metres high",
     R"({ "name": "capsule", "behaviours": [{ "type": "Visual", "mesh": "capsule" }] })"},
    {"Plane", "A level square of one metre",
     R"({ "name": "plane", "behaviours": [{ "type": "Visual", "mesh": "plane" }] })"},
    {"Floor", "Solid ground, on which a character walks and a rig teleports",
     R"({ "name": "floor", "position": [0, -0.1, 0], "scale": [20, 0.2, 20], "color": "#6b7078", "tags": ["floor"],
  "behaviours": ["Visual", "Shape"] })"},
    {"Sun", "A light that casts shadows",
     R"({ "name": "sun", "position": [0, 3, 0], "rotation": [-45, 25, 0], "behaviours": ["Light"] })"},
    {"XR rig", "A head, and hands that grab, point, walk and teleport", xr_rig},
    {"Player", "A third-person player that walks and jumps, with its camera and its actions",
     player},
    {"Menu", "A panel on screen, with a title and two buttons", menu},
});

}  // namespace

std::span<const Preset> presets() {
    return all;
}

const Preset* preset_named(std::string_view name) {
    const auto* const found = std::ranges::find(all, name, &Preset::name);
    return found != all.end() ? found : nullptr;
}

}  // namespace troupe::editor

#include <troupe/behaviours/clip_settings.hpp>

#include "library.hpp"

namespace troupe {

std::optional<std::vector<std::string>> animation::parameter_names(World& /*world*/, Actor actor) {
    const auto* animator = actor.get<Animator>();
    if (animator == nullptr) {
        return std::nullopt;
    }
    std::vector<std::string> names;
    for (const auto& [name, value] : animator->parameters()) {
        names.push_back(name);
    }
    return names;
}

void ClipEventKey::describe(StructType<ClipEventKey>& type) {
    type.name("ClipEventKey")
        .doc("A time in a clip at which ClipEvent is sent.")
        .field("name", &ClipEventKey::name, {.doc = "The `name` of the ClipEvent"})
        .field("time", &ClipEventKey::time, {.doc = "In the clip's own seconds", .min = 0});
}

void ClipSettings::describe(StructType<ClipSettings>& type) {
    type.name("ClipSettings")
        .doc("A clip from another file, or settings for one of the model's own clips.")
        .field("file", &ClipSettings::file,
               {.doc = "A file with the same rig; if null, the model's own file"})
        .field("from", &ClipSettings::from,
               {.doc = "The clip's name in its file, if that is not the entry's name"})
        .field("loop", &ClipSettings::loop,
               {.doc = "Whether the clip repeats; null uses the Animator's `loop`"})
        .field("events", &ClipSettings::events, {.doc = "The times at which to send ClipEvent"});
}

void BlendPoint::describe(StructType<BlendPoint>& type) {
    type.name("BlendPoint")
        .doc("A clip, and the values of a blend's parameters at which that clip plays alone.")
        .field("clip", &BlendPoint::clip, {.doc = "The clip's name"})
        .field("x", &BlendPoint::x, {.doc = "The value of the first parameter"})
        .field("y", &BlendPoint::y, {.doc = "The value of the second parameter"})
        .field("speed", &BlendPoint::speed,
               {.doc = "The clip's playback rate; a negative rate plays backward"})
        .field("offset", &BlendPoint::offset,
               {.doc = "The share of its cycle by which the clip is ahead", .min = 0, .max = 1});
}

void BlendSettings::describe(StructType<BlendSettings>& type) {
    type.name("BlendSettings")
        .doc("Mixes clips by one or two parameters, and keeps the clips in phase.")
        .field("x", &BlendSettings::x,
               {.doc = "The name of the first parameter", .names = animation::parameter_names})
        .field("y", &BlendSettings::y,
               {.doc = "The name of the second parameter, if any",
                .names = animation::parameter_names})
        .field("clips", &BlendSettings::clips, {.doc = "The clips, each at its own point"})
        .field("smoothing", &BlendSettings::smoothing,
               {.doc = "Seconds in which the blend follows two thirds of a change", .min = 0})
        .field("loop", &BlendSettings::loop,
               {.doc = "Whether the blend repeats; null uses the Animator's `loop`"});
}

}  // namespace troupe

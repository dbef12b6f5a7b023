#include <troupe/behaviours/animator.hpp>

namespace troupe {
namespace {

std::optional<std::vector<std::string>> event_names(World& /*world*/, Actor actor) {
    const auto* animator = actor.get<Animator>();
    if (animator == nullptr) {
        return std::nullopt;
    }
    std::vector<std::string> names;
    for (const auto& [clip, settings] : animator->clip_settings()) {
        for (const ClipEventKey& event : settings.events) {
            names.push_back(event.name);
        }
    }
    return names;
}

}  // namespace

void PlayClip::describe(MessageType<PlayClip>& type) {
    type.name("PlayClip")
        .doc("Plays one of a model's clips from its beginning.")
        .field("clip", &PlayClip::clip,
               {.doc = "The clip to play; if empty, the current clip, or else the model's first"})
        .field("fade", &PlayClip::fade,
               {.doc = "Seconds of cross-fade; null uses the Animator's `fade`", .min = 0})
        .field("loop", &PlayClip::loop,
               {.doc = "Whether the clip repeats; null uses the Animator's `loop`"});
}

void StopClip::describe(MessageType<StopClip>& type) {
    type.name("StopClip")
        .doc("Takes a model back to its rest pose.")
        .field("fade", &StopClip::fade,
               {.doc = "Seconds of cross-fade; null uses the Animator's `fade`", .min = 0});
}

void ClipFinished::describe(MessageType<ClipFinished>& type) {
    type.name("ClipFinished")
        .doc("A clip that does not loop has come to its end, and holds its last pose.")
        .field("clip", &ClipFinished::clip, {.doc = "The clip's name"});
}

void ClipLooped::describe(MessageType<ClipLooped>& type) {
    type.name("ClipLooped")
        .doc("A clip has come to its end, and begun again.")
        .field("clip", &ClipLooped::clip, {.doc = "The clip's name"});
}

void ClipEvent::describe(MessageType<ClipEvent>& type) {
    type.name("ClipEvent")
        .doc("A clip has reached the time of one of its events.")
        .field("name", &ClipEvent::name, {.doc = "The event's name", .names = event_names})
        .field("clip", &ClipEvent::clip, {.doc = "The clip or the blend that is playing"});
}

}  // namespace troupe

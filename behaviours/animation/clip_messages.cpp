#include <troupe/behaviours/animator.hpp>

namespace troupe {

void PlayClip::describe(MessageType<PlayClip>& type) {
    type.name("PlayClip")
        .doc("Plays one of a model's clips from its beginning.")
        .field("clip", &PlayClip::clip, {.doc = "With none, the present clip, or else the first"})
        .field("fade", &PlayClip::fade,
               {.doc = "Seconds of cross-fade; with none, the Animator's", .min = 0})
        .field("loop", &PlayClip::loop, {.doc = "With none, the Animator's"});
}

void StopClip::describe(MessageType<StopClip>& type) {
    type.name("StopClip")
        .doc("Takes a model back to its rest pose.")
        .field("fade", &StopClip::fade, {.doc = "In seconds; with none, the Animator's", .min = 0});
}

void ClipFinished::describe(MessageType<ClipFinished>& type) {
    type.name("ClipFinished")
        .doc("A clip that does not loop has come to its end, and holds its last pose.")
        .field("clip", &ClipFinished::clip, {.doc = "Its name"});
}

void ClipLooped::describe(MessageType<ClipLooped>& type) {
    type.name("ClipLooped")
        .doc("A clip has come to its end, and begun again.")
        .field("clip", &ClipLooped::clip, {.doc = "Its name"});
}

}  // namespace troupe

#include <troupe/behaviours/animation_layer.hpp>

#include "cue.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/roles.hpp>

#include <utility>

namespace troupe {
namespace {

void require_bones(const animation::Library& library, const AnimationLayer::Mask& mask) {
    for (const auto& [bone, weight] : mask) {
        if (library.has_model()) {
            static_cast<void>(animation::find_bone(library.skeleton().paths, bone));
        }
    }
}

void require_clip(const animation::Library& library, const std::string& clip) {
    if (!clip.empty() && library.has_model() && library.find(clip) == nullptr) {
        throw Error{library.no_such_clip(clip)};
    }
}

}  // namespace

AnimationLayer::AnimationLayer() = default;
AnimationLayer::~AnimationLayer() = default;

void AnimationLayer::describe(BehaviourType<AnimationLayer>& type) {
    type.name("AnimationLayer")
        .doc("Plays clips on some bones, over the clips of its parent's Animator.")
        .property("mask", &AnimationLayer::mask, &AnimationLayer::set_mask,
                  {.doc = "A weight for each named bone and its descendants; if empty, all bones",
                   .min = 0,
                   .max = 1})
        .property("weight", &AnimationLayer::weight, &AnimationLayer::set_weight,
                  {.doc = "How much the layer shows", .min = 0, .max = 1})
        .property("mode", &AnimationLayer::mode,
                  {.doc = "Whether the clip replaces the pose below, or adds its change since its "
                          "first frame (`add`) or from the rest pose (`add_pose`)"})
        .property("loop", &AnimationLayer::loop,
                  {.doc = "Whether a clip repeats when it reaches its end"})
        .property("hold", &AnimationLayer::hold,
                  {.doc = "Whether a finished clip keeps its last pose, and does not fade out"})
        .property("speed", &AnimationLayer::speed, {.doc = "The playback rate"})
        .property("fade", &AnimationLayer::fade,
                  {.doc = "Seconds in which a clip fades in or out", .min = 0})
        .property("clip", &AnimationLayer::clip, &AnimationLayer::set_clip,
                  {.doc = "The clip or blend to play; if empty, the layer does not show",
                   .replicated = false})
        .property(
            "time", &AnimationLayer::time, &AnimationLayer::set_time,
            {.doc = "The playback position, as for an Animator", .min = 0, .replicated = false})
        .state("plays", &AnimationLayer::plays_,
               {.doc = "The clips being cross-faded; each fades in over the earlier ones"})
        .state("cue", &AnimationLayer::cue, &AnimationLayer::set_cue, {.replicated = true})
        .handles<&AnimationLayer::play>()
        .handles<&AnimationLayer::halt>()
        .checks<&AnimationLayer::check>()
        .sends<ClipFinished, ClipLooped>();
    ext::set_authority(type, meta::Authority::everywhere);
}

void AnimationLayer::set_weight(float weight) {
    weight_ = weight;
    preview();
}

void AnimationLayer::set_mask(Mask mask) {
    if (running_) {
        require_bones(*library(), mask);
    }
    mask_ = std::move(mask);
    weighed_.reset();
    preview();
}

std::string AnimationLayer::clip() const {
    return animation::clip_of(plays_);
}

void AnimationLayer::set_clip(const std::string& clip) {
    if (running_ && clip != this->clip()) {
        require_clip(*library(), clip);
        push({.clip = clip, .fade = world().steps() > 0 ? fade : 0});
        animation::note_start(world(), starts_, plays_);
        preview();
    } else if (!running_) {
        plays_.assign(clip.empty() ? 0 : 1, {.clip = clip});
    }
}

double AnimationLayer::time() const {
    return animation::time_of(plays_);
}

void AnimationLayer::set_time(double time) {
    const bool moves = running_ && time != this->time();
    animation::seek(plays_, time);
    if (moves) {
        animation::note_start(world(), starts_, plays_);
    }
    preview();
}

void AnimationLayer::check(Findings& findings) const {
    if (!findings.placed() && !actor().parent().has<Animator>()) {
        return;
    }
    const Animator::SharedLibrary clips = library();
    std::string_view property = "mask";
    try {
        require_bones(*clips, mask_);
        property = "clip";
        require_clip(*clips, clip());
    } catch (const Error& error) {
        findings.error(error.what(), property);
    }
}

void AnimationLayer::start() {
    running_ = true;
    if (restored()) {
        return;
    }
    const Animator::SharedLibrary clips = library();
    require_bones(*clips, mask_);
    require_clip(*clips, clip());
    animation::begin_first(plays_, *clips, speed);
    if (!plays_.empty() && animator().running_) {
        animator().write_pose();
    }
}

void AnimationLayer::play(const PlayClip& play) {
    try {
        push(animation::play_for(play, plays_, *library(), fade));
        animation::note_start(world(), starts_, plays_);
    } catch (const Error& error) {
        animation::log_error(*this, error.what());
    }
}

void AnimationLayer::halt(const StopClip& stop) {
    if (!plays_.empty()) {
        push({.fade = stop.fade.value_or(fade)});
        animation::note_start(world(), starts_, plays_);
    }
}

void AnimationLayer::preview() const {
    if (auto* above = running_ ? actor().parent().get<Animator>() : nullptr) {
        above->preview();
    }
}

void AnimationLayer::push(animation::Play play) {
    animation::begin(plays_, std::move(play), *library(), speed);
    if (plays_.size() > animation::max_plays) {
        plays_.erase(plays_.begin());
        plays_.front().share = 1;
    }
}

animation::Cue AnimationLayer::cue() const {
    return {starts_.count.total(), starts_.from, speed, plays_};
}

void AnimationLayer::set_cue(const animation::Cue& cue) {
    if (std::optional<animation::Plays> taken = cue.follow(world(), starts_, plays_)) {
        plays_ = *std::move(taken);
        if (auto* above = actor().parent().get<Animator>(); above != nullptr && above->running_) {
            above->follow_model();
            above->write_pose();
        }
    }
}

Animator& AnimationLayer::animator() const {
    auto* animator = actor().parent().get<Animator>();
    if (animator == nullptr) {
        throw Error{"an AnimationLayer must be on a child of an actor that has an Animator"};
    }
    return *animator;
}

Animator::SharedLibrary AnimationLayer::library() const {
    Animator& above = animator();
    if (!above.running_) {
        return above.library_with(above.clips_, above.blends_);
    }
    above.follow_model();
    return above.library_;
}

// A finished clip starts to fade out one step later, so a reply to `ClipFinished` comes first.
void AnimationLayer::advance(const Animator& animator, double seconds) {
    if (const animation::Play& newest = plays_.back(); newest.finished && !hold) {
        push({.fade = newest.fade > 0 ? newest.fade : fade});
    }
    const Actor listener = weight_ > 0 ? animator.actor() : Actor{};
    animation::Playback{*animator.library_, animator.parameters_, loop, speed, actor(), listener}
        .advance(plays_, seconds);
}

const std::vector<float>& AnimationLayer::channel_weights(const Animator::SharedLibrary& library) {
    if (weighed_ == library) {
        return channel_weights_;
    }
    weighed_ = library;
    const animation::Skeleton& skeleton = library->skeleton();
    std::map<std::size_t, float> listed;
    for (const auto& [bone, own] : mask_) {
        try {
            listed[animation::find_bone(skeleton.paths, bone)] = own;
        } catch (const Error& error) {
            animation::log_error(*this, error.what());
        }
    }
    channel_weights_.clear();
    for (const AnimationChannel& channel : library->rig().channels) {
        std::optional<std::size_t> bone = skeleton.index_of(library->rig().nodes[channel.node]);
        while (bone && !listed.contains(*bone)) {
            bone = skeleton.bones[*bone].parent;
        }
        channel_weights_.push_back(bone ? listed[*bone] : static_cast<float>(mask_.empty()));
    }
    return channel_weights_;
}

}  // namespace troupe

#include "playback.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace troupe::animation {
namespace {

/// Sums of steps have rounding errors, so a time this close to an end or an event has reached it.
constexpr double rounding = 1e-6;
/// The most passes in one step that send events and move the root.
constexpr double max_laps = 1000;

glm::vec2 point_of(const BlendSettings& blend, const Animator::Parameters& parameters) {
    // Far beyond any blend's points, and small enough that no product overflows.
    constexpr double farthest = 1e15;
    const auto value = [&](const std::string& name) {
        const auto found = parameters.find(name);
        return found == parameters.end() ? 0 : std::clamp(found->second, -farthest, farthest);
    };
    return {value(blend.x), blend.y.empty() ? 0 : value(blend.y)};
}

void follow_parameters(Play& play, const BlendSettings& blend,
                       const Animator::Parameters& parameters, double seconds) {
    const glm::dvec2 wanted = point_of(blend, parameters);
    const double kept =
        play.point && blend.smoothing > 0 ? std::exp(-seconds / blend.smoothing) : 0;
    play.point = kept > 0 ? glm::mix(wanted, glm::dvec2{*play.point}, kept) : wanted;
}

/// Moves the time by `change`, and returns whether it reached the end.
bool move_time(Play& play, double length, double change, bool loops) {
    const bool forward = !std::signbit(change);
    const bool is_past_end = play.time > length;
    const double from = is_past_end && forward && loops && length > 0 ? std::fmod(play.time, length)
                                                                      : std::min(play.time, length);
    play.time += change;
    const double beyond = forward ? play.time - length : -play.time;
    if (beyond < -rounding) {
        play.stride = {from, std::min(play.time, length)};
        return false;
    }
    play.finished = !loops;
    const double played = play.finished || length == 0 || !std::isfinite(beyond)
                              ? length
                              : std::fmod(std::max(beyond, 0.0), length);
    play.time = forward ? played : length - played;
    const double laps = loops && length > 0 ? std::round((from + change - play.time) / length) : 0;
    play.stride = {from, play.time, static_cast<int>(std::clamp(laps, -max_laps, max_laps))};
    return true;
}

/// Whether two members have passed the same number of each event that both of them have.
/// `direction` is 1 or -1.
bool are_in_step(const Member& a, const Member& b, double time, double direction) {
    const auto passed = [&](const Member& member, const std::string& name) {
        return std::ranges::count_if(member.events, [&](const ClipEventKey& event) {
            return event.name == name && direction * (event.time - time) <= rounding;
        });
    };
    return std::ranges::all_of(a.events, [&](const ClipEventKey& event) {
        return std::ranges::count(b.events, event.name, &ClipEventKey::name) == 0 ||
               passed(a, event.name) == passed(b, event.name);
    });
}

// A blend sends the events of its heaviest clip. Two clips may have one event at different times,
// so the lead changes hands only where that neither repeats nor skips the event.
void send_events(Play& play, const Motion& motion, const Motion::Weights& weights, double direction,
                 Actor listener) {
    constexpr double far = std::numeric_limits<double>::infinity();
    const auto used = std::span{weights}.first(motion.members.size());
    const auto heaviest = static_cast<std::uint32_t>(std::ranges::max_element(used) - used.begin());
    const auto [from, to, laps] = play.stride;
    if (play.leader != heaviest &&
        (play.fresh || play.leader >= used.size() ||
         are_in_step(motion.members[play.leader], motion.members[heaviest], from, direction))) {
        play.leader = heaviest;
    }
    for (int lap = 0; lap <= std::abs(laps); ++lap) {
        play.leader = lap > 0 ? heaviest : play.leader;
        const double low =
            lap > 0 ? -far : (direction * from) + (play.fresh ? -rounding : rounding);
        const double high = lap < std::abs(laps) ? far : (direction * to) + rounding;
        const std::vector<ClipEventKey>& events = motion.members[play.leader].events;
        for (std::size_t i = 0; i < events.size(); ++i) {
            const ClipEventKey& event = events[direction > 0 ? i : events.size() - 1 - i];
            if (direction * event.time > low && direction * event.time <= high && listener) {
                listener.send(ClipEvent{event.name, play.clip});
            }
        }
    }
}

}  // namespace

void Play::describe(StructType<Play>& type) {
    type.name("AnimatorLayer")
        .doc("A clip that an Animator or an AnimationLayer is playing or fading out.")
        .field("clip", &Play::clip, {.doc = "The clip's name; empty for the rest pose"})
        .field("loop", &Play::loop,
               {.doc = "Whether the clip repeats; null uses the Animator's `loop`"})
        .field("time", &Play::time, {.doc = "The playback position, in seconds of clip time"})
        .field("fade", &Play::fade,
               {.doc = "How long the clip takes to fade in, in seconds", .min = 0})
        .field(
            "share", &Play::share,
            {.doc = "The clip's blend weight, which rises to 1 as it fades in", .min = 0, .max = 1})
        .field("finished", &Play::finished, {.doc = "Whether the clip has finished"})
        .field("fresh", &Play::fresh, {.doc = "Whether an event at `time` is still to be sent"})
        .field("point", &Play::point, {.doc = "A blend's parameters, after smoothing"})
        .field("leader", &Play::leader,
               {.doc = "The index of the clip whose events a blend sends"});
}

Motion::Weights Play::weights(const Motion& motion, const Animator::Parameters& parameters) const {
    if (point || motion.blend == nullptr) {
        return motion.weights_at(point.value_or(glm::vec2{0}));
    }
    return motion.weights_at(point_of(*motion.blend, parameters));
}

void Playback::advance(Plays& plays, double seconds) const {
    for (Play& play : plays) {
        play.share += play.fade > 0 ? seconds / play.fade : 1;
        play.share = play.share > 1 - rounding ? 1 : play.share;
        play.stride = {};
        const Motion* motion = library.find(play.clip);
        if (motion != nullptr && motion->blend != nullptr) {
            follow_parameters(play, *motion->blend, parameters, seconds);
        }
        if (motion == nullptr || play.finished || speed == 0 || !std::isfinite(speed)) {
            continue;
        }
        const Motion::Weights weights = play.weights(*motion, parameters);
        const bool ended = move_time(play, motion->length, speed * seconds * motion->rate(weights),
                                     play.loop.value_or(motion->loop.value_or(loop)));
        if (&play == &plays.back()) {
            send_events(play, *motion, weights, speed > 0 ? 1 : -1, listener);
            if (play.finished) {
                owner.send(ClipFinished{play.clip});
            } else if (ended && motion->length > 0) {
                owner.send(ClipLooped{play.clip});
            }
        }
        play.fresh = false;
    }
}

std::string clip_of(const Plays& plays) {
    return plays.empty() ? std::string{} : plays.back().clip;
}

double time_of(const Plays& plays) {
    return plays.empty() ? 0 : plays.back().time;
}

void seek(Plays& plays, double time) {
    if (!std::isfinite(time) || time < 0) {
        throw Error{"a clip's time must be finite, and at least 0"};
    }
    if (!plays.empty() && time != plays.back().time) {
        plays.back().time = time;
        plays.back().finished = false;
        plays.back().fresh = true;
    }
}

Play play_for(const PlayClip& message, const Plays& plays, const Library& library, double fade) {
    std::string name = message.clip.empty() ? clip_of(plays) : message.clip;
    if (name.empty() && !library.motions.empty()) {
        name = library.motions.front().name;
    }
    if (library.find(name) == nullptr) {
        throw Error{library.no_such_clip(name)};
    }
    return {.clip = std::move(name), .loop = message.loop, .fade = message.fade.value_or(fade)};
}

void begin(Plays& plays, Play play, const Library& library, double speed) {
    const Motion* motion = library.find(play.clip);
    play.time = speed < 0 && motion != nullptr ? motion->length : 0;
    play.fade = play.fade > 0 ? play.fade : 0;
    play.share = play.fade > 0 ? 0 : 1;
    plays.push_back(std::move(play));
}

void begin_first(Plays& plays, const Library& library, double speed) {
    if (const Motion* motion = library.find(clip_of(plays));
        motion != nullptr && speed < 0 && plays.back().time == 0) {
        plays.back().time = motion->length;
    }
}

void drop_covered(Plays& plays, const Library& library) {
    for (std::size_t i = plays.size(); i-- > 0;) {
        if (plays[i].share == 1) {
            const std::size_t spent = library.find(plays[i].clip) == nullptr ? i + 1 : i;
            plays.erase(plays.begin(), plays.begin() + static_cast<std::ptrdiff_t>(spent));
            break;
        }
    }
}

void log_error(const Behaviour& behaviour, std::string_view text) {
    behaviour.world().log(Severity::error, fmt::format("{}: {}: {}", behaviour.actor().path(),
                                                       ext::type_of(behaviour).name, text));
}

}  // namespace troupe::animation

#include "library.hpp"

#include "borrowing.hpp"

#include <troupe/core/error.hpp>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace troupe::animation {
namespace {

/// An event may be this many seconds past the end, since authors round a clip's length.
constexpr double event_slack = 0.005;

/// The living `T` with this key, or a new one. A `T` depends on nothing but its key, so sharing it
/// between worlds cannot change a result.
template <class T>
std::shared_ptr<const T> shared(typename T::Key key) {
    static std::mutex mutex;
    static std::vector<std::weak_ptr<const T>> all;
    const std::lock_guard lock{mutex};
    std::erase_if(all, [](const auto& each) { return each.expired(); });
    for (const std::weak_ptr<const T>& each : all) {
        if (std::shared_ptr<const T> found = each.lock(); found && found->key == key) {
            return found;
        }
    }
    auto made = std::make_shared<const T>(std::move(key));
    all.push_back(made);
    return made;
}

template <class All>
std::string quoted_names(const All& all) {
    std::string names;
    for (const auto& each : all) {
        names += fmt::format(R"({}"{}")", names.empty() ? "" : ", ", each.name);
    }
    return names.empty() ? "none" : names;
}

std::vector<std::uint32_t> channels_of(const std::vector<Member>& members) {
    std::set<std::uint32_t> channels;
    for (const Member& member : members) {
        for (const AnimationTrack& track : member.clip->tracks) {
            channels.insert(track.channel);
        }
    }
    return {channels.begin(), channels.end()};
}

Motion motion_of(const std::string& name, const AnimationClip& clip, const ClipSettings& settings) {
    Member member{.clip = &clip, .events = settings.events};
    for (ClipEventKey& event : member.events) {
        if (event.name.empty()) {
            throw Error{R"(an event needs a "name")"};
        }
        if (std::isnan(event.time) || event.time < 0 || event.time > clip.seconds + event_slack) {
            throw Error{fmt::format(R"(the event "{}" is at {} s, and the clip lasts {} s)",
                                    event.name, event.time, clip.seconds)};
        }
        event.time = std::min<double>(event.time, clip.seconds);
    }
    std::ranges::stable_sort(member.events, {}, &ClipEventKey::time);
    Motion motion{.name = name, .length = clip.seconds, .loop = settings.loop, .members = {member}};
    motion.channels = channels_of(motion.members);
    return motion;
}

bool moves_anything(const AnimationClip& clip) {
    return std::ranges::any_of(clip.tracks,
                               [](const auto& track) { return track.times.size() > 1; });
}

const AnimationClip& choose_clip(const std::vector<AnimationClip>& clips, const std::string& name,
                                 const ClipSettings& settings) {
    const std::string& wanted = settings.from.empty() ? name : settings.from;
    auto found = std::ranges::find(clips, wanted, &AnimationClip::name);
    if (found == clips.end() && settings.from.empty() && !settings.file.path.empty()) {
        // An exporter may write an empty take ahead of the real one.
        found = std::ranges::max_element(clips, {}, moves_anything);
    }
    if (found == clips.end()) {
        throw Error{fmt::format(R"({} has no clip "{}"; it has {})",
                                settings.file.path.empty() ? "the model" : settings.file.path,
                                wanted, quoted_names(clips))};
    }
    return *found;
}

}  // namespace

// Gradient band interpolation: a member's weight falls from 1 at its own point to 0 at whichever
// other point is reached first. Along a line, that mixes the two neighbours in proportion.
Motion::Weights Motion::weights_at(glm::vec2 point) const {
    Weights weights;  // NOLINT(*-member-init): only the members' weights are used.
    float sum = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const glm::dvec2 own = members[i].point;
        double weight = 1;
        for (std::size_t j = 0; j < members.size() && weight > 0; ++j) {
            if (const glm::dvec2 way = glm::dvec2{members[j].point} - own; j != i) {
                weight = std::min(
                    weight, 1 - (glm::dot(glm::dvec2{point} - own, way) / glm::dot(way, way)));
            }
        }
        sum += weights[i] = static_cast<float>(std::max(weight, 0.0));
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        weights[i] /= sum;
    }
    return weights;
}

// A cycle lasts for the mean of its clips' lengths. A clip of no length is a pose, and has no say.
double Motion::rate(const Weights& weights) const {
    double weight = 0;
    double seconds = 0;
    for (std::size_t i = 0; blend != nullptr && i < members.size(); ++i) {
        weight += members[i].clip->seconds > 0 ? weights[i] : 0;
        seconds += double{weights[i]} * members[i].clip->seconds / std::abs(members[i].speed);
    }
    return seconds > 0 ? weight / seconds : 1;
}

double Motion::clip_time(const Member& member, double time) const {
    const double phase = time + member.offset;
    return blend == nullptr ? time : (member.speed < 0 ? 1 - phase : phase) * member.clip->seconds;
}

ClipSet::ClipSet(Key from)
    : key{std::move(from)},
      rig{.nodes = key.model->animation.nodes, .channels = key.model->animation.channels} {
    for (const AnimationClip& clip : key.model->animation.clips) {
        motions.push_back(motion_of(clip.name, clip, {}));
    }
    auto file = key.files.begin();
    for (const auto& [name, settings] : key.clips) {
        try {
            add(name, settings, file++->get());
        } catch (const Error& error) {
            faults.push_back({"clips", fmt::format(R"(in the clip "{}", {})", name, error.what())});
        }
    }
}

const Skeleton& ClipSet::skeleton() const {
    std::call_once(has_skeleton_, [this] { skeleton_.emplace(*key.model); });
    return *skeleton_;
}

void ClipSet::add(const std::string& name, const ClipSettings& settings, const ModelData* file) {
    if (name.empty()) {
        throw Error{"the name is empty, which stands for the rest pose"};
    }
    const AnimationClip& clip = file != nullptr
                                    ? take(name, settings, *file)
                                    : choose_clip(key.model->animation.clips, name, settings);
    Motion motion = motion_of(name, clip, settings);
    const auto own = std::ranges::find(motions, name, &Motion::name);
    (own != motions.end() ? *own : motions.emplace_back()) = std::move(motion);
}

const AnimationClip& ClipSet::take(const std::string& name, const ClipSettings& settings,
                                   const ModelData& file) {
    const std::vector<AnimationClip>& clips = file.animation.clips;
    const AnimationClip& clip = choose_clip(clips, name, settings);
    if (settings.from.empty() && clip.name != name &&
        std::ranges::count_if(clips, moves_anything) > 1) {
        faults.push_back({"clips",
                          fmt::format(R"(the clip "{}" plays "{}"; set "from" to one of {})", name,
                                      clip.name, quoted_names(clips)),
                          false});
    }
    BorrowedClip taken = borrow(file, clip, skeleton(), rig);
    if (!taken.missing.empty() && taken.clip.tracks.empty()) {
        throw Error{
            fmt::format(R"({} has another rig: the model has none of its bones, such as "{}")",
                        settings.file.path, taken.missing.front())};
    }
    if (!taken.missing.empty()) {
        faults.push_back({"clips",
                          fmt::format(R"(the clip "{}" moves bones that the model lacks: {})", name,
                                      fmt::join(taken.missing, ", ")),
                          false});
    }
    return borrowed_.emplace_back(std::move(taken.clip));
}

std::shared_ptr<const Library> Library::of(ClipSet::Key clips, Animator::Blends blends) {
    return shared<Library>({shared<ClipSet>(std::move(clips)), std::move(blends)});
}

Library::Library(Key from)
    : key{std::move(from)}, motions{key.clips->motions}, faults{key.clips->faults}, offsets{0} {
    for (const AnimationChannel& channel : rig().channels) {
        rest.insert(rest.end(), channel.rest.begin(), channel.rest.end());
        offsets.push_back(rest.size());
    }
    for (const auto& [name, settings] : key.blends) {
        try {
            motions.push_back(blend_of(name, settings));
        } catch (const Error& error) {
            faults.push_back(
                {"blends", fmt::format(R"(in the blend "{}", {})", name, error.what())});
        }
    }
    if (!has_model()) {
        faults.clear();
    }
}

const Motion* Library::find(std::string_view name) const {
    const auto found = std::ranges::find(motions, name, &Motion::name);
    return found == motions.end() ? nullptr : &*found;
}

std::string Library::no_such_clip(std::string_view name) const {
    return fmt::format("the model has no clip {}; it has {}",
                       name.empty() ? "to play" : fmt::format(R"("{}")", name),
                       quoted_names(motions));
}

Motion Library::blend_of(const std::string& name, const BlendSettings& settings) const {
    if (name.empty() || find(name) != nullptr) {
        throw Error{"the name must not be empty, or be the name of a clip"};
    }
    if (settings.x.empty() || (settings.x + settings.y).find('.') != std::string::npos) {
        throw Error{R"("x" must name a parameter, and a parameter's name has no dot)"};
    }
    if (settings.clips.empty() || settings.clips.size() > max_blend_clips) {
        throw Error{fmt::format(R"("clips" must list from 1 to {} clips)", max_blend_clips)};
    }
    Motion motion{.name = name, .loop = settings.loop, .blend = &settings};
    for (const BlendPoint& point : settings.clips) {
        if (settings.y.empty() && point.y != 0) {
            throw Error{fmt::format(R"("{}" has a "y", so the blend's "y" must name a parameter)",
                                    point.clip)};
        }
        if (std::ranges::count(motion.members, glm::vec2{point.x, point.y}, &Member::point) > 0) {
            throw Error{fmt::format(R"("{}" is at the same point as an earlier clip)", point.clip)};
        }
        motion.members.push_back(member_of(point));
    }
    motion.channels = channels_of(motion.members);
    return motion;
}

Member Library::member_of(const BlendPoint& point) const {
    if (key.blends.contains(point.clip)) {
        throw Error{fmt::format(R"("{}" is a blend, and only clips can be blended)", point.clip)};
    }
    const Motion* clip = find(point.clip);
    if (clip == nullptr) {
        throw Error{no_such_clip(point.clip)};
    }
    if (!std::isnormal(point.speed) || !std::isfinite(point.x) || !std::isfinite(point.y) ||
        std::isnan(point.offset) || point.offset < 0 || point.offset > 1) {
        throw Error{fmt::format(
            R"("{}" needs a finite point, a "speed" other than 0 and an "offset" from 0 to 1)",
            point.clip)};
    }
    Member member{clip->members.front().clip,
                  {point.x, point.y},
                  point.speed,
                  std::fmod(point.offset, 1),
                  clip->members.front().events};
    for (ClipEventKey& event : member.events) {
        const double share = clip->length > 0 ? event.time / clip->length : 0;
        const double phase = (point.speed < 0 ? 1 - share : share) - member.offset;
        event.time = phase < 0 ? phase + 1 : phase;
    }
    std::ranges::stable_sort(member.events, {}, &ClipEventKey::time);
    return member;
}

}  // namespace troupe::animation

#include "hearing.hpp"

#include "limits.hpp"
#include "talk.hpp"

#include <troupe/behaviours/reverb_zone.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/scenes.hpp>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::audio {
namespace {

constexpr float speed_of_sound = 343;
/// A distance that changes faster, in metres per second, is a teleport and has no Doppler effect.
constexpr float fastest_approach = 150;
constexpr float smoothing_seconds = 0.06F;
/// Less than the last bit of a 16-bit sample.
constexpr float faintest_gain = 2e-5F;
/// A sound keeps its voice against one that is up to this much louder, so that two do not flutter.
constexpr float incumbency = 1.25F;
constexpr float gain_through_walls = 0.35F;
/// A sound this near to a surface lies on it, and not behind it.
constexpr float surface_margin = 0.15F;
/// Sound bends round a thing that is narrower than twice this.
constexpr float bending_width = 0.4F;

/// C++ may put anything in a field. A NaN becomes `low`.
float bounded(float value, float low, float high) {
    return std::fmin(std::fmax(value, low), high);
}

float cone_gain(const SoundSettings& settings, const glm::mat4& pose, glm::vec3 to_listener) {
    if (settings.cone_degrees >= 360 || to_listener == glm::vec3{0}) {
        return 1;
    }
    const float along = glm::dot(-glm::vec3{ext::rigid(pose)[2]}, glm::normalize(to_listener));
    const float full_angle = 2 * glm::degrees(std::acos(bounded(along, -1, 1)));
    return std::lerp(
        1.0F, settings.behind,
        bounded((full_angle - settings.cone_degrees) / (360 - settings.cone_degrees), 0, 1));
}

/// 1 inside the zone, falling to 0 at its margin.
float share_of(const ReverbZone& zone, const glm::mat4& pose, glm::vec3 half, glm::vec3 listener) {
    const glm::vec3 local = (listener - glm::vec3{pose[3]}) * glm::mat3{ext::rigid(pose)};
    const float outside = glm::length(glm::max(glm::abs(local) - half, 0.0F));
    return outside == 0 ? 1 : bounded(1 - (outside / zone.margin), 0, 1);
}

}  // namespace

Mix Hearing::mix(Audio& audio, const DrawList& list, Talk* talk) {
    listener_ = audio.in_headset_ && list.rig ? list.rig->head.pose
                                              : list.camera.value_or(DrawCamera{}).pose;
    dt_ = std::fmax(static_cast<float>(list.seconds - std::exchange(seconds_, list.seconds)), 0.0F);
    master_ = bounded(audio.level_of({}), 0, most_volume);
    std::vector<Source> sources = audio.sources();
    if (talk != nullptr) {
        talk->add_sources(sources);
    }
    const std::map<VoiceId, Memory> before = std::exchange(memories_, {});
    std::vector<Candidate> candidates;
    for (const Source& source : sources) {
        const auto known = before.find(source.id);
        Memory& memory = memories_[source.id] = known == before.end() ? Memory{} : known->second;
        candidates.push_back(consider(audio, source, memory, known != before.end()));
    }
    std::ranges::stable_sort(candidates, std::greater{}, [](const Candidate& each) {
        return each.voice.gain * (each.memory->had_voice ? incumbency : 1) *
               std::pow(gain_through_walls, each.memory->muffling.value_or(0));
    });

    auto* shapes = ext::find<ext::StaticShapes>(audio.world(), ext::Start::no);
    // The walls of a scene that has just been loaded must muffle its sounds from their start.
    if (const std::uint64_t load = ext::load_count(audio.world());
        shapes != nullptr && std::exchange(load_, load) != load) {
        shapes->catch_up();
    }
    Mix mix{.reverb = reverb_of(audio), .hrtf = audio.headphones || audio.in_headset_};
    int rank = 0;
    for (Candidate& each : candidates) {
        const bool is_audible = each.voice.gain > faintest_gain;
        // Those just beyond the limit are muffled too, or a muffled voice would never come back.
        if (shapes != nullptr && each.voice.position && is_audible && rank < 2 * audio.voices) {
            muffle(each, *shapes);
        } else {
            each.memory->muffling.reset();
        }
        each.memory->had_voice =
            is_audible && (rank < audio.voices || (each.voice.ended && each.memory->had_voice));
        if (each.memory->had_voice) {
            mix.voices.push_back(std::move(each.voice));
        }
        rank += each.source->ended ? 0 : 1;
    }
    return mix;
}

Hearing::Candidate Hearing::consider(const Audio& audio, const Source& source, Memory& memory,
                                     bool is_known) const {
    const SoundSettings& settings = source.settings;
    const float own = settings.volume * (settings.bus.empty() ? 1 : audio.level_of(settings.bus));
    const float volume = bounded(master_ * own, 0, most_volume);
    Candidate candidate{{.id = source.id,
                         .clip = source.clip,
                         .time = source.time,
                         .loops = settings.loop,
                         .ended = source.ended,
                         .gain = volume,
                         .reverb_gain = volume,
                         .pitch = settings.pitch},
                        &source,
                        &memory};
    if (!settings.spatial) {
        return candidate;
    }
    const glm::mat4 pose = source.actor ? audio.drawable_.drawn(source.actor) : glm::mat4{1};
    candidate.position = source.actor ? glm::vec3{pose[3]} : source.position;
    const glm::vec3 away = candidate.position - glm::vec3{listener_[3]};
    const float distance = glm::length(away);
    const float receding = (distance - std::exchange(memory.distance, distance)) / dt_;
    if (is_known && std::abs(receding) < fastest_approach) {
        memory.receding = std::lerp(memory.receding, receding, dt_ / (dt_ + smoothing_seconds));
    }

    Voice& voice = candidate.voice;
    voice.position = away * glm::mat3{listener_};
    // Speech must be played as fast as it arrives.
    const float doppler = source.clip->speech ? 0 : audio.doppler;
    voice.pitch /= bounded(1 + (doppler * memory.receding / speed_of_sound), 0.5F, 2);
    const float fade = bounded(2 - (2 * distance / settings.range), 0, 1);
    const float spread = distance <= settings.radius ? 1 : settings.radius / distance;
    // A room's echo is nearly as loud far from its source, and on every side of it.
    // The master volume turns the reverb's output down instead, so that it also ends an echo.
    voice.reverb_gain =
        bounded(std::fmax(master_, 1.0F) * own * fade * std::sqrt(spread), 0, most_volume);
    voice.gain = bounded(volume * fade * spread * cone_gain(settings, pose, -away), 0, volume);
    return candidate;
}

void Hearing::muffle(Candidate& candidate, const ext::StaticShapes& shapes) const {
    const glm::vec3 ear = listener_[3];
    const glm::vec3 way = candidate.position - ear;
    float blocked = 0;
    if (const float distance = glm::length(way); distance > surface_margin) {
        const glm::vec3 end = ear + (way * (1 - (surface_margin / distance)));
        const glm::vec3 side = glm::vec3{way.z, 0, -way.x} * (bending_width / distance);
        const Actor own = candidate.source->actor;
        if (shapes.blocks(ear, end, own)) {
            const bool left = shapes.blocks(ear - side, end - side, own);
            const bool right = shapes.blocks(ear + side, end + side, own);
            blocked = left && right ? 1.0F : left || right ? 0.6F : 0.2F;
        }
    }
    std::optional<float>& muffling = candidate.memory->muffling;
    muffling = std::lerp(muffling.value_or(blocked), blocked, dt_ / (dt_ + smoothing_seconds));
    const float through = std::pow(gain_through_walls, *muffling);
    candidate.voice.muffling = *muffling;
    candidate.voice.gain *= through;
    candidate.voice.reverb_gain *= through;
}

Reverb Hearing::reverb_of(Audio& audio) const {
    struct Near {
        const ReverbZone* zone;
        float share;
        float size;
    };
    std::vector<Near> zones;
    for (const Actor actor : audio.zones_) {
        if (const auto* zone = actor.get<ReverbZone>(); zone != nullptr && zone->enabled) {
            const glm::mat4 pose = audio.drawable_.drawn(actor);
            const glm::vec3 half =
                zone->size / 2.0F *
                glm::vec3{glm::length(pose[0]), glm::length(pose[1]), glm::length(pose[2])};
            if (const float share = share_of(*zone, pose, half, listener_[3]); share > 0) {
                zones.push_back({zone, share, bounded(half.x * half.y * half.z, 0, 1e30F)});
            }
        }
    }
    std::ranges::stable_sort(zones, std::greater{}, &Near::size);
    Reverb reverb;
    for (const auto& [zone, share, size] : zones) {
        const float of_tone = reverb.volume > 0 ? share : 1;
        reverb = {.volume = std::lerp(reverb.volume, bounded(zone->volume, 0, 1), share),
                  .seconds = std::lerp(reverb.seconds, bounded(zone->seconds, 0.1F, 20), of_tone),
                  .damping = std::lerp(reverb.damping, bounded(zone->damping, 0, 1), of_tone)};
    }
    reverb.volume *= std::fmin(master_, 1.0F);
    return reverb;
}

}  // namespace troupe::audio

#include <troupe/scene/timeline.hpp>

#include "core/actors.hpp"
#include "core/worlds.hpp"
#include "create/scene_state.hpp"
#include "replay/track.hpp"
#include "save/saves.hpp"
#include "scene/file_paths.hpp"

#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>

#include <algorithm>
#include <chrono>
#include <limits>

namespace troupe {

using namespace scene;

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();
/// Snapshots take no more than this share of a large world's time.
constexpr double share_for_snapshots = 0.25;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>{Clock::now() - start}.count();
}

/// Gives a reply the handles that its actors and tickets have had since the world was restored.
core::Reply renewed(World& world, core::Reply reply) {
    reply.to = core::is_subsystem(reply.to) ? reply.to : core::actor_with_id(world, reply.to.id());
    for (const meta::Field& field : reply.message.type()->fields) {
        Value value = ext::read_field(field, reply.message.data());
        bool has_handles = false;
        ext::walk(value, field, [&](const ext::ValuePart& part) {
            if (const auto* actor = std::get_if<Actor>(&part.value.data());
                actor != nullptr && *actor != Actor{} && !actor->alive()) {
                part.value = core::actor_with_id(world, actor->id());
                has_handles = true;
            } else if (const auto* ticket = std::get_if<Ticket>(&part.value.data());
                       ticket != nullptr && *ticket != Ticket{}) {
                part.value = core::ticket_with_id(world, core::id_of(*ticket));
                has_handles = true;
            }
            return true;
        });
        if (has_handles) {
            ext::write_field(field, reply.message.data(), value, {});
        }
    }
    return reply;
}

}  // namespace

struct Timeline::State final : TimelineHooks {
    State(World& of, std::shared_ptr<Track> kept, bool owns)
        : world{of}, scene{scene_state(of)}, track{std::move(kept)}, is_owner{owns} {
        if (scene.timeline != nullptr || scene.recorder) {
            throw Error{"this world is already being recorded"};
        }
        scene.timeline = this;
    }

    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        scene.timeline = nullptr;
        scene.recorder.reset();
        core::set_reply_sink(world, {});
        if (!records) {
            end_replay();
        }
    }

    void end_step() override;
    void before_reload() override;
    void after_reload() override { record(true, true); }

    void record(bool takes_snapshot, bool is_cut);
    void pause_recording();
    void restore(const Segment& segment);
    void play_on();
    void end_replay();
    void branch();

    World& world;
    SceneState& scene;
    std::shared_ptr<Track> track;
    bool is_owner;
    bool records = false;
    /// The step up to which the world has been given its inputs, if it follows the recording.
    std::optional<std::uint64_t> fed_until;

    Clock::time_point step_began;
    /// The real time of the steps since the last snapshot, and of that snapshot.
    double unsaved_seconds = 0;
    double snapshot_seconds = 0;
    ext::Connection on_step =
        ext::on_step(world, ext::StepStage::polling, [this] { step_began = Clock::now(); });
};

void Timeline::State::record(bool takes_snapshot, bool is_cut) {
    pause_recording();
    std::optional<Snapshot> snapshot;
    if (takes_snapshot) {
        const Clock::time_point start = Clock::now();
        // A save names other files from its own folder, although this one is never written.
        const std::string file = file_beside(scene.library.scene_file, "timeline.save");
        snapshot = {std::make_shared<SourceText>(file, snapshot_text(world, file)),
                    scene.tracker != nullptr ? scene.tracker->bookmark() : LiveTracker::Bookmark{},
                    world.quitting()};
        snapshot_seconds = seconds_since(start);
        unsaved_seconds = 0;
    }
    // The timeline begins from its own snapshot.
    scene.first_save.reset();
    start_recording(world, track->begin(world.steps(), std::move(snapshot), is_cut).file);
    records = true;
}

void Timeline::State::pause_recording() {
    if (std::exchange(records, false)) {
        stop_recording(world);
        track->flushed = world.steps();
    }
}

void Timeline::State::end_step() try {
    if (records) {
        const double seconds = seconds_since(step_began);
        track->segments.back().last = world.steps();
        track->segments.back().seconds += seconds;
        unsaved_seconds += seconds;
        if (unsaved_seconds >= std::max(track->options.seconds_between_snapshots,
                                        snapshot_seconds / share_for_snapshots)) {
            record(true, false);
        }
    } else if (fed_until == world.steps()) {
        if (const Segment& next = track->after(world.steps());
            next.is_cut && next.first == world.steps()) {
            restore(next);
        }
        play_on();
    }
} catch (const Error& error) {
    world.log(Severity::error, std::string{"the timeline ends here: "} + error.what());
}

void Timeline::State::before_reload() {
    branch();
    pause_recording();
}

void Timeline::State::restore(const Segment& segment) {
    const Snapshot& snapshot = *segment.snapshot;
    fed_until.reset();
    end_replay();
    core::replay_until(world, never);
    const auto load = [&] { restore_snapshot(world, snapshot.save); };
    if (is_owner && scene.tracker != nullptr && snapshot.bookmark.return_with) {
        snapshot.bookmark.return_with(load);
    } else {
        load();
    }
    core::set_quitting(world, snapshot.quitting);
}

/// Gives the world the inputs of the segment that begins at its step.
void Timeline::State::play_on() {
    if (world.steps() >= track->flushed) {
        fed_until = world.steps();
        branch();
        return;
    }
    const Segment& segment = track->after(world.steps());
    const bool compares = !scene.replay.has_differed();
    scene.inputs.clear();
    play_inputs(world, segment.file, {.compare = compares, .quits = false});
    // Otherwise the world would start the background work of the segment's last step.
    core::replay_until(world, never);
    fed_until = segment.last;
}

void Timeline::State::end_replay() {
    scene.inputs.clear();
    scene.recorded_saves.clear();
    scene.replay = {};
    scene.replays_loosely = false;
    core::replay_until(world, 0);
}

void Timeline::State::branch() {
    if (records || !is_owner) {
        return;
    }
    const bool has_differed = scene.replay.has_differed();
    fed_until.reset();
    end_replay();
    for (core::Reply& reply : track->truncate(world.steps())) {
        core::post_reply(world, renewed(world, std::move(reply)));
    }
    record(true, has_differed);
}

Timeline::Timeline(World& world, const TimelineOptions& options)
    : state_{std::make_unique<State>(world, std::make_shared<Track>(options), true)} {
    core::set_reply_sink(world, [&world, track = state_->track.get()](const core::Reply& reply) {
        track->replies.emplace_back(world.steps(), reply);
    });
    state_->track->flushed = world.steps();
    state_->record(true, true);
}

Timeline::Timeline(World& world, const Timeline& recording)
    : state_{std::make_unique<State>(world, recording.state_->track, false)} {
    rewind(first_step());
}

Timeline::~Timeline() = default;

std::uint64_t Timeline::first_step() const {
    return state_->track->segments.front().first;
}

std::uint64_t Timeline::last_step() const {
    return state_->is_owner ? state_->track->segments.back().last : state_->track->flushed;
}

std::size_t Timeline::snapshot_bytes() const {
    return state_->track->bytes();
}

void Timeline::rewind(std::uint64_t step) {
    State& state = *state_;
    step = std::clamp(step, first_step(), last_step());
    const std::uint64_t now = state.world.steps();
    const Segment& segment = state.track->leading_to(step);
    if (state.records ? now == step : state.fed_until && segment.first <= now && now <= step) {
        // More may have been recorded since this world came to the end.
        if (state.fed_until == now) {
            state.play_on();
        }
        return;
    }
    if (state.records) {
        state.pause_recording();
        for (core::Reply& reply : core::take_replies(state.world)) {
            state.track->replies.emplace_back(never, std::move(reply));
        }
    }
    state.restore(segment);
    state.play_on();
}

bool Timeline::replays() const {
    return !state_->records;
}

void Timeline::branch() {
    state_->branch();
}

void Timeline::flush() {
    if (state_->records) {
        state_->record(false, false);
    }
}

}  // namespace troupe

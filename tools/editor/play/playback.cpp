#include "playback.hpp"

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/ext/hooks.hpp>
#include <troupe/scene/inputs.hpp>
#include <troupe/scene/recording.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::editor {
namespace {

/// After a stall the world drops the lost time, because catching up would stall it again.
constexpr double longest_frame = 0.25;
/// Long work is done in pieces, so that the window can respond between them. Reading ahead takes
/// a short piece, since the user is doing something else meanwhile.
constexpr std::chrono::milliseconds longest_piece{200};
constexpr std::chrono::milliseconds reading_piece{20};

bool tells_of_difference(std::string_view text) {
    return text.starts_with("the replay differs");
}

}  // namespace

struct Playback::Run {
    Run(const Registry& registry, const Sources& sources, Log log)
        : world{registry, {.seed = recorded_seed(sources.recording), .log = std::move(log)}},
          scene{world,
                sources.file,
                {.text = sources.text,
                 .skip_unknown = true,
                 .prefab_alone = true,
                 .other_texts = sources.other_texts,
                 .is_rehearsal = true}} {}

    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run() { ext::set_trace_sink(world, {}); }

    World world;
    LiveScene scene;
    std::optional<Timeline> timeline;
    std::vector<ext::Connection> hooks;
};

Playback::Playback(const Registry& registry, Sources sources, Breakpoints& breakpoints, Log log)
    : sources_{std::move(sources)}, breakpoints_{breakpoints}, log_{std::move(log)} {
    // What a replayed step logs has been logged before.
    run_ =
        std::make_unique<Run>(registry, sources_, [this](Severity severity, std::string_view text) {
            if ((!is_debrief() && !seek_target_ && !search_) || tells_of_difference(text)) {
                log_(severity, text);
            }
        });
    if (is_debrief()) {
        reader_ = std::make_unique<Run>(registry, sources_, log_);
        recorded_steps_ = play_inputs(reader_->world, sources_.recording, {.quits = false});
        ext::set_trace_sink(reader_->world,
                            {.delivered = [this](const ext::TraceLine& line) { note_mark(line); }});
        run_->timeline.emplace(world(), reader_->timeline.emplace(reader_->world));
    } else {
        // The first snapshot is to hold the subsystem that takes the keys.
        static_cast<void>(world().find("@input"));
        run_->timeline.emplace(world());
    }
    const auto count = [this](Actor /*actor*/, auto... /*details*/) { ++tree_revision_; };
    run_->hooks.push_back(ext::on_created(world(), count));
    for (const auto hook : {ext::on_destroyed, ext::on_reparented, ext::on_relabelled}) {
        run_->hooks.push_back(hook(world(), count));
    }
    trace();
}

Playback::~Playback() = default;

World& Playback::world() {
    return run_->world;
}

const LiveScene& Playback::scene() const {
    return run_->scene;
}

Actor Playback::live_input() {
    return run_->timeline->replays() ? Actor{} : world().find("@input");
}

bool Playback::is_reading() const {
    return read_until() < last_step();
}

std::uint64_t Playback::first_step() const {
    return run_->timeline->first_step();
}

std::uint64_t Playback::last_step() const {
    return is_debrief() ? recorded_steps_ : read_until();
}

std::size_t Playback::snapshot_bytes() const {
    return run_->timeline->snapshot_bytes();
}

std::uint64_t Playback::read_until() const {
    return run_->timeline->last_step();
}

void Playback::set_tracing(bool tracing) {
    tracing_ = tracing;
    // A new trace numbers its deliveries from the start again.
    if (tracing) {
        messages_.clear();
    }
    trace();
}

void Playback::trace() {
    ext::TraceSink sink;
    if (tracing_ || search_ || breakpoints_.need_trace()) {
        sink.delivered = [this](const ext::TraceLine& line) {
            if (tracing_ && !search_) {
                messages_.add(Delivery::of(line));
            }
            if (!run_->timeline->replays()) {
                note_mark(line);
            }
            breakpoints_.see(line);
        };
    }
    if (search_) {
        sink.switched = [this](const ext::TraceLine* running) { search_->look(running); };
    }
    ext::set_trace_sink(world(), std::move(sink));
}

void Playback::note_mark(const ext::TraceLine& line) {
    if (line.type->milestone == Milestone::none) {
        return;
    }
    Mark mark{line.step, line.type->milestone, line.type->name};
    for (const auto& [name, value] : line.with) {
        const auto* text = std::get_if<std::string>(&value.data());
        mark.text += text != nullptr && !text->empty() ? fmt::format(", {} {}", name, *text) : "";
    }
    // A message that is passed on is delivered several times.
    if (std::ranges::find(marks_, mark) == marks_.end()) {
        marks_.push_back(std::move(mark));
    }
}

void Playback::set_running(bool running) {
    running_ = running && !search_;
    if (running_ && !seek_target_) {
        resume_from_here();
        breakpoints_.arm(world());
    }
}

void Playback::step() {
    running_ = false;
    if (const std::uint64_t now = seek_target_.value_or(world().steps()); now < last_step()) {
        seek(now + 1);
    } else if (!seek_target_ && !is_debrief() && !world().quitting()) {
        resume_from_here();
        world().step();
    }
}

void Playback::advance(double seconds) try {
    const Clock::time_point now = Clock::now();
    if (is_reading()) {
        read_ahead(now + (seek_target_ > read_until() ? longest_piece : reading_piece));
    }
    if (search_) {
        search_some(now + longest_piece);
    } else if (seek_target_) {
        replay_some(now + longest_piece);
    } else if (running_) {
        trace();
        run_for(std::min(seconds, longest_frame) * speed);
    }
} catch (const Error& error) {
    seek_target_.reset();
    search_.reset();
    running_ = false;
    trace();
    log_(Severity::error, std::string{"cannot go there: "} + error.what());
}

void Playback::read_ahead(Clock::time_point until) {
    World& ahead = reader_->world;
    while (ahead.steps() < recorded_steps_ && !ahead.quitting() && Clock::now() < until) {
        ahead.step();
    }
    if (ahead.quitting() || ahead.steps() == recorded_steps_) {
        recorded_steps_ = ahead.steps();
        reader_->timeline->flush();
    }
}

void Playback::run_for(double seconds) {
    const Clock::time_point until = Clock::now() + longest_piece;
    const auto pause = [this](const std::string& why) {
        running_ = false;
        log_(Severity::info, why);
    };
    for (const double step = 1 / world().steps_per_second(); running_; seconds -= step) {
        if (world().quitting() || (is_debrief() && world().steps() >= last_step())) {
            pause(is_debrief() ? "the recording ends here" : "the world has quit");
        } else if (seconds <= 0 || Clock::now() > until ||
                   (is_debrief() && world().steps() >= read_until())) {
            return;
        } else if (run_->timeline->rewind(world().steps());
                   world().advance(std::min(seconds, step)) == 0) {
            continue;
        } else if (const auto reason = breakpoints_.reached(world())) {
            pause(fmt::format("paused in step {}, by {}", world().steps(), *reason));
        }
    }
}

void Playback::seek(std::uint64_t step) {
    running_ = false;
    search_.reset();
    trace();
    step = std::clamp(step, first_step(), last_step());
    seek_target_ = step != world().steps() ? std::optional{step} : std::nullopt;
}

void Playback::replay_some(Clock::time_point until) {
    const std::uint64_t target = std::min(seek_target_.value_or(0), last_step());
    if (target > read_until()) {
        return;
    }
    const std::uint64_t before = world().steps();
    if (run_->timeline->rewind(target); world().steps() != before) {
        messages_.clear();
        ++generation_;
    }
    while (world().steps() < target) {
        if (Clock::now() > until) {
            return;
        }
        world().step();
    }
    seek_target_.reset();
    report_found();
    breakpoints_.arm(world());
    if (running_ || edited_) {
        resume_from_here();
    }
}

void Playback::seek_change(const std::string& actor, const std::string& property) {
    seek(world().steps());
    search_ = std::make_unique<ChangeSearch>(world(), *run_->timeline, actor, property);
    trace();
}

void Playback::search_some(Clock::time_point until) {
    ++generation_;
    messages_.clear();
    while (search_->go_on()) {
        if (Clock::now() > until) {
            return;
        }
    }
    const std::optional<ChangeSearch::Change> change = search_->found();
    if (change) {
        found_ = {search_->address(), *change};
    } else {
        log_(Severity::info, search_->address() + " has not changed since the start");
    }
    const std::uint64_t target = change ? change->step : search_->began_at;
    search_.reset();
    trace();
    // The step is replayed once more, so that the log has its messages.
    run_->timeline->rewind(std::max<std::uint64_t>(target, 1) - 1);
    seek_target_ = target;
}

void Playback::report_found() {
    const auto found = std::exchange(found_, std::nullopt);
    if (!found || found->second.step != world().steps()) {
        return;
    }
    const auto& [step, before, after, by] = found->second;
    for (const Delivery& line : messages_.all()) {
        if (by && std::tie(line.step, line.type, line.from, line.to, line.with) ==
                      std::tie(step, by->type, by->from, by->to, by->with)) {
            found_id_ = line.id;
        }
    }
    log_(Severity::info,
         fmt::format(
             "{} went from {:.60} to {:.60} in step {}, {}", found->first, before, after, step,
             by ? fmt::format("by {} from {}", by->type, by->from.empty() ? "outside" : by->from)
                : "with no message: by an update, a binding, physics or an edit"));
}

void Playback::resume_from_here() {
    if (is_debrief()) {
        return;
    }
    if (run_->timeline->replays()) {
        run_->timeline->branch();
        std::erase_if(marks_, [this](const Mark& mark) { return mark.step > world().steps(); });
        edited_ = edited_ || reloaded_at_ > world().steps();
        // Release the keys that were down at this step of the recording.
        tell_input(InputFocus{false});
        tell_input(InputFocus{true});
    }
    if (std::exchange(edited_, false)) {
        run_->scene.set_other_texts(sources_.other_texts);
        run_->scene.set_text(sources_.text);
        reloaded_at_ = world().steps();
    }
}

void Playback::set_texts(std::string text, std::map<std::string, std::string> other_texts) {
    sources_.text = std::move(text);
    sources_.other_texts = std::move(other_texts);
    edited_ = true;
    if (!seek_target_ && !search_) {
        resume_from_here();
    }
}

bool Playback::poll() {
    const bool reloads = !run_->timeline->replays() && run_->scene.poll();
    reloaded_at_ = reloads ? world().steps() : reloaded_at_;
    return reloads;
}

}  // namespace troupe::editor

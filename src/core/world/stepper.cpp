#include "world/engine.hpp"

#include <troupe/core/dispatcher.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::core {

using ext::StepStage;

bool Stepper::is_outermost() const {
    return !stepping_ && running_slice == nullptr && engine_.main().callbacks().outermost();
}

void Stepper::require_outermost(const char* call) const {
    if (!is_outermost()) {
        throw Error{fmt::format("{} cannot be called from one of the world's callbacks", call)};
    }
}

bool Stepper::replaying() const {
    return engine_.clock().steps + (stepping_ ? 0 : 1) <= replay_end_;
}

void Stepper::step() {
    require_outermost("step");
    Dispatcher::current().poll();
    engine_.hooks().forget_disconnected();
    stepping_ = true;
    try {
        run_stages();
    } catch (...) {
        stepping_ = false;
        throw;
    }
    stepping_ = false;
    engine_.profiler().report();
    if (SceneServices* scenes = engine_.scene_services().get()) {
        engine_.log().with_kept_set_aside([scenes] { scenes->end_step(); });
    }
    if constexpr (TROUPE_ASSERTIONS) {
        validate();
    }
    engine_.conclude();
}

void Stepper::validate() {
    // Validating takes time for each actor, so a large world is validated only now and then.
    constexpr std::uint32_t slots_per_step = 256;
    for (Lane& lane : engine_.lanes()) {
        if (engine_.clock().steps % ((lane.actors().slots() / slots_per_step) + 1) == 0) {
            TROUPE_VALIDATE(lane.actors().validate());
            TROUPE_VALIDATE(lane.queue().validate());
            for (TreeListener* listener : engine_.hooks().tree) {
                TROUPE_VALIDATE(listener->validate(lane.number()));
            }
        }
    }
}

void Stepper::run_stages() {
    const ProfileScope timed{engine_.profiler().track(), "step", "step"};
    Hooks& hooks = engine_.hooks();
    Clock& clock = engine_.clock();
    const bool runs = !clock.paused;
    ++clock.steps;
    clock.ticks += runs ? 1 : 0;
    engine_.exchange().each([&hooks](Lane& lane) {
        lane.admit_new_behaviours();
        for (TreeListener* listener : hooks.tree) {
            listener->begin_step(lane.number());
        }
    });
    step_is_paused_ = !runs;
    unpaused_.clear();
    if (!runs) {
        unpaused_.begin_step(engine_);
    }
    take_inputs();
    hooks.reach(StepStage::after_inputs);
    if (runs) {
        run_phase(Phase::input);
        run_phase(Phase::update);
        propagate();
        hooks.reach(StepStage::before_physics);
        run_phase(Phase::physics);
        hooks.reach(StepStage::after_physics);
        run_phase(Phase::late);
    } else if (unpaused_.empty()) {
        engine_.exchange().drain();
    } else {
        for (const Phase phase : {Phase::input, Phase::update, Phase::physics, Phase::late}) {
            run_phase(phase);
        }
    }
    {
        const ProfileScope copying{engine_.profiler().track(), "bindings", "stage"};
        engine_.bindings().copy_all();
    }
    propagate();
    hooks.report_enabled_changes();
    hooks.reach(StepStage::end);
}

void Stepper::take_inputs() {
    const ProfileScope timed{engine_.profiler().track(), "inputs", "stage"};
    Exchange& exchange = engine_.exchange();
    engine_.hooks().reach(StepStage::polling);
    std::vector<Inbox::Post>& posts = engine_.inbox().take();
    exchange.begin_phase();
    engine_.sharing().begin_step();
    engine_.main().check_mailbox();
    engine_.hooks().reach(StepStage::before_inputs);
    exchange.mark_snapshots_stale();
    exchange.drain();
    if (SceneServices* scenes = engine_.scene_services().get()) {
        scenes->deliver_inputs(engine_.clock().steps);
    }
    if (!replaying()) {
        for (Inbox::Post& post : posts) {
            deliver(post);
        }
    }
    posts.clear();
    for (Lane& lane : engine_.lanes()) {
        while (const Key timer = lane.tickets().pop_due(engine_.clock().ticks)) {
            lane.queue().push(EntryKind::timer, timer);
        }
    }
    // Start a new budget, so that a loop among the messages sent between steps cannot drop an input
    // or a timer.
    exchange.begin_phase();
    exchange.mark_snapshots_stale();
    exchange.drain();
    // A few tags are kept, so that a steady step allocates nothing.
    constexpr std::size_t tags_kept = 256;
    const auto is_idle = [](Lane& lane) { return lane.queue().size() + lane.outbox().size() == 0; };
    if (engine_.tag_names().size() > tags_kept && std::ranges::all_of(engine_.lanes(), is_idle)) {
        engine_.tag_names().forget_all();
    }
}

void Stepper::deliver(Inbox::Post& post) {
    if (!post.failure) {
        if (const auto& sink = engine_.inbox().reply_sink; sink && post.begun) {
            sink({post.actor, post.message, *post.begun});
        }
        deliver_input(engine_.world(), post.actor, post.message);
        return;
    }
    try {
        std::rethrow_exception(post.failure);
    } catch (...) {
        engine_.log().report_exception(fmt::format(
            "background work for {} threw", post.actor ? post.actor.path() : "a dead actor"));
    }
}

void Stepper::each_subsystem(const char* callback, const char* span_kind, const auto& call) {
    for (const Type* type : engine_.catalog().subsystems()) {
        if (Subsystem* each = engine_.subsystems().started(*type).subsystem;
            each != nullptr && each->enabled) {
            const ProfileScope timed{engine_.profiler().track(), type->name, span_kind};
            engine_.main().callbacks().run(*each, callback, {}, [&] { call(*each); });
            engine_.main().lifecycle().settle();
        }
    }
}

void Stepper::run_phase(Phase phase) {
    constexpr std::array names{"input", "update", "physics", "late"};
    const ProfileScope timed{engine_.profiler().track(), names.at(static_cast<std::size_t>(phase)),
                             "phase"};
    const auto dt = static_cast<float>(1 / engine_.clock().steps_per_second);
    Exchange& exchange = engine_.exchange();
    exchange.begin_phase();
    if (!step_is_paused_) {
        each_subsystem("phase", "subsystem", [&](Subsystem& each) { each.phase(phase, dt); });
    }
    exchange.mark_snapshots_stale();
    // A subsystem may touch any actor, so the lanes stop for its update.
    const std::span<const Type* const> types = engine_.catalog().updates(phase);
    std::size_t first = 0;
    for (std::size_t index = 0; index < types.size(); ++index) {
        const Type& type = *types[index];
        if (type.description->subsystem && !engine_.main().pool(type).admitted().empty()) {
            exchange.update(types.subspan(first, index - first), dt, false);
            engine_.main().lifecycle().update(type, dt);
            exchange.mark_snapshots_stale();
            first = index + 1;
        }
    }
    exchange.update(types.subspan(first), dt, true);
    exchange.drain();
}

void Stepper::propagate() {
    if (const std::vector<TreeListener*>& listeners = engine_.hooks().tree; !listeners.empty()) {
        engine_.exchange().each([&listeners](Lane& lane) {
            const ProfileScope timed{lane.track(), "propagate", "stage"};
            for (TreeListener* listener : listeners) {
                listener->propagate(lane.number());
            }
        });
    }
}

void Stepper::frame(const Frame& frame) {
    require_outermost("frame");
    each_subsystem("frame", "frame", [&](Subsystem& each) { each.frame(frame); });
    engine_.profiler().report();
    engine_.conclude();
}

}  // namespace troupe::core

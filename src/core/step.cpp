// The half of Engine that steps.

#include "core/engine.hpp"

#include <troupe/core/dispatcher.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

void Engine::require_outermost(const char* call) const {
    if (stepping_ || !main.lifecycle.outermost()) {
        throw Error{fmt::format("{} cannot be called from one of the world's callbacks", call)};
    }
}

void Engine::step() {
    require_outermost("step");
    Dispatcher::current().poll();
    stepping_ = true;
    try {
        run_step();
    } catch (...) {
        stepping_ = false;
        throw;
    }
    stepping_ = false;
    report_profile();
    // Kept aside, so that it cannot cut the scene part's work short.
    const std::exception_ptr from_step = std::exchange(kept_, nullptr);
    if (scene_hooks) {
        scene_hooks->end_step();
    }
    kept_ = from_step ? from_step : kept_;
    conclude();
}

void Engine::run_step() {
    const Timed timed{track.get(), "step", "step"};
    const bool runs = !clock.paused;
    ++clock.steps;
    clock.ticks += runs ? 1 : 0;
    exchange.each([this](Lane& each) {
        for (Pool& pool : each.pools) {
            pool.admit();
        }
        if (tree_hooks != nullptr) {
            tree_hooks->begin_step(each.number);
        }
    });
    take_inputs();
    if (runs) {
        run_phase(Phase::input);
        run_phase(Phase::update);
        propagate();
        run_phase(Phase::physics);
        run_phase(Phase::late);
    }
    {
        const Timed copying{track.get(), "bindings", "stage"};
        bindings.copy_all();
    }
    propagate();
}

void Engine::take_inputs() {
    const Timed timed{track.get(), "inputs", "stage"};
    std::vector<Inbox::Post>& posts = inbox.take();
    exchange.begin_phase();
    if (const bool joins = sharing != nullptr && sharing->begin_step();
        std::exchange(is_client, joins) != joins) {
        main.check_mailbox();
    }
    if (before_inputs) {
        before_inputs();
    }
    exchange.outdate();
    exchange.drain();
    if (scene_hooks) {
        scene_hooks->deliver_inputs(clock.steps);
    }
    if (!replaying()) {
        for (Inbox::Post& post : posts) {
            deliver(post);
        }
    }
    posts.clear();
    for (Lane& each : lanes()) {
        while (const Key timer = each.tickets.pop_due(clock.ticks)) {
            each.queue.push(Errand::timer, timer);
        }
    }
    // So that a loop among the messages from between the steps costs no input and no timer.
    exchange.begin_phase();
    exchange.outdate();
    exchange.drain();
    // A few are kept, so that a steady step allocates nothing.
    constexpr std::size_t tags_kept = 256;
    const auto is_quiet = [](Lane& each) { return each.queue.size() + each.outbox.size() == 0; };
    if (tag_names.size() > tags_kept && std::ranges::all_of(lanes(), is_quiet)) {
        tag_names.forget_all();
    }
}

void Engine::deliver(Inbox::Post& post) {
    if (!post.failure) {
        deliver_input(world, post.actor, post.message);
        return;
    }
    try {
        std::rethrow_exception(post.failure);
    } catch (...) {
        report_exception(fmt::format("background work for {} threw",
                                     post.actor ? post.actor.path() : "a dead actor"));
    }
}

void Engine::run_phase(Phase phase) {
    constexpr std::array names{"input", "update", "physics", "late"};
    const Timed timed{track.get(), names.at(static_cast<std::size_t>(phase)), "phase"};
    const auto dt = static_cast<float>(1 / clock.steps_per_second);
    exchange.begin_phase();
    for (const Type* type : catalog.subsystems()) {
        if (Subsystem* each = started(*type).subsystem; each != nullptr && each->enabled) {
            const Timed hook{track.get(), type->name, "subsystem"};
            main.lifecycle.run(*each, "phase", {}, [&] { each->phase(phase, dt); });
            main.lifecycle.settle();
        }
    }
    exchange.outdate();
    // A subsystem may touch any actor, so the lanes stop for its update.
    const std::span<const Type* const> types = catalog.updates(phase);
    std::size_t first = 0;
    for (std::size_t index = 0; index < types.size(); ++index) {
        if (!main.pool(*types[index]).admitted().empty() && types[index]->description->subsystem) {
            exchange.update(types.subspan(first, index - first), dt, false);
            main.lifecycle.update(*types[index], dt);
            exchange.outdate();
            first = index + 1;
        }
    }
    exchange.update(types.subspan(first), dt, true);
    exchange.drain();
}

void Engine::propagate() {
    if (tree_hooks != nullptr) {
        exchange.each([this](Lane& each) {
            const Timed timed{each.track.get(), "propagate", "stage"};
            tree_hooks->propagate(each.number);
        });
    }
}

void Engine::frame(const Frame& frame) {
    require_outermost("frame");
    for (const Type* type : catalog.subsystems()) {
        if (Subsystem* each = started(*type).subsystem; each != nullptr && each->enabled) {
            const Timed hook{track.get(), type->name, "frame"};
            main.lifecycle.run(*each, "frame", {}, [&] { each->frame(frame); });
            main.lifecycle.settle();
        }
    }
    report_profile();
    conclude();
}

}  // namespace troupe::detail

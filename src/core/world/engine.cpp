#include "world/engine.hpp"

#include <cmath>
#include <utility>

namespace troupe::core {

Engine::Engine(World& world, const Registry& registry, WorldOptions options)
    : world_{world}, options_{std::move(options)}, catalog_{registry} {
    clock_.steps_per_second = options_.steps_per_second.value_or(clock_.steps_per_second);
    if (!std::isfinite(clock_.steps_per_second) || clock_.steps_per_second <= 0) {
        throw Error{"steps_per_second must be a number above 0"};
    }
    lanes_.set_seed(options_.seed.value_or(0));
    main().check_mailbox();
}

void Engine::set_tracer(std::unique_ptr<Tracer> tracer) {
    tracer_ = std::move(tracer);
    main().check_mailbox();
}

void Engine::conclude() {
    if (running_slice != nullptr) [[unlikely]] {
        return;
    }
    main().here().lifecycle().settle();
    if (!stepper_.stepping() && main().callbacks().outermost()) {
        if (!postponed_.empty() && !runs_postponed_) [[unlikely]] {
            run_postponed();
        }
        bindings_.copy_new();
        log_.rethrow_kept();
    }
}

void Engine::run_postponed() {
    // What these tasks postpone waits for the next call, so that they cannot loop for ever.
    runs_postponed_ = true;
    for (const auto& [name, task] : std::exchange(postponed_, {})) {
        try {
            task();
        } catch (...) {
            log_.report_exception(std::string{name} + " failed");
        }
    }
    runs_postponed_ = false;
}

void Engine::destroy_actors() {
    // An actor that a `stop` spawns now never starts, so two rounds are enough.
    for (int round = 0; round < 2; ++round) {
        const std::vector<Actor> roots = world_.roots();
        for (Lane& lane : lanes_) {
            lane.lifecycle().allow_starts(false);
        }
        for (std::size_t index = roots.size(); index-- > 0;) {
            lane_of(roots[index])->lifecycle().destroy(Access::key(roots[index]));
        }
        main().lifecycle().settle();
    }
}

void Engine::stop() {
    runs_postponed_ = true;
    inbox_.stop_background();
    tracer_.reset();
    destroy_actors();
    subsystems_.stop_all();
    destroy_actors();
}

void Engine::close() {
    stop();
    hooks_.tree.clear();
    subsystems_.destroy_all();
    for (Lane& lane : lanes_) {
        lane.cut_handles();
    }
    log_.report_hidden();
}

}  // namespace troupe::core

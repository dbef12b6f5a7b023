#include "core/engine.hpp"

#include <troupe/core/dispatcher.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace troupe::detail {

Engine::Engine(World& front, const Registry& types, WorldOptions chosen)
    : world{front},
      options{std::move(chosen)},
      catalog{types},
      registry{types},
      main{*this, 0},
      empty_table_{catalog.table({})},
      commands_{built_in_commands()},
      subsystems_(catalog.types().size()) {
    clock.steps_per_second = options.steps_per_second.value_or(clock.steps_per_second);
    if (!std::isfinite(clock.steps_per_second) || clock.steps_per_second <= 0) {
        throw Error{"steps_per_second must be a number above 0"};
    }
    main.random = Random{options.seed.value_or(0)};
}

void Engine::close() {
    // What `stop` spawns now never starts, so two rounds end it.
    const auto destroy_roots = [this] {
        const std::vector<Actor> roots = world.roots();
        for (std::size_t index = roots.size(); index-- > 0;) {
            main.lifecycle.destroy(Access::key(roots[index]));
        }
    };
    inbox.stop_background();
    main.tracer.reset();
    main.lifecycle.start_no_more();
    destroy_roots();
    main.lifecycle.settle();
    for (std::size_t index = start_order_.size(); index-- > 0;) {
        main.lifecycle.stop(*start_order_[index]);
    }
    destroy_roots();
    main.lifecycle.settle();

    tree_hooks = nullptr;
    for (; !start_order_.empty(); start_order_.pop_back()) {
        main.pool(type_of(*start_order_.back())).destroy(*start_order_.back());
    }
    main.anchor.lane = nullptr;
}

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
        const bool runs = !clock.paused;
        ++clock.steps;
        clock.ticks += runs ? 1 : 0;
        for (Pool& pool : main.pools) {
            pool.admit();
        }
        if (tree_hooks != nullptr) {
            tree_hooks->begin_step();
        }
        take_inputs();
        if (runs) {
            run_phase(Phase::input);
            run_phase(Phase::update);
            propagate();
            run_phase(Phase::physics);
            run_phase(Phase::late);
        }
        bindings.copy_all();
        propagate();
    } catch (...) {
        stepping_ = false;
        throw;
    }
    stepping_ = false;
    // Kept aside, so that it cannot cut the scene part's work short.
    const std::exception_ptr from_step = std::exchange(kept_, nullptr);
    if (scene_hooks) {
        scene_hooks->end_step();
    }
    kept_ = from_step ? from_step : kept_;
    conclude();
}

void Engine::take_inputs() {
    Router& router = main.router;
    std::vector<Inbox::Post>& posts = inbox.take();
    router.begin_phase();
    router.drain();
    if (scene_hooks) {
        scene_hooks->deliver_inputs(clock.steps);
    }
    if (!replaying()) {
        for (Inbox::Post& post : posts) {
            deliver(post);
        }
    }
    posts.clear();
    while (const Key timer = main.tickets.pop_due(clock.ticks)) {
        main.queue.push(Errand::timer, timer);
    }
    router.drain();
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
    const auto dt = static_cast<float>(1 / clock.steps_per_second);
    if (phase != Phase::input) {
        main.router.begin_phase();
    }
    for (const Type* type : catalog.subsystems()) {
        if (Subsystem* each = started(*type).subsystem; each != nullptr && each->enabled) {
            main.lifecycle.run(*each, "phase", {}, [&] { each->phase(phase, dt); });
            main.lifecycle.settle();
        }
    }
    for (const Type* type : catalog.updates(phase)) {
        main.lifecycle.update(*type, dt);
    }
    main.router.drain();
}

void Engine::propagate() {
    if (tree_hooks != nullptr) {
        tree_hooks->propagate(main.anchor.number);
    }
}

void Engine::frame(const Frame& frame) {
    require_outermost("frame");
    for (const Type* type : catalog.subsystems()) {
        if (Subsystem* each = started(*type).subsystem; each != nullptr && each->enabled) {
            main.lifecycle.run(*each, "frame", {}, [&] { each->frame(frame); });
            main.lifecycle.settle();
        }
    }
    conclude();
}

Subsystem& Engine::subsystem(const Type& type, const std::function<void(Subsystem&)>& prepare) {
    StartedSubsystem& entry = subsystems_[type.index];
    const Lifecycle::Hold hold{main.lifecycle};
    if (entry.subsystem == nullptr) {
        start_needed(type);
    }
    if (entry.subsystem != nullptr) {
        if (prepare) {
            prepare(*entry.subsystem);
        }
        return *entry.subsystem;
    }
    auto& made = static_cast<Subsystem&>(
        main.lifecycle.create_subsystem(type, ActorStore::first_subsystem_serial + type.index));
    entry.subsystem = &made;
    start_order_.push_back(&made);
    run_attach(*type.description, made);
    entry.fresh = hash_fields(type, made);
    try {
        if (prepare) {
            prepare(made);
        }
    } catch (...) {
        main.lifecycle.start(made);
        throw;
    }
    main.lifecycle.start(made);
    return made;
}

void Engine::conclude() {
    main.lifecycle.settle();
    if (stepping_ || !main.lifecycle.outermost()) {
        return;
    }
    bindings.copy_new();
    if (kept_) {
        std::rethrow_exception(std::exchange(kept_, nullptr));
    }
}

void Engine::log(Severity severity, std::string_view text) {
    warnings += severity == Severity::warning ? 1 : 0;
    errors += severity == Severity::error ? 1 : 0;
    if (options.log) {
        options.log(severity, text);
        return;
    }
    const char* label = severity == Severity::error     ? "error: "
                        : severity == Severity::warning ? "warning: "
                                                        : "";
    // A fault in a file has its label after its place.
    const bool labelled = text.find(fmt::format(": {}", label)) != std::string_view::npos;
    const std::string line = fmt::format("{}{}\n", labelled ? "" : label, text);
    std::fwrite(line.data(), 1, line.size(), stderr);
}

void Engine::report_exception(const std::string& context) {
    if (options.on_error == OnError::rethrow && !kept_) {
        kept_ = std::current_exception();
    }
    try {
        throw;
    } catch (const std::exception& exception) {
        log(Severity::error, fmt::format("{}: {}", context, exception.what()));
    } catch (...) {
        log(Severity::error, context + ": an exception that is not a std::exception");
    }
}

void Engine::refuse(const std::string& text) {
    if (options.on_error == OnError::rethrow && !kept_) {
        kept_ = std::make_exception_ptr(Error{text});
    }
    log(Severity::error, text);
}

void Engine::check_depth(std::uint32_t depth) const {
    if (depth >= options.limits.tree_depth) {
        throw Error{fmt::format("the tree would pass the limit of {} on tree depth",
                                options.limits.tree_depth)};
    }
}

std::uint64_t Engine::budget(std::uint64_t actors) const {
    return std::max(options.limits.deliveries, options.limits.deliveries_per_actor * actors);
}

Prefab CodeSource::prefab(const std::string& name) {
    return engine_.scene_hooks ? engine_.scene_hooks->prefab(name) : ValueSource::prefab(name);
}

}  // namespace troupe::detail

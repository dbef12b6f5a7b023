#include "core/engine.hpp"

#include "core/alone.hpp"
#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe::detail {

Engine::Engine(World& front, const Registry& types, WorldOptions chosen)
    : world{front},
      options{std::move(chosen)},
      catalog{types},
      registry{types},
      main{*lanes_.emplace_back(std::make_unique<Lane>(*this, 0, "main"))},
      empty_table_{catalog.table({})},
      commands_{built_in_commands()},
      subsystems_(catalog.types().size()) {
    clock.steps_per_second = options.steps_per_second.value_or(clock.steps_per_second);
    if (!std::isfinite(clock.steps_per_second) || clock.steps_per_second <= 0) {
        throw Error{"steps_per_second must be a number above 0"};
    }
    set_seed(options.seed.value_or(0));
    main.check_mailbox();
}

void Engine::destroy_actors() {
    // What `stop` spawns now never starts, so two rounds end it.
    for (int round = 0; round < 2; ++round) {
        const std::vector<Actor> roots = world.roots();
        for (Lane& each : lanes()) {
            each.lifecycle.allow_starts(false);
        }
        for (std::size_t index = roots.size(); index-- > 0;) {
            lane_of(roots[index])->lifecycle.destroy(Access::key(roots[index]));
        }
        main.lifecycle.settle();
    }
}

void Engine::close() {
    inbox.stop_background();
    tracer.reset();
    destroy_actors();
    for (std::size_t index = start_order_.size(); index-- > 0;) {
        main.lifecycle.stop(*start_order_[index]);
    }
    destroy_actors();

    tree_hooks = nullptr;
    for (; !start_order_.empty(); start_order_.pop_back()) {
        main.pool(type_of(*start_order_.back())).destroy(*start_order_.back());
    }
    for (Lane& each : lanes()) {
        each.cut_handles();
    }
    if (log_filter_.hidden() > 0) {
        print_log(fmt::format("{} more errors and warnings were not shown", log_filter_.hidden()));
    }
}

Lane* Engine::find_lane(std::string_view name) const {
    for (Lane& each : lanes()) {
        if (each.name == name) {
            return &each;
        }
    }
    return nullptr;
}

Lane& Engine::lane_named(std::string_view name) {
    if (Lane* known = find_lane(name)) {
        return *known;
    }
    // An envelope has 16 bits for its sender's lane.
    if (const std::uint32_t most = std::min(options.limits.lanes, 1U << 16U);
        lanes_.size() >= most) {
        throw Error{fmt::format(R"(the lane "{}" would pass the limit of {} lanes)", name, most)};
    }
    Lane& added = *lanes_.emplace_back(std::make_unique<Lane>(
        *this, static_cast<std::uint32_t>(lanes_.size()), std::string{name}));
    added.seed(seed);
    added.track = track ? std::make_unique<Track>() : nullptr;
    added.directory.open();
    main.directory.open();
    keep_lanes(lanes_.size());
    return added;
}

void Engine::keep_lanes(std::size_t count) {
    lanes_.resize(count);
    exchange.set_mode(count == 1 ? Mode::single : Mode::serial);
    exchange.outdate();
    if (tree_hooks != nullptr) {
        tree_hooks->lanes_changed();
    }
}

Lane* Engine::acting() const {
    if (main.mode == Mode::apart) {
        return running_lane;
    }
    const Address current = main.lifecycle.current();
    return current.key == 0 || is_subsystem(current.key) ? nullptr : &lane(current.lane);
}

void Engine::set_seed(std::uint64_t world_seed) {
    seed = world_seed;
    for (Lane& each : lanes()) {
        each.seed(seed);
    }
}

Subsystem& Engine::subsystem(const Type& type, const std::function<void(Subsystem&)>& prepare) {
    StartedSubsystem& entry = subsystems_[type.index];
    if (entry.subsystem != nullptr && !prepare) {
        return *entry.subsystem;
    }
    const Alone alone{world};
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
        main.lifecycle.create_subsystem(type, first_subsystem_serial + type.index));
    entry.subsystem = &made;
    start_order_.push_back(&made);
    run_attach(*type.description, made);
    for (const meta::Field* field : type.fields) {
        entry.defaults.push_back(read_field(*field, &made));
    }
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
    main.here().lifecycle.settle();
    if (stepping_ || !main.lifecycle.outermost()) {
        return;
    }
    bindings.copy_new();
    if (kept_) {
        std::rethrow_exception(std::exchange(kept_, nullptr));
    }
}

void Engine::log(Severity severity, std::string_view text) {
    if (Lane* lane = exchange.turn()) {
        lane->deferred.emplace_back(
            [this, severity, kept = std::string{text}] { log(severity, kept); });
        return;
    }
    warnings += severity == Severity::warning ? 1 : 0;
    errors += severity == Severity::error ? 1 : 0;
    if (options.log) {
        options.log(severity, text);
        return;
    }
    using enum LogFilter::Verdict;
    const LogFilter::Verdict verdict = severity == Severity::info ? show : log_filter_.judge(text);
    if (verdict == hide) {
        return;
    }
    const char* label = severity == Severity::error     ? "error: "
                        : severity == Severity::warning ? "warning: "
                                                        : "";
    // A fault in a file has its label after its place.
    const std::size_t place_end = text.find(": ");
    const bool labelled =
        place_end != std::string_view::npos && text.substr(place_end + 2).starts_with(label);
    print_log(fmt::format("{}{}", labelled ? "" : label, text));
    if (verdict == show_as_last) {
        print_log("more entries like that one are counted, and not shown");
    }
}

void Engine::keep(std::exception_ptr exception) {
    if (options.on_error != OnError::rethrow) {
        return;
    }
    if (Lane* lane = exchange.turn()) {
        lane->deferred.emplace_back([this, exception = std::move(exception)] { keep(exception); });
    } else if (!kept_) {
        kept_ = std::move(exception);
    }
}

void Engine::report_exception(const std::string& context) {
    keep(std::current_exception());
    try {
        throw;
    } catch (const std::bad_alloc&) {
        // Whatever comes next would fail too.
        when_alone([this] {
            quitting = true;
            if (!std::exchange(out_of_memory_, true)) {
                log(Severity::error, out_of_memory_text);
            }
        });
    } catch (const std::exception& exception) {
        log(Severity::error, fmt::format("{}: {}", context, exception.what()));
    } catch (...) {
        log(Severity::error, context + ": an exception that is not a std::exception");
    }
}

void Engine::refuse(const std::string& text) {
    keep(std::make_exception_ptr(Error{text}));
    log(Severity::error, text);
}

void Engine::check_depth(std::uint32_t depth) const {
    if (depth >= options.limits.tree_depth) {
        throw Error{fmt::format("the tree would pass the limit of {} on tree depth",
                                options.limits.tree_depth)};
    }
}

std::string CodeSource::asset(const std::string& path, bool /*may_be_absent*/) {
    if (!path.starts_with(user_scheme)) {
        return path;
    }
    if (!engine_.scene_hooks) {
        refuse_user_file(path);
    }
    return engine_.scene_hooks->user_file(path);
}

Prefab CodeSource::prefab(const std::string& name) {
    return engine_.scene_hooks ? engine_.scene_hooks->prefab(name) : ValueSource::prefab(name);
}

}  // namespace troupe::detail

#include "core/exclusive_lock.hpp"
#include "world/engine.hpp"

#include <algorithm>
#include <thread>

namespace troupe::core {
namespace {

/// Past this many rounds in a phase, a large lane copies all its published fields only now and
/// then. Otherwise an endless exchange would take hours to reach its budget.
constexpr std::uint64_t exact_rounds = 64;
constexpr std::uint64_t actors_per_round = 16;

bool has_updates(Lane& lane, std::span<const Type* const> types) {
    return std::ranges::any_of(
        types, [&](const Type* type) { return !lane.pool(*type).admitted().empty(); });
}

}  // namespace

Exchange::Exchange(Engine& engine, unsigned threads)
    : engine_{engine},
      threads_{threads != 0 ? threads : std::max(std::thread::hardware_concurrency(), 1U)} {}

void Exchange::begin_phase() {
    rounds_ = 0;
    for (Lane& lane : engine_.lanes()) {
        lane.router().begin_phase();
    }
}

void Exchange::run_jobs(std::uint32_t count, const WorkerPool::Job& job) {
    if (count > 1 && available_threads() > 1) {
        workers_.run(count, threads_, job);
        return;
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        job(index);
    }
}

unsigned Exchange::available_threads() const {
    return engine_.main().mode() == Mode::parallel || lock_holder != nullptr ||
                   running_slice != nullptr
               ? 1
               : threads_;
}

bool Exchange::buffering() const {
    return in_round_ || engine_.main().mode() == Mode::parallel;
}

Lane* Exchange::current_lane() const {
    return engine_.main().mode() == Mode::parallel ? running_lane : lock_holder;
}

void Exchange::mark_snapshots_stale() {
    for (Lane& lane : engine_.lanes()) {
        lane.round().stale = true;
    }
}

void Exchange::set_mode(Mode mode) {
    bool unsettled = false;
    for (Lane& lane : engine_.lanes()) {
        lane.set_mode(mode);
        // After an `ExclusiveLock` in particular, a loop that was waiting must look again.
        lane.callbacks().activity().progress.unsettled =
            lane.lifecycle().has_work() || lock_holder != nullptr;
        unsettled = unsettled || lane.lifecycle().has_work();
    }
    if (mode != Mode::parallel) {
        engine_.main().callbacks().activity().progress.unsettled = unsettled;
    }
}

void Exchange::update(std::span<const Type* const> types, float dt, bool then_drain) {
    const auto work = [&](Lane& lane) {
        for (const Type* type : types) {
            lane.lifecycle().update(*type, dt);
        }
        if (then_drain) {
            lane.router().drain();
        }
    };
    if (engine_.main().mode() == Mode::single) {
        in_round_ = true;
        try {
            work(engine_.main());
        } catch (...) {
            in_round_ = false;
            throw;
        }
        in_round_ = false;
        run_deferred();
        return;
    }
    const auto has_work = [&](Lane& lane) {
        return (then_drain && lane.queue().size() > 0) || has_updates(lane, types);
    };
    if (std::ranges::none_of(engine_.lanes(), has_work)) {
        return;
    }
    publish();
    chosen_.clear();
    for (Lane& lane : engine_.lanes()) {
        if (has_work(lane)) {
            chosen_.push_back(&lane);
            lane.round().stale = true;
        }
    }
    run_chosen(std::cref(work));
    // Highest lane first, so that the lowest lane keeps a name that several lanes used in one
    // round.
    for (Lane& lane : std::views::reverse(engine_.lanes())) {
        lane.names().settle_claims();
    }
    for (Lane& lane : engine_.lanes()) {
        lane.outbox().hand_over(engine_);
    }
    engine_.main().lifecycle().settle();
    run_deferred();
}

void Exchange::drain() {
    while (
        std::ranges::any_of(engine_.lanes(), [](Lane& lane) { return lane.queue().size() > 0; })) {
        update({}, 0, true);
    }
}

void Exchange::each(const Job& job) {
    if (engine_.main().mode() == Mode::single) {
        job(engine_.main());
        return;
    }
    chosen_.clear();
    for (Lane& lane : engine_.lanes()) {
        chosen_.push_back(&lane);
    }
    run_chosen(job);
}

void Exchange::run_chosen(const Job& job) {
    if (chosen_.empty()) {
        return;
    }
    const auto run_one = [&](std::uint32_t index) {
        Lane& lane = *chosen_[index];
        Lane* outer = std::exchange(running_lane, &lane);
        lane.round().job = index;
        lane.own_on_this_thread(true);
        try {
            job(lane);
        } catch (...) {
            lane.round().escaped = std::current_exception();
        }
        lane.own_on_this_thread(false);
        running_lane = outer;
    };
    set_mode(Mode::parallel);
    // A trace numbers its lines as they happen, so it needs a single thread.
    workers_.run(static_cast<std::uint32_t>(chosen_.size()), engine_.tracer() ? 1 : threads_,
                 std::cref(run_one));
    set_mode(Mode::serial);
    for (Lane* lane : chosen_) {
        if (lane->round().escaped) {
            std::rethrow_exception(std::exchange(lane->round().escaped, nullptr));
        }
    }
}

void Exchange::publish() {
    ++rounds_;
    chosen_.clear();
    for (Lane& lane : engine_.lanes()) {
        if (std::exchange(lane.round().stale, false)) {
            chosen_.push_back(&lane);
        }
    }
    run_chosen([this](Lane& lane) {
        const ProfileScope timed{lane.track(), "publish", "stage"};
        const std::uint64_t period = (lane.lifecycle().living() / actors_per_round) + 1;
        lane.snapshot().publish(rounds_ <= exact_rounds || rounds_ % period == 0);
        for (TreeListener* listener : engine_.hooks().tree) {
            listener->publish(lane.number());
        }
    });
}

void Exchange::run_deferred() {
    Lifecycle& lifecycle = engine_.main().lifecycle();
    // By number, since a task may add a lane.
    for (std::uint32_t number = 0; number < engine_.lanes().size(); ++number) {
        Lane& lane = engine_.lanes().at(number);
        if (lane.round().deferred.empty()) {
            continue;
        }
        tasks_.clear();
        tasks_.swap(lane.round().deferred);
        for (const std::function<void()>& task : tasks_) {
            try {
                const Callbacks::Deferral deferral{engine_.main().callbacks()};
                task();
            } catch (...) {
                engine_.log().report_exception("what the lane \"" + lane.name() +
                                               "\" asked for is refused");
            }
            lifecycle.settle();
        }
        tasks_.clear();
        mark_snapshots_stale();
    }
}

ExclusiveLock::ExclusiveLock(const World& world) : engine_{Access::engine(world)} {
    if (running_slice != nullptr) {
        running_slice->refuse(
            "make a call that needs the whole world (a hash, a load, a list of another lane's "
            "actors, or the first use of a subsystem that is not under needs)");
    }
    if (engine_.main().mode() == Mode::parallel) {
        Lane& lane = *running_lane;
        // This thread may run other lanes while it waits.
        lane.own_on_this_thread(false);
        if (engine_.tracer()) {
            // The jobs that this thread runs while it waits are not part of its current delivery.
            const Tracer::Suspension suspension{*engine_.tracer()};
            engine_.exchange().wait_exclusive(lane);
        } else {
            engine_.exchange().wait_exclusive(lane);
        }
        engine_.exchange().lock_holder = waited_ = std::exchange(running_lane, nullptr);
        engine_.exchange().set_mode(Mode::serial);
        engine_.main().callbacks().begin_deferral();
    }
    acting_ = std::exchange(engine_.main().callbacks().activity().progress.current, nullptr);
}

ExclusiveLock::~ExclusiveLock() {
    engine_.main().callbacks().activity().progress.current = acting_;
    if (waited_ != nullptr) {
        engine_.main().callbacks().end_deferral();
        engine_.exchange().mark_snapshots_stale();
        engine_.exchange().set_mode(Mode::parallel);
        running_lane = std::exchange(engine_.exchange().lock_holder, nullptr);
        waited_->own_on_this_thread(true);
    }
}

}  // namespace troupe::core

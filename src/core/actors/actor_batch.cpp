#include "world/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe {

std::string Prefab::name() const {
    return source_ ? source_->name() : std::string{};
}

namespace core {

ActorBatch::ActorBatch(World& world)
    : engine_{Access::engine(world)},
      home_{engine_.lanes().acting() != nullptr ? *engine_.lanes().acting() : engine_.main()},
      lanes_before_{engine_.lanes().size()} {
    home_.callbacks().begin_deferral();
}

ActorBatch::~ActorBatch() {
    if (finished_) {
        return;
    }
    for (; !tops_.empty(); tops_.pop_back()) {
        if (Lane& lane = *lane_of(tops_.back()); lane.actors().find(Access::key(tops_.back()))) {
            lane.lifecycle().discard(Access::key(tops_.back()));
        }
    }
    for (const LaneStart& start : lane_starts_) {
        Composer& composer = start.lane->composer();
        composer.discarded() =
            start.discarded_before + (composer.last_serial() - start.first_serial);
    }
    // Remove the lanes that the batch added, unless a setter has made an actor of its own in them.
    auto count = static_cast<std::uint32_t>(engine_.lanes().size());
    while (home_.mode() != Mode::parallel && count > lanes_before_ &&
           engine_.lanes().at(count - 1).lifecycle().living() == 0) {
        --count;
    }
    if (count < engine_.lanes().size()) {
        engine_.lanes().keep(count);
    }
    home_.callbacks().end_deferral();
}

std::size_t ActorBatch::create_some(const Recipe& recipe, Actor parent, std::string_view lane,
                                    std::span<const Labels> labels, std::span<Actor> made) {
    Lane* const parents = lane_of(parent);
    Lane& into = parents != nullptr && &parents->engine() == &engine_ ? *parents
                 : lane.empty() || lane.data() == home_.name().data() ? home_
                                                                      : engine_.lanes().named(lane);
    const std::uint32_t above = into.parent_slot(parent);
    auto start = std::ranges::find(lane_starts_, &into, &LaneStart::lane);
    if (start == lane_starts_.end()) {
        start = lane_starts_.insert(
            start, {&into, into.composer().last_serial(), into.composer().discarded()});
    }
    const std::size_t count = into.composer().create_some(recipe, above, labels, made);
    if (serial_of(Access::key(parent)) <= start->first_serial) {
        tops_.insert(tops_.end(), made.data(), made.data() + count);
    }
    return count;
}

const World& ActorBatch::world() const {
    return engine_.world();
}

void ActorBatch::wire(Actor holder, Actor target, const WirePlan& plan) {
    auto made = std::make_unique<LiveWire>(make_wire(holder, target, plan));
    for (const auto& [name, property, source, last] : made->plan.readings) {
        require_property(source, property);
        require_readable(holder, source, property);
    }
    lane_of(holder)->links().add(Access::key(holder), *plan.on, {.wire = std::move(made)});
}

void ActorBatch::bind(Actor holder, BindingPlan plan) {
    Binder binder{holder, std::move(plan)};
    update_plan(binder.plan);
    Bindings::check(binder);
    binders_.push_back(std::move(binder));
}

void ActorBatch::finish() {
    finished_ = true;
    for (Binder& binder : binders_) {
        engine_.lanes().run_exclusively(
            [&bindings = engine_.bindings(), binder = std::move(binder)] { bindings.add(binder); });
    }
    home_.callbacks().end_deferral();
    engine_.conclude();
}

SceneRoot::SceneRoot(World& world, Actor root)
    : root_{Access::engine(world).scene_root()}, outer_{std::exchange(root_, root)} {}

}  // namespace core
}  // namespace troupe

#include "core/engine.hpp"

namespace troupe::detail {

std::string Tracer::path(Key actor) const {
    return lane_.actor(actor).path();
}

Origin Tracer::origin(Key target, Key sender) const {
    Origin made{.cause = open_.empty() ? 0 : lines_[open_.back()].id,
                .from = path(sender),
                .to = path(target)};
    // A dead actor's wires send in its name.
    if (made.from.empty() && sender != 0 && !open_.empty()) {
        made.from = lines_[open_.back()].to;
    }
    return made;
}

void Tracer::note(Origin origin) {
    notes_.emplace_back(lane_.queue.pushed(), std::move(origin));
}

void Tracer::take_front() {
    const std::size_t front = lane_.queue.pushed() - lane_.queue.size();
    forget();
    for (; !notes_.empty() && notes_.front().first <= front; notes_.pop_front()) {
        if (notes_.front().first == front) {
            taken_ = std::move(notes_.front().second);
        }
    }
}

void Tracer::begin(Key target, Key sender, const meta::MessageDescription& type,
                   const void* message) {
    const bool queued = open_.empty() && (taken_.cause != 0 || !(taken_.from + taken_.to).empty());
    Origin source = queued ? taken_ : origin(target, sender);
    if (std::string now = path(target); !now.empty()) {
        source.to = std::move(now);
    }
    Value::Map with;
    for (const meta::Field& field : type.fields) {
        Value value = read_field(field, message);
        if (const auto* actor = std::get_if<Actor>(&value.data())) {
            const Key key = Access::key(*actor);
            std::string known = key == sender ? source.from : key == target ? source.to : path(key);
            value = known.empty() ? Value{} : Value{std::move(known)};
        }
        with.emplace_back(field.name, std::move(value));
    }
    open_.push_back(lines_.size());
    lines_.push_back({.step = lane_.engine.clock.steps,
                      .id = ++last_id_,
                      .cause = source.cause,
                      .type = &type,
                      .from = std::move(source.from),
                      .to = std::move(source.to),
                      .with = std::move(with)});
}

void Tracer::end(Outcome outcome) {
    lines_[open_.back()].outcome = outcome;
    open_.pop_back();
    if (open_.empty()) {
        for (const TraceLine& line : lines_) {
            sink_(line);
        }
        lines_.clear();
    }
}

void set_trace_sink(World& world, TraceSink sink) {
    Lane& lane = Access::engine(world).main;
    if (lane.tracer && sink) {
        lane.tracer->set_sink(std::move(sink));
    } else {
        lane.tracer = sink ? std::make_unique<Tracer>(lane, std::move(sink)) : nullptr;
    }
}

}  // namespace troupe::detail

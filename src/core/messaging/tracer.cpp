#include "world/engine.hpp"

namespace troupe::core {

std::string Tracer::path(Address actor) const {
    return engine_.lanes().actor(actor).path();
}

Origin Tracer::origin(Address target, Address sender) const {
    const TraceLine* cause = open_.unended.empty() ? nullptr : &open_.lines[open_.unended.back()];
    Origin made{
        .cause = cause == nullptr ? 0 : cause->id, .from = path(sender), .to = path(target)};
    // A dead actor's wires send in its name.
    if (made.from.empty() && sender.key != 0 && cause != nullptr) {
        made.from = cause->to;
    }
    return made;
}

void Tracer::note(Lane& lane, Origin origin, std::size_t ahead) {
    notes_[lane.number()].emplace_back(lane.queue().pushed() + ahead, std::move(origin));
}

void Tracer::take_front(Lane& lane) {
    const std::size_t front = lane.queue().pushed() - lane.queue().size();
    forget();
    for (auto& notes = notes_[lane.number()]; !notes.empty() && notes.front().first <= front;
         notes.pop_front()) {
        if (notes.front().first == front) {
            take(std::move(notes.front().second));
        }
    }
}

void Tracer::begin(Address target, Address sender, const meta::MessageDescription& type,
                   const void* message) {
    const Origin& taken = open_.taken;
    const bool queued =
        open_.unended.empty() && (taken.cause != 0 || !(taken.from + taken.to).empty());
    Origin source = queued ? taken : origin(target, sender);
    if (std::string now = path(target); !now.empty()) {
        source.to = std::move(now);
    }
    Value::Map with;
    for (const meta::Field& field : type.fields) {
        Value value = field.secret ? Value{} : read_field(field, message);
        if (const auto* actor = std::get_if<Actor>(&value.data())) {
            const Address named = address_of(*actor);
            const std::string known = named == sender   ? source.from
                                      : named == target ? source.to
                                                        : actor->path();
            value = known.empty() ? Value{} : Value{known};
        }
        with.emplace_back(field.name, std::move(value));
    }
    report_switch();
    open_.unended.push_back(open_.lines.size());
    open_.lines.push_back({.step = engine_.clock().steps,
                           .id = ++last_id_,
                           .cause = source.cause,
                           .type = &type,
                           .from = std::move(source.from),
                           .to = std::move(source.to),
                           .with = std::move(with)});
}

void Tracer::report_switch() const {
    if (sink_.switched) {
        sink_.switched(open_.unended.empty() ? nullptr : &open_.lines[open_.unended.back()]);
    }
}

void Tracer::end(Outcome outcome) {
    open_.lines[open_.unended.back()].outcome = outcome;
    report_switch();
    open_.unended.pop_back();
    if (open_.unended.empty()) {
        for (const TraceLine& line : open_.lines) {
            sink_.delivered(line);
        }
        open_.lines.clear();
    }
}

}  // namespace troupe::core

void troupe::ext::set_trace_sink(World& world, TraceSink sink) {
    core::Engine& engine = detail::Access::engine(world);
    if (!sink.delivered) {
        engine.set_tracer(nullptr);
    } else if (engine.tracer() != nullptr) {
        engine.tracer()->set_sink(std::move(sink));
    } else {
        engine.set_tracer(std::make_unique<core::Tracer>(engine, std::move(sink)));
    }
}

// The hash of a world covers all that decides its future, and nothing that depends on the process:
// no slot, address or type id, and of an asset's path only the file's name.

#include "core/engine.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace troupe::detail {
namespace {

class Digest {
public:
    [[nodiscard]] std::uint64_t result() {
        flush();
        return sum_;
    }

    template <class Number>
        requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
    void add(Number number) {
        // Files have one spelling for every NaN.
        if constexpr (std::is_floating_point_v<Number>) {
            number = std::isnan(number) ? std::numeric_limits<Number>::quiet_NaN() : number;
        }
        add_bytes({reinterpret_cast<const char*>(&number), sizeof number});
    }

    void add(std::string_view text) {
        add(text.size());
        add_bytes(text);
    }

    void add(Actor actor) {
        if (is_subsystem(Access::key(actor))) {
            add(actor.name());
        } else {
            add(actor.id());
        }
    }

    /// `type` is null where the value's own shape is all that is known.
    void add(const Value& value, const meta::FieldType* type) {
        while (type != nullptr && type->kind == meta::Kind::optional) {
            type = type->element;
        }
        add(value.data().index());
        std::visit([&](const auto& held) { add_held(held, type); }, value.data());
    }

    void add(const meta::Field& field, const void* object) {
        add(read_field(field, object), field.type);
    }

    void add(const meta::MessageDescription& type, const void* message) {
        add(type.name);
        for (const meta::Field& field : type.fields) {
            add(field, message);
        }
    }

private:
    template <class Held>
    void add_held(const Held& held, const meta::FieldType* type) {
        const meta::FieldType* element = type == nullptr ? nullptr : type->element;
        if constexpr (std::is_same_v<Held, std::string>) {
            // An untyped value may be a file's path too, as in a wire that sets one.
            const bool untyped = type == nullptr || type->kind == meta::Kind::any;
            const bool asset = untyped ? held.starts_with('/') : type->kind == meta::Kind::asset;
            add(std::string_view{held}.substr(asset ? held.rfind('/') + 1 : 0));
        } else if constexpr (std::is_same_v<Held, Value::Floats>) {
            std::for_each_n(held.items.begin(), held.size, [this](float item) { add(item); });
        } else if constexpr (std::is_same_v<Held, Value::List>) {
            add(held.size());
            for (const Value& item : held) {
                add(item, element);
            }
        } else if constexpr (std::is_same_v<Held, Value::Map>) {
            const bool described = type != nullptr && type->kind == meta::Kind::structure;
            add(held.size());
            for (const auto& [key, item] : held) {
                add(key);
                add(item, described ? find_field(type->structure(), key)->type : element);
            }
        } else if constexpr (std::is_same_v<Held, Prefab>) {
            add(held.name());
        } else if constexpr (std::is_same_v<Held, Ticket>) {
            add(serial_of(Access::key(held)));
        } else if constexpr (!std::is_null_pointer_v<Held>) {
            add(held);
        }
    }

    void add_bytes(std::string_view bytes) {
        constexpr std::size_t batch = 4096;
        pending_ += bytes;
        if (pending_.size() >= batch) {
            flush();
        }
    }

    void flush() {
        sum_ = XXH3_64bits_withSeed(pending_.data(), pending_.size(), sum_);
        pending_.clear();
    }

    std::string pending_;
    std::uint64_t sum_ = 0;
};

void add_wire(Digest& digest, const LiveWire& wire) {
    digest.add(wire.plan.on->name);
    digest.add(wire.target);
    digest.add(wire.plan.send == nullptr ? std::string_view{} : wire.plan.send->name);
    for (const auto* values : {&wire.plan.when, &wire.plan.with}) {
        digest.add(values->size());
        for (const auto& [field, value] : *values) {
            digest.add(field->name);
            digest.add(value, field->type);
        }
    }
    for (const auto& [to, from] : wire.plan.copies) {
        digest.add(to->name);
        digest.add(from->name);
    }
}

void add_actor(Digest& digest, Lane& lane, std::uint32_t slot) {
    const Actor actor = actor_in_slot(lane.home, slot);
    digest.add(actor);
    digest.add(actor.parent());
    digest.add(actor.name());
    for (const std::string& tag : actor.tags()) {
        digest.add(tag);
    }
    const Table& table = table_of(actor);
    digest.add(table.types.size());
    for (std::size_t place = 0; place < table.types.size(); ++place) {
        digest.add(table.types[place]->description->name);
        for (const meta::Field* field : table.types[place]->fields) {
            digest.add(*field, &behaviour_at(actor, place));
        }
    }
    if (!lane.actors.record(slot).linked) {
        return;
    }
    for (const Links::Group& group : lane.links.groups(slot)) {
        for (const Link& link : group.links) {
            if (link.wire) {
                add_wire(digest, *link.wire);
            }
        }
    }
}

void add_booking(Digest& digest, const Lane& lane, const Booking& booking) {
    digest.add(serial_of(booking.key));
    digest.add(lane.engine.actor(booking.owner));
    digest.add(lane.engine.actor(booking.other));
    if (booking.method == nullptr) {
        digest.add(booking.due);
        if (lane.engine.catalog.knows(*booking.message.type())) {
            digest.add(*booking.message.type(), booking.message.data());
        }
    } else {
        digest.add(booking.type->description->name);
        digest.add(booking.method - booking.type->description->methods.data());
        digest.add(booking.hears->name);
    }
}

void add_queued(Digest& digest, Lane& lane, Envelope& entry) {
    // Left out, since a probe is enough to cause them.
    if (entry.errand == Errand::death || entry.errand == Errand::last_word) {
        return;
    }
    // Nothing can take a message that is not registered, and no save could name it.
    if (entry.offset != 0 && !lane.engine.catalog.knows(message_with_id(entry.type))) {
        return;
    }
    digest.add(Errand{entry.errand});
    if (entry.errand == Errand::tagged) {
        digest.add(lane.engine.tag_names.name(entry.target));
    } else {
        digest.add(lane.actor(entry.target));
    }
    digest.add(lane.engine.actor(entry.from()));
    if (entry.offset != 0) {
        digest.add(message_with_id(entry.type), entry.message());
    }
}

void add_lane(Digest& digest, Lane& lane) {
    digest.add(lane.name);
    digest.add(lane.lifecycle.last_serial());
    for (const std::uint64_t word : Access::state(lane.random)) {
        digest.add(word);
    }
    lane.actors.walk_all([&](std::uint32_t slot) { add_actor(digest, lane, slot); });
    for (const Type& type : lane.engine.catalog.types()) {
        if (type.description->update != nullptr && !type.description->subsystem) {
            lane.pool(type).each(
                [&](const Behaviour& behaviour) { digest.add(behaviour.actor()); });
        }
    }
    for (const Booking* booking : lane.tickets.all()) {
        add_booking(digest, lane, *booking);
    }
    lane.queue.each([&](Envelope& entry) { add_queued(digest, lane, entry); });
}

}  // namespace

std::uint64_t hash_fields(const Type& type, const Behaviour& behaviour) {
    // The clock is hashed by itself, so a field that shows whether it is paused must not count.
    Clock& clock = lane_of(behaviour.actor())->engine.clock;
    const bool paused = std::exchange(clock.paused, false);
    Digest digest;
    try {
        for (const meta::Field* field : type.fields) {
            digest.add(*field, &behaviour);
        }
    } catch (...) {
        clock.paused = paused;
        throw;
    }
    clock.paused = paused;
    return digest.result();
}

std::uint64_t hash_world(Engine& engine) {
    Digest digest;
    digest.add(engine.clock.steps);
    digest.add(engine.clock.ticks);
    digest.add(engine.clock.steps_per_second);
    digest.add(engine.clock.paused);
    digest.add(engine.seed);
    for (Lane& lane : engine.lanes()) {
        add_lane(digest, lane);
    }
    for (const LiveBinding& binding : engine.bindings.all()) {
        if (binding.holder && binding.source) {
            digest.add(binding.holder);
            digest.add(binding.plan.to.field->name);
            digest.add(binding.source);
            digest.add(binding.plan.from.field->name);
            digest.add(binding.plan.format.value_or(""));
        }
    }
    // One that is as it was made counts as not started: a window or a dump starts some.
    for (const Type* type : engine.catalog.subsystems()) {
        if (const StartedSubsystem& started = engine.started(*type); started.subsystem != nullptr) {
            if (const std::uint64_t now = hash_fields(*type, *started.subsystem);
                now != started.fresh) {
                digest.add(type->description->name);
                digest.add(now);
            }
        }
    }
    return digest.result();
}

}  // namespace troupe::detail

#include "world/engine.hpp"

#include <fmt/core.h>

namespace troupe {

bool detail::continue_delivery(core::Delivery& rest, void* message) {
    const bool handled = rest.lane->deliverer().pass(rest, message);
    rest.handled |= handled;
    return handled;
}

}  // namespace troupe

namespace troupe::core {

bool Deliverer::deliver(Key actor, Address sender, const meta::MessageDescription& type,
                        void* message) {
    const Record* record = lane_.actors().find_existing(actor);
    if (record != nullptr && record->is(Record::dormant)) [[unlikely]] {
        if (record->life() == Life::away || record->is(Record::linked) ||
            lane_.actors().table(slot_of(actor)).chain(type).size > 0 ||
            lane_.engine().catalog().command(type) != nullptr) {
            lane_.dormancy().hold(EntryKind::self, actor, sender, &type, message);
            return false;
        }
    }
    return deliver_now(actor, sender, type, message);
}

bool Deliverer::deliver_now(Key actor, Address sender, const meta::MessageDescription& type,
                            void* message) {
    return lane_.engine().tracer() ? deliver_traced(actor, sender, type, message)
                                   : deliver_untraced(actor, sender, type, message);
}

bool Deliverer::deliver_traced(Key actor, Address sender, const meta::MessageDescription& type,
                               void* message) {
    const bool alive = lane_.actors().find_alive(actor) != nullptr;
    const bool outer = std::exchange(unwrapped_, false);
    lane_.engine().tracer()->begin(lane_.address(actor), sender, type, message);
    const bool handled = deliver_untraced(actor, sender, type, message);
    const bool unwrapped = std::exchange(unwrapped_, outer);
    lane_.engine().tracer()->end(handled     ? Outcome::handled
                                 : !alive    ? Outcome::dead
                                 : unwrapped ? Outcome::unhandled
                                             : Outcome::stopped);
    return handled;
}

bool Deliverer::deliver_untraced(Key actor, Address sender, const meta::MessageDescription& type,
                                 void* message) {
    const Record* record = lane_.actors().find_alive(actor);
    if (record == nullptr) [[unlikely]] {
        record = lane_.actors().find(actor);
        if (record != nullptr && record->is(Record::has_own_messages) &&
            sender == lane_.address(actor)) {
            return pass_links(actor, type, message);
        }
        lane_.router().count_dropped();
        return false;
    }
    const Table& table = lane_.actors().table(slot_of(actor));
    const Callbacks::Sender from{lane_.callbacks(), sender};
    return pass({.lane = &lane_,
                 .type = &type,
                 .actor = actor,
                 .sender = sender,
                 .table = &table,
                 .chain = table.chain(type)},
                message);
}

bool Deliverer::call(Key actor, Address sender, const meta::MessageDescription& type,
                     void* message) {
    if (lane_.actors().find_alive(actor) == nullptr) {
        lane_.router().count_dropped();
        return false;
    }
    if (const std::uint32_t limit = lane_.engine().options().limits.nested_calls;
        nested_calls_ >= limit) {
        throw Error{fmt::format("calling {} on {} passes the limit of {} nested calls", type.name,
                                lane_.names().path(slot_of(actor)), limit)};
    }
    ++nested_calls_;
    const bool handled = deliver_now(actor, sender, type, message);
    --nested_calls_;
    return handled;
}

void Deliverer::run(Behaviour& behaviour, std::string_view role,
                    const meta::MessageDescription& type, const auto& callback) {
    ProfileTrack* track = lane_.track();
    if (track == nullptr || !track->wants_calls) [[likely]] {
        lane_.callbacks().run(behaviour, role, type.name, callback);
    } else {
        const Type& running = lane_.engine().catalog().type_of(behaviour);
        const ProfileClock::time_point start = track->begin_calls();
        lane_.callbacks().run(behaviour, role, type.name, callback);
        track->end_calls(running, start, 1);
    }
    lane_.lifecycle().settle();
}

void Deliverer::run_listener(Behaviour& behaviour, const meta::Method& method, const Entry& entry) {
    const meta::MessageDescription& type = lane_.engine().catalog().message(entry.type);
    const Callbacks::Sender from{lane_.callbacks(), entry.sender};
    run(behaviour, "listener for ", type, [&] {
        if (method.message == nullptr) {
            AnyMessage any{type, entry.message};
            method.invoke(method, behaviour, &any, nullptr);
        } else {
            method.invoke(method, behaviour, entry.message, nullptr);
        }
    });
}

inline Behaviour* Deliverer::behaviour_for(const Delivery& delivery, const Handler& handler) {
    const Record* record = lane_.actors().find_alive(delivery.actor);
    if (record == nullptr) {
        return nullptr;
    }
    const std::uint32_t slot = slot_of(delivery.actor);
    Behaviour* behaviour = record->shape() == delivery.table->shape
                               ? lane_.actors().behaviour(slot, handler.place)
                               : lane_.actors().behaviour(slot, *handler.type->description);
    return behaviour != nullptr && behaviour->enabled ? behaviour : nullptr;
}

bool Deliverer::pass(const Delivery& delivery, void* message) {
    const meta::MessageDescription& type = *delivery.type;
    bool handled = false;
    for (std::uint32_t index = delivery.next; index < delivery.chain.size; ++index) {
        const Handler& handler = delivery.chain.handlers[index];
        Behaviour* behaviour = behaviour_for(delivery, handler);
        if (behaviour == nullptr) {
            continue;
        }
        if (index < delivery.chain.wrappers) {
            Delivery rest = delivery;
            rest.next = index + 1;
            rest.handled = false;
            run(*behaviour, "wrapper of ", type,
                [&] { handler.invoke(*handler.method, *behaviour, message, &rest); });
            return rest.handled;
        }
        run(*behaviour, "handler of ", type,
            [&] { handler.invoke(*handler.method, *behaviour, message, nullptr); });
        handled = true;
    }
    unwrapped_ = true;
    if (lane_.engine().catalog().command(type) != nullptr) [[unlikely]] {
        handled |= run_command(delivery, message);
    }
    if (handled && lane_.engine().sharing().is_client()) [[unlikely]] {
        lane_.engine().sharing().policy().note_handled(lane_.actor(delivery.actor),
                                                       running_cause());
    }
    if (lane_.actors().record(slot_of(delivery.actor)).is(Record::linked)) {
        handled |= pass_links(delivery.actor, type, message);
    }
    return handled;
}

[[TROUPE_ALWAYS_INLINE]] inline void Deliverer::call_only(Behaviour& behaviour,
                                                          const meta::Method& method, void* message,
                                                          Activity& now) {
    ++now.depth;
    now.progress.current = &behaviour;
    try {
        method.invoke(method, behaviour, message, nullptr);
    } catch (...) {
        lane_.callbacks().fail(behaviour, "handler of ", method.message->name);
    }
    now.progress.current = nullptr;
    --now.depth;
}

[[TROUPE_ALWAYS_INLINE]] inline std::size_t Deliverer::deliver_to_only(const Handler& handler,
                                                                       std::size_t most,
                                                                       bool& interrupted) {
    MessageQueue& queue = lane_.queue();
    ActorStore& actors = lane_.actors();
    Activity& now = lane_.callbacks().activity();
    const Entry first = queue.front();
    const std::size_t stride = MessageQueue::stride_of(queue.front_run());
    const std::size_t alike = std::min(most, queue.left_in_run());
    std::byte* const start = queue.front_bytes();
    std::size_t finished = 0;
    now.sender = first.sender;
    ++now.depth;
    if (alike > 1 && handler.method->invoke_run != nullptr) {
        const std::span<const BehaviourRef> column = actors.column(handler.place);
        const std::uint32_t last_slot =
            slot_of(*reinterpret_cast<const Key*>(start + ((alike - 1) * stride)));
        detail::RunDelivery run{.at = start,
                                .end = start + (alike * stride),
                                .records = &actors.record(0),
                                .column = column.data(),
                                .last_in_column = static_cast<std::uint32_t>(column.size() - 1),
                                .chunks = actors.directory().chunks,
                                .shape = actors.record(slot_of(first.target)).shape(),
                                .scattered = last_slot - slot_of(first.target) > 4 * alike,
                                .progress = &now.progress};
        try {
            handler.method->invoke_run(run);
        } catch (...) {
            run.interrupted = true;
            lane_.callbacks().fail(*now.progress.current, "handler of ",
                                   handler.method->message->name);
        }
        interrupted = run.interrupted;
        finished = static_cast<std::uint32_t>(run.at - start) / static_cast<std::uint32_t>(stride);
        queue.skip(finished);
    } else if (Behaviour& behaviour = *actors.behaviour(slot_of(first.target), handler.place);
               behaviour.enabled) {
        call_only(behaviour, *handler.method, first.message, now);
        interrupted =
            now.progress.unsettled || actors.record(slot_of(first.target)).is(Record::linked);
    }
    --now.depth;
    now.progress.current = nullptr;
    if (interrupted) [[unlikely]] {
        finish_interrupted();
    } else if (finished > 0) {
        return finished;
    }
    queue.pop();
    return finished + 1;
}

void Deliverer::finish_interrupted() {
    const Entry last = lane_.queue().front();
    lane_.lifecycle().settle();
    pass_links(last.target, lane_.engine().catalog().message(last.type), last.message);
}

std::size_t Deliverer::deliver_singles(std::span<const ResolvedEntry> entries, bool& interrupted) {
    MessageQueue& queue = lane_.queue();
    // Anything that moves the records also unsettles the lane.
    const Record* const records = lane_.actors().directory().records;
    Activity& now = lane_.callbacks().activity();
    ProfileTrack* const track = lane_.track();
    const std::uint64_t settlings = lane_.lifecycle().settlings();
    std::size_t done = 0;
    for (std::byte* at = queue.front_bytes(); done < entries.size();) {
        auto& entry = *reinterpret_cast<Envelope*>(at);
        const ResolvedEntry& resolved = entries[done++];
        const Record& record = records[slot_of(entry.target)];
        const Address sender{entry.sender, static_cast<std::uint32_t>(entry.header.sender_lane)};
        const bool is_simple = resolved.method != nullptr && record.is_active(entry.target);
        now.sender = sender;
        if (is_simple && resolved.behaviour->enabled) [[likely]] {
            const auto start = track != nullptr ? track->begin_calls() : ProfileClock::time_point{};
            call_only(*resolved.behaviour, *resolved.method, entry.message(), now);
            if (track != nullptr) [[unlikely]] {
                track->end_calls(lane_.engine().catalog().type_of(*resolved.behaviour), start, 1);
            }
        }
        if (!is_simple || now.progress.unsettled || record.is(Record::linked)) [[unlikely]] {
            const meta::MessageDescription& type =
                lane_.engine().catalog().message(entry.header.type);
            if (is_simple) {
                lane_.lifecycle().settle();
                pass_links(entry.target, type, entry.message());
            } else {
                deliver(entry.target, sender, type, entry.message());
            }
            if (now.progress.unsettled || lane_.lifecycle().settlings() != settlings) {
                interrupted = true;
                entries = {};
            }
        }
        const std::size_t size = entry.header.words * word_bytes;
        at += size;
        queue.skip_run(size);
    }
    return done;
}

std::size_t Deliverer::deliver_queued(std::size_t most) {
    MessageQueue& queue = lane_.queue();
    const Catalog& catalog = lane_.engine().catalog();
    const Callbacks::Sender outer{lane_.callbacks(), {}};
    ProfileTrack* const track = lane_.track();
    const std::uint64_t settlings = lane_.lifecycle().settlings();
    std::size_t done = 0;
    for (bool interrupted = false; done < most && !interrupted;) {
        if (const auto singles = lookahead_.resolve(most - done); !singles.empty()) {
            done += deliver_singles(singles, interrupted);
            continue;
        }
        const Entry entry = queue.front();
        if (entry.kind != EntryKind::self || is_subsystem(entry.target)) [[unlikely]] {
            break;
        }
        const Record record = lane_.actors().record(slot_of(entry.target));
        const HandlerChain chain = lane_.actors().table(slot_of(entry.target)).chain(entry.type);
        if (chain.size > 1 || chain.wrappers != 0 || catalog.is_command(entry.type) ||
            !record.is_plain(entry.target, record.shape())) [[unlikely]] {
            deliver(entry.target, entry.sender, catalog.message(entry.type), entry.message);
            queue.pop();
            ++done;
            interrupted = lane_.lifecycle().settlings() != settlings ||
                          lane_.callbacks().activity().progress.unsettled;
            continue;
        }
        if (chain.size == 0) {
            queue.pop();
            ++done;
            continue;
        }
        const ProfileClock::time_point start =
            track != nullptr ? track->begin_calls() : ProfileClock::time_point{};
        const std::size_t count = deliver_to_only(*chain.handlers, most - done, interrupted);
        if (track != nullptr) [[unlikely]] {
            track->end_calls(*chain.handlers->type, start, count);
        }
        done += count;
    }
    return done;
}

bool Deliverer::run_command(const Delivery& delivery, const void* message) {
    if (lane_.actors().find_alive(delivery.actor) == nullptr) {
        return false;
    }
    const Actor actor = lane_.actor(delivery.actor);
    try {
        const Callbacks::Deferral deferral{lane_.callbacks()};
        lane_.engine().catalog().command (*delivery.type)(lane_.engine().world(), actor, message);
    } catch (...) {
        lane_.engine().log().report_exception(
            fmt::format("{}: {} is refused", actor.path(), delivery.type->name));
    }
    lane_.lifecycle().settle();
    return true;
}

bool Deliverer::pass_links(Key actor, const meta::MessageDescription& type, const void* message) {
    const Links::List* links =
        lane_.actors().find(actor) == nullptr ? nullptr : lane_.links().find(slot_of(actor), type);
    if (links == nullptr) {
        return false;
    }
    bool matched = false;
    for (const Link& link : *links) {
        if (link.tap != nullptr) {
            link.tap->see(message);
        } else if (link.listener.key != 0) {
            lane_.engine()
                .lanes()
                .at(link.listener.lane)
                .enqueue(EntryKind::listener, link.listener.key, lane_.address(actor), type,
                         message);
            matched = true;
        } else if (link.wire->matches(message)) {
            matched |= fire_wire(actor, *link.wire, message);
        }
    }
    return matched;
}

bool Deliverer::fire_wire(Key holder, const LiveWire& wire, const void* message) try {
    Engine& engine = lane_.engine();
    const std::vector<Value> values = wire.values(lane_.actor(holder));
    const ext::Scope scope{lane_.actor(holder), wire.plan.on, message, values};
    if (!wire.allows(engine.world(), scope)) {
        return false;
    }
    if (engine.sharing().is_client() &&
        engine.sharing().policy().leaves_wire_to_host(
            scope.actor, *wire.plan.on, wire.plan.everywhere, running_cause())) [[unlikely]] {
        return true;
    }
    AnyMessage sent = wire.compose(engine.world(), scope);
    const Actor target = wire.target_for(message);
    Lane* to = lane_of(target);
    if (to == nullptr) {
        lane_.router().count_dropped();
    } else if (wire.plan.after > 0) {
        set_timer(target, lane_.address(holder), wire.plan.after, std::move(sent));
    } else if (Envelope* entry = to->enqueue(EntryKind::self, Access::key(target),
                                             lane_.address(holder), *sent.type())) {
        MessageQueue::fill(*entry, sent.data());
    }
    return true;
} catch (...) {
    lane_.engine().log().report_exception(fmt::format("{}: a wire on {} sent nothing{}",
                                                      lane_.names().path(slot_of(holder)),
                                                      wire.plan.on->name, wire.missing_sources()));
    return true;
}

}  // namespace troupe::core

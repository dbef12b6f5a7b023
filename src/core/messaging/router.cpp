#include "core/exclusive_lock.hpp"
#include "world/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace troupe::core {

Router::Router(Lane& lane) : lane_{lane}, guard_{lane.engine().options().limits} {}

Envelope* Router::enqueue(Lane& to, EntryKind kind, Key target, Address sender,
                          const meta::MessageDescription& type) {
    const bool own = &to == &lane_;
    if (lane_.mode() == Mode::serial && own && sender.key != 0) [[unlikely]] {
        // While the lanes are stopped in a round, a message must not overtake its sender's earlier
        // ones.
        if (Lane& from = lane_.engine().lanes().at(sender.lane);
            from.outbox().has_any_for(to.number())) {
            return from.router().enqueue(to, kind, target, sender, type);
        }
    }
    if (own && kind <= EntryKind::down && lane_.dormancy().hides(target)) [[unlikely]] {
        return nullptr;
    }
    if ((own ? lane_.queue().size() : lane_.outbox().size()) >= most_waiting_) [[unlikely]] {
        if (own && !muted()) {
            overflowed_ = true;
            lane_.callbacks().interrupt();
        }
        ++dropped_;
        return nullptr;
    }
    if (!own && lane_.outbox().size() + 1 == most_waiting_) [[unlikely]] {
        // The receivers may all be within their budgets, and then no cut would report the loss.
        lane_.engine().log().refuse(fmt::format(
            R"(the lane "{}" passed the limit of {} messages for other lanes in one round, at {})",
            lane_.name(), most_waiting_ - 1, type.name));
    }
    if (Tracer* tracer = lane_.engine().tracer()) [[unlikely]] {
        Origin origin = tracer->origin(to.address(kind <= EntryKind::down ? target : 0), sender);
        if (own) {
            tracer->note(lane_, std::move(origin));
        } else {
            lane_.outbox().note(to.number(), std::move(origin));
        }
    }
    const Cause cause = lane_.engine().sharing().is_client() ? running_cause() : Cause::unknown;
    return own ? &lane_.queue().push(kind, target, sender, type, cause)
               : &lane_.outbox().push(to.number(), kind, target, sender, type, cause);
}

Cause Router::cause_of(Cause known, Address sender, Address target,
                       const meta::MessageDescription& type, const void* message) const {
    Engine& engine = lane_.engine();
    return known != Cause::unknown || !engine.sharing().is_client()
               ? known
               : engine.sharing().policy().cause_of(engine.lanes().actor(sender),
                                                    engine.lanes().actor(target), type, message);
}

template <class Act>
void Router::traced(Key actor, const Entry& entry, Act act) {
    if (Tracer* tracer = lane_.engine().tracer()) {
        tracer->begin(lane_.address(actor), entry.sender,
                      lane_.engine().catalog().message(entry.type), entry.message);
        tracer->end(act());
    } else {
        act();
    }
}

void Router::mute(bool muted) {
    if (muted) {
        unmuted_ = {dropped_, std::exchange(most_waiting_, 0)};
    } else {
        std::tie(dropped_, most_waiting_) = unmuted_;
    }
    lane_.check_mailbox();
}

void Router::begin_phase() {
    guard_.reset();
    looping_.clear();
}

void Router::drain() {
    MessageQueue& queue = lane_.queue();
    if (queue.size() == 0) {
        return;
    }
    const ProfileScope timed{lane_.track(), "messages", "stage"};
    if (lane_.track()) {
        lane_.track()->wants_calls = true;
    }
    const bool watched = lane_.engine().tracer() || lane_.engine().sharing().is_client();
    std::size_t in_generation = 0;
    while (queue.size() > 0) {
        if (in_generation == 0) {
            in_generation = queue.size();
            guard_.begin_generation(lane_.lifecycle().living(), lane_.composer().last_serial());
            most_waiting_ = std::max<std::size_t>(guard_.most_waiting(), queue.size()) + 1;
            queue.limit_mailbox(most_waiting_);
        }
        if (lane_.dormancy().wants_review()) [[unlikely]] {
            release_waiting();
        }
        if (guard_.deliveries_left() == 0 || overflowed_ ||
            guard_.spawned_too_many(lane_.composer().last_serial())) [[unlikely]] {
            cut_loop();
            in_generation = 0;
            continue;
        }
        const std::size_t most = std::min<std::uint64_t>(guard_.deliveries_left(), in_generation);
        std::size_t done =
            watched || !looping_.empty() ? 0 : lane_.deliverer().deliver_queued(most);
        if (done == 0) {
            const Entry entry = queue.front();
            if (is_looping(entry)) [[unlikely]] {
                ++dropped_;
                --in_generation;
                queue.pop();
                continue;
            }
            dispatch(entry);
            queue.pop();
            done = 1;
        }
        guard_.count(done);
        in_generation -= done;
    }
    most_waiting_ = SIZE_MAX;
    queue.limit_mailbox(most_waiting_);
    queue.rewind();
    if (lane_.track()) {
        lane_.track()->wants_calls = false;
        lane_.track()->flush_calls(timed.start());
    }
    if (lane_.engine().tracer()) {
        lane_.engine().tracer()->forget();
    }
}

/// A subsystem's callbacks may touch any actor.
bool Router::is_for_subsystem(const Entry& entry) {
    if (lane_.mode() != Mode::parallel || lane_.number() != 0) {
        return false;
    }
    if (entry.kind == EntryKind::listener || entry.kind == EntryKind::timer) {
        const TicketEntry* ticket_entry = lane_.tickets().find(entry.target);
        return ticket_entry != nullptr && is_subsystem(ticket_entry->owner.key);
    }
    return entry.kind <= EntryKind::down && is_subsystem(entry.target);
}

void Router::dispatch(const Entry& entry) {
    if (lane_.engine().tracer()) {
        lane_.engine().tracer()->take_front(lane_);
    }
    if (!is_for_subsystem(entry)) {
        perform(entry);
        return;
    }
    {
        const ExclusiveLock lock{lane_.engine().world()};
        perform(entry);
    }
    lane_.lifecycle().settle();
}

bool Router::defer_if_dormant(const Entry& entry) {
    Key receiver = entry.kind == EntryKind::up || entry.kind == EntryKind::down ? entry.target : 0;
    if (entry.kind == EntryKind::listener || entry.kind == EntryKind::release) {
        const TicketEntry* ticket_entry = lane_.tickets().find(entry.target);
        receiver = ticket_entry == nullptr ? 0 : ticket_entry->owner.key;
    }
    if (!lane_.dormancy().is_dormant(receiver)) {
        return false;
    }
    lane_.dormancy().hold(
        entry.kind, entry.target, entry.sender,
        entry.message == nullptr ? nullptr : &lane_.engine().catalog().message(entry.type),
        entry.message);
    return true;
}

/// The waiting entries go ahead of the queue, since they were sent before everything in it.
void Router::release_waiting() {
    const std::unique_ptr<MessageQueue> waiting = lane_.dormancy().take_waiting();
    for (; waiting->size() > 0; waiting->pop()) {
        if (lane_.engine().tracer()) {
            lane_.engine().tracer()->forget();
        }
        perform(waiting->front());
    }
}

void Router::perform(const Entry& entry) {
    std::optional<CauseScope> cause_scope;
    if (lane_.engine().sharing().is_client() && entry.message != nullptr) [[unlikely]] {
        const Key target = entry.kind <= EntryKind::down ? entry.target : 0;
        cause_scope.emplace(cause_of(entry.cause, entry.sender, lane_.address(target),
                                     lane_.engine().catalog().message(entry.type), entry.message));
    }
    if (defer_if_dormant(entry)) [[unlikely]] {
        return;
    }
    switch (entry.kind) {
    case EntryKind::self:
        lane_.deliverer().deliver(entry.target, entry.sender,
                                  lane_.engine().catalog().message(entry.type), entry.message);
        break;
    case EntryKind::up:
        deliver_up(entry);
        break;
    case EntryKind::down:
    case EntryKind::everyone:
    case EntryKind::tagged:
        gather(entry);
        deliver_to_gathered(entry);
        break;
    case EntryKind::listener:
        deliver_to_listener(entry);
        break;
    case EntryKind::timer:
        deliver_timer(entry.target);
        break;
    case EntryKind::release:
        lane_.tickets().cancel(entry.target);
        break;
    case EntryKind::death:
        if (Record* record = lane_.actors().find(entry.target)) {
            record->set(Record::has_own_messages, false);
        }
        break;
    case EntryKind::last_word:
        deliver_destroyed(entry);
        break;
    }
}

Router::Interest Router::interest(std::uint32_t slot, const meta::MessageDescription& type,
                                  const void* message) {
    const HandlerChain chain = lane_.actors().table(slot).chain(type);
    for (std::uint32_t index = chain.wrappers; index < chain.size; ++index) {
        if (lane_.actors().behaviour(slot, chain.handlers[index].place)->enabled) {
            return Interest::handles;
        }
    }
    Interest found =
        lane_.engine().catalog().command(type) == nullptr ? Interest::none : Interest::handles;
    if (const Links::List* links = lane_.links().find(slot, type)) {
        for (const Link& link : *links) {
            if (link.tap != nullptr) {
                found = std::max(found, Interest::watches);
            } else if (link.listener.key != 0 ||
                       link.wire->would_fire(lane_.actor_in(slot), message)) {
                return Interest::handles;
            }
        }
    }
    return found;
}

void Router::deliver_up(const Entry& entry) {
    const meta::MessageDescription& type = lane_.engine().catalog().message(entry.type);
    Key receiver = entry.target;
    if (lane_.actors().find_alive(entry.target) != nullptr) {
        // A probe never changes where a message goes, so it gets only messages that nothing
        // handles.
        Interest best = Interest::none;
        for (std::uint32_t slot = slot_of(entry.target);
             slot != no_slot && best != Interest::handles;
             slot = lane_.actors().tree_links()[slot].parent) {
            if (const Interest found = interest(slot, type, entry.message); found > best) {
                best = found;
                receiver = lane_.actors().key(slot);
            }
        }
        if (best == Interest::none) {
            traced(receiver, entry, [] { return Outcome::unhandled; });
            return;
        }
    }
    lane_.deliverer().deliver(receiver, entry.sender, type, entry.message);
}

void Router::gather(const Entry& entry) {
    const meta::MessageDescription& type = lane_.engine().catalog().message(entry.type);
    const auto add_slot = [this](std::uint32_t slot) {
        if (lane_.actors().record(slot).life() != Life::away) {
            gathered_.push_back(lane_.actors().key(slot));
        }
    };
    gathered_.clear();
    if (entry.kind == EntryKind::tagged) {
        const auto members = lane_.tags().members(lane_.engine().tag_names().name(entry.target));
        gathered_.assign(members.begin(), members.end());
    } else if (entry.kind == EntryKind::down) {
        if (lane_.actors().find_alive(entry.target) != nullptr) {
            lane_.actors().walk(slot_of(entry.target), add_slot);
        } else {
            gathered_.push_back(entry.target);
        }
    } else if (lane_.engine().catalog().command(type) != nullptr) {
        lane_.actors().walk_all(add_slot);
        sort_by_age(gathered_);
    } else {
        for (const Key holder : lane_.links().holders(type)) {
            add_slot(slot_of(holder));
        }
        for (const Type* handler : lane_.engine().catalog().handlers(type)) {
            lane_.pool(*handler).each([this](const Behaviour& behaviour) {
                if (behaviour.enabled) {
                    gathered_.push_back(Access::key(behaviour.actor()));
                }
            });
        }
        sort_by_age(gathered_);
        // A subsystem's serial number depends on the order in which types were added, which must
        // not affect the result.
        const auto rank_of = [this](Key key) {
            return lane_.actors().table(slot_of(key)).types.front()->rank;
        };
        const auto is_hidden_actor = [](Key key) { return is_subsystem(key); };
        std::ranges::sort(std::ranges::find_if(gathered_, is_hidden_actor), gathered_.end(), {},
                          rank_of);
    }
}

void Router::deliver_to_gathered(const Entry& entry) {
    const meta::MessageDescription& type = lane_.engine().catalog().message(entry.type);
    guard_.count(gathered_.size());
    // Subsystems come last, and only they may see the live state of the other lanes.
    std::optional<ExclusiveLock> lock;
    for (const Key actor : gathered_) {
        if (is_subsystem(actor) && lane_.mode() == Mode::parallel) [[unlikely]] {
            lock.emplace(lane_.engine().world());
        }
        const Record* record = lane_.actors().find_alive(actor);
        if (record != nullptr && lane_.actors().table(slot_of(actor)).chain(type).mutates) {
            AnyMessage own{type, entry.message};
            lane_.deliverer().deliver(actor, entry.sender, type, own.data());
        } else {
            lane_.deliverer().deliver(actor, entry.sender, type, entry.message);
        }
    }
    lock.reset();
    lane_.lifecycle().settle();
}

void Router::deliver_to_listener(const Entry& entry) {
    const TicketEntry* ticket_entry = lane_.tickets().find(entry.target);
    if (ticket_entry == nullptr) {
        return;
    }
    // Null only if a region has restored the actor without this behaviour.
    Behaviour* behaviour = lane_.actors().behaviour(slot_of(ticket_entry->owner.key),
                                                    *ticket_entry->type->description);
    const meta::Method& method = *ticket_entry->method;
    traced(ticket_entry->owner.key, entry, [&] {
        if (behaviour == nullptr || !behaviour->enabled) {
            return Outcome::unhandled;
        }
        lane_.deliverer().run_listener(*behaviour, method, entry);
        return Outcome::handled;
    });
}

void Router::deliver_timer(Key ticket) {
    if (TicketEntry* ticket_entry = lane_.tickets().find(ticket)) {
        AnyMessage message = std::move(ticket_entry->message);
        const Address actor = ticket_entry->owner;
        const Address sender = ticket_entry->other;
        const meta::MessageDescription& type = *message.type();
        const bool own = actor.lane == lane_.number();
        const CauseScope cause_scope{
            cause_of(ticket_entry->cause, sender, actor, type, message.data())};
        if (lane_.engine().tracer() && ticket_entry->origin && own) {
            lane_.engine().tracer()->take(std::move(*ticket_entry->origin));
        } else if (lane_.engine().tracer() && ticket_entry->origin) {
            lane_.outbox().note(actor.lane, std::move(*ticket_entry->origin));
        }
        lane_.tickets().cancel(ticket);
        if (own) {
            lane_.deliverer().deliver(actor.key, sender, type, message.data());
        } else {
            MessageQueue::fill(lane_.outbox().push(actor.lane, EntryKind::self, actor.key, sender,
                                                   type, running_cause()),
                               message.data());
        }
    }
}

void Router::deliver_destroyed(const Entry& entry) {
    const std::uint32_t slot = slot_of(entry.target);
    traced(entry.target, entry, [&] {
        const bool heard = lane_.deliverer().pass_links(
            entry.target, lane_.engine().catalog().message(entry.type), entry.message);
        return heard ? Outcome::handled : Outcome::unhandled;
    });
    // An actor from a save may have had only probes, and so has no links now.
    if (!lane_.actors().record(slot).is(Record::linked)) {
        lane_.actors().release(slot);
        return;
    }
    for (const Links::Group& group : lane_.links().groups(slot)) {
        for (const Link& link : group.links) {
            if (link.listener.key != 0) {
                lane_.engine()
                    .lanes()
                    .at(link.listener.lane)
                    .enqueue(EntryKind::release, link.listener.key);
            }
        }
    }
    lane_.links().clear(slot);
    lane_.actors().release(slot);
}

std::string Router::describe(const Entry& entry) {
    Address target = lane_.address(entry.target);
    if (entry.kind == EntryKind::listener) {
        const TicketEntry* ticket_entry = lane_.tickets().find(entry.target);
        target = ticket_entry == nullptr ? Address{} : ticket_entry->owner;
    }
    const auto path = [this](Address address, const char* otherwise) {
        const Actor actor = lane_.engine().lanes().actor(address);
        return actor ? actor.path() : otherwise;
    };
    const bool to_many = entry.kind == EntryKind::everyone || entry.kind == EntryKind::tagged;
    return fmt::format("{} from {} to {}", lane_.engine().catalog().message(entry.type).name,
                       path(entry.sender, "outside"),
                       to_many ? "many" : path(target, "a dead actor"));
}

bool Router::is_looping(const Entry& entry) const {
    return entry.message != nullptr && entry.kind != EntryKind::last_word &&
           std::ranges::find(looping_, entry.type) != looping_.end();
}

std::string Router::passed_limit() const {
    if (guard_.spawned_too_many(lane_.composer().last_serial())) {
        return fmt::format("{} spawns", guard_.most_spawns());
    }
    return overflowed_ ? fmt::format("{} waiting messages", guard_.most_waiting())
                       : fmt::format("{} deliveries", guard_.most_deliveries());
}

/// Cuts a loop. The next few messages show which types make up the loop, and messages of those
/// types are dropped from then on.
void Router::cut_loop() {
    constexpr std::size_t watched = 64;
    constexpr std::size_t named = 8;
    const std::string limit = passed_limit();
    const Key made = lane_.composer().last_serial();
    std::vector<std::uint16_t> types;
    std::vector<std::string> seen;
    std::string loop;
    for (std::size_t count = 0; count < watched && lane_.queue().size() > 0; ++count) {
        const Entry entry = lane_.queue().front();
        const bool carries_message = entry.message != nullptr && entry.kind != EntryKind::last_word;
        if (carries_message) {
            types.push_back(entry.type);
            const std::string line = describe(entry);
            // Spawned actors differ only in their numbers, so only one of them is listed.
            std::string kind = line;
            for (auto at = kind.find('#'); at != std::string::npos; at = kind.find('#', at + 1)) {
                kind.erase(at + 1, kind.find_first_not_of("0123456789", at + 1) - at - 1);
            }
            if (seen.size() < named && std::ranges::find(seen, kind) == seen.end()) {
                loop += seen.empty() ? line : ", " + line;
                seen.push_back(std::move(kind));
            }
        }
        // Each delivery may spawn a great many actors.
        if (carries_message && lane_.composer().last_serial() - made > watched) {
            ++dropped_;
        } else {
            dispatch(entry);
        }
        lane_.queue().pop();
    }
    std::ranges::sort(types);
    std::ranges::unique_copy(types, std::back_inserter(looping_));
    overflowed_ = false;
    guard_.restart(lane_.composer().last_serial());
    lane_.engine().log().refuse(fmt::format(
        "an endless exchange of messages was cut at the limit of {} in a phase: {}", limit, loop));
}

}  // namespace troupe::core

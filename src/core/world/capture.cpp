#include "core/capture.hpp"

#include "world/engine.hpp"

namespace troupe::core {

const Clock& clock_of(const World& world) {
    return Access::engine(world).clock();
}

std::uint64_t seed_of(const World& world) {
    return Access::engine(world).lanes().seed();
}

LaneState lane_state(const World& world, unsigned lane) {
    Lane& own = Access::engine(world).lanes().at(lane);
    return {.name = own.name(),
            .last_actor = own.composer().last_serial(),
            .last_ticket = own.tickets().last_serial(),
            .discarded = own.composer().discarded(),
            .random = Access::state(own.random())};
}

std::vector<Actor> update_order(const World& world, unsigned lane, const Type& type) {
    std::vector<Actor> order;
    Access::engine(world).lanes().at(lane).pool(type).each(
        [&](const Behaviour& each) { order.push_back(each.actor()); });
    return order;
}

ActorState state_of(Actor actor) {
    ActorStore& actors = lane_of(actor)->actors();
    const Record& record = actors.record(slot_of(actor));
    ActorState state{.parent = parent_of(actor),
                     .suspended = record.is(Record::suspended),
                     .has_own_messages = record.is(Record::has_own_messages)};
    if (const Extras* extras = actors.find_extras(slot_of(actor))) {
        state.name = extras->name;
        state.numbered = extras->numbered;
        state.tags = extras->tags;
    }
    return state;
}

std::vector<std::variant<WireState, Ticket>> links_of(Actor actor) {
    Lane& lane = *lane_of(actor);
    std::vector<std::variant<WireState, Ticket>> all;
    if (!lane.actors().record(slot_of(actor)).is(Record::linked)) {
        return all;
    }
    for (const Links::Group& group : lane.links().groups(slot_of(actor))) {
        for (const Link& link : group.links) {
            if (link.wire) {
                all.emplace_back(WireState{link.wire->target, &link.wire->plan});
            } else if (link.listener.key != 0) {
                all.emplace_back(
                    lane.engine().lanes().at(link.listener.lane).ticket(link.listener.key));
            }
        }
    }
    return all;
}

std::vector<TicketState> tickets_of(const World& world, unsigned lane) {
    Engine& engine = Access::engine(world);
    Lane& own = engine.lanes().at(lane);
    std::vector<TicketState> all;
    for (const TicketEntry* entry : own.tickets().all()) {
        const bool is_running = entry->method == nullptr && !entry->paused;
        all.push_back({.id = own.ticket(entry->key),
                       .owner = engine.lanes().actor(entry->owner),
                       .other = engine.lanes().actor(entry->other),
                       .steps = entry->due - (is_running ? engine.clock().ticks : 0),
                       .message = entry->message,
                       .type = entry->type,
                       .method = entry->method,
                       .hears = entry->hears});
    }
    return all;
}

std::vector<QueueEntry> undelivered(const World& world, unsigned lane) {
    Engine& engine = Access::engine(world);
    Lane& own = engine.lanes().at(lane);
    std::vector<QueueEntry> all;
    own.each_undelivered([&](const Entry& queued) {
        QueueEntry& entry = all.emplace_back();
        entry.kind = queued.kind;
        entry.sender = engine.lanes().actor(queued.sender);
        if (queued.kind == EntryKind::tagged) {
            entry.tag = engine.tag_names().name(queued.target);
        } else if (queued.kind == EntryKind::listener || queued.kind == EntryKind::release) {
            entry.listener = own.ticket(queued.target);
        } else {
            entry.target = own.actor(queued.target);
        }
        if (queued.message != nullptr) {
            entry.message = AnyMessage{engine.catalog().message(queued.type), queued.message};
        }
    });
    return all;
}

std::vector<Binder> bindings_of(const World& world) {
    std::vector<Binder> all;
    std::ranges::copy_if(Access::engine(world).bindings().all(), std::back_inserter(all),
                         &Binder::exists);
    return all;
}

std::vector<std::pair<Actor, AnyMessage>> await_posts(World& world) {
    Engine& engine = Access::engine(world);
    std::vector<std::pair<Actor, AnyMessage>> all;
    for (const Inbox::Post& post : engine.inbox().await_all()) {
        if (ext::exists(post.actor) && !post.failure) {
            all.emplace_back(post.actor, AnyMessage{engine.catalog().current(*post.message.type()),
                                                    post.message.data()});
        }
    }
    return all;
}

}  // namespace troupe::core

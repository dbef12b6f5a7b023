#include "messaging/links.hpp"

#include "actors/tag_index.hpp"
#include "core/actors.hpp"
#include "core/worlds.hpp"

#include <algorithm>

namespace troupe::core {
namespace {

using FieldValues = std::vector<std::pair<const meta::Field*, Value>>;

/// Passes the values through their fields, so that 0.1 in a file equals a float field's 0.1F.
void pass_through(FieldValues& values, const meta::MessageDescription& type, Actor holder) {
    AnyMessage scratch{type};
    for (auto& [field, value] : values) {
        write_field(*field, scratch.data(), value, holder);
        value = read_field(*field, scratch.data());
    }
}

void copy_field(const meta::Field& to, void* target, const meta::Field& from, const void* source,
                Actor origin) {
    Value value = read_field(from, source);
    ValueSource strict;
    check_value(to, value, strict);
    write_field(to, target, value, origin);
}

}  // namespace

LiveWire make_wire(Actor holder, Actor target, const WirePlan& plan) {
    LiveWire wire{target, plan};
    pass_through(wire.plan.when, *plan.on, holder);
    pass_through(wire.plan.with, plan.send == nullptr ? *plan.on : *plan.send, holder);
    update_plan(wire.plan, catalog_of(*world_of(holder)));
    return wire;
}

bool LiveWire::matches(const void* message) const {
    return std::all_of(plan.when.begin(), plan.when.end(), [message](const auto& condition) {
        return read_field(*condition.first, message) == condition.second;
    });
}

AnyMessage LiveWire::compose(const void* message) const {
    AnyMessage sent = plan.send == nullptr ? AnyMessage{*plan.on, message} : AnyMessage{*plan.send};
    for (const auto& [field, value] : plan.with) {
        write_field(*field, sent.data(), value, target);
    }
    for (const auto& [to, from] : plan.copies) {
        copy_field(*to, sent.data(), *from, message, target);
    }
    if (plan.send != nullptr || !plan.with.empty() || !plan.copies.empty()) {
        ext::mark_authored(sent);
    }
    return sent;
}

Links::List::iterator Links::add(Key actor, const meta::MessageDescription& type, Link link) {
    const std::uint32_t slot = slot_of(actor);
    List* list = find(slot, type);
    if (list == nullptr) {
        by_slot_.resize(std::max<std::size_t>(by_slot_.size(), slot + 1));
        list = &by_slot_[slot].emplace_back(&type).links;
        actors_.record(slot).set(Record::linked, true);

        by_message_.resize(std::max<std::size_t>(by_message_.size(), type.id + 1));
        std::vector<Key>& keys = by_message_[type.id];
        if (keys.size() == keys.capacity()) {
            keys.reserve(2 * holders(type).size());
        }
        keys.push_back(actor);
    }
    return list->insert(list->end(), std::move(link));
}

Links::List* Links::find(std::uint32_t slot, const meta::MessageDescription& type) {
    if (actors_.record(slot).is(Record::linked)) {
        for (Group& group : by_slot_[slot]) {
            if (group.type->id == type.id) {
                return &group.links;
            }
        }
    }
    return nullptr;
}

void Links::remove_wires(std::uint32_t slot, const std::function<bool(LiveWire&)>& chosen) {
    if (actors_.record(slot).is(Record::linked)) {
        for (Group& group : by_slot_[slot]) {
            group.links.remove_if(
                [&](const Link& link) { return link.wire && chosen(*link.wire); });
        }
    }
}

const std::vector<Key>& Links::holders(const meta::MessageDescription& type) {
    by_message_.resize(std::max<std::size_t>(by_message_.size(), type.id + 1));
    std::vector<Key>& keys = by_message_[type.id];
    std::erase_if(keys, [this](Key key) { return actors_.find_existing(key) == nullptr; });
    sort_by_age(keys);
    return keys;
}

}  // namespace troupe::core

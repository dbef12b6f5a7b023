#include "messaging/links.hpp"

#include "actors/tag_index.hpp"

#include <algorithm>

namespace troupe::core {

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

void Links::keep_last_values(std::uint32_t slot) {
    remove_wires(slot, [](LiveWire& wire) {
        wire.keep_last_values();
        return false;
    });
}

const std::vector<Key>& Links::holders(const meta::MessageDescription& type) {
    by_message_.resize(std::max<std::size_t>(by_message_.size(), type.id + 1));
    std::vector<Key>& keys = by_message_[type.id];
    std::erase_if(keys, [this](Key key) { return actors_.find_existing(key) == nullptr; });
    sort_by_age(keys);
    return keys;
}

}  // namespace troupe::core

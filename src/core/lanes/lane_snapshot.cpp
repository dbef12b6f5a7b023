#include "world/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::core {
namespace {

std::string place_of(std::uint32_t parent, std::string_view name) {
    return std::string{reinterpret_cast<const char*>(&parent), sizeof parent}.append(name);
}

}  // namespace

void LaneSnapshot::open() {
    if (changes_.enabled()) {
        return;
    }
    changes_.enable();
    follow_types();
}

void LaneSnapshot::follow_types() {
    if (!changes_.enabled()) {
        return;
    }
    fields_.follow_types();
    lane_.round().stale = true;
    for (std::uint32_t slot = 1; slot < lane_.actors().slots(); ++slot) {
        touch(slot);
    }
}

void LaneSnapshot::publish(bool all_fields) {
    statistics_ = {.actors = lane_.lifecycle().living(), .dropped = lane_.router().dropped()};
    entries_.resize(lane_.actors().slots());
    fields_.reserve();
    // Withdraw every entry first, since one actor may have taken another's name.
    for (const std::uint32_t slot : changes_.slots()) {
        withdraw(slot);
    }
    for (const std::uint32_t slot : changes_.slots()) {
        enter(slot);
        if (entries_[slot].table != nullptr && !all_fields) {
            fields_.copy_actor(slot);
        }
    }
    changes_.clear();
    for (const Type& type : lane_.engine().catalog().types()) {
        if (all_fields && fields_.has_any(type)) {
            lane_.pool(type).each([&](const Behaviour& each) { fields_.copy(type, each); });
        }
    }
}

void LaneSnapshot::publish_one(std::uint32_t slot) {
    if (changes_.enabled()) {
        entries_.resize(lane_.actors().slots());
        withdraw(slot);
        enter(slot);
    }
}

void LaneSnapshot::withdraw(std::uint32_t slot) {
    const Entry old = std::exchange(entries_[slot], {});
    if (!old.numbered) {
        named_.erase(place_of(old.parent, old.name));
    }
    if (old.tags) {
        for (const std::string& tag : *old.tags) {
            const auto group = tagged_.find(tag);
            if (group->second.erase(slot); group->second.empty()) {
                tagged_.erase(group);
            }
        }
    }
}

void LaneSnapshot::enter(std::uint32_t slot) {
    const Record& record = lane_.actors().record(slot);
    if (record.life() != Life::alive) {
        entries_[slot].away = record.life() == Life::away ? lane_.actors().key(slot) : 0;
        return;
    }
    Entry& entry = entries_[slot];
    entry.key = lane_.actors().key(slot);
    entry.table = &lane_.actors().table(slot);
    entry.parent = lane_.actors().tree_links()[slot].parent;
    if (const Extras* extras = lane_.actors().find_extras(slot)) {
        entry.tags = extras->tags;
        entry.numbered = extras->numbered;
        entry.name = extras->name;
    }
    if (!entry.numbered) {
        named_.emplace(place_of(entry.parent, entry.name), slot);
    }
    if (entry.tags) {
        for (const std::string& tag : *entry.tags) {
            tagged_[tag].insert(slot);
        }
    }
}

std::string LaneSnapshot::name(std::uint32_t slot) const {
    const Entry& entry = entries_[slot];
    return entry.numbered ? fmt::format("{}#{}", entry.name, lane_.actor(entry.key).id())
                          : entry.name;
}

std::string LaneSnapshot::path(std::uint32_t slot) const {
    if (is_subsystem(entries_[slot].key)) {
        return name(slot);
    }
    std::string path;
    for (; slot != no_slot; slot = entries_[slot].parent) {
        path.insert(0, '/' + name(slot));
    }
    return path;
}

std::uint32_t LaneSnapshot::child(std::uint32_t parent, std::string_view name) const {
    const auto found = named_.find(place_of(parent, name));
    return found == named_.end() || is_subsystem(entries_[found->second].key) ? no_slot
                                                                              : found->second;
}

const LaneSnapshot::Slots* LaneSnapshot::tagged(std::string_view tag) const {
    const auto found = tagged_.find(tag);
    return found == tagged_.end() ? nullptr : &found->second;
}

}  // namespace troupe::core

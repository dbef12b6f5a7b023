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
    columns_ = decltype(columns_)(lane_.engine().catalog().type_count());
    lane_.round().stale = true;
    for (const Type& type : lane_.engine().catalog().types()) {
        std::vector<FieldColumn>& columns = columns_[type.index];
        for (const meta::Field* field : type.fields) {
            if (field->published && !type.description->subsystem) {
                columns.emplace_back(*field);
            }
        }
    }
    for (std::uint32_t slot = 1; slot < lane_.actors().slots(); ++slot) {
        touch(slot);
    }
}

void LaneSnapshot::publish(bool all_fields) {
    statistics_ = {.actors = lane_.lifecycle().living(), .dropped = lane_.router().dropped()};
    entries_.resize(lane_.actors().slots());
    // Withdraw every entry first, since one actor may have taken another's name.
    for (const std::uint32_t slot : changes_.slots()) {
        withdraw(slot);
    }
    for (const std::uint32_t slot : changes_.slots()) {
        enter(slot);
        if (const Table* table = entries_[slot].table; table != nullptr && !all_fields) {
            for (std::size_t place = 0; place < table->types.size(); ++place) {
                copy_fields(*table->types[place],
                            *lane_.actors().behaviour(lane_.actors().record(slot), place));
            }
        }
    }
    changes_.clear();
    for (const Type& type : lane_.engine().catalog().types()) {
        if (all_fields && !columns_[type.index].empty()) {
            lane_.pool(type).each([&](const Behaviour& each) { copy_fields(type, each); });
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
    if (record.life != Life::alive) {
        entries_[slot].away = record.life == Life::away ? record.key : 0;
        return;
    }
    Entry& entry = entries_[slot];
    entry.key = record.key;
    entry.table = record.table;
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

void LaneSnapshot::copy_fields(const Type& type, const Behaviour& behaviour) {
    for (FieldColumn& column : columns_[type.index]) {
        try {
            column.copy(slot_of(behaviour.actor()), &behaviour);
        } catch (...) {
            lane_.engine().log().report_exception(fmt::format("{}: {}.{} cannot be published",
                                                              behaviour.actor().path(), type.name,
                                                              column.field().name));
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

const void* LaneSnapshot::field(std::uint32_t slot, const Type& type,
                                const meta::Field& field) const {
    const std::vector<FieldColumn>& columns = columns_[type.index];
    return std::ranges::find(columns, &field, [](const FieldColumn& of) { return &of.field(); })
        ->at(slot);
}

}  // namespace troupe::core

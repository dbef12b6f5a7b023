#include "actors/tag_index.hpp"

#include <algorithm>

namespace troupe::core {

void sort_by_age(std::vector<Key>& keys) {
    if (!std::is_sorted(keys.begin(), keys.end())) {
        std::sort(keys.begin(), keys.end());
    }
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
}

Key TagNames::number(std::string_view tag) {
    const std::scoped_lock lock{mutex_};
    auto found = numbers_.find(tag);
    if (found == numbers_.end()) {
        found = numbers_.emplace(tag, names_.size()).first;
        names_.push_back(&found->first);
    }
    return found->second;
}

const std::string& TagNames::name(Key number) {
    const std::scoped_lock lock{mutex_};
    return *names_[number];
}

void TagNames::forget_all() {
    names_.clear();
    numbers_.clear();
}

bool TagIndex::has(std::uint32_t slot, std::string_view tag) const {
    const Extras* extras = actors_.find_extras(slot);
    return extras != nullptr && extras->tags &&
           std::binary_search(extras->tags->begin(), extras->tags->end(), tag);
}

void TagIndex::assign(std::uint32_t slot, Tags tags) {
    if (tags && !tags->empty()) {
        const Tags& kept = actors_.extras(slot).tags = std::move(tags);
        for (const std::string& tag : *kept) {
            add_member(slot, tag);
        }
    }
}

void TagIndex::add(std::uint32_t slot, std::string_view tag) {
    if (has(slot, tag)) {
        return;
    }
    Tags& tags = actors_.extras(slot).tags;
    std::vector<std::string> more = tags ? *tags : std::vector<std::string>{};
    more.emplace(std::lower_bound(more.begin(), more.end(), tag), tag);
    tags = std::make_shared<const std::vector<std::string>>(std::move(more));
    add_member(slot, tag);
}

void TagIndex::remove(std::uint32_t slot, std::string_view tag) {
    if (has(slot, tag)) {
        Tags& tags = actors_.extras(slot).tags;
        std::vector<std::string> fewer = *tags;
        std::erase(fewer, tag);
        ++departures_;
        tags = std::make_shared<const std::vector<std::string>>(std::move(fewer));
    }
}

std::size_t TagIndex::most(std::string_view tag) const {
    const auto found = groups_.find(tag);
    return found == groups_.end() ? 0 : found->second.members.size();
}

std::span<const Key> TagIndex::members(std::string_view tag) {
    const auto found = groups_.find(tag);
    return found == groups_.end() ? std::span<const Key>{} : remove_stale(*found);
}

void TagIndex::list_members(std::string_view tag, std::vector<std::uint32_t>& slots) const {
    const auto found = groups_.find(tag);
    for (const Key key : found == groups_.end() ? std::span<const Key>{} : found->second.members) {
        if (actors_.find_alive(key) != nullptr && has(slot_of(key), tag) &&
            std::ranges::count(slots, slot_of(key)) == 0) {
            slots.push_back(slot_of(key));
        }
    }
}

const std::vector<Key>& TagIndex::remove_stale(Groups::value_type& entry) {
    Group& group = entry.second;
    if (std::exchange(group.departures, departures_) != departures_) {
        std::erase_if(group.members, [&](Key key) {
            return actors_.find_alive(key) == nullptr || !has(slot_of(key), entry.first);
        });
    }
    sort_by_age(group.members);
    return group.members;
}

void TagIndex::drop_empty_groups() {
    constexpr std::size_t least_tags_until_sweep = 64;
    std::size_t members = 0;
    for (auto at = groups_.begin(); at != groups_.end();) {
        members += remove_stale(*at).size();
        at = at->second.members.empty() ? groups_.erase(at) : std::next(at);
    }
    // This amortises the next sweep, so that each new tag pays for only a few entries.
    tags_until_sweep_ = std::max({least_tags_until_sweep, groups_.size(), members / 16});
}

void TagIndex::add_member(std::uint32_t slot, std::string_view tag) {
    auto found = groups_.find(tag);
    if (found == groups_.end()) {
        if (tags_until_sweep_ == 0) {
            drop_empty_groups();
        }
        --tags_until_sweep_;
        found = groups_.emplace(tag, Group{}).first;
    }
    std::vector<Key>& keys = found->second.members;
    // After many deaths, removing stale keys is cheapest now, while few of the keys are alive.
    const bool mostly_dead = departures_ - found->second.departures > keys.size() / 2;
    if (keys.size() == keys.capacity() || mostly_dead) {
        // Removing stale keys before growing stops a tag that is never read from growing without
        // end.
        keys.reserve(2 * remove_stale(*found).size());
    }
    keys.push_back(actors_.key(slot));
}

}  // namespace troupe::core

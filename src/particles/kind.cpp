#include "kind.hpp"

#include <algorithm>

namespace troupe::particles {
namespace {

/// A ring has room for half as many again as are expected, and for this many more.
constexpr std::size_t spare_slots = 256;
constexpr std::size_t spare_members = 16;

}  // namespace

void Kind::join(const Trail& trail) {
    members_.push_back({&trail});
    ++trails_;
}

void Kind::leave(const Trail& trail) {
    std::ranges::find(members_, &trail, &Member::trail)->trail = nullptr;
    --trails_;
}

std::vector<Kind::NewBirth> Kind::take_births() {
    std::vector<NewBirth> births;
    for (std::size_t index = 0; index < members_.size(); ++index) {
        if (auto& [trail, taken] = members_[index]; trail != nullptr) {
            const std::size_t kept = trail->births().size();
            const std::uint64_t fresh =
                trail->births_ever() - std::exchange(taken, trail->births_ever());
            for (std::size_t each = kept - std::min<std::uint64_t>(fresh, kept); each < kept;
                 ++each) {
                births.push_back({&trail->births()[each], index});
            }
        }
    }
    std::ranges::stable_sort(births, {}, [](const NewBirth& each) { return each.birth->step; });
    // Only the newest would stay in the largest ring.
    auto first = births.end();
    for (std::size_t count = 0; first != births.begin(); --first) {
        if (count += std::prev(first)->birth->count; count > most_particles) {
            break;
        }
    }
    births.erase(births.begin(), first);
    return births;
}

bool Kind::has_room_for(const std::vector<NewBirth>& births) const {
    std::uint64_t count = drawn_.end - drawn_.first;
    for (const NewBirth& each : births) {
        count += each.birth->count;
    }
    return ring_ && members_.size() <= (2 * trails_) + spare_members &&
           (count <= ring_->size() || ring_->size() == most_particles);
}

void Kind::start_ring() {
    std::erase_if(members_, [](const Member& member) { return member.trail == nullptr; });
    std::size_t expected = 0;
    for (Member& member : members_) {
        member.births_taken = 0;
        expected += member.trail->expected_count();
    }
    ring_ = std::make_shared<std::vector<DrawParticle>>(
        std::min<std::size_t>(expected + (expected / 2) + spare_slots, most_particles));
    drawn_ = {.look = std::move(drawn_.look), .ring = ring_};
    deaths_.clear();
}

std::size_t Kind::draw(const ext::Drawable& frame, double earliest, DrawList& list) {
    for (; !deaths_.empty() && !(earliest < deaths_.front().second); deaths_.pop_front()) {
        drawn_.first = std::max(drawn_.first, deaths_.front().first);
    }
    std::vector<NewBirth> births = take_births();
    if (!has_room_for(births)) {
        start_ring();
        births = take_births();
    }
    for (const auto& [birth, member] : births) {
        make_particles(*birth, member, *ring_, drawn_.end % ring_->size());
        drawn_.end += birth->count;
        deaths_.emplace_back(drawn_.end, birth->last_death());
    }
    drawn_.first =
        std::max(drawn_.first, drawn_.end - std::min<std::uint64_t>(drawn_.end, ring_->size()));
    drawn_.emitters.clear();
    for (const Member& member : members_) {
        drawn_.emitters.push_back(member.trail == nullptr ? DrawEmitter{.visible = false}
                                                          : member.trail->drawn(frame));
    }
    if (drawn_.first < drawn_.end && std::ranges::any_of(drawn_.emitters, &DrawEmitter::visible)) {
        list.particles.push_back(drawn_);
    }
    return ring_->size();
}

}  // namespace troupe::particles

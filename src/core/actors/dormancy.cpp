#include "world/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::core {

bool Dormancy::is_dormant(Key actor) const {
    const Record* record = lane_.actors().find_existing(actor);
    return record != nullptr && record->is(Record::dormant);
}

void Dormancy::suspend(std::uint32_t top, bool suspended) {
    lane_.actors().record(top).set(Record::suspended, suspended);
    lane_.actors().walk(top, [this](std::uint32_t slot) { refresh(slot); });
}

void Dormancy::suspend_children(std::uint32_t parent, std::span<const Actor> spared,
                                bool suspended) {
    const auto& tree_links = lane_.actors().tree_links();
    for (std::uint32_t slot = lane_.actors().first_child(parent); slot != no_slot;
         slot = tree_links[slot].next) {
        const Record& record = lane_.actors().record(slot);
        if (record.life() == Life::alive &&
            !std::ranges::binary_search(spared, lane_.actor_in(slot))) {
            suspend(slot, suspended);
        }
    }
}

void Dormancy::refresh(std::uint32_t slot) {
    Record& record = lane_.actors().record(slot);
    const std::uint32_t parent = lane_.actors().tree_links()[slot].parent;
    const bool dormant = record.is(Record::suspended) || record.life() >= Life::leaving ||
                         (parent != no_slot && lane_.actors().record(parent).is(Record::dormant));
    if (!record.exists() || record.is(Record::dormant) == dormant) {
        return;
    }
    record.set(Record::dormant, dormant);
    for (std::size_t place = 0; place < lane_.actors().table(slot).types.size(); ++place) {
        Access::updates(*lane_.actors().behaviour(slot, place)) = !dormant;
    }
    if (record.is(Record::announced) && !lane_.engine().hooks().dormancy.empty()) {
        lane_.lifecycle().queue_dormancy(lane_.actors().key(slot), dormant);
    }
    if (record.is(Record::timed)) {
        lane_.tickets().pause_all(slot, dormant);
    }
    if (!dormant) {
        review();
    }
}

void Dormancy::put_away(std::uint32_t top) {
    std::vector<std::uint32_t> members;
    lane_.actors().walk(top, [&](std::uint32_t slot) {
        if (lane_.actors().record(slot).life() == Life::alive) {
            members.push_back(slot);
            lane_.lifecycle().withdraw(slot, Life::leaving);
            refresh(slot);
        }
    });
    set_unloading(true);
    for (const std::uint32_t slot : std::views::reverse(members)) {
        lane_.lifecycle().stop_all(slot);
    }
    set_unloading(false);
    for (const std::uint32_t slot : std::views::reverse(members)) {
        // A `stop` may have destroyed an ancestor of the region.
        if (lane_.actors().record(slot).life() == Life::leaving) {
            lane_.lifecycle().strip(slot);
            lane_.actors().record(slot).set_life(Life::away);
        }
    }
}

void Dormancy::set_unloading(bool unloading) {
    unloading_ = unloading;
    lane_.check_mailbox();
}

void Dormancy::bring_back(std::uint32_t slot, std::uint32_t home) {
    if (const std::uint32_t parent = lane_.actors().tree_links()[slot].parent;
        parent != no_slot && lane_.actors().record(parent).life() != Life::alive) {
        lane_.names().leave(slot);
        lane_.actors().unlink(slot);
        lane_.actors().link(slot, home);
        lane_.names().enter_retrying_name(slot);
        lane_.actors().record(slot).set(Record::suspended, true);
    }
    lane_.lifecycle().revive(slot);
    refresh(slot);
}

void Dormancy::hold(EntryKind kind, Key target, Address sender,
                    const meta::MessageDescription* type, const void* message) {
    if (!waiting_) {
        waiting_ = std::make_unique<MessageQueue>();
    }
    if (type == nullptr) {
        waiting_->push(kind, target);
    } else if (const std::uint64_t most = lane_.engine().options().limits.posts_waiting;
               waiting_->size() >= most) {
        lane_.router().count_dropped();
        lane_.engine().log().refuse(fmt::format(
            "{} is dropped, since {} messages wait for regions already, which is the limit",
            type->name, most));
    } else {
        AnyMessage copy{*type, message};
        MessageQueue::fill(waiting_->push(kind, target, sender, *type, running_cause()),
                           copy.data());
    }
}

void Dormancy::review() {
    if (waiting_ && !std::exchange(wants_review_, true)) {
        lane_.queue().push_blank();
        lane_.callbacks().interrupt();
    }
}

std::unique_ptr<MessageQueue> Dormancy::take_waiting() {
    wants_review_ = false;
    return std::move(waiting_);
}

void Dormancy::each_waiting(const std::function<void(const Entry&)>& visit) const {
    if (waiting_) {
        waiting_->each(visit);
    }
}

}  // namespace troupe::core

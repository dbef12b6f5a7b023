#include "core/engine.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <deque>
#include <mutex>

namespace troupe::detail {
namespace {

Mailbox closed_mailbox;

void cut(Anchor& anchor) {
    anchor.lane = nullptr;
    anchor.mailbox = &closed_mailbox;
}

/// An anchor that a handle may point to is never freed, so that the handle can outlive its world.
/// Each costs 24 bytes.
class Anchors {
public:
    static Anchors& all() {
        static auto* const anchors = new Anchors;
        return *anchors;
    }

    Anchor& take(Lane& lane, std::uint32_t number) {
        const std::scoped_lock lock{mutex_};
        if (spare_.empty()) {
            spare_.push_back(&made_.emplace_back());
        }
        Anchor& taken = *spare_.back();
        spare_.pop_back();
        return taken = {&lane, &closed_mailbox, number, ++age_};
    }

    void give_back(Anchor& unused) {
        const std::scoped_lock lock{mutex_};
        spare_.push_back(&unused);
    }

private:
    std::mutex mutex_;
    std::deque<Anchor> made_;
    std::vector<Anchor*> spare_;
    std::uint32_t age_ = 0;
};

}  // namespace

thread_local constinit Lane* running_lane = nullptr;

Lane::Lane(Engine& owner, std::uint32_t index, std::string label)
    : engine{owner},
      number{index},
      home{Anchors::all().take(*this, index)},
      anchor{&Anchors::all().take(*this, index)},
      name{std::move(label)} {
    for (const Type& type : engine.catalog.types()) {
        pools.emplace_back(type);
    }
    queue.mailbox().running = &lifecycle.activity().progress.current;
    queue.mailbox().key_offset = Access::key_offset();
}

Lane::~Lane() {
    cut_handles();
    // Only subsystems' handles point to a home, and they are all in the first lane.
    if (engine.is_trial || number != 0) {
        Anchors::all().give_back(home);
    }
    if (engine.is_trial) {
        Anchors::all().give_back(*anchor);
    }
}

void Lane::cut_handles() {
    cut(home);
    cut(*anchor);
}

void Lane::check_mailbox() {
    const bool open = mode == Mode::single && !engine.tracer && !engine.is_client &&
                      !router.muted() && !dormancy.stowing();
    queue.open_mailbox(open);
    // A sender reads the mailbox before it knows that, which another lane must not.
    anchor->mailbox = open ? &queue.mailbox() : &closed_mailbox;
}

void Lane::seed(std::uint64_t world_seed) {
    // By name, so that adding a lane changes no other's stream.
    random = Random{number == 0 ? world_seed
                                : XXH3_64bits_withSeed(name.data(), name.size(), world_seed)};
}

void Lane::renew_handles() {
    Anchor& old = *std::exchange(anchor, &Anchors::all().take(*this, number));
    cut(old);
    if (engine.is_trial) {
        Anchors::all().give_back(old);
    }
    check_mailbox();
}

bool Lane::acts_for_another() const {
    const Lane* acting = engine.acting();
    return acting != nullptr && acting != this;
}

void Lane::enqueue(Errand errand, Key target, Address sender, const meta::MessageDescription& type,
                   const void* message) {
    AnyMessage copy{type, message};
    if (Envelope* entry = enqueue(errand, target, sender, type)) {
        MessageQueue::fill(*entry, copy.data());
    }
}

void Lane::enqueue(Errand errand, Key target) {
    if (hidden()) {
        running_lane->outbox.push(number, errand, target);
    } else {
        queue.push(errand, target);
    }
}

std::vector<Actor> Lane::children(std::uint32_t parent) {
    std::vector<Actor> living;
    for (std::uint32_t slot = actors.first_child(parent); slot != no_slot;
         slot = actors.families()[slot].next) {
        if (const Record& record = actors.record(slot); record.life == Life::alive) {
            living.push_back(actor(record.key));
        }
    }
    return living;
}

std::uint32_t Lane::parent_slot(Actor parent) {
    if (parent == Actor{}) {
        return no_slot;
    }
    if (!parent.alive()) {
        throw Error{"a dead actor cannot be a parent"};
    }
    const Lane& theirs = *lane_of(parent);
    if (&theirs.engine != &engine || is_subsystem(Access::key(parent))) {
        throw Error{parent.path() + " cannot be a parent: it is not in this world's tree"};
    }
    if (&theirs != this) {
        throw Error{fmt::format(R"({} is in the lane "{}", so it cannot be the parent of an actor )"
                                R"(in "{}"; spawn a new actor under it, or keep both in one lane)",
                                parent.path(), theirs.name, name)};
    }
    return slot_of(Access::key(parent));
}

void refuse_across_lanes(Actor actor, std::string_view deed, std::string_view advice) {
    const Lane& lane = *lane_of(actor);
    throw Error{fmt::format(R"(cannot {} {}, which is in the lane "{}", from the lane "{}"; {})",
                            deed, actor.path(), lane.name, lane.engine.acting()->name, advice)};
}

}  // namespace troupe::detail

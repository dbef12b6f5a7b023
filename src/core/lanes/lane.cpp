#include "world/engine.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <deque>
#include <mutex>

namespace troupe::core {
namespace {

const detail::Directory closed_directory;

void cut(Anchor& anchor) {
    anchor.lane = nullptr;
    anchor.directory = &closed_directory;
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
        return taken = {&closed_directory, &lane, number, ++age_};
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

Lane::Lane(Engine& engine, std::uint32_t number, std::string name)
    : engine_{engine},
      number_{number},
      most_depth_{engine.options().limits.tree_depth},
      home_{&Anchors::all().take(*this, number)},
      anchor_{&Anchors::all().take(*this, number)},
      name_{std::move(name)},
      actors_{engine.catalog()} {
    add_pools();
    queue_.mailbox().slot_offset = Access::slot_offset();
    actors_.directory().mailbox = &queue_.mailbox();
    anchor_->directory = &actors_.directory();
}

Lane::~Lane() {
    cut_handles();
    // Only subsystems' handles point to a `home_` anchor, and subsystems are all in the first lane.
    if (engine_.lanes().is_trial() || number_ != 0) {
        Anchors::all().give_back(*home_);
    }
    if (engine_.lanes().is_trial()) {
        Anchors::all().give_back(*anchor_);
    }
}

void Lane::cut_handles() {
    cut(*home_);
    cut(*anchor_);
}

void Lane::check_mailbox() {
    // While the lanes are stopped in a round, a message must not overtake those in an outbox.
    const bool in_round = mode_ == Mode::serial && engine_.exchange().lock_holder != nullptr;
    queue_.open_mailbox(!in_round && !engine_.tracer() && !engine_.sharing().is_client() &&
                        !router_.muted() && !dormancy_.unloading());
    queue_.mailbox().running = &callbacks_.activity().progress.current;
    queue_.mailbox().shared = mode_ == Mode::serial;
    detail::Directory& directory = actors_.directory();
    directory.readable_types = mode_ == Mode::serial ? 0 : actors_.rows();
    own_on_this_thread(mode_ != Mode::parallel || running_lane == this);
}

void Lane::own_on_this_thread(bool owned) {
    actors_.directory().owner.store(owned ? TROUPE_THIS_THREAD() : nullptr,
                                    std::memory_order_relaxed);
}

void Lane::seed(std::uint64_t world_seed) {
    // Seeding by name means that adding a lane changes no other lane's stream.
    random_ = Random{number_ == 0 ? world_seed
                                  : XXH3_64bits_withSeed(name_.data(), name_.size(), world_seed)};
}

void Lane::renew_handles() {
    Anchor& old = *std::exchange(anchor_, &Anchors::all().take(*this, number_));
    cut(old);
    if (engine_.lanes().is_trial()) {
        Anchors::all().give_back(old);
    }
    anchor_->directory = &actors_.directory();
    check_mailbox();
}

bool Lane::acts_for_another() const {
    Lane* acting = engine_.lanes().acting();
    return acting != nullptr && acting != this;
}

void Lane::enqueue(EntryKind kind, Key target, Address sender, const meta::MessageDescription& type,
                   const void* message) {
    AnyMessage copy{type, message};
    if (Envelope* entry = enqueue(kind, target, sender, type)) {
        MessageQueue::fill(*entry, copy.data());
    }
}

void Lane::enqueue(EntryKind kind, Key target) {
    if (hidden()) {
        running_lane->outbox().push(number_, kind, target);
    } else {
        queue_.push(kind, target);
    }
}

std::vector<Actor> Lane::children(std::uint32_t parent) {
    std::vector<Actor> living;
    for (std::uint32_t slot = actors_.first_child(parent); slot != no_slot;
         slot = actors_.tree_links()[slot].next) {
        if (actors_.record(slot).life() == Life::alive) {
            living.push_back(actor_in(slot));
        }
    }
    return living;
}

std::uint32_t Lane::check_parent(Actor parent) {
    if (!parent.alive()) {
        throw Error{"a dead actor cannot be a parent"};
    }
    Lane& theirs = *lane_of(parent);
    if (&theirs.engine() != &engine_ || is_subsystem(Access::key(parent))) {
        throw Error{parent.path() + " cannot be a parent: it is not in this world's tree"};
    }
    if (&theirs != this) {
        throw Error{fmt::format(R"({} is in the lane "{}", so it cannot be the parent of an actor )"
                                R"(in "{}"; spawn a new actor under it, or keep both in one lane)",
                                parent.path(), theirs.name(), name_)};
    }
    return slot_of(parent);
}

void Lane::refuse_depth() const {
    throw Error{fmt::format("the tree would pass the limit of {} on tree depth", most_depth_)};
}

void Lane::set_mode(Mode mode) {
    mode_ = mode;
    callbacks_.share(mode == Mode::parallel ? callbacks_ : engine_.main().callbacks_);
    check_mailbox();
}

void Lane::set_profiled(bool profiled) {
    track_ = profiled ? std::make_unique<ProfileTrack>() : nullptr;
}

void Lane::admit_new_behaviours() {
    for (Pool& pool : pools_) {
        pool.admit();
    }
}

void Lane::add_pools() {
    while (pools_.size() < engine_.catalog().type_count()) {
        pools_.emplace_back(engine_.catalog().type_at(pools_.size()), *this);
    }
}

void refuse_across_lanes(Actor actor, std::string_view action, std::string_view advice) {
    Lane& lane = *lane_of(actor);
    throw Error{fmt::format(R"(cannot {} {}, which is in the lane "{}", from the lane "{}"; {})",
                            action, actor.path(), lane.name(),
                            lane.engine().lanes().acting()->name(), advice)};
}

}  // namespace troupe::core

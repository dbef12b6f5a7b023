// EnTT. Every storage is looked up once, and never through the registry in a loop.

#include "../game.hpp"
#include "../kernels.hpp"
#include "../mixed_payments.hpp"
#include "../particles.hpp"
#include "../payments.hpp"
#include "../troop.hpp"
#include "peers.hpp"

#include <entt/entity/registry.hpp>
#include <entt/signal/dispatcher.hpp>

#include <optional>

namespace troupe::benchmark {
namespace {

template <class T>
using Storage = entt::storage_for_t<T>;

struct TreeLinks {
    entt::entity parent = entt::null;
    entt::entity first_child = entt::null;
    entt::entity previous = entt::null;
    entt::entity next = entt::null;
    std::uint32_t depth = 0;
};

void join(Storage<TreeLinks>& tree, entt::entity entity, entt::entity parent) {
    TreeLinks& links = tree.emplace(entity, parent);
    if (parent != entt::null) {
        TreeLinks& above = tree.get(parent);
        links.depth = above.depth + 1;
        links.next = std::exchange(above.first_child, entity);
        if (links.next != entt::null) {
            tree.get(links.next).previous = entity;
        }
    }
}

void leave(Storage<TreeLinks>& tree, entt::entity entity) {
    const TreeLinks& links = tree.get(entity);
    if (links.previous != entt::null) {
        tree.get(links.previous).next = links.next;
    } else if (links.parent != entt::null) {
        tree.get(links.parent).first_child = links.next;
    }
    if (links.next != entt::null) {
        tree.get(links.next).previous = links.previous;
    }
}

/// Uses an owning group, sorted so that parents come first in memory. When all nodes move, the
/// kernel runs over the group's pages. When few move, it runs over a dirty list.
class Propagation : public Subject {
public:
    Propagation(std::size_t count, Moving moving)
        : entities_(count), moving_{moving}, leaves_{moving_leaves(count)} {
        auto group = registry_.group<LocalPose, ParentPose, WorldPose, TreeLinks>();
        registry_.create(entities_.begin(), entities_.end());
        for (std::size_t i = 0; i < count; ++i) {
            join(tree_, entities_[i], i == 0 ? entt::null : entities_[parent_of(i)]);
            locals_.emplace(entities_[i]);
            parents_.emplace(entities_[i]);
            worlds_.emplace(entities_[i]);
        }
        // EnTT iterates from the end of memory to its start.
        group.sort([&](entt::entity a, entt::entity b) {
            return std::pair{tree_.get(a).depth, a} > std::pair{tree_.get(b).depth, b};
        });
        for (const entt::entity entity : entities_) {
            poses_.push_back(&locals_.get(entity));
            if (const entt::entity parent = tree_.get(entity).parent; parent != entt::null) {
                parents_.get(entity).world = &worlds_.get(parent);
            }
        }
        move_all(Poses{0});
    }

    void run(unsigned pass) override {
        const Poses poses{pass};
        if (moving_ == Moving::all) {
            move_all(poses);
            return;
        }
        for (const std::uint32_t leaf : leaves_) {
            poses_[leaf]->set(poses.position(leaf), poses.rotation(leaf));
            dirty_.push_back(entities_[leaf]);
        }
        for (const entt::entity entity : dirty_) {
            refresh(entity);
        }
        dirty_.clear();
    }

    double checksum() override {
        double sum = 0;
        for (std::size_t i = 0; i < entities_.size(); ++i) {
            sum += sum_of(i, worlds_.get(entities_[i]).matrix());
        }
        return sum;
    }

private:
    static constexpr std::size_t page = entt::component_traits<LocalPose>::page_size;

    /// The group keeps an entity at the same index in each of its storages.
    void compose_from(std::size_t index, std::size_t count) {
        const auto at = [index](auto& storage) {
            return storage.raw()[index / page] + index % page;
        };
        compose(at(locals_), at(parents_), at(worlds_), count);
    }

    void move_all(const Poses& poses) {
        std::size_t i = 0;
        for (LocalPose* pose : poses_) {
            pose->set(poses.position(i), poses.rotation(i));
            ++i;
        }
        for (std::size_t first = 0; first < poses_.size(); first += page) {
            compose_from(first, std::min(page, poses_.size() - first));
        }
    }

    void refresh(entt::entity entity) {
        const std::size_t index = tree_.index(entity);
        compose_from(index, 1);
        for (entt::entity child = tree_.raw()[index / page][index % page].first_child;
             child != entt::null; child = tree_.get(child).next) {
            refresh(child);
        }
    }

    entt::registry registry_;
    Storage<LocalPose>& locals_ = registry_.storage<LocalPose>();
    Storage<ParentPose>& parents_ = registry_.storage<ParentPose>();
    Storage<WorldPose>& worlds_ = registry_.storage<WorldPose>();
    Storage<TreeLinks>& tree_ = registry_.storage<TreeLinks>();
    std::vector<entt::entity> entities_;
    std::vector<LocalPose*> poses_;
    std::vector<entt::entity> dirty_;
    Moving moving_;
    std::vector<std::uint32_t> leaves_;
};

/// The dispatcher queues events that name an entity, and one listener finds its component.
class Sending : public Subject {
public:
    Sending(std::size_t count, Order order) : entities_(count) {
        registry_.create(entities_.begin(), entities_.end());
        accounts_.insert(entities_.begin(), entities_.end());
        list_ = recipient_list(count, order, [&](std::size_t i) { return entities_[i]; });
        dispatcher_.sink<Event>().connect<&Sending::deliver>(*this);
    }

    void run(unsigned pass) override {
        std::uint64_t amount = 0;
        for (const entt::entity entity : list_) {
            dispatcher_.enqueue<Event>(entity, Payment{amount++, pass});
        }
        dispatcher_.update<Event>();
    }

    double checksum() override {
        return sum_of_accounts(entities_.size(),
                               [&](std::size_t i) { return accounts_.get(entities_[i]); });
    }

private:
    struct Event {
        entt::entity to;
        Payment payment;
    };

    void deliver(const Event& event) { accounts_.get(event.to).receive(event.payment); }

    entt::registry registry_;
    Storage<Account>& accounts_ = registry_.storage<Account>();
    entt::dispatcher dispatcher_;
    std::vector<entt::entity> entities_;
    std::vector<entt::entity> list_;
};

/// One component for each type, so each loop runs over one storage.
class Updating : public Subject {
public:
    Updating(std::size_t count, History history) {
        std::vector<entt::entity> entities;
        make_particles(count, [&]<std::size_t Type>(const Particle& particle) {
            registry_.emplace<Mover<Type>>(entities.emplace_back(registry_.create()), particle);
        });
        const auto replace = [&]<std::size_t Type>(std::size_t index) {
            const Particle particle = registry_.get<Mover<Type>>(entities[index]).particle;
            registry_.destroy(entities[index]);
            registry_.emplace<Mover<Type>>(entities[index] = registry_.create(), particle);
        };
        if (history == History::half_replaced) {
            replace_half(count, replace, [this] { step(); });
        }
    }

    void run(unsigned /*pass*/) override { step(); }

    double checksum() override {
        double sum = 0;
        for_each_type([&]<std::size_t Type>() {
            for (const Mover<Type>& mover : registry_.storage<Mover<Type>>()) {
                sum += mover.particle.sum();
            }
        });
        return sum;
    }

private:
    template <std::size_t Type>
    struct Mover {
        Particle particle;
    };

    void step() {
        for_each_type([&]<std::size_t Type>() {
            registry_.view<Mover<Type>>().each(
                [](Mover<Type>& mover) { mover.particle.template move<Type>(step_length); });
        });
    }

    entt::registry registry_;
};

struct Transform {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    glm::mat4x3 world{1};
};

struct Health {
    float max = 0;
    float current = 0;
};

struct Drift {
    glm::vec3 velocity{0};
    glm::vec3 travelled{0};
};

class Spawning : public Subject {
public:
    Spawning(std::size_t count, Timing timing) : entities_(count), timing_{timing} {}

    void prepare() override {
        registry_.emplace();
        if (timing_ == Timing::destroying) {
            spawn_all();
        }
    }

    void run(unsigned /*pass*/) override {
        if (timing_ == Timing::spawning) {
            spawn_all();
            return;
        }
        Storage<TreeLinks>& tree = registry_->storage<TreeLinks>();
        for (std::size_t i = entities_.size(); i-- > survivors_of(entities_.size());) {
            leave(tree, entities_[i]);
            registry_->destroy(entities_[i]);
        }
    }

    double checksum() override {
        const auto position_of = [&](entt::entity entity) {
            return entity == entt::null ? glm::vec3{0} : registry_->get<Transform>(entity).position;
        };
        double sum = 0;
        for (std::size_t i = 0; i < entities_.size(); ++i) {
            if (const entt::entity entity = entities_[i]; registry_->valid(entity)) {
                const SpawnData data{position_of(entity), registry_->get<Health>(entity).current,
                                     registry_->get<Drift>(entity).velocity};
                sum += data.sum(i, position_of(registry_->get<TreeLinks>(entity).parent));
            }
        }
        return sum;
    }

private:
    void spawn_all() {
        Storage<TreeLinks>& tree = registry_->storage<TreeLinks>();
        Storage<Transform>& transforms = registry_->storage<Transform>();
        Storage<Health>& healths = registry_->storage<Health>();
        Storage<Drift>& drifts = registry_->storage<Drift>();
        for (std::size_t i = 0; i < entities_.size(); ++i) {
            const SpawnData data = SpawnData::numbered(i);
            const entt::entity entity = entities_[i] = registry_->create();
            join(tree, entity, i == 0 ? entt::null : entities_[parent_of(i)]);
            transforms.emplace(entity, data.position);
            healths.emplace(entity, data.health, data.health);
            drifts.emplace(entity, data.velocity);
        }
    }

    std::optional<entt::registry> registry_;
    std::vector<entt::entity> entities_;
    Timing timing_;
};

class Instancing : public Subject {
public:
    Instancing(std::size_t count, Insertion insertion) : entities_(count), insertion_{insertion} {}

    void prepare() override {
        registry_.emplace();
        parent_ = registry_->create();
        registry_->emplace<TreeLinks>(parent_);
    }

    void run(unsigned /*pass*/) override {
        Storage<TreeLinks>& tree = registry_->storage<TreeLinks>();
        Storage<Transform>& transforms = registry_->storage<Transform>();
        Storage<Health>& healths = registry_->storage<Health>();
        Storage<Drift>& drifts = registry_->storage<Drift>();
        const Health health{instance().health, instance().health};
        const Drift drift{instance().velocity};
        if (insertion_ == Insertion::one_by_one) {
            for (std::size_t i = 0; i < entities_.size(); ++i) {
                const entt::entity entity = entities_[i] = registry_->create();
                join(tree, entity, parent_);
                transforms.emplace(entity, SpawnData::numbered(i).position);
                healths.emplace(entity, health);
                drifts.emplace(entity, drift);
            }
            return;
        }
        registry_->create(entities_.begin(), entities_.end());
        transforms.insert(entities_.begin(), entities_.end());
        healths.insert(entities_.begin(), entities_.end(), health);
        drifts.insert(entities_.begin(), entities_.end(), drift);
        for (std::size_t i = 0; i < entities_.size(); ++i) {
            join(tree, entities_[i], parent_);
            transforms.get(entities_[i]).position = SpawnData::numbered(i).position;
        }
    }

    double checksum() override {
        double sum = 0;
        for (std::size_t i = 0; i < entities_.size(); ++i) {
            const auto& [transform, health, drift] =
                registry_->get<Transform, Health, Drift>(entities_[i]);
            sum +=
                SpawnData{transform.position, health.current, drift.velocity}.sum(i, glm::vec3{0});
        }
        return sum;
    }

private:
    std::optional<entt::registry> registry_;
    std::vector<entt::entity> entities_;
    entt::entity parent_ = entt::null;
    Insertion insertion_;
};

/// Each type of event has its own queue, so there is no order across types, and there are no lanes.
/// Wrappers and wires are tags that the listeners look for.
class MixedSending : public Subject {
public:
    explicit MixedSending(std::size_t count) : entities_(count) {
        registry_.create(entities_.begin(), entities_.end());
        ledgers_.insert(entities_.begin(), entities_.end());
        vaults_.insert(entities_.begin(), entities_.end());
        const std::vector<std::uint32_t> drawn = shuffled(0, count);
        for (std::size_t i = 0; i < count; ++i) {
            const Recipient recipient = Recipient::of(drawn[i]);
            if (recipient.wrapped) {
                brokers_.emplace(entities_[i]);
            } else if (recipient.wired) {
                wires_.emplace(entities_[i], lane_of(i, count));
            }
        }
        [this]<std::size_t... Kind>(std::index_sequence<Kind...>) {
            (dispatcher_.sink<Event<Kind>>().template connect<&MixedSending::deliver<Kind>>(*this),
             ...);
        }(std::make_index_sequence<payment_kinds>{});
        dispatcher_.sink<Receipt>().connect<&MixedSending::file>(*this);
    }

    void run(unsigned pass) override {
        pay_all(entities_.size(), pass, [this]<std::size_t Kind>(std::size_t i, Payment payment) {
            dispatcher_.enqueue<Event<Kind>>(entities_[i], payment);
        });
        dispatcher_.update();
        dispatcher_.update<Receipt>();
    }

    double checksum() override {
        const auto in_ledger = [this](std::size_t i) { return ledgers_.get(entities_[i]).account; };
        const auto in_vault = [this](std::size_t i) { return vaults_.get(entities_[i]).account; };
        return sum_of_accounts(entities_.size(), in_ledger) +
               2 * sum_of_accounts(entities_.size(), in_vault) +
               static_cast<double>(receipts_[0] + 2 * receipts_[1]);
    }

private:
    template <std::size_t Kind>
    struct Event {
        entt::entity to;
        Payment payment;
    };
    struct Receipt {
        std::size_t bank;
    };
    struct Ledger {
        Account account;
    };
    struct Vault {
        Account account;
    };
    struct Broker {};
    struct Wire {
        std::size_t bank;
    };

    template <std::size_t Kind>
    void deliver(Event<Kind>& event) {
        event.payment.fee *= brokers_.contains(event.to) ? 2 : 1;
        (Kind < 2 ? ledgers_.get(event.to).account : vaults_.get(event.to).account)
            .receive(event.payment);
        if (wires_.contains(event.to)) {
            dispatcher_.enqueue<Receipt>(wires_.get(event.to).bank);
        }
    }
    void file(const Receipt& receipt) { ++receipts_[receipt.bank]; }

    entt::registry registry_;
    Storage<Ledger>& ledgers_ = registry_.storage<Ledger>();
    Storage<Vault>& vaults_ = registry_.storage<Vault>();
    Storage<Broker>& brokers_ = registry_.storage<Broker>();
    Storage<Wire>& wires_ = registry_.storage<Wire>();
    entt::dispatcher dispatcher_;
    std::vector<entt::entity> entities_;
    std::array<std::uint64_t, 2> receipts_{};
};

/// One group owns every component, so the loop looks nothing up. Only leaves die, and the entity
/// that fills a gap is a leaf too, so parents stay first and the group is never sorted again.
class GameFrame : public Subject {
public:
    explicit GameFrame(std::size_t count) : entities_(count), casualties_{count} {
        for (std::size_t i = 0; i < count; ++i) {
            spawn(i);
        }
        dispatcher_.sink<Event>().connect<&GameFrame::deliver>(*this);
    }

    void run(unsigned /*pass*/) override {
        casualties_.each_of_next_frame([this](std::size_t i) {
            leave(tree_, entities_[i]);
            registry_.destroy(entities_[i]);
            spawn(i);
        });
        group_.each([this](LocalPose& pose, ParentPose& /*parent*/, WorldPose& /*world*/,
                           const TreeLinks& links, const Motor& motor, Pilot& pilot) {
            pose.position +=
                Float4{motor.velocity.x, motor.velocity.y, motor.velocity.z, 0} * step_length;
            if (--pilot.wait == 0) {
                pilot.wait = 10;
                if (links.parent != entt::null) {
                    dispatcher_.enqueue<Event>(links.parent, Payment{1, 2});
                }
            }
        });
        dispatcher_.update<Event>();
        constexpr std::size_t page = entt::component_traits<LocalPose>::page_size;
        for (std::size_t first = 0; first < entities_.size(); first += page) {
            compose(locals_.raw()[first / page], parents_.raw()[first / page],
                    worlds_.raw()[first / page], std::min(page, entities_.size() - first));
        }
    }

    double checksum() override {
        double sum = 0;
        for (std::size_t i = 0; i < entities_.size(); ++i) {
            sum += sum_of(i, worlds_.get(entities_[i]).matrix()) +
                   (weight_of(i) * motors_.get(entities_[i]).fuel);
        }
        return sum;
    }

private:
    struct Motor {
        glm::vec3 velocity;
        std::uint32_t fuel = 0;
    };
    struct Pilot {
        std::uint32_t wait;
    };
    struct Event {
        entt::entity to;
        Payment payment;
    };

    void spawn(std::size_t i) {
        const entt::entity entity = entities_[i] = registry_.create();
        const entt::entity parent = i == 0 ? entt::null : entities_[parent_of(i)];
        join(tree_, entity, parent);
        locals_.emplace(entity);
        parents_.emplace(entity, i == 0 ? &no_parent : &worlds_.get(parent));
        worlds_.emplace(entity);
        motors_.emplace(entity, velocity_of(i));
        pilots_.emplace(entity, first_wait_of(i));
    }

    void deliver(const Event& event) {
        motors_.get(event.to).fuel +=
            static_cast<std::uint32_t>(event.payment.amount + event.payment.fee);
    }

    entt::registry registry_;
    decltype(registry_.group<LocalPose, ParentPose, WorldPose, TreeLinks, Motor, Pilot>()) group_ =
        registry_.group<LocalPose, ParentPose, WorldPose, TreeLinks, Motor, Pilot>();
    Storage<LocalPose>& locals_ = registry_.storage<LocalPose>();
    Storage<ParentPose>& parents_ = registry_.storage<ParentPose>();
    Storage<WorldPose>& worlds_ = registry_.storage<WorldPose>();
    Storage<TreeLinks>& tree_ = registry_.storage<TreeLinks>();
    Storage<Motor>& motors_ = registry_.storage<Motor>();
    Storage<Pilot>& pilots_ = registry_.storage<Pilot>();
    entt::dispatcher dispatcher_;
    std::vector<entt::entity> entities_;
    Casualties casualties_;
};

}  // namespace

Peer entt_peer() {
    return {.propagate_all = make<Propagation, Moving::all>,
            .propagate_1pct = make<Propagation, Moving::few>,
            .send = make<Sending, Order::made>,
            .send_random = make<Sending, Order::random>,
            .send_mixed = make<MixedSending>,
            .update = make<Updating, History::fresh>,
            .update_replaced = make<Updating, History::half_replaced>,
            .game_frame = make<GameFrame>,
            .spawn = make<Spawning, Timing::spawning>,
            .spawn_many = make<Instancing, Insertion::one_by_one>,
            .insert_many = make<Instancing, Insertion::bulk>,
            .destroy = make<Spawning, Timing::destroying>};
}

}  // namespace troupe::benchmark

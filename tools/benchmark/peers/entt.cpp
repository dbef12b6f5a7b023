// EnTT. Every storage is looked up once, and never through the registry in a loop.

#include "../kernels.hpp"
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
    explicit Updating(std::size_t count) {
        make_particles(count, [&]<std::size_t Type>(const Particle& particle) {
            registry_.emplace<Mover<Type>>(registry_.create(), particle);
        });
    }

    void run(unsigned /*pass*/) override {
        for_each_type([&]<std::size_t Type>() {
            registry_.view<Mover<Type>>().each(
                [](Mover<Type>& mover) { mover.particle.template move<Type>(step_length); });
        });
    }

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

    entt::registry registry_;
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

}  // namespace

Peer entt_peer() {
    return {.propagate_all = make<Propagation, Moving::all>,
            .propagate_1pct = make<Propagation, Moving::few>,
            .send = make<Sending, Order::made>,
            .send_random = make<Sending, Order::random>,
            .update = make<Updating>,
            .spawn = make<Spawning, Timing::spawning>,
            .destroy = make<Spawning, Timing::destroying>};
}

}  // namespace troupe::benchmark

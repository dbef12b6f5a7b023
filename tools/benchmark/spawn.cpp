// Makes actors with three behaviours and a parent in a new world, one by one or from a prefab in
// one call, or destroys them one by one.

#include "peers/peers.hpp"
#include "stage.hpp"
#include "temporary_file.hpp"
#include "troop.hpp"

#include <troupe/behaviours/health.hpp>
#include <troupe/scene/scene.hpp>

namespace troupe::benchmark {
namespace {

class Drift : public Behaviour {
public:
    glm::vec3 velocity{0};

    static void describe(BehaviourType<Drift>& type) {
        type.name("Drift").property("velocity", &Drift::velocity);
    }

    void update(float dt) override { travelled_ += velocity * dt; }

private:
    glm::vec3 travelled_{0};
};

class InTroupe : public Subject {
public:
    InTroupe(std::size_t count, Timing timing) : actors_(count), timing_{timing} {}

    void prepare() override {
        world_.emplace(Registry{}.add<Hierarchy, Health, Drift>(), on_threads(1));
        if (timing_ == Timing::destroying) {
            spawn_all();
            world_->step();
        }
    }

    void run(unsigned /*pass*/) override {
        if (timing_ == Timing::spawning) {
            spawn_all();
            return;
        }
        for (std::size_t i = actors_.size(); i-- > survivors_of(actors_.size());) {
            actors_[i].destroy();
        }
        world_->step();
    }

    double checksum() override {
        world_->step();
        double sum = 0;
        for (std::size_t i = 0; i < actors_.size(); ++i) {
            if (const Actor actor = actors_[i]) {
                const SpawnData data{actor.get<Hierarchy>()->position(),
                                     actor.get<Health>()->current, actor.get<Drift>()->velocity};
                sum += data.sum(
                    i, i == 0 ? glm::vec3{0} : actor.parent().get<Hierarchy>()->position());
            }
        }
        return sum;
    }

private:
    void spawn_all() {
        for (std::size_t i = 0; i < actors_.size(); ++i) {
            const SpawnData data = SpawnData::numbered(i);
            actors_[i] = world_->spawn<Hierarchy, Health, Drift>(
                {.parent = i == 0 ? Actor{} : actors_[parent_of(i)]}, [&data](Actor actor) {
                    actor.get<Hierarchy>()->set_position(data.position);
                    actor.get<Health>()->max = data.health;
                    actor.get<Drift>()->velocity = data.velocity;
                });
        }
    }

    std::optional<World> world_;
    std::vector<Actor> actors_;
    Timing timing_;
};

/// The instances have one parent, and differ only in their positions.
class ManyInTroupe : public Subject {
public:
    ManyInTroupe(std::size_t count, Insertion insertion) : actors_(count), insertion_{insertion} {}

    void prepare() override {
        world_.emplace(Registry{}.add<Hierarchy, Health, Drift>(), on_threads(1));
        prefab_ = load_prefab(*world_, file_.path());
        parent_ = world_->spawn<Hierarchy>();
    }

    void run(unsigned /*pass*/) override {
        const auto place = [](Actor actor, std::size_t i) {
            actor.get<Hierarchy>()->set_position(SpawnData::numbered(i).position);
        };
        if (insertion_ == Insertion::bulk) {
            actors_ = world_->spawn_many(prefab_, actors_.size(), {.parent = parent_}, place);
            return;
        }
        for (std::size_t i = 0; i < actors_.size(); ++i) {
            actors_[i] =
                world_->spawn(prefab_, {.parent = parent_}, [&](Actor actor) { place(actor, i); });
        }
    }

    double checksum() override {
        double sum = 0;
        for (std::size_t i = 0; i < actors_.size(); ++i) {
            const Actor actor = actors_[i];
            const SpawnData data{actor.get<Hierarchy>()->position(), actor.get<Health>()->current,
                                 actor.get<Drift>()->velocity};
            sum += data.sum(i, actor.parent().get<Hierarchy>()->position());
        }
        return sum;
    }

private:
    TemporaryFile file_{[](std::ostream& out) {
        out << R"({"position": [0, 0, 0], "behaviours": [{"type": "Health", "max": )"
            << instance().health << R"(}, {"type": "Drift", "velocity": [0, 0, )"
            << instance().velocity.z << "]}]}";
    }};
    std::optional<World> world_;
    Prefab prefab_;
    Actor parent_;
    std::vector<Actor> actors_;
    Insertion insertion_;
};

/// Spawning appends a record to an array, and destroying removes the last record.
class InArrays : public Subject {
public:
    InArrays(std::size_t count, Timing timing) : count_{count}, timing_{timing} {}

    void prepare() override {
        records_ = std::vector<Record>{};
        if (timing_ == Timing::destroying) {
            spawn_all();
        }
    }

    void run(unsigned /*pass*/) override {
        if (timing_ == Timing::spawning) {
            spawn_all();
            return;
        }
        for (; records_.size() > survivors_of(count_); records_.pop_back()) {
            --records_[records_.back().parent].children;
        }
    }

    double checksum() override {
        double sum = 0;
        for (std::size_t i = 0; i < records_.size(); ++i) {
            const Record& parent = records_[records_[i].parent];
            sum += records_[i].data.sum(i, i == 0 ? glm::vec3{0} : parent.data.position);
        }
        return sum;
    }

private:
    struct Record {
        SpawnData data;
        std::uint32_t parent = 0;
        std::uint32_t children = 0;
    };

    void spawn_all() {
        records_.reserve(count_);
        records_.push_back({SpawnData::numbered(0)});
        for (std::size_t i = 1; i < count_; ++i) {
            records_.push_back({SpawnData::numbered(i), static_cast<std::uint32_t>(parent_of(i))});
            ++records_[parent_of(i)].children;
        }
    }

    std::vector<Record> records_;
    std::size_t count_;
    Timing timing_;
};

}  // namespace

Workload spawn() {
    return {.name = "spawn",
            .item = "actor",
            .entrants = {{"troupe", make<InTroupe, Timing::spawning>},
                         {"entt", entt_peer().spawn, 0.6},
                         {"osg", osg_peer().spawn, 2},
                         {"limit", make<InArrays, Timing::spawning>}},
            .passes = 1,
            .memory = Memory::kept,
            .memory_target = 256};
}

Workload spawn_many() {
    return {.name = "spawn_many",
            .item = "actor",
            .entrants = {{"troupe", make<ManyInTroupe, Insertion::bulk>},
                         {"one_by_one", make<ManyInTroupe, Insertion::one_by_one>},
                         {"entt", entt_peer().spawn_many, 1.5},
                         {"entt_bulk", entt_peer().insert_many}},
            .passes = 1};
}

Workload destroy() {
    return {.name = "destroy",
            .item = "actor",
            .entrants = {{"troupe", make<InTroupe, Timing::destroying>},
                         {"entt", entt_peer().destroy, 1},
                         {"osg", osg_peer().destroy},
                         {"limit", make<InArrays, Timing::destroying>}},
            .passes = 1};
}

}  // namespace troupe::benchmark

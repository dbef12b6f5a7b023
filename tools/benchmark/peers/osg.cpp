// OpenSceneGraph, with no viewer and no graphics context.

#include "../troop.hpp"
#include "os/memory_use.hpp"
#include "peers.hpp"

#include <osg/Callback>
#include <osg/NodeVisitor>
#include <osg/PositionAttitudeTransform>

#include <utility>

namespace troupe::benchmark {
namespace {

/// The library keeps no world matrices, and asking a node for one walks its whole path.
struct Node : osg::PositionAttitudeTransform {
    osg::Matrix world;
};

/// Visits each node once, and stores the node's world matrix in the node.
class Propagator : public osg::NodeVisitor {
public:
    Propagator() : osg::NodeVisitor{TRAVERSE_ALL_CHILDREN} {}

    void apply(osg::PositionAttitudeTransform& transform) override {
        auto& node = static_cast<Node&>(transform);
        node.world = *above_;
        node.computeLocalToWorldMatrix(node.world, this);
        const osg::Matrix* above = std::exchange(above_, &node.world);
        traverse(node);
        above_ = above;
    }

private:
    osg::Matrix identity_;
    const osg::Matrix* above_ = &identity_;
};

class Propagation : public Subject {
public:
    explicit Propagation(std::size_t count) : nodes_{root_.get()} {
        for (std::size_t i = 1; i < count; ++i) {
            nodes_.push_back(new Node);
            nodes_[parent_of(i)]->addChild(nodes_.back());
        }
    }

    void run(unsigned pass) override {
        const Poses poses{pass};
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            const glm::vec3 p = poses.position(i);
            const glm::quat q = poses.rotation(i);
            nodes_[i]->setPosition({p.x, p.y, p.z});
            nodes_[i]->setAttitude({q.x, q.y, q.z, q.w});
        }
        root_->accept(propagator_);
    }

    double checksum() override {
        double sum = 0;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            const osg::Vec3d corner = osg::Vec3d{1, 2, 3} * nodes_[i]->world;
            sum += sum_of(i, corner.x(), corner.y(), corner.z());
        }
        return sum;
    }

private:
    osg::ref_ptr<Node> root_{new Node};
    std::vector<Node*> nodes_;
    Propagator propagator_;
};

/// A transform node stands for the first behaviour. Health is the node's user data, and drift is
/// its update callback.
class Spawning : public Subject {
public:
    Spawning(std::size_t count, Timing timing) : nodes_(count), timing_{timing} {}

    void prepare() override {
        root_ = nullptr;
        os::tidy_heap();
        if (timing_ == Timing::destroying) {
            spawn_all();
        }
    }

    void run(unsigned /*pass*/) override {
        if (timing_ == Timing::spawning) {
            spawn_all();
            return;
        }
        for (std::size_t i = nodes_.size(); i-- > survivors_of(nodes_.size());) {
            nodes_[i]->getParent(0)->removeChild(nodes_[i]);
            nodes_[i] = nullptr;
        }
    }

    double checksum() override {
        double sum = 0;
        for (std::size_t i = 0; i < nodes_.size() && nodes_[i] != nullptr; ++i) {
            Transform& node = *nodes_[i];
            const SpawnData data{position_of(node),
                                 static_cast<Health*>(node.getUserData())->current,
                                 dynamic_cast<Drift*>(node.getUpdateCallback())->velocity};
            sum += data.sum(i, i == 0 ? glm::vec3{0}
                                      : position_of(static_cast<Transform&>(*node.getParent(0))));
        }
        return sum;
    }

private:
    using Transform = osg::PositionAttitudeTransform;

    struct Health : osg::Referenced {
        float max = 0;
        float current = 0;
    };

    struct Drift : osg::Callback {
        glm::vec3 velocity{0};
        glm::vec3 travelled{0};
    };

    static glm::vec3 position_of(const Transform& node) {
        return {node.getPosition().x(), node.getPosition().y(), node.getPosition().z()};
    }

    void spawn_all() {
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            const SpawnData data = SpawnData::numbered(i);
            Transform* node = nodes_[i] = new Transform;
            node->setPosition({data.position.x, data.position.y, data.position.z});
            auto* health = new Health;
            health->max = health->current = data.health;
            node->setUserData(health);
            auto* drift = new Drift;
            drift->velocity = data.velocity;
            node->setUpdateCallback(drift);
            if (i == 0) {
                root_ = node;
            } else {
                nodes_[parent_of(i)]->addChild(node);
            }
        }
    }

    osg::ref_ptr<Transform> root_;
    std::vector<Transform*> nodes_;
    Timing timing_;
};

}  // namespace

Peer osg_peer() {
    return {.propagate_all = make<Propagation>,
            .spawn = make<Spawning, Timing::spawning>,
            .destroy = make<Spawning, Timing::destroying>};
}

}  // namespace troupe::benchmark

// Builds the draw list of a tree of boxes, after each of several kinds of change.

#include "flat_tree.hpp"
#include "stage.hpp"
#include "workload.hpp"

#include <troupe/behaviours/visibility.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe::benchmark {
namespace {

enum class Change : std::uint8_t {
    poses,       ///< Everything moves. Only the list is timed.
    visibility,  ///< The subtree of node 1 is hidden or shown. The step is timed too.
    none,        ///< The step is timed too.
};

/// The order of a list is not promised, so all its instances weigh the same.
double sum_of(std::span<const DrawInstance> instances) {
    double sum = 0;
    for (const DrawInstance& instance : instances) {
        sum += benchmark::sum_of(0, glm::mat4{instance.world});
    }
    return sum;
}

class InTroupe : public Subject {
public:
    InTroupe(std::size_t count, Change change)
        : nodes_{plant_tree<Visual>(world_, count)},
          group_{nodes_[1]->actor().add<Visibility>()},
          change_{change} {}

    void prepare() override {
        if (change_ == Change::poses) {
            const Poses poses{++moves_};
            for (std::size_t i = 0; i < nodes_.size(); ++i) {
                nodes_[i]->set_pose(poses.position(i), poses.rotation(i));
            }
            world_.step();
        }
    }

    void run(unsigned pass) override {
        if (change_ == Change::visibility) {
            group_.set_visible(pass % 2 == 0);
        }
        if (change_ != Change::poses) {
            world_.step();
        }
        list_ = &visuals_.draw_list();
        for (const DrawBatch& batch : list_->batches) {
            drawn_ += static_cast<double>(batch.instances.size());
        }
    }

    double checksum() override {
        double sum = drawn_;
        for (const DrawBatch& batch : list_->batches) {
            sum += sum_of(batch.instances);
        }
        return sum;
    }

private:
    World world_{Registry{}.add<Visual, Visibility>(), on_threads(1)};
    Visuals& visuals_ = world_.subsystem<Visuals>();
    std::vector<Hierarchy*> nodes_;
    Visibility& group_;
    Change change_;
    const DrawList* list_ = nullptr;
    unsigned moves_ = 0;
    double drawn_ = 0;
};

/// One mesh, one colour, and one pass over the arrays when anything has changed.
class InArrays : public Subject {
public:
    InArrays(std::size_t count, Change change)
        : tree_{count}, shown_(count, 1), instances_(count), change_{change} {
        gather();
    }

    void prepare() override {
        if (change_ == Change::poses) {
            tree_.move_all(Poses{++moves_});
        }
    }

    void run(unsigned pass) override {
        if (change_ == Change::visibility) {
            shown_[1] = pass % 2 == 0 ? 1 : 0;
            for (std::size_t i = 2; i < shown_.size(); ++i) {
                shown_[i] = shown_[parent_of(i)];
            }
        }
        if (change_ != Change::none) {
            gather();
        }
        drawn_ += static_cast<double>(listed_);
    }

    double checksum() override { return drawn_ + sum_of(std::span{instances_}.first(listed_)); }

private:
    void gather() {
        listed_ = 0;
        for (std::size_t i = 0; i < shown_.size(); ++i) {
            if (shown_[i] != 0) {
                const auto& [x, y, z] = tree_.worlds[i].rows;
                instances_[listed_++] = {
                    {x[0], y[0], z[0], x[1], y[1], z[1], x[2], y[2], z[2], x[3], y[3], z[3]}};
            }
        }
    }

    FlatTree tree_;
    std::vector<std::uint8_t> shown_;
    std::vector<DrawInstance> instances_;
    Change change_;
    std::size_t listed_ = 0;
    unsigned moves_ = 0;
    double drawn_ = 0;
};

template <Change Kind>
Workload after(const char* name, const char* item) {
    return {.name = name,
            .item = item,
            .entrants = {{"troupe", make<InTroupe, Kind>}, {"limit", make<InArrays, Kind>}},
            .tolerance = 2e-6};
}

}  // namespace

Workload draw_list() {
    return after<Change::poses>("draw_list", "visual, when all have moved");
}

Workload toggle_visibility() {
    return after<Change::visibility>("toggle_visibility", "visual of the world, with the new list");
}

Workload still() {
    Workload workload = after<Change::none>("still", "step and draw list of the whole world");
    workload.passes = 100;
    workload.items = [](std::size_t /*actors*/) -> std::size_t { return 1; };
    return workload;
}

}  // namespace troupe::benchmark

#include "live/changed_part.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include <ranges>

namespace troupe::scene {
namespace {

class Pruner {
public:
    explicit Pruner(const Revision& revision) : revision_{revision}, flat_{*revision.after} {
        for (const Assignment& setting : flat_.plan.settings) {
            each_text(setting.value, [this](std::string_view path) { note(path); });
        }
        for (std::uint32_t node = 1; node < flat_.size(); ++node) {
            if (!revision_.settled[node]) {
                flat_[node].blueprint->each_path([this](std::string_view path) { note(path); });
            }
        }
    }

    [[nodiscard]] std::vector<Child> children_of(std::uint32_t parent) const {
        std::vector<Child> children;
        for (const std::uint32_t node : flat_.children(parent)) {
            if (!revision_.settled[node] ||
                (!names_.empty() && names_.contains(flat_.name(node)))) {
                children.push_back({pruned(node), flat_[node].unfolded_by});
            }
        }
        return children;
    }

private:
    void note(std::string_view path) {
        for (const auto part : std::views::split(path, '/')) {
            if (!part.empty()) {
                names_.emplace(part.begin(), part.end());
            }
        }
    }

    [[nodiscard]] std::shared_ptr<Blueprint> pruned(std::uint32_t node) const {
        auto copy = std::make_shared<Blueprint>(*flat_[node].blueprint);
        static_cast<std::vector<Child>&>(copy->children) = children_of(node);
        copy->actors = 1;
        for (const Child& child : copy->children) {
            copy->actors += child.blueprint->actors;
        }
        // The paths of a settled actor are as valid as they were, and may lead to what is left out.
        if (revision_.settled[node]) {
            copy->wires.clear();
            copy->bindings.clear();
            std::erase_if(copy->assignments, [](const Assignment& it) { return it.references; });
        }
        return copy;
    }

    const Revision& revision_;
    const FlatScene& flat_;
    boost::unordered_flat_set<std::string> names_;
};

}  // namespace

ScenePlan changed_part(const Revision& revision) {
    ScenePlan part;
    part.subsystems = revision.after->plan.subsystems;
    part.settings = revision.after->plan.settings;
    for (Child& root : Pruner{revision}.children_of(0)) {
        part.roots.push_back(std::move(root.blueprint));
    }
    return part;
}

}  // namespace troupe::scene

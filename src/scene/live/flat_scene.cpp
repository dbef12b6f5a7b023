#include "live/flat_scene.hpp"

#include <algorithm>
#include <utility>

namespace troupe::scene {
namespace {

ScenePlan plan_of(std::shared_ptr<const Blueprint> instance) {
    ScenePlan plan;
    plan.roots.push_back(std::move(instance));
    plan.single_name = "instance";
    return plan;
}

}  // namespace

FlatScene::FlatScene(std::shared_ptr<const Blueprint> instance)
    : FlatScene{plan_of(std::move(instance)), Kind::instance} {}

FlatScene::FlatScene(ScenePlan of, Kind made_as) : plan{std::move(of)}, kind{made_as} {
    std::uint32_t count = 1;
    for (const auto& root : plan.roots) {
        count += static_cast<std::uint32_t>(root->actors);
    }
    nodes_.resize(count);
    nodes_[0].end = count;
    const auto place = [this](std::uint32_t at, Node node) {
        node.end = at + static_cast<std::uint32_t>(node.blueprint->actors);
        return (nodes_[at] = node).end;
    };
    std::uint32_t next = 1;
    for (std::size_t index = 0; index < plan.roots.size(); ++index) {
        const Blueprint* root = plan.roots[index].get();
        const std::uint32_t offset =
            plan.text ? plan.list.span.at + plan.list.blueprint->children[index].span.at
                      : root->place.offset;
        next = place(next, {.blueprint = root, .parent = 0, .root = next, .offset = offset});
    }
    for (std::uint32_t node = 1; node < count; ++node) {
        next = node + 1;
        for (const Child& child : nodes_[node].blueprint->children) {
            const std::uint32_t after_parent =
                child.span.size > 0
                    ? child.span.at
                    : child.blueprint->place.offset - nodes_[node].blueprint->place.offset;
            next = place(next, {.blueprint = child.blueprint.get(),
                                .unfolded_by = child.unfolded_by,
                                .parent = node,
                                .root = nodes_[node].root,
                                .offset = nodes_[node].offset + after_parent});
        }
    }
    mark_numbered();
}

void FlatScene::mark_numbered() {
    boost::unordered_flat_map<std::pair<std::uint32_t, std::string_view>, bool> is_taken;
    for (std::uint32_t node = 1; node < size(); ++node) {
        if (!nodes_[node].blueprint->is_named && !name(node).empty()) {
            is_taken.try_emplace({nodes_[node].parent, name(node)}, false);
        }
    }
    for (std::uint32_t node = 1; !is_taken.empty() && node < size(); ++node) {
        const auto found = is_taken.find({nodes_[node].parent, name(node)});
        nodes_[node].is_numbered = found != is_taken.end() && std::exchange(found->second, true);
    }
}

const std::string& FlatScene::name(std::uint32_t node) const {
    const Node& named = nodes_[node];
    return named.parent == 0 ? plan.name_of(*named.blueprint) : named.blueprint->name;
}

std::string_view FlatScene::lane(std::uint32_t node) const {
    const std::string_view lane = nodes_[nodes_[node].root].blueprint->lane;
    return kind != Kind::scene || lane == "main" ? std::string_view{} : lane;
}

std::vector<std::uint32_t> FlatScene::children(std::uint32_t node) const {
    std::vector<std::uint32_t> all;
    for (std::uint32_t child = node + 1; child < nodes_[node].end; child = nodes_[child].end) {
        all.push_back(child);
    }
    return all;
}

std::uint32_t FlatScene::follow(std::uint32_t node, std::string_view path) const {
    for (std::uint32_t each = named_.empty() ? 1 : size(); each < size(); ++each) {
        if (each == 1 || !name(each).empty()) {
            named_.try_emplace({nodes_[each].parent, name(each)}, each);
        }
    }
    std::uint32_t at = path.starts_with('/') ? 0 : node;
    while (!path.empty() && at != none) {
        const std::string_view step = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (at == 0 && kind == Kind::instance) {
            return none;
        }
        if (step == "..") {
            at = nodes_[at].parent;
        } else if (!step.empty() && step != ".") {
            const auto found = named_.find({at, step});
            at = found == named_.end() ? none : found->second;
        }
    }
    return at == 0 ? none : at;
}

Actor follow(const FlatScene& flat, const ActorList& actor_list, std::uint32_t node,
             std::string_view path) {
    const std::uint32_t found = flat.follow(node, path);
    if (found == FlatScene::none) {
        return actor_list[node].find(path);
    }
    return actor_list[found] ? actor_list[found] : Actor{};
}

}  // namespace troupe::scene

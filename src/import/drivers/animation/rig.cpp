#include "drivers/animation/rig.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/text.hpp>

#include "model/names.hpp"
#include "source/json_text.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::import {
namespace {

bool all_finite(std::span<const float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

std::vector<float> numbers_of(const Pose& pose) {
    const auto& [p, q, s, shear] = pose;
    return {q.x, q.y, q.z, q.w, p.x, p.y, p.z, s.x, s.y, s.z};
}

/// Extracts a range of each key's numbers, and drops the keys that change nothing.
AnimationTrack columns_of(const AnimationTrack& whole, std::size_t first, std::size_t width) {
    const std::size_t count = whole.times.size();
    const auto value = [&](std::size_t key) {
        return std::span{whole.values}.subspan((key * (whole.values.size() / count)) + first,
                                               width);
    };
    AnimationTrack track;
    const auto repeats = [&](std::size_t key) {
        return std::ranges::equal(value(key), std::span{track.values}.last(width),
                                  [](float a, float b) { return std::abs(a - b) < 1e-6F; });
    };
    for (std::size_t key = 0; key < count; ++key) {
        if (key == 0 || !repeats(key) || (key + 1 < count && !repeats(key + 1))) {
            track.times.push_back(whole.times[key]);
            track.values.insert(track.values.end(), value(key).begin(), value(key).end());
        }
    }
    return track;
}

}  // namespace

glm::dmat4 matrix_from(const aiMatrix4x4& matrix) {
    glm::dmat4 result{1};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            result[column][row] = matrix[row][column];
        }
    }
    return result;
}

glm::dmat4 compose(glm::dvec3 position, const glm::dquat& rotation, glm::dvec3 scale) {
    return glm::scale(glm::translate(glm::dmat4{1}, position) * glm::mat4_cast(rotation), scale);
}

Pose mirrored_like(Pose pose, const Pose& like) {
    const glm::vec3 flips = glm::sign(pose.scale) * glm::sign(like.scale);
    if (flips.x * flips.y * flips.z > 0) {
        pose.rotation *= glm::quat_cast(glm::scale(glm::mat4{1}, flips));
        pose.scale *= flips;
    }
    return pose;
}

Rig::Rig(Job& job) : job_{job}, bent_(job.parts.size()) {
    for (Node& node : job.tree.nodes()) {
        for (const Node* child : node.children) {
            parents_[child] = &node;
        }
        if (node.source != nullptr) {
            named_[node.source->mName.C_Str()].push_back(&node);
        }
    }
}

void Rig::attempt(const std::string& what, const std::function<void()>& work) const {
    try {
        work();
    } catch (const Error& error) {
        job_.warnings.push_back(fmt::format("{} is left out: {}", what, error.what()));
    }
}

void Rig::for_each_mesh(const std::function<void(std::size_t, const Part::Use&)>& work) const {
    for (std::size_t part = 0; part < job_.parts.size(); ++part) {
        for (const Part::Use& use : job_.parts[part].uses) {
            attempt(fmt::format("the skin or morph of '{}'", use.node->name),
                    [&] { work(part, use); });
        }
    }
}

std::span<Node* const> Rig::named(const std::string& name) const {
    const auto found = named_.find(name);
    return found == named_.end() ? std::span<Node* const>{} : found->second;
}

const Node* Rig::nearest(const std::string& name, const Node& to) const {
    if (named(name).empty()) {
        throw Error{fmt::format("the joint '{}' is not in the scene", authored_name(name))};
    }
    const std::vector<const Node*> line = line_to(to);
    return std::ranges::max(named(name), {}, [&](const Node* node) {
        const std::vector<const Node*> other = line_to(*node);
        return std::ranges::mismatch(line, other).in1 - line.begin();
    });
}

std::vector<const Node*> Rig::line_to(const Node& node) const {
    std::vector<const Node*> line;
    for (const Node* at = &node; at != &job_.tree.root(); at = parents_.at(at)) {
        line.push_back(at);
    }
    std::ranges::reverse(line);
    return line;
}

std::string Rig::path(const Node& from, const Node& to) const {
    const std::vector<const Node*> up = line_to(from);
    const std::vector<const Node*> down = line_to(to);
    const auto [up_from, down_from] = std::ranges::mismatch(up, down);
    std::vector<std::string_view> names(up.end() - up_from, "..");
    for (const Node* node : std::span{down_from, down.end()}) {
        names.emplace_back(node->name);
    }
    return names.empty() ? "." : fmt::format("{}", fmt::join(names, "/"));
}

void Rig::bend_once(std::size_t part, const std::function<Bending()>& read) {
    if (!bent_[part]) {
        bend(job_.model.meshes[part], job_.parts[part], read(), job_.warnings);
        bent_[part] = true;
    }
}

void Rig::add_skin(std::size_t part, const Part::Use& use, std::vector<Joint> joints) {
    const auto is_loose = [&](const Influences& each) { return each.joints[0] >= joints.size(); };
    if (std::ranges::any_of(job_.model.meshes[part].influences, is_loose)) {
        joints.emplace_back();
    }
    std::map<const Node*, std::uint32_t> index_of;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        joints[i].node = joints[i].node != nullptr ? joints[i].node : use.node;
        index_of.emplace(joints[i].node, i);
    }
    const glm::dmat4 to_source = glm::inverse(glm::dmat3{job_.parts[part].to_metres});
    SkinData skin;
    for (const auto& [node, offset] : joints) {
        const glm::dmat4 to_actor = glm::dmat3{node->pose.shear * job_.tree.metres_per_unit()};
        SkinJoint& joint = skin.joints.emplace_back();
        joint.path = path(*use.holder, *node);
        joint.inverse_bind = glm::mat4x3{glm::mat4{to_actor * offset * to_source}};
        if (!all_finite({glm::value_ptr(joint.inverse_bind), 12})) {
            throw Error{fmt::format("the bind pose of '{}' is not finite", node->name)};
        }
        for (const Node* above : line_to(*parents_.at(node))) {
            if (const auto found = index_of.find(above); found != index_of.end()) {
                joint.parent = found->second;
            }
        }
    }
    use.holder->behaviours.push_back(
        fmt::format(R"({{"type": "Skin", "index": {}}})", job_.model.skins.size()));
    job_.model.skins.push_back(std::move(skin));
}

const Node* Rig::add_morph(const Part::Use& use, const std::vector<float>& weights,
                           const void* controller) {
    if (!all_finite(weights)) {
        throw Error{"a morph weight is not finite"};
    }
    std::map<const void*, const Node*>& holders = morph_holders_[use.node];
    if (!holders.contains(controller)) {
        Node* holder = holders.empty() ? use.node : use.holder;
        holders[controller] = holder;
        weights_[holder] = weights;
        holder->behaviours.push_back(
            fmt::format(R"({{"type": "Morph", "weights": [{}]}})", fmt::join(weights, ", ")));
    }
    const Node* holder = holders[controller];
    if (holder != use.holder) {
        use.holder->behaviours.push_back(fmt::format(R"({{"type": "Morph", "source": {}}})",
                                                     json_string(path(*use.holder, *holder))));
    }
    return holder;
}

std::size_t Rig::weight_count(const Node& node) const {
    const auto found = weights_.find(&node);
    return found == weights_.end() ? 0 : found->second.size();
}

glm::dmat4 Rig::in_metres(glm::dmat4 matrix) const {
    matrix[3] *= glm::dvec4{glm::dvec3{job_.tree.metres_per_unit()}, 1};
    return matrix;
}

// The matrix that the tree put before the node's own: a change of axes, or the parent's shear.
// Siblings share that matrix, so for a node with zero scale it is taken from a sibling.
glm::dmat4 Rig::frame_of(const Node& node) const {
    const auto tells = [](const Node* each) {
        return each->source != nullptr &&
               std::isnormal(glm::determinant(matrix_from(each->source->mTransformation)));
    };
    const std::vector<Node*>& siblings = parents_.at(&node)->children;
    const Node* teller = &node;
    if (!tells(teller)) {
        const auto found = std::ranges::find_if(siblings, tells);
        if (found == siblings.end()) {
            return glm::dmat4{1};
        }
        teller = *found;
    }
    const auto& [position, rotation, scale, shear] = teller->pose;
    return compose(position, rotation, scale) * glm::dmat4{shear} *
           glm::inverse(in_metres(matrix_from(teller->source->mTransformation)));
}

void Rig::add_motion(Tracks& tracks, const Node& node,
                     const std::function<glm::dmat4(double)>& matrix, std::vector<double> keys,
                     Period period) const {
    const glm::dmat4 frame = frame_of(node);
    const auto pose_at = [&](double time) {
        return numbers_of(mirrored_like(decompose(frame * in_metres(matrix(time))), node.pose));
    };
    const AnimationTrack whole = fit({pose_at, std::move(keys), true}, period);
    const auto add = [&](Property property, std::size_t first) {
        const std::vector<float> rest = rest_of(node, property);
        AnimationTrack track = columns_of(whole, first, rest.size());
        const auto near = [](float a, float b) { return std::abs(a - b) < 1e-5F; };
        if (!std::ranges::equal(track.values, rest, near)) {
            tracks[{&node, property}] = std::move(track);
        }
    };
    add(Property::rotation, 0);
    add(Property::position, 4);
    add(Property::scale, 7);
}

std::vector<float> Rig::rest_of(const Node& node, Property property) const {
    const auto& [position, rotation, scale, shear] = node.pose;
    switch (property) {
    case Property::position:
        return {position.x, position.y, position.z};
    case Property::rotation:
        return {rotation.x, rotation.y, rotation.z, rotation.w};
    case Property::scale:
        return {scale.x, scale.y, scale.z};
    default:
        return weights_.at(&node);
    }
}

std::uint32_t Rig::channel_for(const Node& node, Property property) {
    AnimationData& data = job_.model.animation;
    if (animated_.try_emplace(&node, data.nodes.size()).second) {
        data.nodes.push_back(path(job_.tree.root(), node));
    }
    const auto [entry, is_new] = channels_.try_emplace({&node, property}, data.channels.size());
    if (is_new) {
        data.channels.push_back({animated_[&node], property, rest_of(node, property)});
    }
    return entry->second;
}

void Rig::add_clip(const std::string& name, double seconds, Tracks tracks) {
    AnimationClip clip{.seconds = static_cast<float>(std::max(seconds, 0.0))};
    std::vector<std::tuple<std::string, Property, const Node*>> order;
    for (const auto& [target, track] : tracks) {
        const auto [node, property] = target;
        const std::size_t per_key =
            rest_of(*node, property).size() *
            (track.interpolation == AnimationTrack::Interpolation::cubic ? 3 : 1);
        const auto require = [&name = node->name](bool holds, const char* otherwise) {
            if (!holds) {
                throw Error{fmt::format("the keys of '{}' {}", name, otherwise)};
            }
        };
        require(!track.times.empty() && track.values.size() == track.times.size() * per_key,
                "have not one value for each time");
        require(all_finite(track.times) && all_finite(track.values), "are not finite");
        require(std::ranges::is_sorted(track.times), "are not in order of time");
        order.emplace_back(path(job_.tree.root(), *node), property, node);
    }
    if (!std::isfinite(clip.seconds)) {
        throw Error{"its length is not finite"};
    }
    // Sort by path, since addresses differ from one import to the next.
    std::ranges::sort(order);
    for (const auto& [where, property, node] : order) {
        clip.tracks.push_back(std::move(tracks[{node, property}]));
        clip.tracks.back().channel = channel_for(*node, property);
    }
    std::ranges::sort(clip.tracks, {}, &AnimationTrack::channel);

    std::vector<AnimationClip>& clips = job_.model.animation.clips;
    clip.name =
        free_name(name.empty() ? "clip" : ext::valid_utf8(name), [&](const std::string& each) {
            return std::ranges::count(clips, each, &AnimationClip::name) > 0;
        });
    clips.push_back(std::move(clip));
}

}  // namespace troupe::import

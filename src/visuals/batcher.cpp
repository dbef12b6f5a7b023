#include "batcher.hpp"

#include <algorithm>
#include <atomic>

namespace troupe::visuals {
namespace {

/// Unique in the process, since one renderer may draw several worlds.
std::uint64_t new_revision() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

/// Swap-removes an instance from a list that has `stride` elements for each instance.
template <class T>
void move_last_to(std::vector<T>& list, std::size_t index, std::size_t stride) {
    const std::size_t last = list.size() - stride;
    for (std::size_t offset = 0; offset < stride; ++offset) {
        list[(index * stride) + offset] = list[last + offset];
    }
    list.resize(last);
}

/// Returns whether anything changed.
template <class T>
bool overwrite(std::vector<T>& list, std::size_t index, std::span<const T> values) {
    const std::span<T> kept = std::span{list}.subspan(index * values.size(), values.size());
    if (std::ranges::equal(kept, values)) {
        return false;
    }
    std::ranges::copy(values, kept.begin());
    return true;
}

/// Each byte is 0 or 1, so a product gathers the sum of eight in its top byte.
std::size_t count_marks(std::string_view marks) {
    std::size_t count = 0;
    for (std::uint64_t eight = 0; marks.size() >= sizeof eight; marks.remove_prefix(sizeof eight)) {
        std::memcpy(&eight, marks.data(), sizeof eight);
        count += eight * 0x0101010101010101U >> 56U;
    }
    return count + std::ranges::count(marks, char{1});
}

}  // namespace

std::size_t Batcher::Hash::operator()(const Key& key) const {
    return std::hash<const ModelData*>{}(key.model) + (std::size_t{key.part} * 31) +
           (std::hash<const DrawMaterial*>{}(key.material) * 17) +
           std::hash<std::optional<float>>{}(key.state.cutout);
}

Batcher::InstanceId Batcher::add(const Key& key, const std::shared_ptr<const ModelData>& model,
                                 const std::shared_ptr<const DrawMaterial>& material) {
    const auto [entry, is_new] = groups_.try_emplace(key);
    Group& group = entry->second;
    if (is_new) {
        group.key = key;
        group.batch = batches_.size();
        order_.push_back(&group);
        batches_.push_back(
            {.model = model, .part = key.part, .state = key.state, .material = material});
    }
    if (free_ids_.empty()) {
        free_ids_.push_back(static_cast<InstanceId>(places_.size()));
        places_.emplace_back();
    }
    const InstanceId instance_id = free_ids_.back();
    free_ids_.pop_back();

    DrawBatch& batch = batches_[group.batch];
    const auto index = static_cast<std::uint32_t>(group.instance_ids.size());
    places_[instance_id] = {&group, index};
    group.instance_ids.push_back(instance_id);
    group.marked.resize(std::max(group.marked.size(), group.instance_ids.size()));
    group.mark(index);
    batch.instances.emplace_back();
    group.instances = batch.instances.data();
    batch.joints.resize(batch.joints.size() + key.joint_count, glm::mat4x3{1});
    batch.morph_weights.resize(batch.morph_weights.size() + key.weight_count);
    return instance_id;
}

void Batcher::remove(InstanceId instance_id) {
    const auto [group, index] = places_[instance_id];
    DrawBatch& batch = batches_[group->batch];
    places_[group->instance_ids.back()].index = index;
    move_last_to(group->instance_ids, index, 1);
    move_last_to(batch.instances, index, 1);
    move_last_to(batch.joints, index, group->key.joint_count);
    move_last_to(batch.morph_weights, index, group->key.weight_count);
    group->mark(index);
    free_ids_.push_back(instance_id);
}

void Batcher::write(InstanceId instance_id, std::span<const glm::mat4x3> joints,
                    std::span<const float> weights) {
    const auto [group, index] = places_[instance_id];
    DrawBatch& batch = batches_[group->batch];
    const bool joints_differ = overwrite(batch.joints, index, joints);
    if (overwrite(batch.morph_weights, index, weights) || joints_differ) {
        group->mark(index);
    }
}

void Batcher::finish() {
    std::size_t kept = 0;
    for (Group* group : order_) {
        if (group->instance_ids.empty()) {
            groups_.erase(Key{group->key});
            continue;
        }
        if (group->batch != kept) {
            batches_[kept] = std::move(batches_[group->batch]);
            group->batch = kept;
        }
        if (group->has_marks) {
            revise(*group, batches_[kept]);
        }
        order_[kept++] = group;
    }
    order_.resize(kept);
    batches_.resize(kept);
}

void Batcher::revise(Group& group, DrawBatch& batch) {
    const std::size_t size = group.instance_ids.size();
    const std::string_view marks{reinterpret_cast<const char*>(group.marked.data()), size};
    const bool most = 2 * count_marks(marks) > size;
    batch.changed.clear();
    for (auto index = most ? size : marks.find(char{1}); index < size;
         index = marks.find(char{1}, index + 1)) {
        batch.changed.push_back(static_cast<std::uint32_t>(index));
    }
    batch.previous_revision = most ? 0 : batch.revision;
    batch.revision = new_revision();

    std::ranges::fill(group.marked, 0);
    group.has_marks = false;
}

}  // namespace troupe::visuals

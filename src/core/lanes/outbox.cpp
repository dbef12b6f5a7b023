#include "world/engine.hpp"

namespace troupe::core {

void Outbox::open(std::uint32_t lane) {
    bundles_.resize(std::max<std::size_t>(bundles_.size(), lane + 1));
    if (!bundles_[lane]) {
        bundles_[lane] = std::make_unique<Bundle>();
    }
    bundles_[lane]->listed = true;
    destinations_.push_back(lane);
}

void Outbox::push(std::uint32_t lane, EntryKind kind, Key target) {
    ++size_;
    bundle(lane).queue.push(kind, target);
}

void Outbox::note(std::uint32_t lane, Origin origin) {
    Bundle& noted = bundle(lane);
    noted.origins.emplace_back(noted.queue.size(), std::move(origin));
}

void Outbox::hand_over(Engine& engine) {
    for (const std::uint32_t number : destinations_) {
        Bundle& share = *bundles_[number];
        Lane& lane = engine.lanes().at(number);
        for (auto& [index, origin] : share.origins) {
            engine.tracer()->note(lane, std::move(origin), index);
        }
        lane.queue().take_all(share.queue);
        share.origins.clear();
        share.listed = false;
    }
    destinations_.clear();
    size_ = 0;
}

}  // namespace troupe::core

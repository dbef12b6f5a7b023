#include "world/engine.hpp"

namespace troupe::core {

void Outbox::open(std::uint32_t lane) {
    by_lane_.resize(std::max<std::size_t>(by_lane_.size(), lane + 1));
    if (!by_lane_[lane]) {
        by_lane_[lane] = std::make_unique<Destination>();
    }
    by_lane_[lane]->listed = true;
    destinations_.push_back(lane);
}

void Outbox::push(std::uint32_t lane, EntryKind kind, Key target) {
    ++size_;
    destination(lane).queue.push(kind, target);
}

void Outbox::note(std::uint32_t lane, Origin origin) {
    Destination& noted = destination(lane);
    noted.origins.emplace_back(noted.queue.size(), std::move(origin));
}

void Outbox::hand_over(Engine& engine) {
    for (const std::uint32_t number : destinations_) {
        Destination& outgoing = *by_lane_[number];
        Lane& lane = engine.lanes().at(number);
        for (auto& [index, origin] : outgoing.origins) {
            engine.tracer()->note(lane, std::move(origin), index);
        }
        lane.queue().take_all(outgoing.queue);
        outgoing.origins.clear();
        outgoing.listed = false;
    }
    destinations_.clear();
    size_ = 0;
}

}  // namespace troupe::core

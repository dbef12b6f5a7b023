#include "core/engine.hpp"

namespace troupe::detail {

void Outbox::open(std::uint32_t lane) {
    bundles_.resize(std::max<std::size_t>(bundles_.size(), lane + 1));
    destinations_.push_back(lane);
}

void Outbox::push(std::uint32_t lane, Errand errand, Key target) {
    store_.push(errand, target);
    bundle(lane).entries.push_back(&store_.back());
}

void Outbox::note(std::uint32_t lane, Origin origin) {
    Bundle& noted = bundle(lane);
    noted.origins.emplace_back(noted.entries.size(), std::move(origin));
}

void Outbox::hand_over(Lane& lane) {
    if (lane.number >= bundles_.size()) {
        return;
    }
    Bundle& share = bundles_[lane.number];
    for (auto& [index, origin] : share.origins) {
        lane.engine.tracer->note(lane, std::move(origin), index);
    }
    for (Envelope* entry : share.entries) {
        if (entry->offset == 0) {
            lane.queue.push(entry->errand, entry->target);
        } else {
            const meta::MessageDescription& type = message_with_id(entry->type);
            type.move(lane.queue.push(entry->errand, entry->target, entry->from(), type),
                      entry->message());
        }
    }
}

void Outbox::clear() {
    for (const std::uint32_t lane : destinations_) {
        bundles_[lane].entries.clear();
        bundles_[lane].origins.clear();
    }
    destinations_.clear();
    store_.clear();
}

}  // namespace troupe::detail

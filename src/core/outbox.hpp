#pragma once

// What a lane has sent to other lanes since the last exchange.

#include "core/message_queue.hpp"
#include "core/tracer.hpp"

#include <vector>

namespace troupe::detail {

class Outbox {
public:
    /// Gives the place where the caller must construct the message.
    void* push(std::uint32_t lane, Errand errand, Key target, Address sender,
               const meta::MessageDescription& type) {
        void* place = store_.push(errand, target, sender, type);
        bundle(lane).entries.push_back(&store_.back());
        return place;
    }

    void push(std::uint32_t lane, Errand errand, Key target);
    /// For the trace: where the entry that is about to be pushed comes from.
    void note(std::uint32_t lane, Origin origin);

    [[nodiscard]] std::size_t size() const { return store_.size(); }
    [[nodiscard]] bool has_any_for(std::uint32_t lane) const {
        return lane < bundles_.size() && !bundles_[lane].entries.empty();
    }
    /// The lanes that it has something for.
    [[nodiscard]] const std::vector<std::uint32_t>& destinations() const { return destinations_; }

    /// Moves that lane's share into its queue. Lanes may do so side by side.
    void hand_over(Lane& lane);
    void clear();

private:
    struct Bundle {
        std::vector<Envelope*> entries;
        /// With the index of their entry.
        std::vector<std::pair<std::size_t, Origin>> origins;
    };

    Bundle& bundle(std::uint32_t lane) {
        if (!has_any_for(lane)) [[unlikely]] {
            open(lane);
        }
        return bundles_[lane];
    }
    void open(std::uint32_t lane);

    MessageQueue store_;
    std::vector<Bundle> bundles_;
    std::vector<std::uint32_t> destinations_;
};

}  // namespace troupe::detail

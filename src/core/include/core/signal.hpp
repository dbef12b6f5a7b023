#pragma once

#include <troupe/ext/hooks.hpp>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace troupe::core {

/// The listeners of one hook. Lanes may emit in parallel, but connecting needs them stopped.
template <class... Arguments>
class Signal {
public:
    using Listener = std::function<void(Arguments...)>;

    /// `label` names the listener in errors.
    ext::Connection connect(Listener listener, std::string label = {}) {
        auto kept = std::make_shared<const Entry>(Entry{std::move(listener), std::move(label)});
        listeners_.push_back(kept);
        return ext::Connection{std::move(kept)};
    }
    [[nodiscard]] bool empty() const { return listeners_.empty(); }
    /// Call this only while nothing is emitting.
    void forget_disconnected() {
        std::erase_if(listeners_, [](const auto& listener) { return listener.expired(); });
    }

    /// `failed` is called with the label of each listener that throws, in the catch block.
    void emit(const auto& failed, Arguments... arguments) const {
        // By index, since a listener may connect another.
        for (std::size_t index = 0; index < listeners_.size(); ++index) {
            if (const std::shared_ptr<const Entry> entry = listeners_[index].lock()) {
                try {
                    entry->listener(arguments...);
                } catch (...) {
                    failed(entry->label);
                }
            }
        }
    }

private:
    struct Entry {
        Listener listener;
        std::string label;
    };

    std::vector<std::weak_ptr<const Entry>> listeners_;
};

}  // namespace troupe::core

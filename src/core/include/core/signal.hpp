#pragma once

#include <troupe/ext/hooks.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace troupe::core {

/// The listeners of one hook. Lanes may emit in parallel, but connecting needs them stopped.
template <class... Arguments>
class Signal {
public:
    using Listener = std::function<void(Arguments...)>;

    ext::Connection connect(Listener listener) {
        auto kept = std::make_shared<const Listener>(std::move(listener));
        listeners_.push_back(kept);
        return ext::Connection{std::move(kept)};
    }
    [[nodiscard]] bool empty() const { return listeners_.empty(); }
    /// Call this only while nothing is emitting.
    void forget_disconnected() {
        std::erase_if(listeners_, [](const auto& listener) { return listener.expired(); });
    }

    /// `failed` is called in the catch block of each listener that throws.
    void emit(const auto& failed, Arguments... arguments) const {
        // By index, since a listener may connect another.
        for (std::size_t index = 0; index < listeners_.size(); ++index) {
            if (const std::shared_ptr<const Listener> listener = listeners_[index].lock()) {
                try {
                    (*listener)(arguments...);
                } catch (...) {
                    failed();
                }
            }
        }
    }

private:
    std::vector<std::weak_ptr<const Listener>> listeners_;
};

}  // namespace troupe::core

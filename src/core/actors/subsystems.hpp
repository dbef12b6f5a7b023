#pragma once

#include "core/access.hpp"
#include "core/catalog.hpp"

#include <functional>
#include <span>
#include <vector>

namespace troupe::core {

struct StartedSubsystem {
    /// Null until it has started.
    Subsystem* subsystem = nullptr;
    /// Its fields when it was new, in the order of `Type::fields`.
    std::vector<Value> defaults{};
};

/// Starts a world's subsystems when they are first needed. Each lives on a hidden actor of the main
/// lane.
class Subsystems {
public:
    explicit Subsystems(Engine& engine);

    /// See `core::start_subsystem`. It does not settle.
    Subsystem& start(const Type& type, const std::function<void(Subsystem&)>& prepare = {});
    void start_needed(const Type& type) {
        for (const Type* needed : type.subsystems) {
            if (started(*needed).subsystem == nullptr) {
                start(*needed);
            }
        }
    }
    [[nodiscard]] const StartedSubsystem& started(const Type& type) const {
        return by_type_[type.index];
    }
    [[nodiscard]] std::span<Subsystem* const> start_order() const { return start_order_; }

    /// Catches up with the catalog, after types have joined or been replaced.
    void follow_types();
    /// These two go from the newest to the oldest.
    void stop_all();
    void destroy_all();

private:
    Engine& engine_;
    std::vector<StartedSubsystem> by_type_;
    std::vector<Subsystem*> start_order_;
};

}  // namespace troupe::core

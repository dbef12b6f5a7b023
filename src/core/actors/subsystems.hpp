#pragma once

#include "core/access.hpp"
#include "core/catalog.hpp"

#include <functional>
#include <span>
#include <vector>

namespace troupe::core {

struct StartedSubsystem {
    /// Null until the subsystem has started.
    Subsystem* subsystem = nullptr;
    /// The subsystem's initial field values, in the order of `Type::fields`.
    std::vector<Value> defaults{};
};

/// Starts a world's subsystems when they are first needed. Each lives on a hidden actor of the main
/// lane.
class Subsystems {
public:
    explicit Subsystems(Engine& engine);

    /// See `core::start_subsystem`. It does not settle.
    Subsystem& start(const Type& type, const std::function<void(Subsystem&)>& prepare = {});
    void start_needed(const Type& type) { start_all(type.subsystems); }
    void start_all(std::span<const Type* const> types) {
        for (const Type* needed : types) {
            if (started(*needed).subsystem == nullptr) {
                start(*needed);
            }
        }
    }
    [[nodiscard]] const StartedSubsystem& started(const Type& type) const {
        return by_type_[type.index];
    }
    [[nodiscard]] std::span<Subsystem* const> start_order() const { return start_order_; }

    /// Updates the tables after types have been added to the catalog or replaced.
    void follow_types();
    /// Both go from the newest subsystem to the oldest.
    void stop_all();
    void destroy_all();

private:
    Engine& engine_;
    std::vector<StartedSubsystem> by_type_;
    std::vector<Subsystem*> start_order_;
};

}  // namespace troupe::core

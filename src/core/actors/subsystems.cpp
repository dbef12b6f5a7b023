#include "core/exclusive_lock.hpp"
#include "reflect/dynamic_type.hpp"
#include "world/engine.hpp"

namespace troupe::core {

Subsystems::Subsystems(Engine& engine) : engine_{engine}, by_type_(engine.catalog().type_count()) {}

Subsystem& Subsystems::start(const Type& type, const std::function<void(Subsystem&)>& prepare) {
    StartedSubsystem& entry = by_type_[type.index];
    if (entry.subsystem != nullptr && !prepare) {
        return *entry.subsystem;
    }
    const ExclusiveLock lock{engine_.world()};
    Lane& main = engine_.main();
    const Callbacks::Deferral deferral{main.callbacks()};
    if (entry.subsystem == nullptr) {
        start_needed(type);
    }
    if (entry.subsystem != nullptr) {
        if (prepare) {
            prepare(*entry.subsystem);
        }
        return *entry.subsystem;
    }
    auto& made = static_cast<Subsystem&>(
        main.composer().create_subsystem(type, first_subsystem_serial + type.index));
    entry.subsystem = &made;
    start_order_.push_back(&made);
    run_attach(*type.description, made);
    for (const meta::Field* field : type.fields) {
        entry.defaults.push_back(read_field(*field, &made));
    }
    try {
        if (prepare) {
            prepare(made);
        }
    } catch (...) {
        main.lifecycle().start(made);
        throw;
    }
    main.lifecycle().start(made);
    return made;
}

void Subsystems::follow_types() {
    by_type_.resize(engine_.catalog().type_count());
    for (const Subsystem* subsystem : start_order_) {
        const Type& type = engine_.catalog().type_of(*subsystem);
        if (const DynamicType* dynamic = type.description->owner) {
            std::vector<Value>& defaults = by_type_[type.index].defaults;
            defaults = dynamic->initial_values();
            defaults.insert(defaults.begin(), true);
        }
    }
}

void Subsystems::stop_all() {
    for (std::size_t index = start_order_.size(); index-- > 0;) {
        engine_.main().lifecycle().stop(*start_order_[index]);
    }
}

void Subsystems::destroy_all() {
    for (; !start_order_.empty(); start_order_.pop_back()) {
        Subsystem& newest = *start_order_.back();
        engine_.main().pool(engine_.catalog().type_of(newest)).destroy(newest);
    }
}

}  // namespace troupe::core

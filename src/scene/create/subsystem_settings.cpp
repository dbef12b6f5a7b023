#include "create/subsystem_settings.hpp"

#include "create/builder.hpp"

namespace troupe::scene {

SubsystemSettings::~SubsystemSettings() {
    // The load has already failed, so if a setter refuses its old value, the new value just stays.
    Faults refused;
    for (; !previous_.empty(); previous_.pop_back()) {
        assign(previous_.back(), *core::started_subsystem(world_, *previous_.back().type), refused);
    }
}

void SubsystemSettings::write_plain() {
    for (const auto& named : plan_.subsystems) {
        const auto prepare = [&](Subsystem& subsystem) {
            for (const Assignment& setting : plan_.settings) {
                if (setting.type == named.first && !setting.references) {
                    write(setting, subsystem);
                }
            }
        };
        faults_.attempt(named.second,
                        [&] { core::start_subsystem(world_, *named.first, prepare); });
    }
}

void SubsystemSettings::write_references() {
    for (const Assignment& setting : plan_.settings) {
        Subsystem* subsystem = core::started_subsystem(world_, *setting.type);
        if (setting.references && subsystem != nullptr) {
            write(setting, *subsystem);
        }
    }
}

void SubsystemSettings::write(const Assignment& setting, Behaviour& subsystem) {
    previous_.push_back(
        {setting.type, setting.field, ext::read_field(*setting.field, &subsystem), setting.place});
    assign(setting, subsystem, faults_);
}

}  // namespace troupe::scene

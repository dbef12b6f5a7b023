#include "live/settings.hpp"

#include "core/actors.hpp"
#include "core/clock.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "create/scene_state.hpp"
#include "live/comparison.hpp"
#include "live/revision.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

void write(World& world, const Assignment& setting, Behaviour& subsystem) {
    std::vector<Assignment>& replaced = scene_state(world).replaced_settings;
    if (assignment_to(replaced, *setting.type, *setting.field) == nullptr) {
        replaced.push_back({setting.type, setting.field,
                            ext::read_field(*setting.field, &subsystem), setting.place});
    }
    ext::write_field(*setting.field, &subsystem, setting.value, subsystem.actor());
}

void take_back(World& world, const ScenePlan& old, const ScenePlan& fresh, Faults& faults) {
    if (old.seed != fresh.seed) {
        core::offer_seed(world, fresh.seed.value_or(0));
    }
    if (old.steps_per_second != fresh.steps_per_second) {
        core::offer_steps_per_second(
            world, fresh.steps_per_second.value_or(core::Clock{}.steps_per_second));
    }
    for (const Assignment& setting : old.settings) {
        const Assignment* below =
            assignment_to(scene_state(world).replaced_settings, *setting.type, *setting.field);
        Subsystem* subsystem = core::started_subsystem(world, *setting.type);
        if (below != nullptr && subsystem != nullptr &&
            assignment_to(fresh.settings, *setting.type, *setting.field) == nullptr) {
            attempt_live(faults, setting.place, [&] { write(world, *below, *subsystem); });
        }
    }
}

}  // namespace

bool same_settings(const ScenePlan& a, const ScenePlan& b) {
    const auto type = [](const auto& named) { return named.first; };
    return a.seed == b.seed && a.steps_per_second == b.steps_per_second &&
           std::ranges::equal(a.subsystems, b.subsystems, {}, type, type) &&
           std::ranges::equal(a.settings, b.settings, [](const Assignment& x, const Assignment& y) {
               return x.type == y.type && x.field == y.field && same(x.value, y.value);
           });
}

void revise_settings(World& world, const ScenePlan& old, const ScenePlan& fresh, bool references,
                     Faults& faults) {
    if (!references) {
        take_back(world, old, fresh, faults);
    }
    for (const auto& named : fresh.subsystems) {
        const auto prepare = [&](Subsystem& subsystem) {
            for (const Assignment& setting : fresh.settings) {
                const Assignment* was = assignment_to(old.settings, *setting.type, *setting.field);
                if (setting.type == named.first && setting.references == references &&
                    (was == nullptr || !same(was->value, setting.value))) {
                    attempt_live(faults, setting.place, [&] { write(world, setting, subsystem); });
                }
            }
        };
        attempt_live(faults, named.second,
                     [&] { core::start_subsystem(world, *named.first, prepare); });
    }
}

}  // namespace troupe::scene

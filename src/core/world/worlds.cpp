#include "core/worlds.hpp"

#include "core/exclusive_lock.hpp"
#include "core/parts.hpp"
#include "reflect/registry_data.hpp"
#include "world/engine.hpp"

#include <troupe/core/module.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/parallel.hpp>

#include <fmt/core.h>

namespace troupe::core {

std::unique_ptr<SceneServices>& scene_services(World& world) {
    return Access::engine(world).scene_services();
}

void deliver_input(World& world, Actor actor, AnyMessage& message) {
    Engine& engine = Access::engine(world);
    Lane* lane = lane_of(actor);
    if (lane == nullptr || &lane->engine() != &engine) {
        engine.main().router().count_dropped();
        return;
    }
    if (engine.scene_services()) {
        engine.scene_services()->note_input(actor, message);
    }
    engine.hooks().emit(engine.hooks().input, actor, message);
    const CauseScope cause_scope{lane->router().cause_of(Cause::unknown, {}, address_of(actor),
                                                         *message.type(), message.data())};
    lane->deliverer().deliver(Access::key(actor), {}, *message.type(), message.data());
}

std::optional<std::uint64_t> chosen_seed(const World& world) {
    return Access::engine(world).options().seed;
}

const Catalog& catalog_of(const World& world) {
    return Access::engine(world).catalog();
}

void offer_seed(World& world, std::uint64_t seed) {
    Engine& engine = Access::engine(world);
    if (!engine.options().seed) {
        engine.lanes().set_seed(seed);
    }
}

void offer_steps_per_second(World& world, double rate) {
    Engine& engine = Access::engine(world);
    engine.clock().set_rate(engine.options().steps_per_second.value_or(rate));
}

Subsystem& start_subsystem(World& world, const Type& type,
                           const std::function<void(Subsystem&)>& prepare) {
    Engine& engine = Access::engine(world);
    const bool was_started = engine.subsystems().started(type).subsystem != nullptr;
    Subsystem& subsystem = engine.subsystems().start(type, prepare);
    if (!was_started) {
        engine.conclude();
    }
    return subsystem;
}

Subsystem* started_subsystem(const World& world, const Type& type) {
    return Access::engine(world).subsystems().started(type).subsystem;
}

void refuse_user_file(std::string_view name) {
    throw Error{fmt::format(R"("{}" needs the game's id; add "game": {{"id": "my-game"}} to the )"
                            "first scene",
                            name)};
}

void replay_until(World& world, std::uint64_t step) {
    Access::engine(world).stepper().replay_until(step);
}

std::uint64_t replay_end(const World& world) {
    return Access::engine(world).stepper().replay_end();
}

std::uint32_t generation_of(const World& world) {
    return Access::engine(world).main().anchor()->age;
}

void stop_world(World& world) {
    Access::engine(world).stop();
}

void mark_as_trial(World& world) {
    Access::engine(world).lanes().mark_as_trial();
}

bool is_trial(const World& world) {
    return Access::engine(world).lanes().is_trial();
}

std::span<Subsystem* const> started_subsystems(const World& world) {
    return Access::engine(world).subsystems().start_order();
}

void run_task(World& world, std::function<void()> task) {
    Access::engine(world).inbox().run(std::move(task));
}

void copy_bindings(World& world) {
    Access::engine(world).bindings().copy_all();
}

bool is_outermost(const World& world) {
    return Access::engine(world).stepper().is_outermost();
}

void require_outermost(const World& world, const char* call) {
    Access::engine(world).stepper().require_outermost(call);
}

void conclude(World& world) {
    Access::engine(world).conclude();
}

Deferral::Deferral(World& world) : engine_{Access::engine(world)} {
    engine_.main().callbacks().begin_deferral();
}

Deferral::~Deferral() {
    engine_.main().callbacks().end_deferral();
}

}  // namespace troupe::core

namespace troupe::ext {

using core::catalog_of;
using detail::Access;

const Registry& registry_of(const World& world) {
    return catalog_of(world).registry();
}

const meta::BehaviourDescription& behaviour_named(const World& world, std::string_view name) {
    const auto subsystems = catalog_of(world).subsystems();
    const auto found = std::ranges::find(subsystems, name, &core::Type::name);
    return *(found != subsystems.end() ? **found : catalog_of(world).behaviour(name)).description;
}

const meta::MessageDescription& message_named(const World& world, std::string_view name) {
    return catalog_of(world).message(name);
}

const std::string& name_in_files(const World& world, const meta::BehaviourDescription& type) {
    return catalog_of(world).type(type).name;
}

std::vector<const meta::BehaviourDescription*> needs_of(const World& world,
                                                        const meta::BehaviourDescription& type) {
    return Access::data(registry_of(world))
        .types.needs.direct(*catalog_of(world).type(type).description);
}

std::vector<std::string> module_path_of(const World& world) {
    return module_path(catalog_of(world).module_folders());
}

unsigned lane_count(const World& world) {
    return static_cast<unsigned>(Access::engine(world).lanes().size());
}

bool is_stepping(const World& world) {
    return Access::engine(world).stepper().stepping();
}

bool is_starting(const World& world) {
    if (in_parallel_work()) {
        return false;
    }
    Behaviour* running =
        Access::engine(world).main().here().callbacks().activity().progress.current;
    return running != nullptr && Access::bits(*running).stage() == detail::Stage::starting;
}

bool lanes_are_running(const World& world) {
    return Access::engine(world).exchange().buffering();
}

bool is_paused_step(const World& world) {
    return Access::engine(world).stepper().in_paused_step();
}

std::vector<void*> find_interfaces(World& world, std::string_view name, Start start) {
    std::vector<void*> found;
    for (const core::Type* type : catalog_of(world).subsystems()) {
        const std::vector<meta::Interface>& all = type->description->interfaces;
        const auto provided = std::ranges::find(all, name, &meta::Interface::name);
        if (provided != all.end() &&
            (start == Start::yes || core::started_subsystem(world, *type) != nullptr)) {
            found.push_back(provided->cast(Access::subsystem(world, *type->description)));
        }
    }
    return found;
}

std::string CodeSource::asset(const std::string& path, bool /*may_be_absent*/) {
    if (!path.starts_with(core::user_scheme)) {
        return path;
    }
    if (!Access::engine(world_).scene_services()) {
        core::refuse_user_file(path);
    }
    return Access::engine(world_).scene_services()->user_file(path);
}

Prefab CodeSource::prefab(const std::string& name) {
    return Access::engine(world_).scene_services()
               ? Access::engine(world_).scene_services()->prefab(name)
               : ValueSource::prefab(name);
}

const meta::BehaviourDescription& subsystem_named(const World& world, std::string_view name) {
    return *core::catalog_of(world).subsystem(name).description;
}

void exclusively(const World& world, const std::function<void()>& work) {
    const core::ExclusiveLock lock{world};
    work();
}

const meta::FieldType& type_of_property(const World& world, std::string_view path,
                                        std::string_view property) {
    const core::Catalog& catalog = core::catalog_of(world);
    const core::Property found = catalog.property(path, property);
    return *(found.part.empty() ? found.field->type : core::described_part(found).type);
}

}  // namespace troupe::ext

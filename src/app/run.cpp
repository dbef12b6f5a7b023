#include <troupe/app/run.hpp>

#include "core/text.hpp"
#include "verbs.hpp"

#include <troupe/core/module.hpp>
#include <troupe/scene/scene.hpp>

namespace troupe {
namespace {

app::Status perform(Registry registry, const app::Command& command) {
    for (const std::string& warning : load_modules(registry, module_path(command.module_folders))) {
        detail::print_log("warning: " + warning);
    }
    return std::visit([&](const auto& verb) { return app::perform(registry, verb); }, command.verb);
}

}  // namespace

int run(const Registry& registry, int argc, const char* const* argv) {
    try {
        const auto parsed = app::parse_command_line(argc, argv);
        const auto* command = std::get_if<app::Command>(&parsed);
        return static_cast<int>(command != nullptr ? perform(registry, *command)
                                                   : std::get<app::Status>(parsed));
    } catch (const SceneError& error) {
        for (const Fault& fault : error.faults()) {
            detail::print_log(fault.text());
        }
    } catch (const std::exception& error) {
        detail::print_log(std::string{"error: "} + error.what());
    }
    return static_cast<int>(app::Status::failure);
}

}  // namespace troupe

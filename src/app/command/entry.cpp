#include <troupe/app/run.hpp>

#include "base/text.hpp"
#include "verbs/verbs.hpp"

#include <troupe/core/module.hpp>
#include <troupe/scene/scene.hpp>

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>

namespace troupe {
namespace {

/// Exits at once when memory runs out, because any further work would fail too. The recording is
/// complete up to the last step, and the other outputs' existing files are untouched.
class EndOnOutOfMemory {
public:
    EndOnOutOfMemory() = default;
    EndOnOutOfMemory(const EndOnOutOfMemory&) = delete;
    EndOnOutOfMemory& operator=(const EndOnOutOfMemory&) = delete;
    ~EndOnOutOfMemory() { std::set_new_handler(before_); }

private:
    [[noreturn]] static void end() {
        // Never unlocked: a second thread blocks here until the process exits.
        static std::mutex once;
        once.lock();
        for (const std::string_view part :
             {std::string_view{"error: "}, base::out_of_memory_text, std::string_view{"\n"}}) {
            static_cast<void>(std::fwrite(part.data(), 1, part.size(), stderr));
        }
        std::_Exit(static_cast<int>(app::Status::failure));
    }

    std::new_handler before_ = std::set_new_handler(end);
};

app::Status perform(Registry registry, const app::Command& command) {
    for (const std::string& warning : load_modules(registry, module_path(command.module_folders))) {
        base::print_log("warning: " + warning);
    }
    return std::visit([&](const auto& verb) { return app::perform(registry, verb); }, command.verb);
}

}  // namespace

int run(const Registry& registry, int argc, const char* const* argv) {
    const EndOnOutOfMemory guard;
    try {
        const auto parsed = app::parse_command_line(argc, argv);
        const auto* command = std::get_if<app::Command>(&parsed);
        return static_cast<int>(command != nullptr ? perform(registry, *command)
                                                   : std::get<app::Status>(parsed));
    } catch (const SceneError& error) {
        for (const Fault& fault : error.faults()) {
            base::print_log(fault.text());
        }
    } catch (const std::exception& error) {
        base::print_log(std::string{"error: "} + error.what());
    }
    return static_cast<int>(app::Status::failure);
}

}  // namespace troupe

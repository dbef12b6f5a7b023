#include "running/watch.hpp"

#include <troupe/ext/fault_screen.hpp>
#include <troupe/ext/interfaces.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::app {
namespace {

constexpr std::size_t most_shown = 4;
constexpr std::size_t line_bytes = 100;

/// Returns the first line of a fault, without the file's folder, wrapped to fit a window.
std::string for_screen(std::string_view text) {
    text = text.substr(0, text.find('\n'));
    text.remove_prefix(text.substr(0, text.find(": ")).rfind('/') + 1);
    std::string lines;
    while (text.size() > line_bytes) {
        std::size_t end = text.rfind(' ', line_bytes);
        end = end == 0 || end == std::string_view::npos ? line_bytes : end;
        while (end < text.size() && base::is_continuation(text[end])) {
            ++end;
        }
        lines += fmt::format("{}\n   ", text.substr(0, end));
        text.remove_prefix(end);
    }
    return lines.append(text);
}

std::string caption_for(const std::vector<std::string>& errors) {
    std::string caption;
    for (std::size_t at = 0; at < std::min(errors.size(), most_shown); ++at) {
        caption += (at == 0 ? "" : "\n") + for_screen(errors[at]);
    }
    if (errors.size() > most_shown) {
        caption += fmt::format("\nand {} more, in the log", errors.size() - most_shown);
    }
    return caption;
}

}  // namespace

Watch::Watch(World& world, const std::string& file) : world_{world}, scene_{world, file} {
    report();
}

void Watch::poll() {
    if (scene_.poll()) {
        world_.log(Severity::info, "reloaded " + scene_.file());
    }
    report();
}

// Prints directly, because the world's log would count an error against the run even after the user
// has fixed it.
void Watch::report() {
    std::set<std::string> present;
    std::vector<std::string> errors;
    const auto note = [&](const std::string& text, Severity severity) {
        if (present.insert(text).second && !logged_.contains(text)) {
            base::print_log(text);
        }
        if (severity == Severity::error) {
            errors.push_back(text);
        }
    };
    for (const Fault& fault : scene_.faults()) {
        note(fault.text(), fault.severity);
    }
    if (auto* screen = ext::find<ext::FaultScreen>(world_, ext::Start::no)) {
        screen->holds_faults = true;
        for (const std::string& fault : screen->shader_faults) {
            note(fault, Severity::error);
        }
        screen->caption = caption_for(errors);
    }
    logged_ = std::move(present);
    failing_ = !errors.empty();
}

}  // namespace troupe::app

#include "scene/faults.hpp"

#include "base/text.hpp"
#include "scene/file_paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace troupe {
namespace {

std::string position_of(const Fault& fault) {
    return fault.line == 0 ? fault.file
                           : fmt::format("{}:{}:{}", fault.file, fault.line, fault.column);
}

std::string text_of(const std::vector<Fault>& faults) {
    std::string text;
    for (const Fault& fault : faults) {
        text += text.empty() ? "" : "\n";
        text += fault.text();
    }
    return text;
}

}  // namespace

std::string Fault::text() const {
    const char* kind = severity == Severity::error     ? "error"
                       : severity == Severity::warning ? "warning"
                                                       : "note";
    std::string text =
        fmt::format("{}: {}: {}", base::printable(position_of(*this)), kind, message);
    if (!excerpt.empty()) {
        // The line and its caret move together.
        const std::size_t caret = excerpt.find('\n') + 1;
        const char* indent = excerpt[0] == ' ' && excerpt[caret] == ' ' ? "" : "  ";
        text +=
            fmt::format("\n{0}{1}{0}{2}", indent, excerpt.substr(0, caret), excerpt.substr(caret));
    }
    return base::log_entry(text);
}

SceneError::SceneError(std::vector<Fault> faults)
    : Error{text_of(faults)},
      faults_{std::make_shared<const std::vector<Fault>>(std::move(faults))} {}

namespace scene {

void log_faults(World& world, const std::vector<Fault>& faults) {
    for (const Fault& fault : faults) {
        world.log(fault.severity, fault.text());
    }
}

void Faults::error(const Place& place, std::string message) {
    if (errors_ < most_faults) {
        add(Severity::error, place, std::move(message));
    }
}

void Faults::warn(const Place& place, std::string message) {
    if (faults_.size() - errors_ < most_faults) {
        add(Severity::warning, place, std::move(message));
    }
}

void Faults::add(Severity severity, const Place& place, std::string message) {
    if (seen_.emplace(place.source, place.offset, message).second) {
        faults_.push_back(
            {.severity = severity, .file = place.source->file(), .message = std::move(message)});
        if (place.offset != Place::whole_file) {
            Fault& fault = faults_.back();
            json::Location location = place.source->locate(place.offset);
            fault.line = location.line;
            fault.column = location.column;
            fault.excerpt = std::move(location.excerpt);
        }
        errors_ += severity == Severity::error ? 1 : 0;
    }
}

std::vector<Fault> Faults::list() const {
    std::map<std::string_view, std::size_t> files;
    for (const Fault& fault : faults_) {
        files.emplace(fault.file, files.size());
    }
    std::vector<Fault> sorted = faults_;
    std::ranges::stable_sort(sorted, {}, [&](const Fault& fault) {
        return std::tuple{files.at(fault.file), fault.line, fault.column};
    });
    if (errors_ >= most_faults) {
        sorted.push_back({.file = sorted.back().file,
                          .message = fmt::format("stopped after {} errors", most_faults)});
    }
    return sorted;
}

void Faults::give_up(const Place& place, std::string message) {
    add(Severity::error, place, std::move(message));
    throw SceneError{list()};
}

void Faults::add_elsewhere(const Faults& other) {
    // Two loads may have reached one file by different paths.
    const auto place = [](const Fault& fault) {
        return std::tuple{full_path(fault.file), fault.line, fault.column};
    };
    std::set<std::invoke_result_t<decltype(place), Fault>> known;
    std::ranges::transform(faults_, std::inserter(known, known.end()), place);
    for (const Fault& fault : other.faults_) {
        if (!known.contains(place(fault))) {
            faults_.push_back(fault);
            errors_ += fault.severity == Severity::error ? 1 : 0;
        }
    }
}

void Faults::add_all(const Faults& other) {
    faults_.insert(faults_.end(), other.faults_.begin(), other.faults_.end());
    errors_ += other.errors_;
}

void Faults::throw_if_failed() const {
    if (failed()) {
        throw SceneError{list()};
    }
}

}  // namespace scene
}  // namespace troupe

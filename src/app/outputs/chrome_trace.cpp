#include "outputs/chrome_trace.hpp"

#include "core/profile.hpp"
#include "json/writer.hpp"

#include <ostream>

namespace troupe::app {
namespace {

void write_event(std::ostream& out, Value::Map event) {
    event.emplace_back("pid", 1);
    std::string text = ",\n";
    json::append_json(text, Value{std::move(event)});
    out << text;
}

double microseconds(std::chrono::steady_clock::duration time) {
    return std::chrono::duration<double, std::micro>{time}.count();
}

const core::ProfileClock::time_point program_start = core::ProfileClock::now();

}  // namespace

ChromeTrace::ChromeTrace(World& world, std::ostream& out) : world_{world}, out_{out} {
    out_ << R"({"traceEvents": [{"name": "process_name", "ph": "M", "pid": 1, )"
         << R"("args": {"name": "Troupe"}})";
    core::set_profile_sink(
        world_, [this](const std::string* lane, std::span<const core::ProfileSpan> spans) {
            const std::size_t thread = row(lane == nullptr ? "world" : "lane " + *lane);
            for (const core::ProfileSpan& span : spans) {
                Value::Map details{{"step", world_.steps()}};
                if (span.calls > 0) {
                    details.emplace_back("calls", span.calls);
                }
                write_event(out_, {{"name", span.name},
                                   {"cat", span.kind},
                                   {"ph", "X"},
                                   {"ts", microseconds(span.start - program_start)},
                                   {"dur", microseconds(span.length)},
                                   {"tid", thread},
                                   {"args", std::move(details)}});
            }
        });
}

ChromeTrace::~ChromeTrace() {
    core::set_profile_sink(world_, {});
    out_ << "\n]}\n";
}

std::size_t ChromeTrace::row(const std::string& name) {
    const auto [entry, added] = rows_.try_emplace(name, rows_.size());
    if (added) {
        write_event(out_, {{"name", "thread_name"},
                           {"ph", "M"},
                           {"tid", entry->second},
                           {"args", Value::Map{{"name", name}}}});
    }
    return entry->second;
}

}  // namespace troupe::app

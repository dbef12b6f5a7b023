#include <troupe/scene/trace.hpp>

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/worlds.hpp"
#include "scene/json.hpp"

#include <troupe/ext/deliveries.hpp>

#include <ostream>

namespace troupe {

void start_trace(World& world, std::ostream& out) {
    const auto write = [&out](const ext::TraceLine& line) {
        const auto path = [](const std::string& text) { return text.empty() ? Value{} : text; };
        std::string text;
        scene::append_json(text, Value::Map{{"step", line.step},
                                            {"id", line.id},
                                            {"cause", line.cause == 0 ? Value{} : line.cause},
                                            {"type", line.type->name},
                                            {"from", path(line.from)},
                                            {"to", path(line.to)},
                                            {"with", line.with},
                                            {"outcome", line.outcome}});
        out << text << '\n';
    };
    ext::set_trace_sink(world, {.delivered = write});
}

void stop_trace(World& world) {
    ext::set_trace_sink(world, {});
}

}  // namespace troupe

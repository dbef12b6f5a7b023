#include <troupe/scene/inputs.hpp>

#include "scene/load.hpp"
#include "scene/scene_state.hpp"
#include "scene/wire_reader.hpp"

#include <fmt/core.h>

namespace troupe {
namespace {

using namespace detail;
using Inputs = std::multimap<std::uint64_t, Input>;

constexpr std::array<std::string_view, 4> input_keys{"step", "to", "send", "with"};

void read_line(Document& document, Json line, Inputs& inputs) {
    const auto [step, to, send, with] = document.members(
        line, input_keys, [&](Json key) { document.unknown_key(key, "an input", input_keys); });
    if (!step || !to || !send) {
        document.error(line, fmt::format(R"(an input needs "{}", as in {})",
                                         !step ? "step"
                                         : !to ? "to"
                                               : "send",
                                         R"({"step": 3, "to": "/player/gun", "send": "Fire"})"));
    }
    const auto number = step ? document.number<std::uint64_t>(*step, "step", 1, {}) : std::nullopt;
    Input input;
    input.type = send ? document.message(*send, R"("send")") : nullptr;
    if (document.has(to, JsonKind::string, R"("to")")) {
        input.to = to->text();
        input.place = to->place();
    }
    if (document.has(with, JsonKind::object, R"("with")") && input.type != nullptr) {
        document.each_field(*input.type, *with, [&](const meta::Field& field, Json key) {
            if (auto part = document.value(field, key.value())) {
                input.with.push_back(std::move(*part));
            }
        });
    }
    if (input.type != nullptr) {
        check_complete(document, *input.type, *send, with);
    }
    if (number && !document.faults.failed()) {
        inputs.emplace_hint(inputs.end(), *number, std::move(input));
    }
}

/// A list, or objects spread over lines, would otherwise give a fault for every line.
void refuse_other_layouts(Document& document) {
    const std::string_view text = document.tape.source->text();
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const std::size_t second = text.find_first_not_of(" \t\r", first + 1);
    if (second != std::string_view::npos && first != std::string_view::npos &&
        (text[first] == '[' || (text[first] == '{' && text[second] == '\n'))) {
        document.faults.give_up({document.tape.source, static_cast<std::uint32_t>(first)},
                                "an input file is JSON Lines: write each input as one object on "
                                "one line, with no list around them");
    }
}

Inputs read_lines(Document& document) {
    const std::uint32_t nesting = document.load.world.limits().json_nesting;
    Inputs inputs;
    for (std::string_view rest = document.tape.source->text(); !rest.empty();) {
        const std::string_view text = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(text.size() + 1, rest.size()));
        if (text.find_first_not_of(" \t\r") != std::string_view::npos) {
            const auto line = parse_json(document.tape, text, nesting, document.faults);
            if (document.has(line, JsonKind::object, "each line of an input file")) {
                read_line(document, *line, inputs);
            }
            document.faults.throw_if_full();
        }
    }
    return inputs;
}

}  // namespace

std::uint64_t play_inputs(World& world, const std::string& file) {
    Load load{world};
    Source source;
    load.faults.attempt(place_of_file(file), [&] { source = read_source(file, world.limits()); });
    load.faults.throw_if_failed();

    Document& document = load.add_document(source);
    document.named = load.library.named;
    refuse_other_layouts(document);
    Inputs inputs = read_lines(document);
    const std::uint64_t last = inputs.empty() ? 0 : inputs.rbegin()->first;
    if (const auto due = inputs.upper_bound(world.steps()); due != inputs.begin()) {
        load.faults.warn(
            inputs.begin()->second.place,
            fmt::format("the world has run {} steps, so inputs up to there are skipped",
                        world.steps()));
        inputs.erase(inputs.begin(), due);
    }
    load.read_promised();
    load.keep();
    scene_state(world).inputs.merge(inputs);
    return last;
}

}  // namespace troupe

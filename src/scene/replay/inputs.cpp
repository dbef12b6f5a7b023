#include <troupe/scene/inputs.hpp>

#include "core/parts.hpp"
#include "create/scene_state.hpp"
#include "json/blanks.hpp"
#include "live/live_tracker.hpp"
#include "read/load.hpp"
#include "read/wire_reader.hpp"
#include "replay/exact_forms.hpp"
#include "save/saves.hpp"
#include "scene/file_paths.hpp"

#include <troupe/core/messages.hpp>
#include <troupe/scene/world_control.hpp>

#include <fmt/core.h>

namespace troupe {
namespace {

using namespace scene;
using Inputs = std::multimap<std::uint64_t, Input>;

constexpr std::array<std::string_view, 4> input_keys{"step", "to", "send", "with"};

bool names_files(const meta::FieldType& type) {
    if (type.kind == meta::Kind::structure) {
        return std::ranges::any_of(type.structure().fields, [](const meta::Field& field) {
            return field.type->kind == meta::Kind::asset;
        });
    }
    return type.kind == meta::Kind::asset ||
           (type.element != nullptr && names_files(*type.element));
}

/// A `Set` takes an untyped value, so a file name left in it would be relative to the working
/// folder.
void find_set_files(Document& document, Json with, Input& input) {
    const std::optional<Json> name = with.find("property");
    core::Property property;
    // An unknown property is reported later, in the input's step.
    if (Faults later; !name || !later.attempt(name->place(), [&] {
            property = document.catalog.property(name->text());
        })) {
        return;
    }
    for (Assignment& part : input.with) {
        if (part.field->name == "value" && names_files(*core::described_part(property).type)) {
            if (auto found = document.value(core::described_part(property), *with.find("value"))) {
                part.value = std::move(found->value);
            }
        }
    }
}

void read_line(Document& document, Json line, const Replay& replay, Inputs& inputs) {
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
    if (send && replay.later_messages.contains(send->text())) {
        input.later_type = send->text();
        input.later_with = with ? with->to_value() : Value{};
    } else if (send) {
        input.type = document.message(*send, R"("send")");
    }
    if (document.has(to, JsonKind::string, R"("to")")) {
        input.to = to->text();
        input.place = to->place();
    }
    if (document.has(with, JsonKind::object, R"("with")") && input.type != nullptr) {
        document.each_field(*input.type, *with, [&](const meta::Field& field, Json key) {
            if (document.verbatim && holds_exact_form(key.value())) {
                input.unchecked.push_back({.field = &field,
                                           .value = key.value().to_value(),
                                           .place = key.value().place()});
                return;
            }
            // If `LoadScene` named a save, the recording holds it, so the file need not exist.
            meta::Field lenient = field;
            lenient.may_be_absent |=
                document.verbatim && input.type->id == detail::message_description<LoadScene>().id;
            if (auto part = document.value(lenient, key.value())) {
                part->field = &field;
                input.with.push_back(std::move(*part));
            }
        });
        if (input.type->id == detail::message_description<Set>().id && !document.verbatim) {
            find_set_files(document, *with, input);
        }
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
    const std::string_view rest = json::skip_blanks(text);
    const std::string_view line = json::first_line(rest);
    const bool lone_brace =
        line.starts_with('{') && line != rest && json::skip_blanks(line.substr(1)).empty();
    if (line.starts_with('[') || lone_brace) {
        const std::size_t first = text.size() - rest.size();
        document.faults.give_up({document.tape.source, static_cast<std::uint32_t>(first)},
                                "an input file is JSON Lines: write each input as one object on "
                                "one line, with no list around them");
    }
}

struct InputFile {
    Inputs inputs;
    /// Only a recording has these.
    std::optional<RecordingHeader> header;
    Replay replay;
    std::uint64_t last_hashed = 0;
    std::map<std::uint64_t, Source> saves;
};

/// Null after a fault.
Source embedded_save(Document& document, Json name, Json text) {
    Source save;
    document.faults.attempt(name.place(), [&] {
        save = std::make_shared<SourceText>(document.optional_file(std::string{name.text()}),
                                            std::string{text.text()});
    });
    return save;
}

void read_loaded_save(Document& document, Json line, InputFile& file) {
    constexpr std::array<std::string_view, 3> keys{"step", "file", "save"};
    const auto [step, name, text] = document.members(
        line, keys, [&](Json key) { document.unknown_key(key, "a line with a save", keys); });
    const auto number = step ? document.number<std::uint64_t>(*step, "step", 1, {}) : std::nullopt;
    if (!number || !name || !name->is(JsonKind::string) || !text->is(JsonKind::string)) {
        document.error(line, R"(a line with a save needs its "step", its "file" and its text)");
        return;
    }
    file.saves[*number] = embedded_save(document, *name, *text);
}

/// The world may have loaded the scene instead, or a later save in the same file.
void begin_from_save(Document& document, Json line) {
    constexpr std::array<std::string_view, 2> keys{"start", "save"};
    const auto [name, text] = document.members(
        line, keys, [&](Json key) { document.unknown_key(key, "a line with a save", keys); });
    World& world = document.load.world;
    SceneState& state = scene_state(world);
    if (!document.has(name, JsonKind::string, R"("start")") ||
        !document.has(text, JsonKind::string, R"("save")") ||
        (state.first_save && state.first_save->text() == text->text())) {
        return;
    }
    const Source save = embedded_save(document, *name, *text);
    document.faults.throw_if_failed();
    restore_save(world, save, RestoreMode::new_run);
    if (state.tracker != nullptr) {
        state.tracker->note_load(world, *save);
    }
    document.named = state.library.named;
}

void read_any_line(Document& document, Json line, bool first, InputFile& file) {
    if (first && line.find("recording")) {
        file.header = read_header(document, line);
        document.verbatim = true;
    } else if (document.verbatim && line.find("hash")) {
        file.last_hashed = std::max(file.last_hashed, file.replay.add(document, line));
    } else if (document.verbatim && line.find("start") && line.find("save")) {
        begin_from_save(document, line);
    } else if (document.verbatim && line.find("save")) {
        read_loaded_save(document, line, file);
    } else {
        read_line(document, line, file.replay, file.inputs);
    }
}

/// In format 1, a window that ran a save released the saved keys by posting `GameLoaded`.
void migrate_format_1(const core::Catalog& catalog, Inputs& inputs) {
    for (auto& [step, input] : inputs) {
        if (input.to == "@input" && input.type == &detail::message_description<GameLoaded>()) {
            input.type = &catalog.message("InputReset");
        }
    }
}

InputFile read_lines(Document& document) {
    const std::uint32_t nesting = document.load.world.limits().json_nesting;
    const std::string_view whole = document.tape.source->text();
    InputFile file;
    bool first = true;
    for (std::string_view rest = json::skip_blanks(whole); !rest.empty();) {
        const std::string_view text = json::first_line(rest);
        const bool unfinished = text.size() == rest.size();
        rest = json::skip_blanks(rest.substr(text.size()));
        // A run that was killed may have left half a line.
        if (Faults torn;
            file.header && unfinished && !parse_json(document.tape, text, nesting, torn)) {
            document.faults.warn(
                {document.tape.source, static_cast<std::uint32_t>(text.data() - whole.data())},
                "the recording's last line is torn, so it is replayed up to there");
            break;
        }
        const auto line = parse_json(document.tape, text, nesting, document.faults);
        if (document.has(line, JsonKind::object, "each line of an input file")) {
            read_any_line(document, *line, std::exchange(first, false), file);
        }
        document.faults.throw_if_full();
    }
    return file;
}

}  // namespace

std::uint64_t play_inputs(World& world, const std::string& file, const ReplayOptions& options) {
    SceneState& state = scene_state(world);
    Load load{world};
    Source source;
    load.faults.attempt(place_of_file(file),
                        [&] { source = read_source(state.game.expand(file), world.limits()); });
    load.faults.throw_if_failed();

    Document& document = load.add_document(source);
    document.named = load.library.named;
    refuse_other_layouts(document);
    InputFile read = read_lines(document);
    Inputs& inputs = read.inputs;
    const std::uint64_t last =
        std::max(inputs.empty() ? 0 : inputs.rbegin()->first, read.last_hashed);
    const bool is_format_1 = read.header && read.header->version == 1;
    if (is_format_1) {
        load.faults.attempt(read.header->place,
                            [&] { migrate_format_1(document.catalog, inputs); });
    }
    if (is_format_1 && options.compare) {
        load.faults.warn(read.header->place,
                         "another build made this recording, in format 1, so its inputs are "
                         "replayed but its hashes are not compared");
    }
    if (const auto due = inputs.upper_bound(world.steps()); due != inputs.begin()) {
        load.faults.warn(
            inputs.begin()->second.place,
            fmt::format("the world has run {} steps, so inputs up to there are skipped",
                        world.steps()));
        inputs.erase(inputs.begin(), due);
    }
    load.read_promised();
    load.keep();
    state.game.allow_writing_beside(source->file());
    state.inputs.merge(inputs);
    if (read.header) {
        core::replay_until(world, last);
        state.recorded_saves = std::move(read.saves);
        state.replays_loosely = is_format_1 || !options.compare;
    }
    if (read.header && !is_format_1 && options.compare) {
        state.replay = std::move(read.replay);
        state.replay.quits = options.quits;
        state.replay.coverage = std::move(read.header->coverage);
        state.replay.compare(world);
    }
    return last;
}

}  // namespace troupe

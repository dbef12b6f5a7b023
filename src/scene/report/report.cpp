#include <troupe/scene/report.hpp>

#include "core/worlds.hpp"
#include "create/scene_state.hpp"
#include "report/csv.hpp"
#include "report/tables.hpp"
#include "scene/file_paths.hpp"
#include "scene/json.hpp"

#include <troupe/ext/file_names.hpp>
#include <troupe/ext/sharing.hpp>

#include <fmt/chrono.h>

namespace troupe::report {
namespace {

using namespace std::chrono_literals;

/// Another Troupe holds a file only while it writes its rows.
constexpr auto lock_patience = 5s;
constexpr const char* spare_file = "user://unwritten.jsonl";

Value::Map row_of(World& world, const Append& message) {
    const scene::SceneState& state = scene::scene_state(world);
    Value::Map row;
    for (const Stamp stamp : message.stamps) {
        Value value = world.steps();
        if (stamp == Stamp::time) {
            value = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
        } else if (stamp == Stamp::recording) {
            value = state.recorder ? Value{state.recorder->name()} : Value{};
        }
        const std::string name = Value{stamp}.text();
        row.emplace_back(message.row.find(name) == nullptr ? name : name + "_stamp",
                         std::move(value));
    }
    if (const auto* own = std::get_if<Value::Map>(&message.row.data())) {
        row.insert(row.end(), own->begin(), own->end());
    }
    return row;
}

void append_json_lines(const os::LockedFile& file, std::span<const Value::Map> rows) {
    const std::uint64_t size = file.size();
    std::string lines = size == 0 || file.read(size - 1, 1) == "\n" ? "" : "\n";
    for (const Value::Map& row : rows) {
        scene::append_json(lines, row);
        lines += '\n';
    }
    file.append(lines);
}

void append_rows(const std::string& file, std::span<const Value::Map> rows) {
    const os::LockedFile locked{ext::path_of(file), lock_patience};
    (ext::has_ending(ext::path_of(file), std::array{".csv"}) ? append_csv : append_json_lines)(
        locked, rows);
}

/// Returns where the rows are now, for the log.
std::string keep_aside(World& world, const std::string& file, std::span<const Value::Map> rows) {
    std::vector<Value::Map> entries;
    std::string text;
    for (const Value::Map& row : rows) {
        entries.push_back({{"file", file}, {"row", row}});
        scene::append_json(text += ' ', row);
    }
    if (scene::scene_state(world).is_rehearsal) {
        return "not written:" + text;
    }
    try {
        const std::string spare = scene::scene_state(world).game.prepare(spare_file);
        append_rows(spare, entries);
        return fmt::format("kept in {}:{}", spare, text);
    } catch (const Error&) {
        return "not written:" + text;
    }
}

}  // namespace

std::optional<std::string> objection_to_appending(const std::string& file) {
    if (!ext::has_ending(ext::path_of(file), std::array{".csv", ".jsonl"})) {
        return fmt::format(R"("{}" does not end in ".csv" or ".jsonl")", file);
    }
    // A row of results may have any keys, so only the form of a recording's first line tells.
    const std::string start =
        ext::try_read_file(ext::path_of(file), {.max_bytes = 32}).value_or("");
    if (start.starts_with(R"({"recording": )") &&
        start.find(R"(, "build": )") != std::string::npos) {
        return file + " is a recording";
    }
    return std::nullopt;
}

void Append::describe(MessageType<Append>& type) {
    type.name("Append")
        .doc("When the step ends, adds a row to a file of results. Send it to @report.")
        .field("file", &Append::file, {.doc = "A `.csv` or a `.jsonl` file, which need not exist"})
        .may_be_absent("file")
        .field("row", &Append::row, {.doc = "An object, with a value for each column"})
        .field("stamps", &Append::stamps, {.doc = "Further columns, which @report fills in"})
        .marks_authored<&Append::authored>();
}

void Appended::describe(MessageType<Appended>& type) {
    type.name("Appended")
        .doc("Broadcast after Append has succeeded.")
        .field("file", &Appended::file)
        .may_be_absent("file");
}

void AppendFailed::describe(MessageType<AppendFailed>& type) {
    type.name("AppendFailed")
        .doc("Broadcast after Append has failed. The file is as it was, and the row is kept aside.")
        .field("file", &AppendFailed::file)
        .may_be_absent("file")
        .field("reason", &AppendFailed::reason);
}

/// An answer is posted to `@report`, which then receives its own broadcast too.
template <class Answer>
void Report::announce(const Answer& answer) {
    if (sender() == Actor{}) {
        world().broadcast(answer);
    }
}

void Report::describe(SubsystemType<Report>& type) {
    type.name("report")
        .doc("Adds rows of results to CSV and JSON Lines files.")
        .handles<&Report::append>()
        .handles<&Report::announce<Appended>>()
        .handles<&Report::announce<AppendFailed>>()
        .sends<Appended, AppendFailed>();
}

void Report::start() {
    at_end_ = ext::on_step(world(), ext::StepStage::end, [this] { write_all(); });
}

void Report::stop() {
    at_end_.disconnect();
    write_all();
}

void Report::append(const Append& message) {
    if (ext::running_cause() == ext::Cause::host) {
        world().log(Severity::info, "Append is left to the host, whose logic sent it");
    } else if (world().steps() > core::replay_end(world())) {
        waiting_.push_back(message);
    }
}

void Report::write_all() {
    const std::vector<Append> all = std::exchange(waiting_, {});
    // Rows for one file share a write, since each write waits for the disk.
    for (auto first = all.begin(); first != all.end();) {
        const auto end = std::find_if(first, all.end(), [&](const Append& each) {
            return each.file != first->file || each.authored != first->authored ||
                   !is_row(each.row) || !is_row(first->row);
        });
        const auto next = std::max(end, first + 1);
        write({first, next});
        first = next;
    }
}

void Report::write(std::span<const Append> messages) {
    const scene::SceneState& state = scene::scene_state(world());
    const Append& first = messages.front();
    std::string file = first.file.path;
    std::vector<Value::Map> rows;
    for (const Append& message : messages) {
        rows.push_back(row_of(world(), message));
    }
    std::optional<std::string> objection;
    try {
        if (!is_row(first.row)) {
            rows.front().emplace_back("row", first.row);
            throw Error{R"(its "row" must be an object, such as {"score": 3})"};
        }
        if (file.empty()) {
            throw Error{R"(it needs a "file")"};
        }
        file = state.game.expand(file);
        if (first.authored && !ext::path_of(file).is_absolute()) {
            // A wire may have copied the name from any text.
            file = scene::file_beside(state.library.scene_file, file);
        }
        objection = first.authored ? state.game.objection_to_writing(file) : std::nullopt;
        objection = objection ? objection : objection_to_appending(file);
        if (!objection && state.is_rehearsal) {
            for (const Value::Map& row : rows) {
                world().log(Severity::info,
                            fmt::format("a real run would add to {}: {}",
                                        first.file.path.substr(first.file.path.rfind('/') + 1),
                                        Value{row}.text()));
            }
        } else if (!objection) {
            // Any error here is reported when the file is opened.
            std::error_code ignored;
            std::filesystem::create_directories(ext::path_of(file).parent_path(), ignored);
            append_rows(file, rows);
        }
    } catch (const Error& error) {
        objection = error.what();
    }
    if (objection) {
        world().log(Severity::error, fmt::format("Append to {} failed: {}; {}", file, *objection,
                                                 keep_aside(world(), file, rows)));
    }
    for (std::size_t count = 0; count < messages.size(); ++count) {
        if (objection) {
            world().post(actor(), AppendFailed{{file}, *objection});
        } else {
            world().post(actor(), Appended{{file}});
        }
    }
}

}  // namespace troupe::report

#pragma once

// The subsystem `@report`, which keeps results in a file that grows by rows:
//
//     { "on": "ProcedureDone", "to": "@report", "send": "Append",
//       "with": { "file": "user://results.csv", "row": { "seconds": { "$from": "seconds" } } } }

#include <troupe/core/asset_path.hpp>
#include <troupe/ext/hooks.hpp>

#include <span>
#include <string>
#include <vector>

namespace troupe::report {

/// A column that `@report` fills in. Its value never enters the world, so a replay is not affected.
enum class Stamp : std::uint8_t {
    time,       ///< The date and time of day, in UTC.
    recording,  ///< The file that the run is being recorded to, if any.
    step,       ///< The step in which the row was sent, by which to find it in the recording.
};

/// When the step ends, adds a row to a file, and is answered by `Appended` or `AppendFailed`. A
/// replay writes nothing.
struct TROUPE_API Append {
    /// It ends in ".csv" or ".jsonl".
    AssetPath file{};
    /// A map from columns to values.
    Value row{};
    /// These come before the row's own columns.
    std::vector<Stamp> stamps{};
    /// A file made this message, rather than C++, so it may write only in the game's own folders.
    bool authored = false;

    static void describe(MessageType<Append>& type);
};

/// The answers are broadcast in the step after the request. They are inputs, so a replay gets the
/// same answers as the recorded run.
struct TROUPE_API Appended {
    AssetPath file{};

    static void describe(MessageType<Appended>& type);
};

/// The row is in the log, and in "user://unwritten.jsonl" if that can be written.
struct TROUPE_API AppendFailed {
    AssetPath file{};
    std::string reason{};

    static void describe(MessageType<AppendFailed>& type);
};

class TROUPE_API Report final : public Subsystem {
public:
    static void describe(SubsystemType<Report>& type);

    void start() override;
    void stop() override;

private:
    void append(const Append& message);
    template <class Answer>
    void announce(const Answer& answer);
    void write_all();
    /// All are for one file.
    void write(std::span<const Append> messages);

    std::vector<Append> waiting_;
    ext::Connection at_end_;
};

}  // namespace troupe::report

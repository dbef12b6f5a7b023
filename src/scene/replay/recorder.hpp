#pragma once

#include <troupe/ext/hooks.hpp>

#include "core/hash.hpp"
#include "read/prefab_library.hpp"

#include <fstream>
#include <string>

namespace troupe::scene {

inline constexpr int recording_version = 2;

std::string hash_text(std::uint64_t hash);

/// Writes one recording.
class Recorder {
public:
    Recorder(World& world, const std::string& file);

    void add(Actor actor, const AnyMessage& message);
    /// Records a save that has been loaded in this step.
    void add_save(const SourceText& save);
    /// These return whether everything so far has been written, and log an error if not.
    bool end_step();
    bool finish();

    /// The file's full path, or its name under "user://".
    [[nodiscard]] std::string name() const;

private:
    void write(const Value& line);
    /// Adds the types that are not covered yet, and returns their fields.
    Value cover_new_types();
    void add_hash();
    bool flush();
    /// Names a file so that the game, the recording or both can be moved.
    [[nodiscard]] std::string spell(const std::string& file) const;
    void make_portable(Value& value, const meta::Field& field) const;

    World& world_;
    std::string name_;
    std::ofstream file_;
    std::ostream& out_;
    /// The fields that the lines so far list. A field that a type gains later is left out of the
    /// hashes.
    core::Coverage coverage_;
    bool has_new_types_ = false;
    ext::Connection on_new_types_;
    std::uint64_t hashed_ = 0;
    /// The parts of the last hash. A line lists only the parts that have changed.
    core::HashParts parts_;
};

}  // namespace troupe::scene

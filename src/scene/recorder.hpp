#pragma once

#include "scene/prefab_library.hpp"

#include <fstream>
#include <string>

namespace troupe::detail {

inline constexpr int recording_version = 1;

std::string hash_text(std::uint64_t hash);

/// Writes one recording.
class Recorder {
public:
    Recorder(World& world, const std::string& file);

    void add(Actor actor, const AnyMessage& message);
    /// One that has been loaded in this step.
    void add_save(const SourceText& save);
    /// These say whether all so far has been written, and log an error if not.
    bool end_step();
    bool finish();

private:
    void write(const Value& line);
    void add_hash();
    bool flush();
    /// Names files from the recording's folder, so that both can be moved.
    void make_portable(Value& value, const meta::FieldType* type) const;

    World& world_;
    std::string name_;
    std::ofstream file_;
    std::ostream& out_;
    std::uint64_t hashed_ = 0;
};

}  // namespace troupe::detail

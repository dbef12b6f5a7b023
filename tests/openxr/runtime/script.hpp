#pragma once

// The device and its user, as the file named by TROUPE_XR_SCRIPT has them. README.md has its keys.

#include <nlohmann/json.hpp>

#include <cstdint>
#include <deque>
#include <string>

namespace test_runtime {

using Json = nlohmann::json;

class Script {
public:
    Script();

    [[nodiscard]] const Json& device(const char* key) const { return whole_.at(key); }
    /// Whether the list under that key has that name.
    [[nodiscard]] bool offers(const char* key, const std::string& name) const;

    /// How things stand in that frame: its own changes, merged into all the earlier ones.
    const Json& at(std::int64_t frame);
    /// Those changes alone.
    [[nodiscard]] Json changes(std::int64_t frame) const;

    [[nodiscard]] std::int64_t period() const;
    [[nodiscard]] std::int64_t time_of(std::int64_t frame) const;
    [[nodiscard]] std::int64_t frame_at(std::int64_t time) const;

private:
    Json whole_;
    std::deque<Json> frames_;
};

}  // namespace test_runtime

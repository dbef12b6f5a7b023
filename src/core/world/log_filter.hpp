#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace troupe::core {

/// Stops a fault that many actors have, or that recurs in every step, from burying the rest of a
/// terminal's log. Entries count as alike if they differ only in paths and numbers.
class LogFilter {
public:
    enum class Verdict : std::uint8_t { show, show_as_last, hide };

    Verdict judge(std::string_view entry);
    [[nodiscard]] std::uint64_t hidden() const { return hidden_; }

private:
    std::map<std::string, std::uint32_t> counts_;
    std::uint32_t shown_ = 0;
    std::uint64_t hidden_ = 0;
};

}  // namespace troupe::core

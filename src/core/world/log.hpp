#pragma once

#include "core/access.hpp"
#include "world/log_filter.hpp"

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::core {

/// A world's log. An entry that a lane writes waits for the next exchange, so entries come in the
/// same order on any number of threads.
class Log {
public:
    explicit Log(Engine& engine) : engine_{engine} {}

    void write(Severity severity, std::string_view text);
    /// Logs the current exception after `context`, and keeps it for `OnError::rethrow`. Call it in
    /// a catch block.
    void report_exception(const std::string& context);
    /// Like `report_exception`, for an error that has no exception.
    void refuse(const std::string& text);

    /// Throws the exception that has been kept, if there is one.
    void rethrow_kept() {
        if (kept_) [[unlikely]] {
            std::rethrow_exception(std::exchange(kept_, nullptr));
        }
    }
    /// Runs `action` with the kept exception set aside, so that it cannot cut the action short.
    void with_kept_set_aside(const auto& action) {
        const std::exception_ptr earlier = std::exchange(kept_, nullptr);
        action();
        kept_ = earlier ? earlier : kept_;
    }

    [[nodiscard]] std::uint64_t warnings() const { return warnings_; }
    [[nodiscard]] std::uint64_t errors() const { return errors_; }
    /// Prints how many entries were hidden from the terminal.
    void report_hidden() const;

private:
    void keep(std::exception_ptr exception);

    Engine& engine_;
    LogFilter filter_;
    std::exception_ptr kept_;
    std::uint64_t warnings_ = 0;
    std::uint64_t errors_ = 0;
    bool out_of_memory_ = false;
};

}  // namespace troupe::core

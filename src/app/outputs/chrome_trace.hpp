#pragma once

#include <troupe/core/world.hpp>

#include <iosfwd>
#include <map>
#include <string>

namespace troupe::app {

/// Writes the duration of each part of each step in the chrome://tracing format, until destroyed.
class ChromeTrace {
public:
    ChromeTrace(World& world, std::ostream& out);
    ChromeTrace(const ChromeTrace&) = delete;
    ChromeTrace& operator=(const ChromeTrace&) = delete;
    ~ChromeTrace();

private:
    /// Returns the row's thread id. For a new row, first writes the event that names the row.
    std::size_t row(const std::string& name);

    World& world_;
    std::ostream& out_;
    std::map<std::string, std::size_t> rows_;
};

}  // namespace troupe::app

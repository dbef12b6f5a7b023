#pragma once

#include <troupe/core/world.hpp>

#include <chrono>
#include <iosfwd>
#include <map>
#include <string>

namespace troupe::app {

/// While it lasts, writes how long each part of each step takes, as chrome://tracing reads it.
class ChromeTrace {
public:
    ChromeTrace(World& world, std::ostream& out);
    ChromeTrace(const ChromeTrace&) = delete;
    ChromeTrace& operator=(const ChromeTrace&) = delete;
    ~ChromeTrace();

private:
    /// Names it first, if it is new.
    std::size_t row(const std::string& name);

    World& world_;
    std::ostream& out_;
    std::map<std::string, std::size_t> rows_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace troupe::app

#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdio>
#include <string>
#include <string_view>

namespace troupe::assets {

/// Shows the progress of a long import. On a terminal, one line is rewritten and finally erased.
/// Any other stream gets a plain line every few seconds.
class TROUPE_API ProgressLine {
public:
    ProgressLine(std::FILE* stream, std::string file);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// `report` is the importer's latest progress line, or empty.
    void show(double seconds, std::string_view report);

private:
    std::FILE* stream_;
    std::string file_;
    bool terminal_;
    bool shown_ = false;
    /// When the next line is due, in seconds. An import that ends before the first prints nothing.
    double due_ = 2;
};

}  // namespace troupe::assets

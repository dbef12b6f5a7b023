#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdio>
#include <string>
#include <string_view>

namespace troupe::assets {

/// Tells the user how a long import is going. A terminal gets one line, which is rewritten and in
/// the end erased. Anything else gets a plain line every few seconds.
class TROUPE_API ProgressLine {
public:
    ProgressLine(std::FILE* stream, std::string file);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// `report` is the importer's latest, or empty.
    void show(double seconds, std::string_view report);

private:
    std::FILE* stream_;
    std::string file_;
    bool terminal_;
    bool shown_ = false;
    /// An import that ends before this is quick, and says nothing.
    double due_ = 2;
};

}  // namespace troupe::assets

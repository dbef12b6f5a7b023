#include "progress_line.hpp"

#include "base/text.hpp"
#include "os/this_process.hpp"

#include <fmt/core.h>

#include <utility>

namespace troupe::assets {
namespace {

void write(std::FILE* stream, const std::string& text) {
    std::fputs(text.c_str(), stream);
    std::fflush(stream);
}

}  // namespace

ProgressLine::ProgressLine(std::FILE* stream, std::string file)
    : stream_{stream}, file_{std::move(file)}, terminal_{os::supports_ansi_escapes(stream)} {}

ProgressLine::~ProgressLine() {
    if (shown_ && terminal_) {
        write(stream_, "\r\x1B[K");
    }
}

void ProgressLine::show(double seconds, std::string_view report) {
    if (seconds < due_) {
        return;
    }
    due_ = seconds + (terminal_ ? 0.2 : 5);
    shown_ = true;
    report = report.empty() ? "0 starting" : report;
    const std::size_t space = report.find(' ');
    const std::string text =
        base::printable(fmt::format("importing {}: {}% ({}), {:.0f} s", file_,
                                    report.substr(0, space), report.substr(space + 1), seconds));
    write(stream_, terminal_ ? '\r' + text + "\x1B[K" : text + '\n');
}

}  // namespace troupe::assets

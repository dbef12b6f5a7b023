#pragma once

#include <cstdint>
#include <deque>
#include <streambuf>
#include <string>
#include <vector>

namespace troupe::editor {

/// One line of a trace.
struct Delivery {
    std::uint64_t step = 0;
    std::uint64_t id = 0;
    /// 0 for none.
    std::uint64_t cause = 0;
    std::string type{};
    /// Empty for the outside.
    std::string from{};
    std::string to{};
    /// As JSON.
    std::string with{};
    std::string outcome{};
};

/// Each text may be any part of what it is looked for in, with any capitals.
struct LogFilter {
    /// The sender's path or the receiver's.
    std::string actor{};
    /// While it is empty, the mouse's movements and the simulator's input are left out.
    std::string type{};
};

/// The latest deliveries of the world that traces to it. Only those that are read are parsed.
class MessageLog final : public std::streambuf {
public:
    explicit MessageLog(std::size_t most_lines = 10'000, std::size_t most_bytes = 8U << 20U)
        : most_lines_{most_lines}, most_bytes_{most_bytes} {}

    /// Oldest first. The pointers are good until the world goes on.
    [[nodiscard]] std::vector<const Delivery*> matching(const LogFilter& filter);
    /// A delivery after all that led to it. If the first has a cause, that has left the log.
    [[nodiscard]] std::vector<Delivery> chain(std::uint64_t id);
    void clear();

private:
    struct Line {
        /// Until it is parsed.
        std::string text{};
        std::size_t bytes = 0;
        bool is_noise = false;
        Delivery delivery{};
    };

    std::streamsize xsputn(const char* text, std::streamsize count) override;
    int_type overflow(int_type character) override;
    void end_line();
    void thin_noise();
    static const Delivery& read(Line& line);

    std::size_t most_lines_;
    std::size_t most_bytes_;
    std::size_t bytes_ = 0;
    std::size_t noise_ = 0;
    std::string unfinished_;
    std::deque<Line> lines_;
};

}  // namespace troupe::editor

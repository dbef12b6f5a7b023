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
    /// The id of the delivery that caused this one, or 0 for none.
    std::uint64_t cause = 0;
    std::string type{};
    /// Empty for a message from outside the world.
    std::string from{};
    std::string to{};
    /// The message's fields, as JSON.
    std::string with{};
    std::string outcome{};
};

/// Each filter matches any substring, ignoring case.
struct LogFilter {
    /// Matches the sender's path or the receiver's path.
    std::string actor{};
    /// While this is empty, the mouse's movements and the simulator's input are left out.
    std::string type{};
};

/// Keeps the latest deliveries from a world's trace. A line is parsed only when it is read.
class MessageLog final : public std::streambuf {
public:
    explicit MessageLog(std::size_t most_lines = 10'000, std::size_t most_bytes = 8U << 20U)
        : most_lines_{most_lines}, most_bytes_{most_bytes} {}

    /// Oldest first. The pointers are valid until the world runs again.
    [[nodiscard]] std::vector<const Delivery*> matching(const LogFilter& filter);
    /// Returns the chain of causes of a delivery, ending with the delivery itself. If the first
    /// entry has a cause, that cause is no longer in the log.
    [[nodiscard]] std::vector<Delivery> chain(std::uint64_t id);
    void clear();

private:
    struct Line {
        /// The raw line, until it is parsed.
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

#pragma once

#include <troupe/ext/deliveries.hpp>

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace troupe::editor {

/// One line of a trace, as text.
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

    [[nodiscard]] static Delivery of(const ext::TraceLine& line);
};

/// Each filter matches any substring, ignoring case.
struct LogFilter {
    /// Matches the sender's path or the receiver's path.
    std::string actor{};
    /// While this is empty, the mouse's movements and the simulator's input are left out.
    std::string type{};
};

/// Keeps the latest deliveries from a world's trace.
class MessageLog {
public:
    explicit MessageLog(std::size_t most_lines = 10'000, std::size_t most_bytes = 8U << 20U)
        : most_lines_{most_lines}, most_bytes_{most_bytes} {}

    void add(Delivery delivery);
    void clear();

    /// Oldest first.
    [[nodiscard]] const std::deque<Delivery>& all() const { return lines_; }
    /// The pointers are valid until the world runs again.
    [[nodiscard]] std::vector<const Delivery*> matching(const LogFilter& filter) const;
    /// Returns the chain of causes of a delivery, ending with the delivery itself. If the first
    /// entry has a cause, that cause is no longer in the log.
    [[nodiscard]] std::vector<Delivery> chain(std::uint64_t id) const;

private:
    void forget(const Delivery& delivery);

    std::size_t most_lines_;
    std::size_t most_bytes_;
    std::size_t bytes_ = 0;
    std::size_t noise_ = 0;
    std::deque<Delivery> lines_;
};

}  // namespace troupe::editor

#include "world/log_filter.hpp"

namespace troupe::core {
namespace {

constexpr std::uint32_t most_alike = 20;
/// After this many entries in total, only the first of each kind is shown, up to `most_kinds`
/// kinds.
constexpr std::uint32_t most_shown = 200;
constexpr std::size_t most_kinds = 500;

std::string kind_of(std::string_view entry) {
    entry = entry.substr(0, entry.find('\n'));
    // Most entries begin with an actor's path, in which there may be spaces.
    if (const std::size_t end = entry.find(": ");
        entry.starts_with('/') && end != std::string::npos) {
        entry.remove_prefix(end);
    }
    std::string kind;
    bool in_path = false;
    for (const char letter : entry) {
        in_path = letter == '/' || (in_path && letter != ' ');
        if (!in_path && (letter < '0' || letter > '9')) {
            kind += letter;
        }
    }
    return kind;
}

}  // namespace

LogFilter::Verdict LogFilter::judge(std::string_view entry) {
    const std::string kind = kind_of(entry);
    const bool has_room = counts_.size() < most_kinds || counts_.contains(kind);
    if (!has_room || counts_[kind] == most_alike) {
        ++hidden_;
        return Verdict::hide;
    }
    std::uint32_t& count = counts_[kind];
    count = ++shown_ >= most_shown ? most_alike : count + 1;
    return count == most_alike ? Verdict::show_as_last : Verdict::show;
}

}  // namespace troupe::core

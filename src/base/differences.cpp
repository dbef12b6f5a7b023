#include "base/differences.hpp"

#include <algorithm>
#include <functional>

namespace troupe::base {
namespace {

/// Texts that agree for this many bytes are taken to be in step again.
constexpr std::size_t anchor_size = 256;
/// Comparing a block at a time is several times faster than comparing bytes.
constexpr std::size_t block = 4096;

std::size_t common_start(std::string_view a, std::string_view b) {
    const std::size_t most = std::min(a.size(), b.size());
    std::size_t size = 0;
    while (size + block <= most && a.substr(size, block) == b.substr(size, block)) {
        size += block;
    }
    return std::ranges::mismatch(a.substr(size), b.substr(size)).in1 - a.begin();
}

std::size_t common_end(std::string_view a, std::string_view b) {
    const std::size_t most = std::min(a.size(), b.size());
    std::size_t size = 0;
    while (size + block <= most &&
           a.substr(a.size() - size - block, block) == b.substr(b.size() - size - block, block)) {
        size += block;
    }
    while (size < most && a[a.size() - size - 1] == b[b.size() - size - 1]) {
        ++size;
    }
    return size;
}

/// The lengths of the starts of two texts, after which they agree again. It looks ever farther.
std::pair<std::size_t, std::size_t> first_difference(std::string_view a, std::string_view b) {
    for (std::size_t reach = anchor_size; reach + anchor_size <= a.size(); reach *= 4) {
        const std::string_view anchor = a.substr(reach, anchor_size);
        const std::string_view near = b.substr(0, (4 * reach) + anchor_size);
        const auto* const found =
            std::search(near.begin(), near.end(),
                        std::boyer_moore_horspool_searcher{anchor.begin(), anchor.end()});
        if (found != near.end()) {
            const std::size_t there = found - near.begin();
            const std::size_t same = common_end(a.substr(0, reach), b.substr(0, there));
            return {reach - same, there - same};
        }
    }
    return {a.size(), b.size()};
}

}  // namespace

std::vector<Difference> differences(std::string_view before, std::string_view after) {
    std::vector<Difference> all;
    std::size_t at = common_start(before, after);
    before.remove_prefix(at);
    after.remove_prefix(at);
    const std::size_t end = common_end(before, after);
    before.remove_suffix(end);
    after.remove_suffix(end);
    while (!before.empty() || !after.empty()) {
        const auto [removed, inserted] = first_difference(before, after);
        all.push_back({at, removed, inserted});
        const std::size_t same = common_start(before.substr(removed), after.substr(inserted));
        before.remove_prefix(removed + same);
        after.remove_prefix(inserted + same);
        at += removed + same;
    }
    return all;
}

}  // namespace troupe::base

#include "replay/track.hpp"

#include "os/this_process.hpp"
#include "scene/file_paths.hpp"

#include <algorithm>
#include <limits>

namespace troupe::scene {

Track::Track(const TimelineOptions& chosen)
    : options{chosen}, folder_{os::make_temporary_folder("troupe-timeline")} {}

Track::~Track() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

Segment& Track::begin(std::uint64_t step, std::optional<Snapshot> snapshot, bool is_cut) {
    if (!segments.empty() && segments.back().first == step) {
        Segment& empty = segments.back();
        is_cut = is_cut || empty.is_cut;
        snapshot = snapshot ? snapshot : empty.snapshot;
        drop(empty);
        segments.pop_back();
    }
    bytes_ += snapshot ? snapshot->bytes() : 0;
    segments.push_back({.first = step,
                        .last = step,
                        .file = name_of(folder_ / (std::to_string(++files_) + ".jsonl")),
                        .snapshot = std::move(snapshot),
                        .is_cut = is_cut});
    fit_memory();
    return segments.back();
}

const Segment& Track::after(std::uint64_t step) const {
    const auto later = std::ranges::upper_bound(segments, step, {}, &Segment::first);
    return later == segments.begin() ? *later : *(later - 1);
}

const Segment& Track::leading_to(std::uint64_t step) const {
    auto found = std::ranges::upper_bound(segments, step, {}, &Segment::first);
    found -= found == segments.begin() ? 0 : 1;
    while (!found->is_cut && (!found->snapshot || found->first == step)) {
        --found;
    }
    return *found;
}

std::vector<core::Reply> Track::truncate(std::uint64_t step) {
    for (; segments.back().first > step; segments.pop_back()) {
        drop(segments.back());
    }
    flushed = segments.back().last = step;
    std::vector<core::Reply> awaited;
    std::erase_if(replies, [&](const auto& each) {
        if (each.first > step && each.second.begun <= step) {
            awaited.push_back(each.second);
        }
        return each.first > step;
    });
    return awaited;
}

void Track::drop_snapshot(Segment& segment) {
    bytes_ -= segment.snapshot ? segment.snapshot->bytes() : 0;
    segment.snapshot.reset();
}

void Track::drop(Segment& segment) {
    drop_snapshot(segment);
    std::error_code ignored;
    std::filesystem::remove(path_of(segment.file), ignored);
}

/// Drops the snapshot whose loss leaves the shortest replay. The newest is kept, since there is no
/// telling yet how long its replay will be.
void Track::fit_memory() {
    while (bytes_ > options.memory) {
        // Each segment with a snapshot, and the time from there to the next such segment.
        std::vector<std::pair<Segment*, double>> spans;
        for (Segment& segment : segments) {
            if (segment.snapshot) {
                spans.emplace_back(&segment, 0);
            }
            spans.back().second += segment.seconds;
        }
        Segment* spare = nullptr;
        double shortest = std::numeric_limits<double>::infinity();
        for (std::size_t at = 1; at + 1 < spans.size(); ++at) {
            if (const double joined = spans[at - 1].second + spans[at].second;
                !spans[at].first->is_cut && joined < shortest) {
                spare = spans[at].first;
                shortest = joined;
            }
        }
        if (spans.size() == 1) {
            return;
        }
        if (spare != nullptr || !spans.back().first->is_cut) {
            drop_snapshot(spare != nullptr ? *spare : *spans.back().first);
            continue;
        }
        for (; &segments.front() != spans[1].first; segments.pop_front()) {
            drop(segments.front());
        }
    }
}

}  // namespace troupe::scene

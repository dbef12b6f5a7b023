#pragma once

#include "core/rewinding.hpp"
#include "live/live_tracker.hpp"

#include <troupe/scene/timeline.hpp>

#include <deque>
#include <filesystem>
#include <optional>

namespace troupe::scene {

/// A save without its posts, which the recording holds.
struct Snapshot {
    Source save;
    /// It is valid only for the world that the snapshot was taken of.
    LiveTracker::Bookmark bookmark;
    bool quitting = false;

    [[nodiscard]] std::size_t bytes() const { return save->text().size() + bookmark.bytes; }
};

/// The steps after `first`, up to `last`. They are a whole recording, in a file of their own.
struct Segment {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
    std::string file{};
    /// The real time that its steps took.
    double seconds = 0;
    /// The world after the step `first`.
    std::optional<Snapshot> snapshot{};
    /// The segment before it does not lead here, as after a reload, so its snapshot must stay.
    bool is_cut = false;
};

/// All that a timeline has recorded.
class Track {
public:
    explicit Track(const TimelineOptions& chosen);
    Track(const Track&) = delete;
    Track& operator=(const Track&) = delete;
    ~Track();

    /// Adds a segment with no steps yet, in place of any other such segment.
    Segment& begin(std::uint64_t step, std::optional<Snapshot> snapshot, bool is_cut);
    /// The segment that holds the step after that one, or else the last segment.
    [[nodiscard]] const Segment& after(std::uint64_t step) const;
    /// The latest segment from whose snapshot that step can be replayed. It begins before the step
    /// if it can, so that a trace shows how the step came about.
    [[nodiscard]] const Segment& leading_to(std::uint64_t step) const;
    /// Forgets the later steps. Returns the replies that the world was still waiting for.
    std::vector<core::Reply> truncate(std::uint64_t step);
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    const TimelineOptions options;
    std::deque<Segment> segments;
    /// Each reply of background work, after the step in which it was delivered.
    std::vector<std::pair<std::uint64_t, core::Reply>> replies;
    /// The recording is complete up to this step.
    std::uint64_t flushed = 0;

private:
    void drop_snapshot(Segment& segment);
    void drop(Segment& segment);
    void fit_memory();

    std::filesystem::path folder_;
    std::uint64_t files_ = 0;
    std::size_t bytes_ = 0;
};

}  // namespace troupe::scene

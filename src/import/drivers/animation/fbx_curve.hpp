#pragma once

#include "drivers/animation/fitting.hpp"
#include "fbx/objects.hpp"

#include <array>
#include <cstdint>
#include <set>

namespace troupe::import {

/// One number of an FBX take, with times in seconds. It is constant before its first key and after
/// its last.
class FbxCurve {
public:
    /// A curve with no keys.
    FbxCurve() = default;
    /// Throws `Error` if the keys are faulty.
    explicit FbxCurve(const FbxObject& curve);

    [[nodiscard]] const std::vector<double>& times() const { return times_; }
    /// `otherwise` is the value of a curve with no keys.
    [[nodiscard]] double at(double time, double otherwise) const;

    /// Whether straight lines between the keys would be wrong.
    [[nodiscard]] bool is_shaped() const;
    /// The largest change between two keys that are more than a frame apart.
    [[nodiscard]] double largest_change() const;

private:
    /// A cubic's slope at one end, and the share of the segment's time that its handle spans.
    struct Handle {
        double slope = 0;
        double weight = 1.0 / 3;
    };

    /// The way from one key to the next.
    struct Segment {
        std::uint32_t flags = 0;
        Handle leaving{};
        Handle arriving{};
        /// The tension, continuity and bias of a key whose tangents are given in that form.
        std::array<double, 3> tcb{};
    };

    void read_segments(const FbxObject& curve);
    void solve_tangents(std::size_t key);
    [[nodiscard]] double chord(std::size_t segment) const;
    [[nodiscard]] double automatic_slope(std::size_t key, double bias) const;
    [[nodiscard]] double cubic_at(std::size_t segment, double share) const;

    std::vector<double> times_;
    std::vector<double> values_;
    /// One for each key, since the last key's flags set its own tangent.
    std::vector<Segment> segments_;
};

/// The groups of curves, each for one property, that a take plays.
[[nodiscard]] std::set<const FbxObject*> curve_nodes_of(const FbxObject& take);

/// The part of the file's time that a take covers. Assimp measures node keys from the take's start.
[[nodiscard]] Period period_of_take(const FbxObject& take);

}  // namespace troupe::import

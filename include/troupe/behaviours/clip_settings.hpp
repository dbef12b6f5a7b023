#pragma once

// The entries of an `Animator`'s "clips" and "blends".

#include <troupe/core/asset_path.hpp>
#include <troupe/core/describe.hpp>

#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// A time in a clip at which `ClipEvent` is sent.
struct TROUPE_API ClipEventKey {
    std::string name{};
    /// In the clip's own seconds.
    double time = 0;

    static void describe(StructType<ClipEventKey>& type);
    bool operator==(const ClipEventKey&) const = default;
};

/// Adds a clip to those of the model, or adds settings to one of the model's own clips.
struct TROUPE_API ClipSettings {
    /// A file with the same rig as the model. If empty, the clip is one of the model's own.
    AssetPath file{};
    /// The clip's name in its file. If empty, the entry's own name is tried. In another file, the
    /// first clip that moves anything is tried next.
    std::string from{};
    std::optional<bool> loop{};
    std::vector<ClipEventKey> events{};

    static void describe(StructType<ClipSettings>& type);
    bool operator==(const ClipSettings&) const = default;
};

/// A clip, and the values of a blend's parameters at which that clip plays alone.
struct TROUPE_API BlendPoint {
    std::string clip{};
    float x = 0;
    float y = 0;
    /// A negative speed plays the clip backward. It must not be 0.
    double speed = 1;
    /// The share of its cycle by which this clip is ahead of the blend.
    double offset = 0;

    static void describe(StructType<BlendPoint>& type);
    bool operator==(const BlendPoint&) const = default;
};

/// Mixes clips by one or two parameters. The clips share one cycle, so they stay in phase.
struct TROUPE_API BlendSettings {
    /// The names of the parameters. A blend along a line has no `y`.
    std::string x{};
    std::string y{};
    std::vector<BlendPoint> clips{};
    /// The time in which the blend covers about two thirds of a change, in seconds.
    double smoothing = 0;
    std::optional<bool> loop{};

    static void describe(StructType<BlendSettings>& type);
    bool operator==(const BlendSettings&) const = default;
};

}  // namespace troupe

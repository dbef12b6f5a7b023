#pragma once

//     { "name": "village", "position": [200, 0, 0], "behaviours": [
//         { "type": "Region", "file": "village.json", "target": "/player", "radius": 150 } ] }

#include <troupe/core/describe.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/streaming.hpp>

#include <cstdint>

namespace troupe {

namespace streaming {
class Regions;
}

/// The last of a region's actors has loaded.
struct TROUPE_API RegionLoaded {
    static void describe(MessageType<RegionLoaded>& type);
};

/// The last of a region's actors has unloaded.
struct TROUPE_API RegionUnloaded {
    static void describe(MessageType<RegionUnloaded>& type);
};

/// A region posts this to itself, so that recordings hold the step in which its file was ready.
struct TROUPE_API RegionRead {
    static void describe(MessageType<RegionRead>& type);
};

/// Loads a scene under its actor as the target comes near, and unloads the scene as the target
/// leaves. The file is read once, in the background. On later loads the actors come back as they
/// were left, with the same handles and with `restored()` true. They are dormant until all of them
/// have loaded.
class TROUPE_API Region : public Behaviour {
public:
    AssetPath file;
    /// If the target is null or dead, the region stays as it is.
    Actor target;
    float radius = 100;
    /// The region unloads this much farther out, so that a target on the edge does not make it
    /// flicker.
    float margin = 10;
    /// Actors that refer to one another load together, even if they exceed this number.
    std::uint32_t actors_per_step = 100;

    static void describe(BehaviourType<Region>& type);

    /// Whether all of the region's actors have loaded.
    [[nodiscard]] bool loaded() const { return stream_.state.stage == Stage::in; }

    void start() override;
    void update(float dt) override;
    void stop() override;

private:
    friend class streaming::Regions;
    using Stage = ext::StreamState::Stage;

    [[nodiscard]] const ext::StreamState& contents() const { return stream_.state; }
    void set_contents(ext::StreamState contents) { stream_.state = std::move(contents); }
    void begin_building(const RegionRead& /*message*/) { stream_.begin_building(); }

    void check(Findings& findings) const;
    /// Whether the region should be loaded, given the target's current position.
    [[nodiscard]] bool is_wanted() const;
    [[nodiscard]] bool is_near(Actor visitor) const;

    bool wanted_ = false;
    ext::Stream stream_{ext::description_of<RegionRead>()};
};

}  // namespace troupe

#pragma once

#include <troupe/core/compiler.hpp>

#include <glm/gtc/quaternion.hpp>

#include <functional>
#include <utility>
#include <vector>

#include "protocol.hpp"

namespace troupe::net {

/// In the parent's space.
struct Pose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};

    bool operator==(const Pose&) const = default;
};

TROUPE_API void write_exact(ByteWriter& out, const Pose& pose);
/// Throws `MalformedBytes` for a pose that is not finite.
[[nodiscard]] Pose read_exact(ByteReader& in);
[[nodiscard]] glm::vec3 read_finite(ByteReader& in);

/// A moving pose, quantised to a millimetre and a tenth of a degree. It takes 14 bytes, or 17 when
/// it is more than 8 km from its parent.
struct TROUPE_API PackedPose {
    PackedPose() = default;
    explicit PackedPose(const Pose& pose);

    std::array<char, 17> bytes{};
    bool wide = false;
};

/// Makes packets of `Kind::poses`, each small enough for one datagram.
class TROUPE_API PosePackets {
public:
    explicit PosePackets(std::uint64_t step) : step_{step} {}

    /// Poses must be added in ascending order of id.
    void add(std::uint32_t id, const PackedPose& pose);

    std::vector<ByteWriter> packets;

private:
    std::uint64_t step_;
    std::uint32_t last_id_ = 0;
};

/// Reads a packet of `Kind::poses` whose kind and step have already been read.
TROUPE_API void read_poses(ByteReader& in,
                           const std::function<void(std::uint32_t, const Pose&)>& take);

/// Decides at each update whether an actor's pose must be sent, and how.
class PoseTracker {
public:
    enum class Motion : std::uint8_t {
        none,
        moving,  ///< Send the pose packed and unreliably.
        rested,  ///< Send the pose exactly and reliably.
    };

    Motion update(const Pose& now) {
        const bool moves = std::exchange(seen_, now) != now;
        const bool moved = std::exchange(moving_, moves);
        if (moves) {
            return Motion::moving;
        }
        return moved ? Motion::rested : Motion::none;
    }

    void reset(const Pose& now) {
        seen_ = now;
        moving_ = false;
    }

private:
    Pose seen_;
    bool moving_ = false;
};

}  // namespace troupe::net

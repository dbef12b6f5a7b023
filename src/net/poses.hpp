#pragma once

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

void write_exact(ByteWriter& out, const Pose& pose);
/// Throws `MalformedBytes` for one that is not finite.
[[nodiscard]] Pose read_exact(ByteReader& in);
[[nodiscard]] glm::vec3 read_finite(ByteReader& in);

/// A moving pose in 14 bytes: to a millimetre, and to a tenth of a degree. Beyond 8 km from its
/// parent it takes 17.
struct PackedPose {
    PackedPose() = default;
    explicit PackedPose(const Pose& pose);

    std::array<char, 17> bytes{};
    bool wide = false;
};

/// Makes packets of `Kind::poses`, each small enough for one datagram.
class PosePackets {
public:
    explicit PosePackets(std::uint64_t step) : step_{step} {}

    /// By rising id.
    void add(std::uint32_t id, const PackedPose& pose);

    std::vector<ByteWriter> packets;

private:
    std::uint64_t step_;
    std::uint32_t last_id_ = 0;
};

/// Reads such a packet from after its step.
void read_poses(ByteReader& in, const std::function<void(std::uint32_t, const Pose&)>& take);

/// Says what a sender must tell of an actor's pose at each update.
class PoseWatch {
public:
    enum class News : std::uint8_t {
        none,
        moving,  ///< To be sent packed, and it may be lost.
        rested,  ///< To be sent exactly, and reliably.
    };

    News look(const Pose& now) {
        const bool moves = std::exchange(seen_, now) != now;
        const bool moved = std::exchange(moving_, moves);
        if (moves) {
            return News::moving;
        }
        return moved ? News::rested : News::none;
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

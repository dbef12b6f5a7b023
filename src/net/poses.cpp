#include "poses.hpp"

#include "protocol.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace troupe::net {
namespace {

constexpr float units_per_metre = 1024;
constexpr std::int32_t position_bias = 1 << 23;
constexpr std::size_t position_bytes = 3;

// A rotation is stored as its three smallest components, none of which can exceed sqrt(1/2).
constexpr std::size_t rotation_bytes = 5;
constexpr unsigned component_bits = 12;
constexpr float component_bias = 2047;
constexpr float component_scale = component_bias * std::numbers::sqrt2_v<float>;

/// One more pose still fits in a datagram, with ENet's headers and the tunnel's.
constexpr std::size_t max_datagram_size = 1110;

void append_low_bytes(ByteWriter& out, std::uint64_t value, std::size_t count) {
    const std::size_t size = out.bytes.size() + count;
    out.plain(value).bytes.resize(size);
}

std::uint64_t read_low_bytes(ByteReader& in, std::size_t count) {
    std::array<char, sizeof(std::uint64_t)> raw{};
    in.take(count).copy(raw.data(), count);
    return std::bit_cast<std::uint64_t>(raw);
}

std::uint64_t packed(glm::quat rotation) {
    int largest = 0;
    for (int index = 1; index < 4; ++index) {
        largest = std::abs(rotation[index]) > std::abs(rotation[largest]) ? index : largest;
    }
    const float scale = std::copysign(component_scale, rotation[largest]);
    auto bits = static_cast<std::uint64_t>(largest);
    for (int index = 0; index < 4; ++index) {
        if (index != largest) {
            const float part = std::clamp(rotation[index] * scale, -component_bias, component_bias);
            bits = (bits << component_bits) | std::lround(part + component_bias);
        }
    }
    return bits;
}

glm::quat unpacked(std::uint64_t bits) {
    const auto largest = static_cast<int>((bits >> (3 * component_bits)) & 3U);
    glm::quat rotation{0, 0, 0, 0};
    for (int index = 3; index >= 0; --index) {
        if (index != largest) {
            const auto part = static_cast<float>(bits & ((1U << component_bits) - 1));
            rotation[index] = (part - component_bias) / component_scale;
            bits >>= component_bits;
        }
    }
    rotation[largest] = std::sqrt(std::max(0.0F, 1 - glm::dot(rotation, rotation)));
    return glm::normalize(rotation);
}

}  // namespace

void write_exact(ByteWriter& out, const Pose& pose) {
    out.plain(pose.position).plain(pose.rotation);
}

glm::vec3 read_finite(ByteReader& in) {
    const auto vector = in.plain<glm::vec3>();
    if (!std::isfinite(vector.x) || !std::isfinite(vector.y) || !std::isfinite(vector.z)) {
        throw MalformedBytes{"a vector is not finite"};
    }
    return vector;
}

Pose read_exact(ByteReader& in) {
    const Pose pose{read_finite(in), in.plain<glm::quat>()};
    if (!(std::abs(glm::dot(pose.rotation, pose.rotation) - 1) < 0.01F)) {
        throw MalformedBytes{"a rotation is not of unit length"};
    }
    return pose;
}

PackedPose::PackedPose(const Pose& pose) {
    const glm::vec3 units = glm::round(pose.position * units_per_metre);
    wide = glm::any(glm::greaterThanEqual(glm::abs(units), glm::vec3{position_bias}));
    ByteWriter out;
    for (int axis = 0; axis < 3; ++axis) {
        if (wide) {
            out.plain(pose.position[axis]);
        } else {
            append_low_bytes(out, static_cast<std::int32_t>(units[axis]) + position_bias,
                             position_bytes);
        }
    }
    append_low_bytes(out, packed(pose.rotation), rotation_bytes);
    out.bytes.copy(bytes.data(), bytes.size());
}

void PosePackets::add(std::uint32_t id, const PackedPose& pose) {
    if (packets.empty() || packets.back().bytes.size() > max_datagram_size) {
        packets.emplace_back().plain(Kind::poses).varint(step_);
        last_id_ = 0;
    }
    const std::uint64_t gap = id - std::exchange(last_id_, id);
    packets.back()
        .varint((2 * gap) + (pose.wide ? 1 : 0))
        .bytes.append(pose.bytes.data(),
                      rotation_bytes + (3 * (pose.wide ? sizeof(float) : position_bytes)));
}

void read_poses(ByteReader& in, const std::function<void(std::uint32_t, const Pose&)>& take) {
    for (std::uint32_t id = 0; !in.done();) {
        const std::uint64_t head = in.varint();
        id += static_cast<std::uint32_t>(head / 2);
        Pose pose;
        if (head % 2 == 1) {
            pose.position = read_finite(in);
        }
        for (int axis = 0; axis < 3 && head % 2 == 0; ++axis) {
            const auto units = static_cast<std::int32_t>(read_low_bytes(in, position_bytes));
            pose.position[axis] = static_cast<float>(units - position_bias) / units_per_metre;
        }
        pose.rotation = unpacked(read_low_bytes(in, rotation_bytes));
        take(id, pose);
    }
}

}  // namespace troupe::net

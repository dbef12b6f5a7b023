#pragma once

#include "protocol.hpp"

#include <vector>

namespace troupe::net {

/// Splits a sequence of `Op`s into packets of `Kind::changes`.
class Changes {
public:
    explicit Changes(std::uint64_t step) : step_{step} {}

    /// The caller appends the op's data to the returned writer.
    ByteWriter& add(Op op, std::uint32_t id) { return current_packet().plain(op).varint(id); }
    /// `ops` must hold only complete ops.
    void append(std::string_view ops) {
        if (!ops.empty()) {
            current_packet().bytes += ops;
        }
    }

    void append_each(const std::vector<std::string>& all) {
        for (const std::string& ops : all) {
            append(ops);
        }
    }

    std::vector<ByteWriter> packets;

private:
    ByteWriter& current_packet() {
        constexpr std::size_t chunk = std::size_t{16} << 10U;
        if (packets.empty() || packets.back().bytes.size() > chunk) {
            packets.emplace_back().plain(Kind::changes).varint(step_);
        }
        return packets.back();
    }

    std::uint64_t step_;
};

/// How a client gets its copy of an actor. `top` and `parent` are as `Values::reference_to` gives.
struct Announcement {
    enum class Origin : std::uint8_t {
        none,      ///< The client makes the actor, as it does if any other way fails.
        prefab,    ///< `source` is the prefab's key.
        scene,     ///< `source` is the actor's path in the scene.
        instance,  ///< `source` is the path from `top`, with whose prefab the actor came.
        region,    ///< `source` is the path in the region `top`.
    };

    Origin origin = Origin::none;
    std::string source{};
    std::string top{};
    std::string name{};
    std::string lane{};
    std::string parent{};

    void write(ByteWriter& out) const {
        out.plain(origin).text(source).text(top).text(name).text(lane).text(parent);
    }
    [[nodiscard]] static Announcement read(ByteReader& in) {
        const auto text = [&in] { return std::string{in.text()}; };
        return {in.plain<Origin>(), text(), text(), text(), text(), text()};
    }
};

}  // namespace troupe::net

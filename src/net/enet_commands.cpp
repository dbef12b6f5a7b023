#include "enet_commands.hpp"

#include "protocol.hpp"

#include <enet/enet.h>

namespace troupe::net {
namespace {

/// Even with the least MTU, every fragment but the last is longer than this.
constexpr std::uint32_t shortest_fragment = 500;

/// The length of the data that follows a command. Throws `MalformedBytes`.
std::size_t length_after(const ENetProtocol& command, EnetCommands& found) {
    switch (command.header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_CONNECT:
        found.connects = true;
        return 0;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        throw MalformedBytes{"ENet would queue any number of these"};
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT: {
        const std::uint32_t length = ENET_NET_TO_HOST_32(command.sendFragment.totalLength);
        const std::uint32_t count = ENET_NET_TO_HOST_32(command.sendFragment.fragmentCount);
        if (length < shortest_fragment || count > (length / shortest_fragment) + 1) {
            throw MalformedBytes{"a packet has more fragments than it needs"};
        }
        found.has_fragments = true;
        return ENET_NET_TO_HOST_16(command.sendFragment.dataLength);
    }
    default:
        return 0;
    }
}

}  // namespace

std::optional<EnetCommands> commands_in(std::string_view datagram) try {
    ByteReader in{datagram};
    const enet_uint16 flags = ENET_NET_TO_HOST_16(in.plain<enet_uint16>());
    const bool has_time = (flags & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    // The checksum follows the time.
    in.take((has_time ? sizeof(enet_uint16) : 0) + sizeof(enet_uint32));
    EnetCommands found;
    for (; !in.done(); ++found.count) {
        const int number = in.rest().front() & ENET_PROTOCOL_COMMAND_MASK;
        if (number == ENET_PROTOCOL_COMMAND_NONE || number >= ENET_PROTOCOL_COMMAND_COUNT) {
            return std::nullopt;
        }
        ENetProtocol command{};
        in.take(enet_protocol_command_size(number))
            .copy(reinterpret_cast<char*>(&command), sizeof command);
        in.take(length_after(command, found));
    }
    return found;
} catch (const MalformedBytes&) {
    return std::nullopt;
}

}  // namespace troupe::net

#include "world/engine.hpp"

namespace troupe::core {

namespace {

/// Neighbouring shapes, and types with neighbouring ids, get different places in the cache.
constexpr std::uint32_t key_of(std::uint32_t shape, std::uint32_t type) {
    constexpr std::uint32_t spread = (1U << Record::shape_bits) + 37;
    return shape + (type * spread);
}

bool is_single(const Envelope& run) {
    const detail::RunHeader header = run.header;
    return header.following == 0 && header.kind == static_cast<std::uint64_t>(EntryKind::self) &&
           !header.needs_destroy && !is_subsystem(run.target);
}

}  // namespace

[[TROUPE_NEVER_INLINE]] Lookahead::Shortcut Lookahead::find_shortcut(std::uint32_t slot,
                                                                     std::uint32_t type) {
    const Table& table = lane_.actors().table(slot);
    const HandlerChain chain = table.chain(type);
    const std::uint32_t key = key_of(table.shape, type);
    if (chain.size != 1 || chain.wrappers != 0 || lane_.engine().catalog().is_command(type)) {
        return {key};
    }
    return {key, ~0U, lane_.actors().column(chain.handlers->place).data(), chain.handlers->method};
}

std::span<const ResolvedEntry> Lookahead::resolve(std::size_t most) {
    if (lane_.queue().left_in_run() != 0) {
        return {};
    }
    if (const std::uint64_t now = lane_.actors().layout(); std::exchange(layout_, now) != now) {
        shortcuts_.fill({});
    }
    const Record* const records = lane_.actors().directory().records;
    std::byte* const* const chunks = lane_.actors().directory().chunks;
    const Links& links = lane_.links();
    const std::span<std::byte> bytes = lane_.queue().closed_runs();
    ResolvedEntry* next = resolved_.data();
    const ResolvedEntry* const end = next + std::min(most, resolved_.size());
    for (const std::byte* at = bytes.data(); at != std::to_address(bytes.end()) && next != end;) {
        const auto& run = *reinterpret_cast<const Envelope*>(at);
        if (!is_single(run)) {
            break;
        }
        at += run.header.words * word_bytes;
        const std::uint32_t slot = slot_of(run.target);
        const Record record = records[slot];
        const std::uint32_t key = key_of(record.shape(), run.header.type);
        Shortcut& shortcut = shortcuts_[key % shortcuts_.size()];
        if (shortcut.key != key) [[unlikely]] {
            shortcut = find_shortcut(slot, run.header.type);
        }
        Behaviour* behaviour = detail::resolve(chunks, shortcut.column[slot & shortcut.slot_mask]);
        *next++ = {behaviour, shortcut.method};
        TROUPE_PREFETCH(behaviour);
        links.prefetch(record.is(Record::linked) ? slot : 0);
    }
    return {resolved_.data(), next};
}

}  // namespace troupe::core

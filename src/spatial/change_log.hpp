#pragma once

#include "base/dirty_set.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

namespace troupe::spatial {

/// The slots that have changed in one lane, with a set for each reader.
class ChangeLog {
public:
    /// A token identifies a reader. The reader is removed some time after its token has expired.
    using Token = std::weak_ptr<const void>;

    base::DirtySet& add_reader(Token token) {
        base::DirtySet& slots = readers_.emplace_back(Reader{std::move(token)}).slots;
        slots.enable();
        return slots;
    }
    void forget_expired() {
        std::erase_if(readers_, [](const Reader& reader) { return reader.token.expired(); });
    }
    [[nodiscard]] bool has_readers() const { return !readers_.empty(); }

    void add(std::uint32_t slot) {
        for (Reader& reader : readers_) {
            reader.slots.add(slot);
        }
    }
    void add_all(std::span<const std::uint32_t> slots) {
        for (Reader& reader : readers_) {
            reader.slots.add_all(slots);
        }
    }
    /// The token must belong to a reader.
    [[nodiscard]] base::DirtySet& of(const std::shared_ptr<const void>& token) {
        return std::ranges::find(readers_, token,
                                 [](const Reader& each) { return each.token.lock(); })
            ->slots;
    }

private:
    struct Reader {
        Token token;
        base::DirtySet slots{};
    };

    std::vector<Reader> readers_;
};

}  // namespace troupe::spatial

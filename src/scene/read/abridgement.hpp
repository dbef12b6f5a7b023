#pragma once

// An edit to a large scene changes few of its actors. So the new text is abridged: each run of
// siblings that the edit has not touched gives way to a placeholder, and the reader takes the old
// blueprints for it. Faults in an abridged text have wrong places, so after any fault the caller
// reads the whole text.

#include "read/blueprint.hpp"

#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::scene {

class Abridgement {
public:
    struct Run {
        /// The old parent, and its children that are kept.
        const Blueprint* parent = nullptr;
        std::span<const Child> children{};
        /// Where the run is in the whole new text.
        Span span{};
        /// Where its placeholder is in the abridged text.
        std::uint32_t mark = 0;
    };

    /// `old` holds the roots that were read from `before`. Returns null if anything has changed
    /// outside the list of actors, or if no actor is left as it was.
    [[nodiscard]] static std::unique_ptr<Abridgement> of(const Child& old, std::string_view before,
                                                         const SourceText& after);

    [[nodiscard]] const Source& text() const { return text_; }
    /// Converts a part of the abridged text to the same part of the whole text.
    [[nodiscard]] Span in_whole(Span abridged) const;
    /// The run whose placeholder is at that offset, or null. Each can be taken once.
    [[nodiscard]] const Run* take(std::uint32_t mark);
    /// Whether the text was read as it was meant: with every placeholder as an actor, in a list
    /// that ends where the old list did.
    [[nodiscard]] bool is_read(const Child& roots) const;

private:
    friend class Abridger;

    Source text_;
    std::vector<Run> runs_;
    std::size_t taken_ = 0;
    std::uint32_t list_end_ = 0;
};

/// A run that is to go among an actor's children, ahead of the child at `place`.
struct KeptChildren {
    const Abridgement::Run* run = nullptr;
    std::size_t place = 0;
};

/// `parent_at` is where the parent begins in the whole text. Returns false if the children may not
/// be valid together.
[[nodiscard]] bool insert_kept(Blueprint& parent, std::uint32_t parent_at,
                               std::span<const KeptChildren> kept);

}  // namespace troupe::scene

#pragma once

// The implementation of `Region`. A stream loads a scene's actors under an actor and unloads them
// again, a few in each step.
//
// A stream works in pieces. A piece is a subtree that fits in one step, or else one actor without
// its children. A piece never loads before its parent or the actors that it refers to. During both
// loading and unloading, the actors are dormant from the first piece to the last.

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace troupe::ext {

struct TROUPE_API StowedPiece {
    /// The behaviours of the piece's actors, in save format. Empty once the actors have reloaded.
    std::string text{};
    /// Indices into `StreamState::cast`: the piece's own actors, and the actors that it refers to.
    std::vector<std::uint32_t> members{};
    std::vector<std::uint32_t> needs{};
    /// The members that the region has not destroyed. Only save format 1 has any.
    std::vector<std::uint32_t> spared{};

    static void describe(StructType<StowedPiece>& type);
};

/// The state of a stream that a save must hold.
struct TROUPE_API StreamState {
    enum class Stage : std::uint8_t {
        out,
        reading,
        building,
        returning,
        waking,
        in,
        unloading,
        stowing,  ///< `stowing` and `leaving` are the unloading stages of save format 1.
        leaving,
    };

    Stage stage = Stage::out;
    /// The region has been built from its file once, so it reloads from `pieces`.
    bool built = false;
    /// The index of the next piece.
    std::uint64_t cursor = 0;
    /// The piece size that was used to split the file.
    std::uint32_t piece_size = 0;
    /// The children that the actor had before loading. They are not unloaded.
    std::vector<Actor> kept{};
    /// While building, the top actor of each piece. Later, every actor that the pieces refer to by
    /// index.
    std::vector<Actor> cast{};
    /// The actors that have yet to be unloaded. They are taken from the back.
    std::vector<Actor> pending{};
    std::vector<Ticket> tickets{};
    std::vector<Prefab> prefabs{};
    std::vector<AssetPath> files{};
    std::vector<StowedPiece> pieces{};

    static void describe(StructType<StreamState>& type);
};

class TROUPE_API Stream {
public:
    enum class News : std::uint8_t { none, file_is_read, loaded, unloaded };

    /// `file_is_read` is the type of the input that the owner posts on `News::file_is_read`.
    explicit Stream(const meta::MessageDescription& file_is_read);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream();

    /// Does one step's work, on about `count` actors. A stream finishes loading before it starts to
    /// unload, and the reverse.
    News advance(const Behaviour& owner, const AssetPath& file, bool wanted, std::uint32_t count);
    /// The owner must call this when the `file_is_read` input arrives, so that replays agree.
    void begin_building();
    /// Call this when the owner has been removed from its actor. Loaded actors stay, and actors
    /// that are away die.
    void abandon(Actor region) const;

    StreamState state;

private:
    struct Work;
    const meta::MessageDescription& file_is_read_;

    std::unique_ptr<Work> work_;
};

}  // namespace troupe::ext

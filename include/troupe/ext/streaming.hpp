#pragma once

// The inside of `Region`: brings a scene's actors in under an actor, and stows them away again, a
// few in each step.
//
// It works in pieces. A piece is a subtree that fits in one step, or else one actor without its
// children. A piece comes no earlier than its parent and the actors that it names. The actors are
// dormant from the first piece to the last, in both directions.

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace troupe::ext {

struct StowedPiece {
    /// Its actors' behaviours, as a save would have them. Empty once they are back.
    std::string text{};
    /// Places in the cast: its own actors, and those that it names.
    std::vector<std::uint32_t> members{};
    std::vector<std::uint32_t> needs{};
    /// Only format 1 has any: the members that the region has not destroyed.
    std::vector<std::uint32_t> spared{};

    static void describe(StructType<StowedPiece>& type);
};

/// All of a stream that a save must hold.
struct StreamState {
    enum class Stage : std::uint8_t {
        out,
        reading,
        building,
        returning,
        waking,
        in,
        unloading,
        stowing,  ///< These two are format 1's stages of unloading.
        leaving,
    };

    Stage stage = Stage::out;
    /// It has been built from its file, and comes back from its pieces.
    bool built = false;
    /// The piece that is next.
    std::uint64_t cursor = 0;
    /// The size to which the file's pieces were cut.
    std::uint32_t piece_size = 0;
    /// The children that the actor had before, which stay.
    std::vector<Actor> kept{};
    /// While building, the top of each piece. Later, every actor that the pieces name by number.
    std::vector<Actor> cast{};
    /// Those that have yet to be stowed, which goes from the back.
    std::vector<Actor> pending{};
    std::vector<Ticket> tickets{};
    std::vector<Prefab> prefabs{};
    std::vector<AssetPath> files{};
    std::vector<StowedPiece> pieces{};

    static void describe(StructType<StreamState>& type);
};

class Stream {
public:
    enum class News : std::uint8_t { none, file_is_read, loaded, unloaded };

    /// `file_is_read` is the input by which the owner passes that news back.
    explicit Stream(const meta::MessageDescription& file_is_read);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream();

    /// One step's work, on about `count` actors. It ends what it has begun before it turns round.
    News advance(const Behaviour& owner, const AssetPath& file, bool wanted, std::uint32_t count);
    /// The owner must pass `file_is_read` back to here as an input, so that replays agree.
    void begin_building();
    /// The owner has been removed from its actor. What is there stays, and what is away dies.
    void abandon(Actor region) const;

    StreamState state;

private:
    struct Work;
    const meta::MessageDescription& file_is_read_;

    std::unique_ptr<Work> work_;
};

}  // namespace troupe::ext

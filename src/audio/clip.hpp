#pragma once

#include "sound_file.hpp"
#include "speech_buffer.hpp"

#include <troupe/ext/asset_kind.hpp>

#include <optional>

namespace troupe::audio {

/// A sound file that has been checked.
struct Clip {
    std::string path{};
    int rate = 0;
    /// At least 1.
    std::int64_t frames = 0;
    /// What the file's header says, which for an MP3 file may be a guess.
    std::int64_t stated_frames = 0;
    /// The whole of a short clip. A long one is streamed from its file, and has none.
    std::vector<glm::vec2> decoded{};
    /// Set for a person's speech, which has no file and no end.
    std::shared_ptr<SpeechBuffer> speech{};

    [[nodiscard]] double seconds() const { return static_cast<double>(frames) / rate; }
    /// Whether its file now holds another sound, as it does just before a live reload.
    [[nodiscard]] bool is_replaced() const;
};

class Clips final : public ext::AssetKind<Clip> {
public:
    static void describe(SubsystemType<Clips>& type);

    [[nodiscard]] std::vector<std::string> endings() const override;
    [[nodiscard]] Clip load(ext::AssetSource& source) const override;
};

/// Gives one playing of a clip, piece by piece. Its start is faded in and its end is faded out, so
/// that neither clicks, and a loop runs straight from its last frame to its first.
class ClipReader {
public:
    ClipReader(std::shared_ptr<const Clip> clip, double from_seconds, bool loops);

    /// Replaces `frames` with up to that many more. There are none once the clip has ended.
    void read(std::size_t count, std::vector<glm::vec2>& frames);
    /// Whether a streamed file could not be read, so that silence stands in for some of it.
    [[nodiscard]] bool has_failed() const { return has_failed_; }

private:
    void read_straight(std::span<glm::vec2> frames);

    std::shared_ptr<const Clip> clip_;
    bool loops_;
    std::int64_t next_;
    std::int64_t given_ = 0;
    float fade_in_frames_;
    std::optional<SoundFile> file_;
    std::int64_t next_in_file_ = 0;
    bool has_failed_ = false;
};

}  // namespace troupe::audio

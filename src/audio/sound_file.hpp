#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <fstream>
#include <memory>
#include <span>
#include <string>
#include <vector>

struct sf_private_tag;  // NOLINT(readability-identifier-naming)

namespace troupe::audio {

/// Decodes a file piece by piece, and mixes any number of channels down to left and right.
class SoundFile {
public:
    /// Throws `Error` with the cause.
    explicit SoundFile(const std::string& path);
    SoundFile(const SoundFile&) = delete;
    SoundFile& operator=(const SoundFile&) = delete;
    ~SoundFile();

    [[nodiscard]] int rate() const { return rate_; }
    /// The number of frames that the header gives.
    [[nodiscard]] std::int64_t frames() const { return frames_; }
    /// An MP3 file need not give its length, and `frames` is then a guess.
    [[nodiscard]] bool length_may_be_guessed() const { return length_may_be_guessed_; }

    [[nodiscard]] bool seek(std::int64_t frame);
    /// Returns how many frames were read, which is fewer at the end or at damage.
    [[nodiscard]] std::size_t read(std::span<glm::vec2> frames);

private:
    void require_whole_data(std::uintmax_t file_bytes) const;

    std::ifstream stream_;
    std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> decoder_;
    int rate_ = 0;
    std::int64_t frames_ = 0;
    bool length_may_be_guessed_ = false;
    /// Each channel's share in the left and the right.
    std::vector<glm::vec2> shares_;
    std::vector<float> samples_;
};

}  // namespace troupe::audio

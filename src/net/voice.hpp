#pragma once

#include "transport.hpp"

#include <troupe/ext/speech.hpp>

#include <map>

struct OpusDecoder;
struct OpusEncoder;

namespace troupe::net {

/// Turns what a microphone hears into frames of Opus.
class TROUPE_API VoiceEncoder {
public:
    VoiceEncoder();

    /// Returns the frames that are now complete, less those that hold only silence.
    [[nodiscard]] std::vector<VoiceFrame> encode(std::span<const float> samples);
    /// Forgets an incomplete frame.
    void pause() { waiting_.clear(); }

private:
    std::unique_ptr<OpusEncoder, void (*)(OpusEncoder*)> opus_;
    std::vector<float> waiting_;
    std::uint32_t next_number_ = 0;
};

/// Puts one speaker's frames in order, and makes up for those that are lost.
class TROUPE_API VoiceDecoder {
public:
    VoiceDecoder();

    void add(VoiceFrame frame);
    /// Returns the samples that are ready. `seconds` have passed since the last call.
    [[nodiscard]] std::vector<float> decode(double seconds);

private:
    void append(std::vector<float>& samples, std::string_view opus, bool is_next_frame) const;

    std::unique_ptr<OpusDecoder, void (*)(OpusDecoder*)> opus_;
    std::map<std::uint32_t, std::string> waiting_;
    std::optional<std::uint32_t> next_number_;
    /// For how long the next frame has been missing while later ones were there.
    double waited_ = 0;
};

}  // namespace troupe::net

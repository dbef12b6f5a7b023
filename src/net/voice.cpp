#include "voice.hpp"

#include <opus.h>

#include <cmath>

namespace troupe::net {
namespace {

constexpr int rate = ext::Speech::samples_per_second;
/// 20 ms.
constexpr int frame_size = rate / 50;
constexpr int bits_per_second = 24000;
/// Each frame carries a rough copy of the one before, sized for this percentage of loss.
constexpr int expected_loss = 10;
/// Opus marks a frame of silence by making it no longer than this.
constexpr int longest_silent_frame = 2;
/// A frame that is later than this many seconds counts as lost.
constexpr double patience = 0.06;
/// A longer gap is a pause, which is not filled in.
constexpr std::uint32_t most_concealed_frames = 3;
constexpr std::size_t most_waiting_frames = 50;

}  // namespace

VoiceEncoder::VoiceEncoder()
    : opus_{opus_encoder_create(rate, 1, OPUS_APPLICATION_VOIP, nullptr), opus_encoder_destroy} {
    for (const auto& [request, value] : {std::pair{OPUS_SET_BITRATE_REQUEST, bits_per_second},
                                         {OPUS_SET_INBAND_FEC_REQUEST, 1},
                                         {OPUS_SET_PACKET_LOSS_PERC_REQUEST, expected_loss},
                                         {OPUS_SET_DTX_REQUEST, 1}}) {
        opus_encoder_ctl(opus_.get(), request, opus_int32{value});
    }
}

std::vector<VoiceFrame> VoiceEncoder::encode(std::span<const float> samples) {
    waiting_.insert(waiting_.end(), samples.begin(), samples.end());
    std::vector<VoiceFrame> frames;
    auto next = waiting_.begin();
    for (; waiting_.end() - next >= frame_size; next += frame_size, ++next_number_) {
        std::array<unsigned char, 256> bytes{};
        const int size =
            opus_encode_float(opus_.get(), &*next, frame_size, bytes.data(), bytes.size());
        if (size > longest_silent_frame) {
            frames.push_back({.number = next_number_, .opus{bytes.begin(), bytes.begin() + size}});
        }
    }
    waiting_.erase(waiting_.begin(), next);
    return frames;
}

VoiceDecoder::VoiceDecoder() : opus_{opus_decoder_create(rate, 1, nullptr), opus_decoder_destroy} {}

void VoiceDecoder::add(VoiceFrame frame) {
    if (frame.number >= next_number_ && waiting_.size() < most_waiting_frames) {
        waiting_.emplace(frame.number, std::move(frame.opus));
    }
}

std::vector<float> VoiceDecoder::decode(double seconds) {
    std::vector<float> samples;
    waited_ = waiting_.empty() ? 0 : waited_ + seconds;
    while (!waiting_.empty() && (waiting_.begin()->first == next_number_ || waited_ > patience)) {
        const auto frame = waiting_.extract(waiting_.begin());
        const std::uint32_t lost = frame.key() - next_number_.value_or(frame.key());
        for (std::uint32_t left = lost <= most_concealed_frames ? lost : 0; left > 0; --left) {
            append(samples, left == 1 ? frame.mapped() : std::string_view{}, left == 1);
        }
        append(samples, frame.mapped(), false);
        next_number_ = frame.key() + 1;
        waited_ = 0;
    }
    return samples;
}

/// With no bytes, or with those of the next frame, Opus makes up a frame.
void VoiceDecoder::append(std::vector<float>& samples, std::string_view opus,
                          bool is_next_frame) const {
    const std::size_t first = samples.size();
    samples.resize(first + frame_size);
    const int count = opus_decode_float(
        opus_.get(), reinterpret_cast<const unsigned char*>(opus.data()),
        static_cast<opus_int32>(opus.size()), &samples[first], frame_size, is_next_frame ? 1 : 0);
    samples.resize(first + std::max(count, 0));
    // A peer's bytes can decode to any level.
    for (float& sample : std::span{samples}.subspan(first)) {
        sample = std::fmin(std::fmax(sample, -1.0F), 1.0F);
    }
}

}  // namespace troupe::net

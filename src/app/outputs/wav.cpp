#include "outputs/wav.hpp"

#include <troupe/ext/bytes.hpp>

#include <algorithm>
#include <ostream>

namespace troupe::app {
namespace {

using namespace std::string_view_literals;

/// A chunk that names the software that wrote the file.
constexpr std::string_view wav_tag = "LIST\x14\0\0\0INFOISFT\x08\0\0\0Troupe\0\0"sv;
constexpr std::size_t wav_tag_offset = 36;

std::string wav_header(std::uint64_t data_bytes) {
    const auto size = [](std::uint64_t bytes) {
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(bytes, UINT32_MAX));
    };
    constexpr std::uint32_t format_bytes = 16;
    constexpr std::uint16_t pcm = 1;
    constexpr std::uint16_t channels = 2;
    constexpr std::uint16_t bits = 16;
    constexpr std::uint16_t frame_bytes = channels * bits / 8;
    constexpr std::uint32_t rate = ext::SoundOutput::frames_per_second;
    ext::ByteWriter out{"RIFF"};
    out(size(wav_tag_offset + wav_tag.size() + data_bytes)).bytes += "WAVEfmt ";
    out(format_bytes, pcm, channels, rate, rate * frame_bytes, frame_bytes, bits).bytes += wav_tag;
    out.bytes += "data";
    return out(size(data_bytes)).bytes;
}

}  // namespace

bool is_troupes_wav(std::string_view start) {
    return start.starts_with("RIFF") && start.find(wav_tag) == wav_tag_offset;
}

WavWriter::WavWriter(ext::SoundOutput& source, std::ostream& out)
    : source_{source}, out_{out}, start_{out.tellp()} {
    out_ << wav_header(UINT32_MAX);
    source_.capture([this](std::span<const std::int16_t> samples) {
        out_.write(reinterpret_cast<const char*>(samples.data()),
                   static_cast<std::streamsize>(samples.size_bytes()));
        bytes_ += samples.size_bytes();
    });
}

WavWriter::~WavWriter() {
    source_.capture({});
    if (start_ == 0 && out_.seekp(0)) {
        out_ << wav_header(bytes_);
        out_.seekp(0, std::ios::end);
    }
}

}  // namespace troupe::app

#include "sound_file.hpp"

#include <troupe/ext/files.hpp>

#include <fmt/core.h>
#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

namespace troupe::audio {
namespace {

constexpr int highest_rate = 768'000;
/// A file of floats may pass 1, but a sample beyond this is noise that would deafen the limiter.
constexpr float loudest_sample = 8;

std::ifstream& stream_in(void* data) {
    auto& stream = *static_cast<std::ifstream*>(data);
    stream.clear();
    return stream;
}

sf_count_t tell_in_stream(void* data) {
    return stream_in(data).tellg();
}

sf_count_t seek_in_stream(sf_count_t offset, int whence, void* data) {
    const auto from = whence == SEEK_SET   ? std::ios::beg
                      : whence == SEEK_CUR ? std::ios::cur
                                           : std::ios::end;
    return stream_in(data).seekg(offset, from) ? tell_in_stream(data) : -1;
}

sf_count_t length_of_stream(void* data) {
    const sf_count_t place = tell_in_stream(data);
    const sf_count_t length = seek_in_stream(0, SEEK_END, data);
    seek_in_stream(place, SEEK_SET, data);
    return length;
}

sf_count_t read_from_stream(void* to, sf_count_t count, void* data) {
    return stream_in(data).read(static_cast<char*>(to), count).gcount();
}

/// The speaker of each channel, in the orders of WAV and FLAC and of Ogg, for one to eight
/// channels: the front Left and Right, the Centre, the other left and right ones, and the
/// subwoofer.
constexpr std::array<std::string_view, 8> wav_speakers{"M",     "LR",     "LRC",     "LRlr",
                                                       "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};
constexpr std::array<std::string_view, 8> ogg_speakers{"M",     "LR",     "LCR",     "LRlr",
                                                       "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"};

/// The shares are those of ITU-R BS.775. Channels of no known layout are averaged.
std::vector<glm::vec2> shares_of(const SF_INFO& info) {
    constexpr float half_power = std::numbers::sqrt2_v<float> / 2;
    const auto channels = static_cast<std::size_t>(info.channels);
    std::vector<glm::vec2> shares(channels, glm::vec2{1 / static_cast<float>(channels)});
    if (channels < 2 || channels > wav_speakers.size()) {
        return shares;
    }
    const bool is_ogg = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    std::ranges::transform(
        (is_ogg ? ogg_speakers : wav_speakers).at(channels - 1), shares.begin(), [](char speaker) {
            const auto share = [speaker](char front, char other) {
                return speaker == front ? 1 : speaker == other || speaker == 'C' ? half_power : 0;
            };
            return glm::vec2{share('L', 'l'), share('R', 'r')};
        });
    return shares;
}

}  // namespace

SoundFile::SoundFile(const std::string& path) : decoder_{nullptr, sf_close} {
    // This gives the usual errors, and refuses a pipe.
    static_cast<void>(ext::read_file(ext::path_of(path), {.max_bytes = 1}));
    stream_.open(ext::path_of(path), std::ios::binary);
    SF_VIRTUAL_IO calls{length_of_stream, seek_in_stream, read_from_stream, nullptr,
                        tell_in_stream};
    SF_INFO info{};
    {
        // libsndfile keeps the cause of a failure to open in a global.
        static std::mutex opening;
        const std::lock_guard lock{opening};
        decoder_.reset(sf_open_virtual(&calls, SFM_READ, &info, &stream_));
        if (!decoder_) {
            std::string_view cause = sf_strerror(nullptr);
            cause.remove_suffix(cause.ends_with('.') ? 1 : 0);
            throw Error{fmt::format(
                "it is damaged, or is not WAV, FLAC, Ogg Vorbis, Opus or MP3 ({})", cause)};
        }
    }
    if (info.samplerate > highest_rate) {
        throw Error{fmt::format("it is damaged: no sound has a rate of {} Hz", info.samplerate)};
    }
    rate_ = info.samplerate;
    frames_ = info.frames;
    // An MP3 file counts as having a varying bit rate only if its header says so.
    length_may_be_guessed_ =
        (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG &&
        sf_command(decoder_.get(), SFC_GET_BITRATE_MODE, nullptr, 0) == SF_BITRATE_MODE_CONSTANT;
    shares_ = shares_of(info);
    require_whole_data(length_of_stream(&stream_));
}

SoundFile::~SoundFile() = default;

/// libsndfile reads a WAV file that is cut short as a shorter sound.
void SoundFile::require_whole_data(std::uintmax_t file_bytes) const {
    // A program that writes to a pipe gives a length near 2 or 4 GiB, since it cannot know.
    constexpr unsigned unknown_length = 0x7FFF'0000;
    SF_CHUNK_INFO chunk{.id = "data", .id_size = 4, .datalen = 0, .data = nullptr};
    if (SF_CHUNK_ITERATOR* found = sf_get_chunk_iterator(decoder_.get(), &chunk);
        found != nullptr && sf_get_chunk_size(found, &chunk) == SF_ERR_NO_ERROR &&
        chunk.datalen > file_bytes && chunk.datalen < unknown_length) {
        throw Error{fmt::format("it is cut short: it has {} bytes, and should have over {}",
                                file_bytes, chunk.datalen)};
    }
}

bool SoundFile::seek(std::int64_t frame) {
    return sf_seek(decoder_.get(), frame, SEEK_SET) == frame;
}

std::size_t SoundFile::read(std::span<glm::vec2> frames) {
    constexpr std::size_t piece_frames = 1024;
    samples_.resize(piece_frames * shares_.size());
    std::size_t done = 0;
    while (done < frames.size()) {
        const sf_count_t count =
            sf_readf_float(decoder_.get(), samples_.data(),
                           static_cast<sf_count_t>(std::min(piece_frames, frames.size() - done)));
        if (count <= 0) {
            break;
        }
        const float* sample = samples_.data();
        for (glm::vec2& frame : frames.subspan(done, count)) {
            frame = glm::vec2{0};
            for (const glm::vec2 share : shares_) {
                frame += share * (std::abs(*sample) <= loudest_sample ? *sample : 0);
                ++sample;
            }
        }
        done += count;
    }
    return done;
}

}  // namespace troupe::audio

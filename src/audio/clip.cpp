#include "clip.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::audio {
namespace {

/// About 11 seconds at 48 kHz, and 4 MiB.
constexpr std::int64_t most_decoded_frames = 1 << 19;
/// Short enough to keep the attack of a click.
constexpr float edge_fade_seconds = 0.002F;
constexpr float resuming_fade_seconds = 0.01F;

/// Reads to the end or to the damage, and returns how many frames there were.
std::int64_t count_rest(SoundFile& file) {
    std::vector<glm::vec2> piece(4096);
    std::int64_t count = 0;
    while (const std::size_t read = file.read(piece)) {
        count += static_cast<std::int64_t>(read);
    }
    return count;
}

/// Only the end of a long file is decoded, unless it is not where the header says.
std::int64_t readable_frames(SoundFile& file, const std::string& path) {
    const std::int64_t near_end = file.frames() - 4096;
    if (file.seek(near_end) && near_end + count_rest(file) == file.frames()) {
        return file.frames();
    }
    SoundFile again{path};
    return count_rest(again);
}

}  // namespace

bool Clip::is_replaced() const {
    try {
        return SoundFile{path}.frames() != stated_frames;
    } catch (const Error&) {
        return false;
    }
}

void Clips::describe(SubsystemType<Clips>& type) {
    describe_kind(type.name("sounds").doc("Loads sound files."));
}

std::vector<std::string> Clips::endings() const {
    return {".flac", ".mp3", ".oga", ".ogg", ".opus", ".wav"};
}

Clip Clips::load(ext::AssetSource& source) const {
    SoundFile file{source.path()};
    Clip clip{.path = source.path(), .rate = file.rate(), .stated_frames = file.frames()};
    if (file.frames() <= most_decoded_frames) {
        clip.decoded.resize(std::max<std::int64_t>(file.frames(), 0));
        clip.decoded.resize(file.read(clip.decoded));
        clip.frames = std::ssize(clip.decoded);
    } else {
        clip.frames = readable_frames(file, clip.path);
    }
    if (clip.frames < file.frames() && !file.length_may_be_guessed()) {
        throw Error{"it is damaged or cut short: its sound breaks off before its end"};
    }
    if (clip.frames == 0) {
        throw Error{"it holds no sound"};
    }
    return clip;
}

ClipReader::ClipReader(std::shared_ptr<const Clip> clip, double from_seconds, bool loops)
    : clip_{std::move(clip)},
      loops_{loops},
      next_{std::llround(std::fmin(std::fmax(from_seconds, 0), clip_->seconds()) * clip_->rate)},
      fade_in_frames_{(next_ == 0 ? edge_fade_seconds : resuming_fade_seconds) *
                      static_cast<float>(clip_->rate)} {}

void ClipReader::read(std::size_t count, std::vector<glm::vec2>& frames) {
    const float fade_out_frames = edge_fade_seconds * static_cast<float>(clip_->rate);
    frames.clear();
    while (frames.size() < count && (loops_ || next_ < clip_->frames)) {
        next_ %= clip_->frames;
        const std::size_t first = frames.size();
        frames.resize(std::min<std::size_t>(count, first + clip_->frames - next_));
        const std::span<glm::vec2> piece = std::span{frames}.subspan(first);
        read_straight(piece);
        for (glm::vec2& frame : piece) {
            const float out = static_cast<float>(clip_->frames - next_++) / fade_out_frames;
            frame *= std::min(
                {1.0F, static_cast<float>(++given_) / fade_in_frames_, loops_ ? 1.0F : out});
        }
    }
}

void ClipReader::read_straight(std::span<glm::vec2> frames) {
    if (!clip_->decoded.empty()) {
        std::copy_n(clip_->decoded.begin() + next_, frames.size(), frames.begin());
        return;
    }
    std::size_t read = 0;
    try {
        if (!file_ && !has_failed_) {
            file_.emplace(clip_->path);
        }
        if (file_ && (next_in_file_ == next_ || file_->seek(next_))) {
            read = file_->read(frames);
            next_in_file_ = next_ + static_cast<std::int64_t>(read);
        }
    } catch (const Error&) {
        read = 0;
    }
    has_failed_ = has_failed_ || read < frames.size();
    std::ranges::fill(frames.subspan(read), glm::vec2{0});
}

}  // namespace troupe::audio

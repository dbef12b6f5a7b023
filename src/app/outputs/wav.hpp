#pragma once

#include <troupe/ext/sound_output.hpp>

#include <iosfwd>
#include <string_view>

namespace troupe::app {

/// Whether a file that begins with these bytes is one that a `WavWriter` wrote.
[[nodiscard]] bool is_troupes_wav(std::string_view start);

/// Writes a world's mix as a WAV file for as long as it exists. In a pipe, or beyond 4 GiB, the
/// header gives the largest length, which players take to mean that the length is unknown.
class WavWriter {
public:
    WavWriter(ext::SoundOutput& source, std::ostream& out);
    WavWriter(const WavWriter&) = delete;
    WavWriter& operator=(const WavWriter&) = delete;
    ~WavWriter();

private:
    ext::SoundOutput& source_;
    std::ostream& out_;
    std::streamoff start_;
    std::uint64_t bytes_ = 0;
};

}  // namespace troupe::app

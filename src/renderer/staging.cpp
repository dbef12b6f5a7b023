#include "staging.hpp"

#include <troupe/core/compiler.hpp>

#include <algorithm>
#include <atomic>
#include <cstring>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace troupe::renderer {
namespace {

constexpr std::size_t piece_bytes = 16384;
constexpr std::size_t prefetch_bytes = 4096;

/// Writes past the caches, where the processor can, since only the GPU will read the copy.
void stream(std::span<const std::byte> from, std::byte* to) {
#ifdef __SSE__
    for (std::size_t line = 0; line < from.size(); line += Staging::line_bytes) {
        TROUPE_PREFETCH(from.data() + line + prefetch_bytes);
        TROUPE_UNROLL(4)
        for (std::size_t at = line; at < line + Staging::line_bytes; at += sizeof(__m128)) {
            _mm_stream_ps(reinterpret_cast<float*>(to + at),
                          _mm_loadu_ps(reinterpret_cast<const float*>(from.data() + at)));
        }
    }
#else
    std::memcpy(to, from.data(), from.size());
#endif
}

}  // namespace

void Staging::upload(std::span<const std::byte> bytes, GLuint target, const Visit& visit) {
    const auto size = static_cast<GLsizeiptr>(bytes.size());
    glBindBuffer(GL_COPY_READ_BUFFER, buffer_.id());
    glBindBuffer(GL_COPY_WRITE_BUFFER, target);
    if (bytes.size() > size_) {
        size_ = bytes.size() + (bytes.size() / 8);
        glBufferData(GL_COPY_READ_BUFFER, static_cast<GLsizeiptr>(size_), nullptr, GL_STREAM_DRAW);
    }
    // GL aligns a mapping to 64 bytes.
    auto* const mapped = static_cast<std::byte*>(glMapBufferRange(
        GL_COPY_READ_BUFFER, 0, size, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
    for (std::size_t first = 0; first < bytes.size(); first += piece_bytes) {
        const std::span<const std::byte> piece =
            bytes.subspan(first, std::min(piece_bytes, bytes.size() - first));
        if (mapped != nullptr) {
            stream(piece, mapped + first);
        }
        visit(first, piece.size());
    }
    std::atomic_thread_fence(std::memory_order_seq_cst);
    // A driver may refuse the mapping, or lose what was written to it.
    if (mapped != nullptr && glUnmapBuffer(GL_COPY_READ_BUFFER) == GL_TRUE) {
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, size);
    } else {
        glBufferSubData(GL_COPY_WRITE_BUFFER, 0, size, bytes.data());
    }
}

}  // namespace troupe::renderer

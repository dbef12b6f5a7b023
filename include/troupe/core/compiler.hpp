#pragma once

// All that Troupe asks of a compiler beyond C++20. It is written for GCC and clang.

/// Marks what a library exports. Every other symbol is hidden.
#define TROUPE_API __attribute__((visibility("default")))

/// Each shared library keeps its own copy of a function or variable with this mark. Otherwise the
/// linker would silently merge two modules' different classes that have the same C++ name.
#define TROUPE_PER_LIBRARY __attribute__((visibility("hidden")))

/// Gives a function declaration the name that the linker knows it by.
#define TROUPE_LINK_NAME(name) __asm__(name)

/// The enclosing function's signature, with its template arguments spelled out.
#define TROUPE_SIGNATURE __PRETTY_FUNCTION__

/// These four go between double square brackets.
#define TROUPE_ALWAYS_INLINE gnu::always_inline
#define TROUPE_NEVER_INLINE gnu::noinline
#define TROUPE_INLINE_CALLEES gnu::flatten
#define TROUPE_FAST_THREAD_LOCAL gnu::tls_model("initial-exec")

#define TROUPE_PRAGMA(text) _Pragma(#text)
#define TROUPE_UNROLL(times) TROUPE_PRAGMA(GCC unroll times)

/// These two enclose another library's header that reads uninitialised values.
#define TROUPE_BEGIN_NOISY_HEADER \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wuninitialized\"")
#define TROUPE_END_NOISY_HEADER _Pragma("GCC diagnostic pop")

/// A pointer that no other living thread shares. Unlike a `thread_local`, it needs no library.
#define TROUPE_THIS_THREAD() __builtin_thread_pointer()

/// Tells the optimiser of a condition that always holds.
#define TROUPE_ASSUME(condition) ((condition) ? static_cast<void>(0) : __builtin_unreachable())

#define TROUPE_PREFETCH(address) __builtin_prefetch(address)
#define TROUPE_PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)

/// Picks elements by index from two vectors such as `Float4`.
#define TROUPE_SHUFFLE __builtin_shufflevector

#ifdef __has_feature
#define TROUPE_HAS_FEATURE(name) __has_feature(name)
#else
#define TROUPE_HAS_FEATURE(name) 0
#endif

/// Under AddressSanitizer, touching memory is an error from `TROUPE_POISON` to `TROUPE_UNPOISON`.
#if defined(__SANITIZE_ADDRESS__) || TROUPE_HAS_FEATURE(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define TROUPE_POISONS 1
#define TROUPE_POISON(start, bytes) __asan_poison_memory_region(start, bytes)
#define TROUPE_UNPOISON(start, bytes) __asan_unpoison_memory_region(start, bytes)
#else
#define TROUPE_POISONS 0
#define TROUPE_POISON(start, bytes) static_cast<void>(sizeof(start) + sizeof(bytes))
#define TROUPE_UNPOISON(start, bytes) static_cast<void>(sizeof(start) + sizeof(bytes))
#endif

#if TROUPE_POISONS || defined(__SANITIZE_THREAD__) || TROUPE_HAS_FEATURE(thread_sanitizer)
#define TROUPE_SANITIZED 1
#else
#define TROUPE_SANITIZED 0
#endif

namespace troupe::ext {

/// Four floats that the compiler keeps in one SIMD register.
using Float4 = float __attribute__((vector_size(16)));

}  // namespace troupe::ext

namespace troupe::detail {

/// Whether none of the four numbers is NaN or infinite.
inline bool is_finite(ext::Float4 numbers) {
    using Bits = int __attribute__((vector_size(16)));
    constexpr int exponent = 0x7F800000;
    const Bits endless = (reinterpret_cast<Bits>(numbers) & exponent) == exponent;
#ifdef __x86_64__
    return __builtin_ia32_movmskps(reinterpret_cast<ext::Float4>(endless)) == 0;
#else
    return (endless[0] | endless[1] | endless[2] | endless[3]) == 0;
#endif
}

}  // namespace troupe::detail

/// A wider vector type. It is aligned to its size, whichever instructions a function may use.
#define TROUPE_VECTOR(type, count) \
    type __attribute__((vector_size((count) * sizeof(type)), aligned((count) * sizeof(type))))

/// A function marked `[[TROUPE_TARGET_AVX2]]` may use AVX2 and FMA instructions. Call it only if
/// `TROUPE_CPU_HAS_AVX2`, which asks the processor at run time.
#ifdef __x86_64__
#define TROUPE_TARGET_AVX2 gnu::target("avx2,fma")
#define TROUPE_CPU_HAS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#else
#define TROUPE_TARGET_AVX2
#define TROUPE_CPU_HAS_AVX2 false
#endif

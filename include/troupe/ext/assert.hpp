#pragma once

// Assertions on invariants. They are checked in builds with a sanitizer, and wherever
// TROUPE_ASSERTIONS is defined as 1. A failed assertion prints its file and line, and aborts.
// Report a user's mistake with `Error` instead.

#include <troupe/core/compiler.hpp>

#ifndef TROUPE_ASSERTIONS
#define TROUPE_ASSERTIONS TROUPE_SANITIZED
#endif

#define TROUPE_ASSERT(condition) TROUPE_VALIDATE((condition) ? nullptr : #condition)

/// `call` returns null if a structure is valid, or else a description of the violation.
#define TROUPE_VALIDATE(call) \
    (TROUPE_ASSERTIONS ? ::troupe::ext::abort_if(call, __FILE__, __LINE__) : static_cast<void>(0))

namespace troupe::ext {

/// Does nothing if `violation` is null.
TROUPE_API void abort_if(const char* violation, const char* file, int line) noexcept;

}  // namespace troupe::ext

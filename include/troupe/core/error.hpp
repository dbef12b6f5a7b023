#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdint>
#include <stdexcept>

namespace troupe {

/// What Troupe throws when it refuses a call. A refused call changes nothing.
class TROUPE_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class Severity : std::uint8_t { info, warning, error };

/// What a world does about a callback that throws, or a message that it must refuse.
enum class OnError : std::uint8_t {
    log,      ///< Logs the error and continues.
    rethrow,  ///< Also rethrows the first error from the program's call (`step`, `spawn`, ...).
};

}  // namespace troupe

#pragma once

// Only ICU's C interface is used, since that is the one which Windows supplies.

#include "owned.hpp"

#include <troupe/core/error.hpp>

#include <unicode/utypes.h>

#include <string>

namespace troupe::text {

/// Calls an ICU function, whose last parameter is its status. Throws `Error` if it fails.
auto icu_call(const auto& function, auto... arguments) {
    UErrorCode status = U_ZERO_ERROR;
    const auto check = [&status] {
        if (U_FAILURE(status) != 0) {
            throw Error{std::string{"ICU has failed with "} + u_errorName(status)};
        }
    };
    if constexpr (std::is_void_v<decltype(function(arguments..., &status))>) {
        function(arguments..., &status);
        check();
    } else {
        auto result = function(arguments..., &status);
        check();
        return result;
    }
}

}  // namespace troupe::text

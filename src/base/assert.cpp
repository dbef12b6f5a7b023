#include <troupe/ext/assert.hpp>

#include <cstdio>
#include <cstdlib>

namespace troupe::ext {

void abort_if(const char* violation, const char* file, int line) noexcept {
    if (violation != nullptr) {
        std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, violation);
        std::abort();
    }
}

}  // namespace troupe::ext

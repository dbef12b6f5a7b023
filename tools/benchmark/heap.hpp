#pragma once

#include <cstdlib>

namespace troupe::benchmark {

/// A large request makes glibc merge its small free blocks. Otherwise each pass would get them in
/// a more scattered order than the last, and a subject that allocates much would slow down.
inline void tidy_heap() {
    void* volatile block = std::malloc(std::size_t{1} << 20U);
    std::free(block);
}

}  // namespace troupe::benchmark

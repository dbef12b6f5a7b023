// A driver as another version of Troupe would have built it.

#include "drivers/driver.hpp"

#undef TROUPE_VERSION
#define TROUPE_VERSION "0.0.1"

TROUPE_DRIVER(job) {
    job.warnings.emplace_back("a stale driver ran");
}

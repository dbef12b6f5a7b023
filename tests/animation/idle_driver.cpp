// A driver that does nothing, to stand in the animation driver's place.

#include "drivers/driver.hpp"

TROUPE_DRIVER(job) {
    static_cast<void>(job);
}

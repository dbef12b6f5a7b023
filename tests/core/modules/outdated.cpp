#include <troupe/core/module.hpp>

#include <stdexcept>

#undef TROUPE_VERSION
#define TROUPE_VERSION "0.0.1"

TROUPE_MODULE(outdated, /*registry*/) {
    throw std::logic_error{"it was called"};
}

// Takes the place of display.cpp in a build without the platform part.

#include "running/display.hpp"

namespace troupe::app {

std::unique_ptr<Display> open_display(const RunOptions& /*options*/) {
    throw Error{
        "this build of Troupe cannot draw, since its \"platform\" option is off; run with "
        "--headless and without --screenshot"};
}

std::unique_ptr<Display> open_hidden_window(const RunOptions& options) {
    return open_display(options);
}

}  // namespace troupe::app

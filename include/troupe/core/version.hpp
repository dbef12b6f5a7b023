#pragma once

/// A module loads only in the version that it was built for.
#define TROUPE_VERSION "0.2.0"

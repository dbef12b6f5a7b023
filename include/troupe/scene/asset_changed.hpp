#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// Sent when live reload finds that a file has changed. Each property that names the file is first
/// cleared and set again, and then each actor with a field that names the file gets this message.
/// Handle it in a behaviour that caches data from a file that another behaviour names.
struct TROUPE_API AssetChanged {
    AssetPath file{};

    static void describe(MessageType<AssetChanged>& type);
};

}  // namespace troupe

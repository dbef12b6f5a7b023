#pragma once

#include <troupe/core/describe.hpp>

namespace troupe {

/// A live reload has found that a file has changed. Each property that names it has been emptied
/// and set again, and now each actor with a field that names it gets this. It is for a behaviour
/// that keeps something from a file which another behaviour names.
struct AssetChanged {
    AssetPath file{};

    static void describe(MessageType<AssetChanged>& type);
};

}  // namespace troupe

#pragma once

// The libraries that Troupe is measured against. Each is optional, and tools/bench installs them.

#include "../workload.hpp"

namespace troupe {
struct View;
}

namespace troupe::benchmark {

class Field;
class Painter;
using PainterMaker = std::unique_ptr<Painter> (*)(const Field& field, const View& view);

/// A library's subject for each workload that it takes part in. All are null if the library is
/// absent.
struct Peer {
    Maker propagate_all = nullptr;
    Maker propagate_1pct = nullptr;
    Maker send = nullptr;
    Maker send_random = nullptr;
    Maker send_cross_thread = nullptr;
    Maker update = nullptr;
    Maker spawn = nullptr;
    Maker destroy = nullptr;
    Maker read_obj = nullptr;
    Maker read_glb = nullptr;
};

Peer entt_peer();
Peer osg_peer();
Peer ogre_peer();
Peer caf_peer();
Peer assimp_peer();
/// Null if OpenSceneGraph's viewer is absent.
PainterMaker osg_painter();

}  // namespace troupe::benchmark

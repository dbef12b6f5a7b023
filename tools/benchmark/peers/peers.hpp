#pragma once

// The libraries that Troupe is measured against. Each is optional, and tools/bench installs them.

#include "../workload.hpp"

namespace troupe {
struct View;
}

namespace troupe::benchmark {

class Field;
class FieldRenderer;
using FieldRendererFactory = std::unique_ptr<FieldRenderer> (*)(const Field& field,
                                                                const View& view);

/// A library's subject for each workload that it takes part in. All are null if the library is
/// absent.
struct Peer {
    SubjectFactory propagate_all = nullptr;
    SubjectFactory propagate_1pct = nullptr;
    SubjectFactory send = nullptr;
    SubjectFactory send_random = nullptr;
    SubjectFactory send_mixed = nullptr;
    SubjectFactory send_cross_thread = nullptr;
    SubjectFactory update = nullptr;
    SubjectFactory update_replaced = nullptr;
    SubjectFactory game_frame = nullptr;
    SubjectFactory spawn = nullptr;
    SubjectFactory spawn_many = nullptr;
    SubjectFactory insert_many = nullptr;
    SubjectFactory destroy = nullptr;
    SubjectFactory read_obj = nullptr;
    SubjectFactory read_glb = nullptr;
};

Peer entt_peer();
Peer osg_peer();
Peer ogre_peer();
Peer caf_peer();
Peer assimp_peer();
/// Null if OpenSceneGraph's viewer is absent.
FieldRendererFactory osg_field_renderer();

}  // namespace troupe::benchmark

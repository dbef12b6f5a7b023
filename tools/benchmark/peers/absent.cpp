#include "peers.hpp"

namespace troupe::benchmark {

#ifndef TROUPE_HAS_ENTT
Peer entt_peer() {
    return {};
}
#endif

#ifndef TROUPE_HAS_OSG
Peer osg_peer() {
    return {};
}
#endif

#ifndef TROUPE_HAS_OSG_VIEWER
FieldRendererFactory osg_field_renderer() {
    return nullptr;
}
#endif

#ifndef TROUPE_HAS_OGRE
Peer ogre_peer() {
    return {};
}
#endif

#ifndef TROUPE_HAS_CAF
Peer caf_peer() {
    return {};
}
#endif

#ifndef TROUPE_HAS_ASSIMP
Peer assimp_peer() {
    return {};
}
#endif

}  // namespace troupe::benchmark

#include "shared_types.hpp"

TROUPE_MODULE(house, registry) {
    registry.add<troupe::test::Door>();
}

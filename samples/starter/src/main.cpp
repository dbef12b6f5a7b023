#include "hop.hpp"

int main(int argc, char** argv) {
    troupe::Registry registry = troupe::stock_registry();
    registry.add<Hop>();
    return troupe::run(registry, argc, argv);
}

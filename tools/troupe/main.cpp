#include <troupe/troupe.hpp>

int main(int argc, char** argv) {
    return troupe::run(troupe::stock_registry(), argc, argv);
}

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/spin.hpp>
#include <troupe/behaviours/style.hpp>
#include <troupe/behaviours/visibility.hpp>
#include <troupe/stock.hpp>

namespace troupe {

Registry stock_registry() {
    Registry registry;
    registry.add<Hierarchy, Visibility, Style, Spin>();
    return registry;
}

}  // namespace troupe

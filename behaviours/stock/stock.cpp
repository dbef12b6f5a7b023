#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/fly_controls.hpp>
#include <troupe/behaviours/gauge.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/label.hpp>
#include <troupe/behaviours/light.hpp>
#include <troupe/behaviours/model.hpp>
#include <troupe/behaviours/spin.hpp>
#include <troupe/behaviours/style.hpp>
#include <troupe/behaviours/visibility.hpp>
#include <troupe/behaviours/visual.hpp>
#include <troupe/behaviours/walk_controls.hpp>
#include <troupe/stock.hpp>

namespace troupe {

Registry stock_registry() {
    Registry registry;
    registry.add<Hierarchy, Visibility, Style, Spin>();
    registry.add<Visual, Camera, Light>();
    registry.add<Label, Gauge>();
    registry.add<Model>();
    registry.add<Input, WalkControls, FlyControls>();
    return registry;
}

}  // namespace troupe

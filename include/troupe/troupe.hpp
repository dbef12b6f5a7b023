#pragma once

// What most programs need: the core, scenes, the stock registry, `run` and the spatial behaviours.
// Other stock behaviours each have a header in <troupe/behaviours/>.

#include <troupe/app/run.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/spin.hpp>
#include <troupe/behaviours/style.hpp>
#include <troupe/behaviours/visibility.hpp>
#include <troupe/core.hpp>
#include <troupe/scene/scene.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/stock.hpp>

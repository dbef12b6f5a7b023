#pragma once

// The whole core, which is all that a behaviour needs. <troupe/troupe.hpp> adds scenes and the
// stock parts.

#include <troupe/core/describe.hpp>
#include <troupe/core/dispatcher.hpp>
#include <troupe/core/messages.hpp>
#include <troupe/core/module.hpp>
#include <troupe/core/probe.hpp>
#include <troupe/core/world.hpp>

#include <algorithm>

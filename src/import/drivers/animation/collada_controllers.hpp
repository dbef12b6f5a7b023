#pragma once

#include "collada/document.hpp"
#include "drivers/animation/rig.hpp"

namespace troupe::import::collada {

/// For each <source> of morph weights, the nodes that hold those weights.
using MorphHolders = std::map<pugi::xml_node, std::vector<const Node*>>;

/// Adds the skins and the morphs.
MorphHolders add_controllers(Rig& rig, const Document& document);

}  // namespace troupe::import::collada

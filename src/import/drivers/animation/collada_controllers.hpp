#pragma once

#include "collada/document.hpp"
#include "drivers/animation/rig.hpp"

namespace troupe::import::collada {

/// The nodes that hold the weights of each <source> of morph weights.
using MorphHolders = std::map<pugi::xml_node, std::vector<const Node*>>;

/// Adds the skins and the morphs.
MorphHolders add_controllers(Rig& rig, const Document& document);

}  // namespace troupe::import::collada

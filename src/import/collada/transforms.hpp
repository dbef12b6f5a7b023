#pragma once

#include <pugixml.hpp>

namespace troupe::import {

/// Makes each <skew> a <matrix>, and sets the up of each <lookat> square to its line of sight.
void simplify_transforms(pugi::xml_node root);

/// Brings the nodes, geometries and skins that are under an <asset> of their own into the unit and
/// axes of the whole file. A node's own transforms stay as they are, between two new matrices, so
/// that what animates them still fits.
void apply_nested_assets(pugi::xml_node root);

}  // namespace troupe::import

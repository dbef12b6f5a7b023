#pragma once

#include <pugixml.hpp>

namespace troupe::import {

/// Converts each <skew> to a <matrix>, and makes the up vector of each <lookat> perpendicular to
/// its line of sight.
void simplify_transforms(pugi::xml_node root);

/// Converts the nodes, geometries and skins that have their own <asset> to the unit and axes of the
/// whole file. A node's own transforms are left unchanged, between two new matrices, so that their
/// animations still apply.
void apply_nested_assets(pugi::xml_node root);

}  // namespace troupe::import

#include "source/json_text.hpp"

#include <troupe/core/error.hpp>

#include "model/node_tree.hpp"

#include <nlohmann/json.hpp>

namespace troupe::import {
namespace {

using Json = nlohmann::json;

Json actor_of(const Node& node) {
    Json actor = Json::object();
    for (const std::string& behaviour : node.behaviours) {
        actor["behaviours"].push_back(Json::parse(behaviour));
    }
    for (const Node* child : node.children) {
        const auto& [position, rotation, scale, shear] = child->pose;
        Json& added = actor["children"].emplace_back(actor_of(*child));
        added["name"] = child->name;
        added["position"] = {position.x, position.y, position.z};
        if (rotation != Pose{}.rotation) {
            added["rotation"] = {rotation.x, rotation.y, rotation.z, rotation.w};
        }
        if (scale != Pose{}.scale) {
            added["scale"] = {scale.x, scale.y, scale.z};
        }
    }
    return actor;
}

}  // namespace

std::string valid_utf8(std::string_view text) {
    return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string json_string(std::string_view text) {
    if (valid_utf8(text) != text) {
        throw Error{valid_utf8(text) + " is not UTF-8"};
    }
    return Json(text).dump();
}

std::string prefab_text(const NodeTree& tree) {
    return actor_of(tree.root()).dump();
}

}  // namespace troupe::import

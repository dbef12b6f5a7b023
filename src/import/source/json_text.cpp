#include "source/json_text.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/files.hpp>

#include "base/unicode.hpp"
#include "json/parser.hpp"
#include "json/writer.hpp"
#include "model/node_tree.hpp"

#include <fmt/core.h>

namespace troupe::import {

namespace {

/// Adds the node's behaviours and children to the keys already in `actor`.
Value actor_of(const Node& node, Value::Map actor) {
    Value::List behaviours;
    for (const std::string& behaviour : node.behaviours) {
        behaviours.push_back(json::parse_value(ext::valid_utf8(behaviour)));
    }
    Value::List children;
    for (const Node* child : node.children) {
        const auto& [position, rotation, scale, shear] = child->pose;
        Value::Map keys{{"name", child->name},
                        {"position", Value::List{position.x, position.y, position.z}}};
        if (rotation != Pose{}.rotation) {
            keys.emplace_back("rotation",
                              Value::List{rotation.x, rotation.y, rotation.z, rotation.w});
        }
        if (scale != Pose{}.scale) {
            keys.emplace_back("scale", Value::List{scale.x, scale.y, scale.z});
        }
        children.push_back(actor_of(*child, std::move(keys)));
    }
    if (!behaviours.empty()) {
        actor.emplace_back("behaviours", std::move(behaviours));
    }
    if (!children.empty()) {
        actor.emplace_back("children", std::move(children));
    }
    return actor;
}

}  // namespace

std::string json_string(std::string_view text) {
    if (!base::is_utf8(text)) {
        throw Error{ext::valid_utf8(text) + " is not UTF-8"};
    }
    return json::write_json(text);
}

std::string visual_text(const std::filesystem::path& model, std::size_t part) {
    return fmt::format(R"({{"type": "Visual", "file": {}, "part": {}}})",
                       json_string(ext::name_of(model.filename())), part);
}

std::string prefab_text(const NodeTree& tree) {
    std::string text;
    json::append_json(text, actor_of(tree.root(), {}));
    return text;
}

}  // namespace troupe::import

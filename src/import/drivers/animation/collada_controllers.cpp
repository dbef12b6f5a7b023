#include "drivers/animation/collada_controllers.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace troupe::import::collada {
namespace {

glm::vec3 vector_in(const Table& table, std::int64_t index) {
    const std::span<const double> row = table.row(index);
    if (row.size() < 3) {
        throw Error{"a position or a normal has fewer than three numbers"};
    }
    return glm::dvec3{row[0], row[1], row[2]};
}

std::vector<pugi::xml_node> primitives_of(pugi::xml_node geometry) {
    std::vector<pugi::xml_node> primitives;
    for (const pugi::xml_node child : geometry.child("mesh").children()) {
        if (child.child("p")) {
            primitives.push_back(child);
        }
    }
    return primitives;
}

/// The index that each corner has for an input, in the order of Assimp's vertices.
std::vector<std::int64_t> corners_of(pugi::xml_node primitive, const char* semantic) {
    std::size_t stride = 1;
    for (const pugi::xml_node input : primitive.children("input")) {
        stride = std::max(stride, std::size_t{input.attribute("offset").as_uint()} + 1);
    }
    const std::size_t offset = primitive.find_child_by_attribute("input", "semantic", semantic)
                                   .attribute("offset")
                                   .as_uint();
    std::vector<std::int64_t> corners;
    for (const pugi::xml_node list : primitive.children("p")) {
        const std::vector<std::int64_t> indices = integers_in(list);
        for (std::size_t i = offset; i < indices.size(); i += stride) {
            corners.push_back(indices[i]);
        }
    }
    return corners;
}

/// An <instance_controller>, followed down to its geometry.
struct Chain {
    pugi::xml_node instance;
    pugi::xml_node skin{};
    pugi::xml_node morph{};
    pugi::xml_node geometry{};
};

/// Maps an `aiMesh`'s vertices to its geometry's positions.
struct Match {
    std::vector<std::int64_t> positions;
    /// Set only if the vertices match that primitive's corners one for one.
    std::optional<std::size_t> primitive;
};

class ControllerReader {
public:
    ControllerReader(Rig& rig, const Document& document) : rig_{rig}, document_{document} {
        for (const pugi::xpath_node& found : document.root().select_nodes(".//node")) {
            elements_.emplace(found.node().attribute("name").value(), found.node());
        }
    }

    MorphHolders run() {
        rig_.for_each_mesh([this](std::size_t part, const Part::Use& use) {
            const pugi::xml_node element = elements_[use.node->source->mName.C_Str()];
            const aiMesh& mesh = *rig_.job().parts[part].source;
            // A mesh that matches no primitive corner for corner comes from a strip or a fan.
            for (const bool by_corner : {true, false}) {
                for (const pugi::xml_node instance : element.children("instance_controller")) {
                    const Chain chain = follow(instance);
                    if (const std::optional<Match> match =
                            by_corner ? match_corners(chain, mesh) : match_places(chain, mesh)) {
                        add(part, use, chain, *match);
                        return;
                    }
                }
            }
        });
        return std::move(holders_);
    }

private:
    [[nodiscard]] Chain follow(pugi::xml_node instance) const {
        Chain chain{instance};
        chain.geometry = document_.at({"controller"}, instance.attribute("url").value());
        for (const auto& [step, name] : {std::pair{&chain.skin, "skin"}, {&chain.morph, "morph"}}) {
            *step = chain.geometry.child(name);
            if (*step) {
                chain.geometry =
                    document_.at({"geometry", "controller"}, step->attribute("source").value());
            }
        }
        if (!chain.geometry.child("mesh")) {
            throw Error{"only a skin, a morph, or a skin of a morph can bend a mesh"};
        }
        return chain;
    }

    const Table& positions_of(pugi::xml_node geometry) {
        if (!positions_.contains(geometry)) {
            positions_[geometry] = document_.table(
                document_.input(geometry.child("mesh").child("vertices"), "POSITION"));
        }
        return positions_[geometry];
    }

    static bool is_at(const aiMesh& mesh, std::size_t vertex, glm::vec3 place) {
        const aiVector3D& at = mesh.mVertices[vertex];
        return glm::distance(place, {at.x, at.y, at.z}) <= 1e-5F * glm::length(place) + 1e-12F;
    }

    std::optional<Match> match_corners(const Chain& chain, const aiMesh& mesh) {
        const Table& positions = positions_of(chain.geometry);
        const std::vector<pugi::xml_node> primitives = primitives_of(chain.geometry);
        for (std::size_t i = 0; i < primitives.size(); ++i) {
            std::vector<std::int64_t> corners = corners_of(primitives[i], "VERTEX");
            bool fits = corners.size() == mesh.mNumVertices;
            for (std::size_t vertex = 0; fits && vertex < corners.size(); ++vertex) {
                fits = is_at(mesh, vertex, vector_in(positions, corners[vertex]));
            }
            if (fits) {
                return Match{std::move(corners), i};
            }
        }
        return std::nullopt;
    }

    std::optional<Match> match_places(const Chain& chain, const aiMesh& mesh) {
        const Table& positions = positions_of(chain.geometry);
        const auto key_of = [](glm::vec3 v) { return v.x + (1.37F * v.y) + (2.11F * v.z); };
        std::multimap<float, std::int64_t> sorted;
        for (std::int64_t i = 0; std::cmp_less(i, positions.size()); ++i) {
            sorted.emplace(key_of(vector_in(positions, i)), i);
        }
        Match match;
        for (std::size_t vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
            const aiVector3D& at = mesh.mVertices[vertex];
            const float key = key_of({at.x, at.y, at.z});
            const float slack = 1e-4F * at.Length();
            const auto end = sorted.upper_bound(key + slack);
            const auto found = std::find_if(sorted.lower_bound(key - slack), end, [&](auto entry) {
                return is_at(mesh, vertex, vector_in(positions, entry.second));
            });
            if (found == end) {
                return std::nullopt;
            }
            match.positions.push_back(found->second);
        }
        return match;
    }

    void add(std::size_t part, const Part::Use& use, const Chain& chain, const Match& match) {
        const auto controllers = std::pair{chain.skin, chain.morph};
        if (bent_by_.try_emplace(part, controllers).first->second != controllers) {
            throw Error{"another controller bends the same mesh"};
        }
        std::vector<Rig::Joint> joints;
        if (chain.skin) {
            joints = joints_of(chain, *use.node);
        }
        rig_.bend_once(part, [&] {
            Bending bending{.joint_count = joints.size()};
            if (chain.skin) {
                bending.weights = weights_of(chain.skin, match, joints.size() - 1);
            }
            if (chain.morph) {
                bending.targets = targets_of(chain, match);
            }
            return bending;
        });
        if (chain.skin) {
            rig_.add_skin(part, use, std::move(joints));
        }
        if (chain.morph) {
            const pugi::xml_node source =
                document_.input(chain.morph.child("targets"), "MORPH_WEIGHT");
            const std::vector<double> given = document_.table(source).numbers;
            std::vector<float> weights{given.begin(), given.end()};
            weights.resize(rig_.job().model.meshes[part].morph_targets.size());
            holders_[source].push_back(rig_.add_morph(use, weights, chain.morph.internal_object()));
        }
    }

    [[nodiscard]] std::string joint_name(const Chain& chain, const std::string& name) const {
        pugi::xml_node found;
        for (const pugi::xml_node skeleton : chain.instance.children("skeleton")) {
            found = found ? found : find_sid(document_.find({"node"}, skeleton.text().get()), name);
        }
        found = found ? found : document_.find({"node"}, name);
        for (pugi::xml_node above = chain.instance; !found && above != document_.root();) {
            above = above.parent();
            found = find_sid(above, name);
        }
        return found ? found.attribute("name").value() : name;
    }

    /// The last joint stands for the bind shape itself, which the weights refer to as -1.
    [[nodiscard]] std::vector<Rig::Joint> joints_of(const Chain& chain, const Node& node) const {
        const pugi::xml_node shape = chain.skin.child("bind_shape_matrix");
        const glm::dmat4 bind_shape = shape ? matrix_in(numbers_in(shape)) : glm::dmat4{1};
        const pugi::xml_node inputs = chain.skin.child("joints");
        Table matrices = document_.table(document_.input(inputs, "INV_BIND_MATRIX"));
        matrices.width = 16;
        std::vector<Rig::Joint> joints;
        for (const std::string& name : Document::names(document_.input(inputs, "JOINT"))) {
            joints.push_back({rig_.nearest(joint_name(chain, name), node),
                              matrix_in(matrices.row(std::ssize(joints))) * bind_shape});
        }
        joints.push_back({nullptr, bind_shape});
        return joints;
    }

    [[nodiscard]] std::vector<std::vector<Weight>> weights_of(pugi::xml_node skin,
                                                              const Match& match,
                                                              std::size_t bind_shape) const {
        const pugi::xml_node lists = skin.child("vertex_weights");
        const Table amounts = document_.table(document_.input(lists, "WEIGHT"));
        const auto offset_of = [&](const char* semantic) -> std::size_t {
            return lists.find_child_by_attribute("input", "semantic", semantic)
                .attribute("offset")
                .as_uint();
        };
        const std::size_t joint_at = offset_of("JOINT");
        const std::size_t weight_at = offset_of("WEIGHT");
        const std::size_t stride = std::max(joint_at, weight_at) + 1;
        const std::vector<std::int64_t> pairs = integers_in(lists.child("v"));
        std::vector<std::vector<Weight>> by_position;
        std::size_t next = 0;
        for (const std::int64_t count : integers_in(lists.child("vcount"))) {
            std::vector<Weight>& weights = by_position.emplace_back();
            for (std::int64_t i = 0; i < count; ++i, next += stride) {
                if (next + stride > pairs.size()) {
                    throw Error{"its <v> is shorter than its <vcount> says"};
                }
                const std::int64_t joint = pairs[next + joint_at];
                weights.push_back({static_cast<std::uint32_t>(joint < 0 ? bind_shape : joint),
                                   static_cast<float>(amounts.row(pairs[next + weight_at])[0])});
            }
        }
        std::vector<std::vector<Weight>> by_vertex;
        for (const std::int64_t position : match.positions) {
            std::vector<Weight>& weights = by_vertex.emplace_back();
            if (std::cmp_less(position, by_position.size())) {
                weights = by_position[position];
            }
            if (weights.empty()) {
                weights.push_back({static_cast<std::uint32_t>(bind_shape), 1});
            }
        }
        return by_vertex;
    }

    /// Returns a normal for each corner, or an empty list.
    [[nodiscard]] std::vector<glm::vec3> normals_of(pugi::xml_node geometry,
                                                    const Match& match) const {
        const std::vector<pugi::xml_node> primitives = primitives_of(geometry);
        pugi::xml_node source = document_.input(geometry.child("mesh").child("vertices"), "NORMAL");
        std::vector<std::int64_t> corners = match.positions;
        if (!source && match.primitive && *match.primitive < primitives.size()) {
            source = document_.input(primitives[*match.primitive], "NORMAL");
            corners = corners_of(primitives[*match.primitive], "NORMAL");
        }
        std::vector<glm::vec3> normals;
        if (source && corners.size() == match.positions.size()) {
            const Table table = document_.table(source);
            for (const std::int64_t corner : corners) {
                normals.push_back(vector_in(table, corner));
            }
        }
        return normals;
    }

    std::vector<MorphTarget> targets_of(const Chain& chain, const Match& match) {
        const float base_share =
            chain.morph.attribute("method").value() == std::string_view{"RELATIVE"} ? 0 : 1;
        const std::vector<glm::vec3> base_normals = normals_of(chain.geometry, match);
        const Table& base = positions_of(chain.geometry);
        std::vector<MorphTarget> targets;
        for (const std::string& id :
             Document::names(document_.input(chain.morph.child("targets"), "MORPH_TARGET"))) {
            const Table& shape = positions_of(document_.at({"geometry"}, id));
            MorphTarget& target = targets.emplace_back();
            for (const std::int64_t position : match.positions) {
                target.positions.push_back(vector_in(shape, position) -
                                           base_share * vector_in(base, position));
            }
            if (!base_normals.empty()) {
                target.normals = normals_of(document_.at({"geometry"}, id), match);
            }
            for (std::size_t i = 0; i < target.normals.size(); ++i) {
                target.normals[i] -= base_share * base_normals[i];
            }
        }
        return targets;
    }

    Rig& rig_;
    const Document& document_;
    std::map<std::string, pugi::xml_node> elements_;
    std::map<pugi::xml_node, Table> positions_;
    std::map<std::size_t, std::pair<pugi::xml_node, pugi::xml_node>> bent_by_;
    MorphHolders holders_;
};

}  // namespace

MorphHolders add_controllers(Rig& rig, const Document& document) {
    return ControllerReader{rig, document}.run();
}

}  // namespace troupe::import::collada

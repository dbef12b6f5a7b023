#include "drivers/physics/collada_bodies.hpp"

#include <troupe/core/error.hpp>

#include "drivers/physics/collada_constraints.hpp"
#include "drivers/physics/collada_shapes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::import {
namespace {

using pugi::xml_node;

constexpr std::size_t deepest_nesting = 64;

/// A <rigid_body>, with the overrides from one instance of its model.
struct Instance {
    /// Each <technique_common> that applies, with the outermost instance's first.
    std::vector<xml_node> layers;
    std::string target;

    /// The first layer with a child of one of these names.
    [[nodiscard]] xml_node layer_with(const char* name, const char* other = "") const {
        const auto found = std::ranges::find_if(
            layers, [&](xml_node layer) { return layer.child(name) || layer.child(other); });
        return found != layers.end() ? *found : xml_node{};
    }
    [[nodiscard]] xml_node get(const char* name) const { return layer_with(name).child(name); }
};

/// One <instance_physics_model>. Its address is the enclosing scope's address, its sid and a '/'.
struct Scope {
    std::string address;
    xml_node instance;
    xml_node model;
};

struct Mass {
    std::optional<double> kilograms;
    /// The centre of mass. It is set only if there are several shapes and each has a mass.
    std::optional<glm::dvec3> middle;
};

Mass mass_of(const std::vector<std::pair<xml_node, ColladaShape>>& shapes, double volume_scale) {
    double total = 0;
    glm::dvec3 moment{0};
    std::size_t weighed = 0;
    for (const auto& [element, shape] : shapes) {
        const double per_cubic_metre =
            number_in(element.child("density"), 0) / std::pow(metres_per_unit(element), 3);
        const double mass =
            number_in(element.child("mass"), per_cubic_metre * shape.capacity * volume_scale);
        weighed += mass > 0 ? 1 : 0;
        total += mass;
        moment += shape.middle * mass;
    }
    return {total != 0 ? std::optional{total} : std::nullopt,
            weighed > 1 && weighed == shapes.size() ? std::optional{moment / total} : std::nullopt};
}

class PhysicsReader {
public:
    explicit PhysicsReader(ShapeBuilder& builder)
        : builder_{builder}, document_{*builder.job().collada}, shapes_{builder, document_} {
        for (Node& node : builder.job().tree.nodes()) {
            if (node.source != nullptr) {
                nodes_.emplace(node.source->mName.C_Str(), &node);
            }
        }
    }

    void run() {
        for (const xml_node scene : scenes()) {
            expand_under(scene, "");
        }
        for (const auto& entry : bodies_) {
            const Instance& body = entry.second;
            builder_.attempt(fmt::format("the rigid body of '{}'", body.target),
                             [&] { add_body(body, node_of(body.target)); });
        }
        for (const Scope& scope : scopes_) {
            for (const xml_node constraint : scope.model.children("rigid_constraint")) {
                add_constraint(scope, constraint);
            }
        }
        name_what_is_left_out();
    }

private:
    void name_what_is_left_out() const {
        for (const auto& [address, body] : definitions_) {
            if (!bodies_.contains(address)) {
                builder_.warn(fmt::format("the rigid body '{}' is left out: it has no instance",
                                          body.attribute("sid").value()));
            }
        }
        for (const auto& [address, body] : bodies_) {
            if (body.get("shape").child("hollow").text().as_bool() || body.get("inertia")) {
                builder_.warn(
                    "its bodies' <inertia> and <hollow> are left out, since inertia "
                    "comes from their shapes");
            }
        }
        if (!elements_named(document_.root(), "instance_force_field").empty()) {
            builder_.warn("its force fields are left out");
        }
    }

    [[nodiscard]] std::vector<xml_node> scenes() const {
        std::vector<xml_node> found;
        for (const xml_node used :
             document_.root().child("scene").children("instance_physics_scene")) {
            found.push_back(document_.at({"physics_scene"}, used.attribute("url").value()));
        }
        if (found.empty()) {
            found.push_back(
                document_.root().child("library_physics_scenes").child("physics_scene"));
        }
        return found;
    }

    void expand_under(xml_node holder, const std::string& address) {
        for (const xml_node instance : holder.children("instance_physics_model")) {
            const std::string sid = instance.attribute("sid").value();
            std::string inner = address + sid + '/';
            if (sid.empty() || !addresses_.insert(inner).second) {
                inner = fmt::format("{}#{}/", address, ++unnamed_);
            }
            const char* url = instance.attribute("url").value();
            builder_.attempt(fmt::format("the physics model '{}'", url), [&] {
                expand({inner, instance, document_.at({"physics_model"}, url)});
            });
        }
    }

    void expand(const Scope& scope) {
        if (std::ranges::find(open_, scope.model) != open_.end()) {
            throw Error{"it holds itself"};
        }
        if (open_.size() == deepest_nesting) {
            throw Error{fmt::format("it is past the nesting limit of {}", deepest_nesting)};
        }
        open_.push_back(scope.model);
        expand_under(scope.model, scope.address);
        open_.pop_back();
        scopes_.push_back(scope);
        for (const xml_node body : scope.model.children("rigid_body")) {
            definitions_.emplace(scope.address + body.attribute("sid").value(), body);
        }
        for (const xml_node instance : scope.instance.children("instance_rigid_body")) {
            const char* target = instance.attribute("target").value();
            builder_.attempt(fmt::format("the rigid body of '{}'", target), [&] {
                const std::string address = address_of(scope, instance.attribute("body").value());
                if (!definitions_.contains(address)) {
                    throw Error{fmt::format("its model has no <rigid_body> '{}'",
                                            instance.attribute("body").value())};
                }
                place(address, instance);
            });
        }
    }

    /// An instance overrides more deeply nested instances of the same body, unless it targets a
    /// different node.
    void place(const std::string& address, xml_node instance) {
        const std::string target = instance.attribute("target").value();
        auto [body, end] = bodies_.equal_range(address);
        body = std::find_if(body, end, [&](const auto& each) {
            return each.second.target == target || target.empty();
        });
        if (body == end) {
            body = bodies_.emplace(
                address, Instance{{definitions_.at(address).child("technique_common")}, target});
        }
        std::vector<xml_node>& layers = body->second.layers;
        layers.insert(layers.begin(), instance.child("technique_common"));
    }

    /// Exporters write "arm", "#arm", "./arm" and "robot/arm", with the model's id.
    [[nodiscard]] static std::string address_of(const Scope& scope, std::string_view reference) {
        for (const std::string& prefix : {std::string{"#"}, std::string{"./"},
                                          scope.model.attribute("id").value() + std::string{"/"}}) {
            reference.remove_prefix(reference.starts_with(prefix) ? prefix.size() : 0);
        }
        return scope.address + std::string{reference};
    }

    [[nodiscard]] Node& node_of(std::string_view url) const {
        const auto found = nodes_.find(document_.at({"node"}, url).attribute("name").value());
        if (found == nodes_.end()) {
            throw Error{"its node is not in the scene"};
        }
        return *found->second;
    }

    [[nodiscard]] std::string material_text(const Instance& body) const {
        xml_node holder = body.layer_with("instance_physics_material", "physics_material");
        holder = holder ? holder : body.get("shape");
        xml_node material = holder.child("physics_material");
        if (const xml_node used = holder.child("instance_physics_material")) {
            material = document_.at({"physics_material"}, used.attribute("url").value());
        }
        if (!material) {
            return "";
        }
        const xml_node values = material.child("technique_common");
        const double friction = number_in(values.child("dynamic_friction"),
                                          number_in(values.child("static_friction"), 0));
        return fmt::format(R"(, "friction": {}, "bounce": {})", std::clamp(friction, 0.0, 100.0),
                           std::clamp(number_in(values.child("restitution"), 0), 0.0, 1.0));
    }

    [[nodiscard]] static std::string motion_text(const Instance& body, const Mass& of_shapes) {
        const double mass = number_in(body.get("mass"), of_shapes.kilograms.value_or(1));
        if (!(mass > 0)) {
            throw Error{"its mass is negative"};
        }
        std::string text = fmt::format(R"(, "mass": {})", std::clamp(mass, 1e-6, 1e12));
        const xml_node frame = body.get("mass_frame");
        if (frame || of_shapes.middle) {
            text += R"(, "center_of_mass": )" +
                    json_of(frame ? glm::dvec3{frame_in(frame)[3]} : *of_shapes.middle);
        }
        for (const std::string name : {"velocity", "angular_velocity"}) {
            if (const xml_node given = body.get(name.c_str())) {
                const double unit = name == "velocity" ? metres_per_unit(given) : glm::radians(1.0);
                text +=
                    fmt::format(R"(, "{}": {})", name,
                                json_of(glm::dmat3{to_y_up(given)} * vector_in(given, {}) * unit));
            }
        }
        return text;
    }

    void add_body(const Instance& body, Node& node) {
        if (builder_.has_shape(node)) {
            throw Error{"its node already has one"};
        }
        bool dynamic =
            body.get("dynamic").text().as_bool(true) && number_in(body.get("mass"), 1) != 0;
        std::vector<std::pair<xml_node, ColladaShape>> shapes;
        std::vector<Volume> volumes;
        for (const xml_node element : body.layer_with("shape").children("shape")) {
            const ColladaShape shape = shapes_.read(element, node, dynamic);
            dynamic = dynamic && !shape.endless;
            shapes.emplace_back(element, shape);
            volumes.push_back(shape.volume);
        }
        const double volume_scale = std::abs(glm::determinant(builder_.matrix_in_model(node)));
        const std::string text =
            fmt::format(R"({{"type": "Body", "kinematic": {}{}{}}})", !dynamic, material_text(body),
                        dynamic ? motion_text(body, mass_of(shapes, volume_scale)) : "");
        builder_.add_shapes(node, std::move(volumes));
        node.behaviours.push_back(text);
    }

    /// The target of a body in this scope, or else in another model.
    [[nodiscard]] std::optional<std::string> target_of(const Scope& scope,
                                                       std::string_view reference) const {
        auto found = bodies_.find(address_of(scope, reference));
        for (const Scope& other : scopes_) {
            if (found == bodies_.end() && other.model != scope.model) {
                found = bodies_.find(address_of(other, reference));
            }
        }
        return found != bodies_.end() ? std::optional{found->second.target} : std::nullopt;
    }

    [[nodiscard]] Attachment attachment(const Scope& scope, xml_node element) const {
        const std::string reference = element.attribute("rigid_body").value();
        if (reference.empty() || document_.find({"visual_scene"}, reference)) {
            return {.frame = to_y_up(document_.root()) * frame_in(element ? element : scope.model)};
        }
        const std::optional<std::string> target = target_of(scope, reference);
        if (!target && !document_.find({"node"}, reference)) {
            throw Error{fmt::format("the scene has no rigid body or node '{}'", reference)};
        }
        Node& node = node_of(target.value_or(reference));
        if (target && !builder_.has_shape(node)) {
            throw Error{fmt::format("so is the rigid body '{}'", reference)};
        }
        return {&node, frame_in(element)};
    }

    void add_constraint(const Scope& scope, xml_node constraint) {
        builder_.attempt(
            fmt::format("the constraint '{}'", constraint.attribute("sid").value()), [&] {
                add_joint(builder_, constraint, attachment(scope, constraint.child("attachment")),
                          attachment(scope, constraint.child("ref_attachment")));
            });
    }

    ShapeBuilder& builder_;
    collada::Document document_;
    ColladaShapes shapes_;
    std::map<std::string, Node*> nodes_;
    std::vector<Scope> scopes_;
    /// The models that are being expanded.
    std::vector<xml_node> open_;
    std::set<std::string> addresses_;
    std::size_t unnamed_ = 0;
    /// Both are keyed by a scope's address followed by the body's sid.
    std::map<std::string, xml_node> definitions_;
    std::multimap<std::string, Instance> bodies_;
};

}  // namespace

void add_collada_physics(ShapeBuilder& builder) {
    PhysicsReader{builder}.run();
}

}  // namespace troupe::import

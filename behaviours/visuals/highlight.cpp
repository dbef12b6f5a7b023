#include <troupe/behaviours/highlight.hpp>

#include <troupe/visuals/visuals.hpp>

namespace troupe::visuals {

void Highlight::describe(BehaviourType<Highlight>& type) {
    type.name("Highlight")
        .doc("Outlines the meshes of the actor and of its descendants.")
        .needs<Visuals>()
        .property("color", &Highlight::color,
                  {.doc = "Also the colour in which a hand or a Procedure outlines this actor"})
        .property("shown", &Highlight::shown);
}

void Highlight::add(Actor actor, Color color, const ext::Drawable& caller, DrawList& list) {
    const auto* own = actor.get<Highlight>();
    caller.outline(actor, own == nullptr ? color : own->color, list);
}

void Highlight::start() {
    outline_.show(*this, [this](const glm::mat4& /*world*/, DrawList& list) {
        if (shown) {
            outline_.outline(actor(), color, list);
        }
    });
}

void Highlight::stop() {
    outline_.withdraw();
}

}  // namespace troupe::visuals

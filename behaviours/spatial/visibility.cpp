#include <troupe/behaviours/visibility.hpp>
#include <troupe/spatial/spatial.hpp>

#include <troupe/ext/roles.hpp>
namespace troupe {

void ToggleVisibility::describe(MessageType<ToggleVisibility>& type) {
    type.name("ToggleVisibility")
        .doc("Hides an actor that is shown, and shows one that is hidden.");
}

void Visibility::describe(BehaviourType<Visibility>& type) {
    type.name("Visibility")
        .doc("Shows or hides an actor. Descendants inherit `visible` unless they set their own.")
        .needs<Spatial>()
        .attaches<&Visibility::attach>()
        .property("visible", &Visibility::visible, &Visibility::set_visible,
                  {.doc = "Whether the actor is drawn; null inherits"})
        .handles<&Visibility::toggle>();
    ext::mark_well_known(type, 1);
}

void Visibility::set_visible(std::optional<bool> visible) {
    visible_ = visible;
    appearance_.set_visible(visible);
}

}  // namespace troupe

#pragma once

#include "panels/links_section.hpp"

#include <map>

namespace troupe::editor {

/// Shows the selected actor, or the scene's settings if nothing is selected. The inspector has no
/// code for any particular type of behaviour.
class Inspector {
public:
    explicit Inspector(Workbench& bench);

    void draw();

    /// These open pop-up lists for the selected actor.
    void add_behaviour();
    void go_to_property();
    [[nodiscard]] LinksSection& links() { return links_; }

private:
    /// A private world, from which default values are read.
    World& blank();
    void refresh();
    void draw_actor();
    void draw_identity();
    void draw_tags();
    void draw_behaviour(const AuthoredBehaviour& behaviour, bool present);
    void behaviour_buttons(const AuthoredBehaviour& behaviour);
    void draw_live_values(const AuthoredBehaviour& behaviour);
    void draw_unknown_and_dropped();
    void draw_settings();
    void draw_subsystem(const std::string& name, const meta::BehaviourDescription& type);
    [[nodiscard]] FieldRow row_for(const std::string& path, const std::string& key,
                                   const meta::Field& field, const Value& otherwise);
    [[nodiscard]] FieldRow setting_row(const std::string& holder, const meta::Field& field,
                                       const Value& usual);
    [[nodiscard]] FieldRow property_row(const AuthoredBehaviour& behaviour,
                                        const AuthoredProperty& property);

    Workbench& bench_;
    Session& session_;
    FieldTable fields_{bench_};
    LinksSection links_{bench_, fields_};

    std::optional<World> blank_;
    std::uint64_t types_revision_ = 0;
    /// The behaviours that own the well-known properties. They are shown even before an actor has
    /// them.
    std::vector<AuthoredBehaviour> owners_;

    std::string path_;
    std::uint64_t revision_ = 0;
    std::optional<AuthoredActor> authored_;
    /// The actor's path inside the prefab that it comes from, if this file holds that prefab.
    std::string in_prefab_;
};

}  // namespace troupe::editor

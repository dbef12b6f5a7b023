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
    void draw_spawned();
    void draw_identity();
    void draw_instance();
    void draw_tags();
    void draw_behaviour(const AuthoredBehaviour& behaviour, bool present);
    void behaviour_buttons(const AuthoredBehaviour& behaviour);
    void draw_live_values(const meta::BehaviourDescription& type);
    /// What the user can ask about a property in play.
    [[nodiscard]] RowMenu play_menu(const std::string& holder, const std::string& key);
    void draw_unknown_and_dropped();
    void draw_settings();
    void draw_subsystem(const std::string& name, const meta::BehaviourDescription& type);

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
    /// The instance that the actor is, or comes with. May be empty.
    std::string instance_;
    /// For each property that has been shown, whether the selected actors differ in it.
    std::map<std::string, bool> mixed_;
    std::vector<std::string> selection_;
};

}  // namespace troupe::editor

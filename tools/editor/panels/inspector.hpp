#pragma once

#include "panels/links_section.hpp"

#include <map>

namespace troupe::editor {

/// Shows the selected actor, or with none the scene's settings. It knows no type of behaviour.
class Inspector {
public:
    explicit Inspector(Workbench& bench);

    void draw();

    /// These open lists, for the selected actor.
    void add_behaviour();
    void go_to_property();
    [[nodiscard]] LinksSection& links() { return links_; }

private:
    void refresh();
    void draw_actor();
    void draw_identity();
    void draw_tags();
    void draw_behaviour(const AuthoredBehaviour& behaviour, bool present);
    void behaviour_buttons(const AuthoredBehaviour& behaviour);
    void draw_live_values(const AuthoredBehaviour& behaviour);
    void draw_leftovers();
    void draw_settings();
    void draw_subsystem(const std::string& name, const meta::BehaviourDescription& type);
    [[nodiscard]] FieldRow row_for(const std::string& path, const std::string& key,
                                   const meta::Field& field, const Value& otherwise);
    [[nodiscard]] FieldRow property_row(const AuthoredBehaviour& behaviour,
                                        const AuthoredProperty& property);

    Workbench& bench_;
    Session& session_;
    FieldTable fields_{bench_};
    LinksSection links_{bench_, fields_};

    /// A world of its own, in which to read defaults.
    World blank_;
    /// The owners of the well-known properties, which are on show before an actor has them.
    std::vector<AuthoredBehaviour> owners_;

    std::string path_;
    std::uint64_t revision_ = 0;
    std::optional<AuthoredActor> authored_;
    /// The actor's place in the prefab that it comes from, if this file holds that.
    std::string in_prefab_;
};

}  // namespace troupe::editor

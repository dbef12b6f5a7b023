#pragma once

// One open scene: its document, the world that shows it, the selection, and the play in progress.
// Panels reach everything through the session. It has no widgets and needs no display.
//
// Paths here are the document's paths. They differ from `Actor::path` for an unnamed actor, so
// convert between actors and paths with `path_of` and `actor_at`.

#include "document/document.hpp"
#include "play/breakpoints.hpp"

#include <troupe/ext/hooks.hpp>
#include <troupe/scene/live_scene.hpp>

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::editor {

class Playback;

struct Notice {
    Severity severity = Severity::info;
    std::string text{};

    bool operator==(const Notice&) const = default;
};

class Session {
public:
    /// A faulty scene opens as an empty world with `faults`.
    Session(const Registry& registry, const std::string& file, FileTexts unsaved = {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Increases whenever the scene has declared new types, or new versions of them.
    [[nodiscard]] std::uint64_t types_revision() const { return types_revision_; }
    [[nodiscard]] const std::string& file() const { return document_.file(); }
    [[nodiscard]] const Document& document() const { return document_; }

    /// Changes the document, and updates the worlds before returning. If `change` throws, as it
    /// does for an edit that would leave the scene faulty, the error goes to the status line and
    /// the result is false.
    bool edit(const std::function<void(Document&)>& change);
    /// Loads the files that have changed on disk, and returns whether anything changed. The scene's
    /// own file is reloaded only after two calls have found it the same, and only while there is no
    /// unsaved work.
    bool poll();

    /// The texts that stand in for other files, which are being edited.
    [[nodiscard]] const FileTexts& unsaved() const { return unsaved_; }
    void set_unsaved(const FileTexts& texts);

    /// Shows one of the scene's own prefabs alone, as the authored world. An empty name shows the
    /// scene again. Edits to the prefab change its instances too.
    bool open_prefab(const std::string& name);
    /// The path of the open prefab, such as "/:gun", or else empty.
    [[nodiscard]] std::string opened_prefab() const { return stage_ ? stage_->path : ""; }
    /// For a prefab file, the path of its actor. Otherwise empty.
    [[nodiscard]] std::string file_top() const;
    /// The parent of the actors that are added with no parent of their own.
    [[nodiscard]] std::string top() const { return stage_ ? stage_->path : file_top(); }

    /// The authored world, which never steps. An edit may replace any of its actors, so keep paths,
    /// and not handles, past a change of `revision`.
    [[nodiscard]] World& world() { return stage_ ? stage_->world : world_; }
    [[nodiscard]] const LiveScene& scene() const { return stage_ ? *stage_->scene : *scene_; }
    /// The scene's world, even while a prefab is open.
    [[nodiscard]] World& scene_world() { return world_; }
    [[nodiscard]] std::optional<AuthoredActor> authored(const std::string& path) const;
    /// Increases whenever the authored world may have changed.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] const std::vector<Fault>& faults() const;

    /// Looks for what would go wrong once the scene runs, as `troupe check` does, unless nothing
    /// has changed since the last look.
    void check();
    /// What `check` has found beyond `faults`. A change empties it.
    [[nodiscard]] std::span<const Fault> findings() const;

    /// Accepts an actor of the authored world or of the playing world. Returns "" for a null actor.
    [[nodiscard]] std::string path_of(Actor actor) const;
    /// Finds an actor in the authored world. Null if there is none at that path.
    [[nodiscard]] Actor actor_at(const std::string& path) const;
    [[nodiscard]] Actor shown_at(const std::string& path) const;

    /// The world in the viewport: the playing world if there is one, or else the authored world.
    [[nodiscard]] World& shown();
    [[nodiscard]] const LiveScene& shown_scene() const;
    /// Null unless the scene is playing or paused.
    [[nodiscard]] Playback* playback() { return playback_.get(); }
    /// Makes a second world from the same text, paused. Null if that fails. With a recording, it
    /// is a debrief.
    Playback* start_playback(const std::string& recording = {});
    void stop_playback();
    /// The name of the other scene's file, if the game has loaded one. Its actors may have the
    /// paths of this file's, so edits are refused.
    [[nodiscard]] std::string other_scene() const;
    /// They last from one play to the next.
    Breakpoints breakpoints;

    /// The selected paths, in the order in which they were selected.
    [[nodiscard]] const std::vector<std::string>& selection() const { return selection_; }
    /// The path that was selected last, or "" if nothing is selected.
    [[nodiscard]] std::string selected() const;
    [[nodiscard]] bool is_selected(const std::string& path) const;
    void select(std::vector<std::string> paths) { selection_ = std::move(paths); }
    void toggle_selected(const std::string& path);

    /// The point in the world that the viewport looks at. New actors are placed here.
    glm::vec3 focus{0};

    /// Shows text in the status line. The worlds' logs come here too.
    void say(Severity severity, std::string text);
    /// The latest warnings and errors, oldest first, since the files last changed or a play began.
    [[nodiscard]] const std::deque<Notice>& problems() const { return problems_; }
    void clear_problems() { problems_.clear(); }
    /// The path of the actor that a fault or a logged text is about. May be empty.
    [[nodiscard]] std::string actor_of(const Fault& fault) const;
    [[nodiscard]] std::string actor_named_in(std::string_view text) const;
    /// How many edits have been refused.
    [[nodiscard]] std::uint64_t refusals() const { return refusals_; }
    /// The last notice since the last edit, or else the scene's worst fault.
    [[nodiscard]] Notice status() const;

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    /// An open prefab.
    struct Stage {
        Stage(const Registry& registry, WorldOptions options)
            : world{registry, std::move(options)} {}

        World world;
        std::unique_ptr<LiveScene> scene;
        std::string path;
    };

    [[nodiscard]] WorldOptions authored_options();
    [[nodiscard]] LiveSceneOptions reading(std::string text) const;
    [[nodiscard]] const World& authored_world_of(const std::string& path) const;
    bool offer(const std::string& text);
    void follow_document();
    void follow_types();
    void warn_of_uses_elsewhere(const std::string& old_name);
    void keep_problems(std::deque<Notice> earlier);
    void forget_the_gone();
    bool follow_disk();
    [[nodiscard]] Actor find(const World& world, const std::string& path) const;
    [[nodiscard]] const std::vector<Actor>& unnamed_under(const World& world, Actor parent) const;
    [[nodiscard]] Actor find_unnamed(const std::vector<Actor>& siblings,
                                     const std::string& path) const;

    Registry registry_;
    Document document_;
    FileTexts unsaved_;
    Notice said_;
    std::deque<Notice> problems_;
    std::vector<Fault> findings_;
    std::uint64_t checked_revision_ = 0;
    std::uint64_t refusals_ = 0;
    World world_;
    bool has_new_types_ = false;
    std::uint64_t types_revision_ = 0;
    ext::Connection on_new_types_;
    std::unique_ptr<LiveScene> scene_;
    std::unique_ptr<Stage> stage_;
    std::unique_ptr<Playback> playback_;
    /// The text that the scene was last given.
    std::string offered_;
    std::uint64_t followed_ = 0;
    std::uint64_t revision_ = 1;
    std::vector<std::string> selection_;
    /// Caches the unnamed children of each parent, so that a lookup need not scan all the siblings.
    mutable std::unordered_map<Actor, std::vector<Actor>> unnamed_;
    mutable std::uint64_t unnamed_revision_ = 0;
    Stamp on_disk_{};
    Stamp taken_{};
};

}  // namespace troupe::editor

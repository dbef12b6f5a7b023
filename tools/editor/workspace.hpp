#pragma once

#include "session.hpp"

#include <memory>
#include <string>
#include <vector>

namespace troupe::editor {

/// The open files, one for each tab. A scene shows the prefab files that are open as they are being
/// edited, whether or not they are saved.
class Workspace {
public:
    /// Throws `Error` if the file is unreadable.
    Workspace(const Registry& registry, const std::string& file);

    [[nodiscard]] const std::vector<std::shared_ptr<Session>>& sessions() const {
        return sessions_;
    }
    [[nodiscard]] Session& current() const { return *current_; }
    void show(const Session& session);

    /// Returns the file's session, and opens one if there is none. It does not show the session.
    /// A prefab file is opened with the types of the current scene. Throws `Error`.
    Session& open(const std::string& file);
    /// There must be another session.
    void close(const Session& session);
    /// Writes the current session to that file, and goes on there. Throws `Error`.
    void save_as(const std::string& file);
    /// Gives the current session the others' unsaved work.
    void share_unsaved();

    /// Makes the last steps of the current session and of another into one.
    void link_steps(const Session& other);
    /// Undoes the current session's last step, or redoes its next one, with any that is linked to
    /// it. It refuses if the other session has changed since.
    void undo(bool back);
    /// The sessions with unsaved work that share a step with this one.
    [[nodiscard]] std::vector<Session*> partners_of(const Session& session) const;

    /// The full paths of the files that were last opened, in this run or another, newest first.
    [[nodiscard]] static std::vector<std::string> recent_files();

private:
    /// Each link is listed from both its ends.
    struct Link {
        const Session* session;
        std::uint64_t step;
        Session* other;
        std::uint64_t other_step;
    };

    [[nodiscard]] std::shared_ptr<Session> find(const std::string& file) const;
    [[nodiscard]] FileTexts unsaved_for(const Session* session) const;

    Registry registry_;
    std::vector<std::shared_ptr<Session>> sessions_;
    std::shared_ptr<Session> current_;
    std::vector<Link> links_;
};

}  // namespace troupe::editor

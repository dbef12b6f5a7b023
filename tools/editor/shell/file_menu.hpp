#pragma once

#include "panels/workbench.hpp"

#include <optional>
#include <set>

namespace troupe::editor {

/// Opening, saving, closing, undoing, and the prompts that keep work from being lost.
class FileMenu {
public:
    explicit FileMenu(Workspace& workspace) : workspace_{workspace} {}

    /// `bench` is the current tab's.
    void menus(Workbench& bench);
    void tabs();
    /// Pass false while a text field is in use, to leave the undo shortcuts to that field.
    void shortcuts(Workbench& bench, bool undoes);
    /// Call this before a frame's fields are drawn. Text that is being typed in a field is then
    /// written in that frame, ahead of a request to save, close or leave the tab.
    void leave_field();
    /// Call this last in a frame.
    void dialog(Workbench& bench);

    void ask_to_close() { request_ = Request::quit; }
    [[nodiscard]] bool asking() const { return question_ != Question::none; }
    [[nodiscard]] bool closed() const { return closed_; }

private:
    enum class Question : std::uint8_t { none, recover, overwrite, close };
    enum class Request : std::uint8_t { none, save, save_as, show, close_tab, quit };

    [[nodiscard]] Session& session() const { return workspace_.current(); }
    void attempt(const std::function<void()>& work);
    void open(const std::string& file);
    void ask_to_open(Workbench& bench);
    void ask_to_save_as(Workbench& bench);

    void handle_request(Workbench& bench, Request request);
    /// Goes on with `under_way_`, as far as the next question.
    void go_on();
    bool write(Session& saved);
    void reload();
    void ask_recover();
    void ask_overwrite();
    void ask_close();

    Workspace& workspace_;
    Question question_ = Question::none;
    Request request_ = Request::none;
    /// The tab that a request to show or to close one is for.
    std::shared_ptr<Session> wanted_;
    /// The number of refused edits at the time when a request made the editor leave the field.
    std::optional<std::uint64_t> refusals_before_;
    /// The request that the question belongs to, and the tabs whose work the user has given up.
    Request under_way_ = Request::none;
    std::set<Session*> given_up_;
    bool closed_ = false;
};

}  // namespace troupe::editor

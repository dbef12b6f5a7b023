#include "workspace.hpp"

#include "document/disk.hpp"
#include "json/parser.hpp"
#include "json/writer.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/ext/worlds.hpp>

#include <algorithm>

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_recent = 10;

fs::path recent_list() {
    return ext::user_path(ext::UserFolder::state, "recent.json");
}

/// Editing works without the list, so a failure is not an error.
void remember(const std::string& file) {
    std::vector<std::string> files = Workspace::recent_files();
    std::erase(files, file);
    files.insert(files.begin(), file);
    files.resize(std::min(files.size(), most_recent));
    std::error_code ignored;
    fs::create_directories(recent_list().parent_path(), ignored);
    try {
        ext::replace_file(recent_list(), json::write_json(files), ext::Flush::no);
    } catch (const Error&) {
        return;
    }
}

void require_scene_name(const std::string& file) {
    if (fs::path{file}.extension() != ".json") {
        throw Error{"a scene's or a prefab's name ends in .json"};
    }
    ext::require_writable(file, ext::Writing::by_replacing);
}

}  // namespace

Workspace::Workspace(const Registry& registry, const std::string& file)
    : registry_{registry},
      sessions_{std::make_shared<Session>(registry, file)},
      current_{sessions_.front()} {
    remember(file_beside({}, file));
}

std::vector<std::string> Workspace::recent_files() try {
    auto files = json::parse_value(ext::read_file(recent_list())).as<std::vector<std::string>>();
    std::erase_if(files, [](const std::string& file) { return ext::stamp_of(file).size < 0; });
    return files;
} catch (const Error&) {
    return {};
}

std::shared_ptr<Session> Workspace::find(const std::string& file) const {
    const auto found = std::ranges::find(sessions_, ext::target_of(file), [](const auto& session) {
        return ext::target_of(session->file());
    });
    return found != sessions_.end() ? *found : nullptr;
}

void Workspace::show(const Session& session) {
    current_ = find(session.file());
    share_unsaved();
}

Session& Workspace::open(const std::string& file) {
    if (const std::shared_ptr<Session> session = find(file)) {
        return *session;
    }
    if (fs::path{file}.extension() != ".json" || ext::stamp_of(file).size < 0) {
        require_scene_name(file);
    }
    const bool is_prefab = Document{file, registry_}.actors().is_prefab();
    sessions_.push_back(std::make_shared<Session>(
        is_prefab ? ext::registry_of(current_->world()) : registry_, file, unsaved_for(nullptr)));
    remember(file_beside({}, file));
    return *sessions_.back();
}

void Workspace::close(const Session& session) {
    const auto next =
        sessions_.erase(std::ranges::find(sessions_, &session, &std::shared_ptr<Session>::get));
    if (current_.get() == &session) {
        current_ = next != sessions_.end() ? *next : sessions_.back();
    }
    share_unsaved();
}

void Workspace::save_as(const std::string& file) {
    if (find(file) != nullptr) {
        throw Error{fs::path{file}.filename().string() + " is open already"};
    }
    require_scene_name(file);
    const std::shared_ptr<Session> old = current_;
    old->document().save_copy(file);
    Session& fresh = open(file);
    fresh.select(old->selection());
    old->edit([](Document& document) { document.discard_recovery(); });
    std::ranges::iter_swap(std::ranges::find(sessions_, old), sessions_.end() - 1);
    show(fresh);
    close(*old);
}

FileTexts Workspace::unsaved_for(const Session* session) const {
    FileTexts texts;
    for (const auto& other : sessions_) {
        // A file with actors can be neither a prefab nor included.
        if (const Document& document = other->document();
            other.get() != session && document.modified() &&
            (document.actors().is_prefab() || document.actors().children("").empty())) {
            texts[file_beside({}, other->file())] = document.text();
        }
    }
    return texts;
}

void Workspace::share_unsaved() {
    current_->set_unsaved(unsaved_for(current_.get()));
}

}  // namespace troupe::editor

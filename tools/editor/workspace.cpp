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
    std::erase_if(links_,
                  [&](const Link& it) { return it.session == &session || it.other == &session; });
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
    std::error_code reported_below;
    fs::create_directories(fs::path{file}.parent_path(), reported_below);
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

void Workspace::link_steps(const Session& other) {
    const std::uint64_t own = current_->document().undo_id();
    const std::uint64_t theirs = other.document().undo_id();
    links_.push_back({current_.get(), own, find(other.file()).get(), theirs});
    links_.push_back({&other, theirs, current_.get(), own});
}

void Workspace::undo(bool back) {
    const auto next_step = back ? &Document::undo_id : &Document::redo_id;
    const auto take_step = back ? &Document::undo : &Document::redo;
    current_->edit([&](Document& document) {
        const std::string label = back ? document.undo_label() : document.redo_label();
        for (const auto& [session, step, other, other_step] : links_) {
            if (session != current_.get() || step != (document.*next_step)()) {
                continue;
            }
            if ((other->document().*next_step)() != other_step) {
                throw Error{"this step changed " + fs::path{other->file()}.filename().string() +
                            " too, which has been edited since" +
                            (back ? "; undo there first" : "")};
            }
            other->edit([&](Document& it) { (it.*take_step)(); });
            share_unsaved();
        }
        if ((document.*take_step)()) {
            current_->say(Severity::info, (back ? "Undone: " : "Redone: ") + label);
        }
    });
}

std::vector<Session*> Workspace::partners_of(const Session& session) const {
    std::vector<Session*> partners;
    for (const Link& link : links_) {
        if (link.session == &session && link.other->document().modified() &&
            std::ranges::count(partners, link.other) == 0) {
            partners.push_back(link.other);
        }
    }
    return partners;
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

#include "panels/prefab_commands.hpp"

#include "document/actor_paths.hpp"
#include "document/disk.hpp"

#include <troupe/ext/files.hpp>

#include <fmt/core.h>

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;

/// Returns the session that holds the prefab, and the prefab's path there.
std::pair<Session*, std::string> find_prefab(Workspace& workspace, const std::string& written) {
    const Session& session = workspace.current();
    const auto [file, name] = session.document().prefabs().find(written, session.unsaved());
    if (fs::path{file}.extension() != ".json") {
        throw Error{fmt::format("{} is a model, which only its own program can change",
                                fs::path{file}.filename().string())};
    }
    Session& holder = workspace.open(file);
    return {&holder, name.empty() ? holder.file_top() : "/:" + name};
}

/// Makes the changes to the prefab's counterpart of `actor`, and then lets `revert` take them from
/// the instance. If either edit is refused, neither is made.
bool give(Workspace& workspace, const std::string& actor,
          const std::function<std::string(const Document&)>& overrides,
          const std::function<void(Document&)>& revert) {
    Session& session = workspace.current();
    const std::string instance = instance_around(session, actor);
    const std::uint64_t last_step = session.document().undo_id();
    Session* changed = nullptr;
    const bool done = session.edit([&](Document& document) {
        const std::string text = overrides(document);
        const auto found = find_prefab(workspace, document.actors().prefab_of(instance));
        const auto apply = [&](Document& holder) {
            holder.prefabs().apply(found.second + actor.substr(instance.size()), text);
        };
        if (Session* holder = found.first; holder != &session) {
            const std::uint64_t before = holder->document().revision();
            if (!holder->edit(apply)) {
                throw Error{holder->status().text};
            }
            changed = holder->document().revision() != before ? holder : nullptr;
            workspace.share_unsaved();
        }
        document.edit("Apply to the prefab", [&] {
            if (found.first == &session) {
                apply(document);
            }
            revert(document);
        });
    });
    if (changed != nullptr && done) {
        if (session.document().undo_id() != last_step) {
            workspace.link_steps(*changed);
        }
        session.say(Severity::info, fmt::format("Applied to {}, which is open in another tab",
                                                fs::path{changed->file()}.filename().string()));
    } else if (changed != nullptr) {
        changed->edit([](Document& document) { document.undo(); });
        workspace.share_unsaved();
    }
    return done;
}

}  // namespace

std::string instance_around(const Session& session, const std::string& actor) {
    const ActorTree& actors = session.document().actors();
    std::string path = actor;
    while (!path.empty() && !actors.writes(path)) {
        path = parent_path(path);
    }
    return actors.prefab_of(path).empty() ? "" : path;
}

bool open_prefab(Workspace& workspace, const std::string& written) try {
    const auto [holder, path] = find_prefab(workspace, written);
    workspace.show(*holder);
    if (path.starts_with("/:")) {
        return holder->open_prefab(path.substr(2));
    }
    holder->select({path});
    return true;
} catch (const Error& error) {
    workspace.current().say(Severity::error, error.what());
    return false;
}

bool apply_overrides(Workspace& workspace, const std::string& instance) {
    return give(
        workspace, instance,
        [&](const Document& document) { return document.prefabs().overrides_of(instance); },
        [&](Document& document) { document.prefabs().revert_overrides(instance); });
}

bool apply_override(Workspace& workspace, const std::string& actor, const std::string& property,
                    const Value& value) {
    return give(
        workspace, actor,
        [&](const Document& document) { return document.prefabs().override_of(property, value); },
        [&](Document& document) { document.contents().revert(actor, property); });
}

bool unpack_selection(Session& session) {
    return session.edit([&](Document& document) {
        document.edit({}, [&] {
            for (const std::string& path : outermost(session.selection())) {
                document.prefabs().unpack(path, session.unsaved());
            }
        });
    });
}

bool move_prefab_to_file(Session& session, const std::string& name, std::string file) {
    file += fs::path{file}.extension() == ".json" ? "" : ".json";
    std::vector<std::string> written;
    const bool done = session.edit([&](Document& document) {
        document.edit({}, [&] {
            // The files are written first, since the scene is checked with them.
            for (const auto& [path, text] :
                 document.prefabs().move_to_file(name, file_beside(session.file(), file))) {
                const auto there = read_if_present(path);
                if (there && there != text) {
                    throw Error{fs::path{path}.filename().string() + " exists already"};
                }
                if (!there) {
                    fs::create_directories(fs::path{path}.parent_path());
                    ext::replace_file(written.emplace_back(path), text);
                }
            }
        });
    });
    for (const std::string& path : done ? std::vector<std::string>{} : written) {
        std::error_code ignored;
        fs::remove(path, ignored);
    }
    if (done) {
        session.say(Severity::info, fmt::format("{} is now in {}", name, file));
    }
    return done;
}

}  // namespace troupe::editor

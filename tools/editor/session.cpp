#include "session.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/ext/worlds.hpp>

#include "base/unicode.hpp"
#include "document/actor_paths.hpp"
#include "play/playback.hpp"

#include <algorithm>
#include <cstdlib>

namespace troupe::editor {
namespace {

constexpr std::size_t most_problems = 200;

Notice notice_of(Fault fault) {
    fault.excerpt.clear();
    fault.file = std::filesystem::path{fault.file}.filename().string();
    return {fault.severity, fault.text()};
}

const Fault* worst_of(const std::vector<Fault>& faults) {
    const auto worst = std::ranges::max_element(faults, {}, &Fault::severity);
    return worst != faults.end() ? &*worst : nullptr;
}

bool has_errors(const std::vector<Fault>& faults) {
    return std::ranges::count(faults, Severity::error, &Fault::severity) > 0;
}

}  // namespace

Session::Session(const Registry& registry, const std::string& file, FileTexts unsaved)
    : registry_{registry},
      document_{file, registry_},
      unsaved_{std::move(unsaved)},
      world_{registry_, authored_options()},
      offered_{document_.text()},
      followed_{document_.revision()} {
    world_.pause();
    on_new_types_ = ext::after_types_change(world_, [this] { has_new_types_ = true; });
    try {
        scene_ = std::make_unique<LiveScene>(world_, file, reading(offered_));
    } catch (const SceneError&) {
        scene_ = std::make_unique<LiveScene>(world_, file, reading("{}"));
        scene_->set_text(offered_);
    }
    follow_types();
    document_.check_with([this](const std::string& text) {
        if (const std::string other = other_scene(); !other.empty()) {
            throw Error{"the game has gone on to " + other + "; stop it, or open that file"};
        }
        if (!offer(text)) {
            // A place in the scene's own file is in a text that will never exist.
            const Fault& worst = *worst_of(faults());
            const std::string name = std::filesystem::path{worst.file}.filename().string();
            const bool is_own =
                name == std::filesystem::path{this->file()}.filename() || worst.line == 0;
            throw Error{is_own ? worst.message
                               : name + ':' + std::to_string(worst.line) + ": " + worst.message};
        }
    });
}

Session::~Session() = default;

WorldOptions Session::authored_options() {
    return {.threads = 1, .log = [this](Severity severity, std::string_view text) {
                say(severity, std::string{text});
            }};
}

LiveSceneOptions Session::reading(std::string text) const {
    return {.text = std::move(text),
            .skip_unknown = true,
            .prefab_alone = true,
            .other_texts = unsaved_};
}

bool Session::offer(const std::string& text) {
    offered_ = text;
    ++revision_;
    return scene_->set_text(text) && (!stage_ || stage_->scene->set_text(text));
}

const std::vector<Fault>& Session::faults() const {
    return stage_ && has_errors(stage_->scene->faults()) ? stage_->scene->faults()
                                                         : scene_->faults();
}

void Session::check() {
    if (document_.in_gesture() || std::exchange(checked_revision_, revision_) == revision_) {
        return;
    }
    findings_ = has_errors(faults()) ? std::vector<Fault>{} : scene_->check();
    std::erase_if(findings_, [this](const Fault& found) {
        return std::ranges::count(faults(), found.message, &Fault::message) > 0;
    });
}

std::span<const Fault> Session::findings() const {
    return checked_revision_ == revision_ ? findings_ : std::span<const Fault>{};
}

void Session::set_unsaved(const FileTexts& texts) {
    if (std::exchange(unsaved_, texts) == texts) {
        return;
    }
    scene_->set_other_texts(texts);
    if (stage_) {
        stage_->scene->set_other_texts(texts);
    }
    if (playback_) {
        playback_->set_texts(document_.text(), texts);
    }
    ++revision_;
    follow_types();
    forget_the_gone();
}

bool Session::open_prefab(const std::string& name) {
    stop_playback();
    stage_.reset();
    selection_.clear();
    if (name.empty()) {
        return true;
    }
    try {
        auto stage = std::make_unique<Stage>(registry_, authored_options());
        LiveSceneOptions options = reading(document_.text());
        options.prefab = name;
        stage->world.pause();
        stage->scene = std::make_unique<LiveScene>(stage->world, file(), std::move(options));
        stage->path = "/:" + name;
        stage_ = std::move(stage);
        selection_ = {stage_->path};
    } catch (const SceneError& error) {
        say(Severity::error, "cannot open it: " + notice_of(*worst_of(error.faults())).text);
    }
    return stage_ != nullptr;
}

std::string Session::file_top() const {
    return document_.actors().is_prefab() ? '/' + document_.actors().children("").front() : "";
}

bool Session::edit(const std::function<void(Document&)>& change) {
    const Notice before = std::exchange(said_, {});
    const std::uint64_t revision = document_.revision();
    std::deque<Notice> earlier = std::exchange(problems_, {});
    bool done = true;
    try {
        change(document_);
    } catch (const std::exception& error) {
        // A refused edit leaves no fault behind, so it is no problem.
        said_ = {Severity::error, error.what()};
        ++refusals_;
        done = false;
    }
    if (document_.revision() == revision) {
        keep_problems(std::move(earlier));
    }
    if (said_.text.empty() && document_.revision() == revision) {
        said_ = before;
    }
    follow_document();
    for (const std::string& name : document_.contents().take_old_names()) {
        if (done) {
            warn_of_uses_elsewhere(name);
        }
    }
    return done;
}

void Session::warn_of_uses_elsewhere(const std::string& old_name) {
    const std::string quoted = '"' + old_name + '"';
    for (const std::filesystem::path prefab : scene_->prefab_files()) {
        std::error_code absent;
        if (prefab.extension() == ".json" && !equivalent(prefab, file(), absent) &&
            ext::try_read_file(prefab).value_or("").find(quoted) != std::string::npos) {
            say(Severity::warning, prefab.filename().string() + " still says " + quoted +
                                       "; change it there if it means what was renamed");
        }
    }
}

/// Puts them back, ahead of those that have come since.
void Session::keep_problems(std::deque<Notice> earlier) {
    problems_.insert(problems_.begin(), earlier.begin(), earlier.end());
}

void Session::follow_types() {
    if (std::exchange(has_new_types_, false)) {
        document_.set_types(ext::registry_of(world_));
        ++types_revision_;
    }
}

void Session::follow_document() {
    if (offered_ != document_.text()) {
        offer(document_.text());
    }
    follow_types();
    if (std::exchange(followed_, document_.revision()) == document_.revision()) {
        return;
    }
    ++revision_;
    if (stage_ && stage_->world.roots().empty()) {
        stage_.reset();
    }
    forget_the_gone();
    if (playback_) {
        playback_->set_texts(document_.text(), unsaved_);
    }
}

void Session::forget_the_gone() {
    if (has_errors(faults())) {
        return;
    }
    // The settings are no actor, and can be selected too.
    std::erase_if(selection_, [this](const std::string& path) {
        return path.starts_with('/') && !shown_at(path) && !actor_at(path);
    });
}

bool Session::poll() {
    const Notice before = status();
    bool changed = follow_disk();
    std::deque<Notice> earlier = std::exchange(problems_, {});
    if (const bool on_stage = stage_ && stage_->scene->poll(); scene_->poll() || on_stage) {
        said_ = {};
        ++revision_;
        forget_the_gone();
        changed = true;
    } else {
        keep_problems(std::move(earlier));
    }
    follow_types();
    if (playback_ && playback_->poll()) {
        ++revision_;
        changed = true;
    }
    return changed || status() != before;
}

bool Session::follow_disk() {
    if (document_.in_gesture() || !document_.changed_on_disk()) {
        return false;
    }
    std::error_code error;
    const Stamp now{std::filesystem::last_write_time(file(), error),
                    std::filesystem::file_size(file(), error)};
    // One that is missing, empty or still growing is being saved by someone else.
    if (std::exchange(on_disk_, now) != now || error || now.second == 0) {
        return false;
    }
    const bool news = std::exchange(taken_, now) != now;
    if (!document_.modified()) {
        return edit([](Document& document) { document.reload(); });
    }
    if (news) {
        say(Severity::warning, "the file has changed on disk, and there is unsaved work here");
    }
    return news;
}

std::string Session::path_of(Actor actor) const {
    std::string path = actor.path();
    const bool is_staged = stage_ && actor && stage_->world.find(path) == actor;
    if (!is_numbered(path)) {
        return is_staged ? path.replace(0, path.find('/', 1), stage_->path) : path;
    }
    const LiveScene& scene = !is_staged && world_.find(path) == actor ? *scene_ : shown_scene();
    const std::optional<AuthoredActor> authored = scene.authored(actor);
    const Actor written = authored ? authored->written : Actor{};
    const auto holder = written == actor ? authored : scene.authored(written);
    if (!holder || !holder->offset) {
        return path;
    }
    return document_.actors().path_at(*holder->offset) + path.substr(written.path().size());
}

const World& Session::authored_world_of(const std::string& path) const {
    return stage_ && is_within(path, stage_->path) ? stage_->world : world_;
}

std::optional<AuthoredActor> Session::authored(const std::string& path) const {
    return (&authored_world_of(path) == &world_ ? *scene_ : scene()).authored(actor_at(path));
}

Actor Session::actor_at(const std::string& path) const {
    return find(authored_world_of(path), path);
}

Actor Session::shown_at(const std::string& path) const {
    if (stage_ && !is_within(path, stage_->path)) {
        return {};
    }
    return playback_ ? find(playback_->world(), path) : actor_at(path);
}

Actor Session::find(const World& world, const std::string& path) const {
    const std::size_t unnamed = path.rfind("/#");
    if (unnamed == std::string::npos && stage_ && &world == &stage_->world) {
        const std::vector<Actor> roots = world.roots();
        return roots.empty() ? Actor{} : roots.front().find('.' + path.substr(stage_->path.size()));
    }
    if (unnamed == std::string::npos) {
        return path.starts_with('/') ? world.find(path) : Actor{};
    }
    const std::size_t end = path.find('/', unnamed + 1);
    const Actor parent = unnamed == 0 ? Actor{} : find(world, path.substr(0, unnamed));
    const Actor found = unnamed == 0 || parent
                            ? find_unnamed(unnamed_under(world, parent), path.substr(0, end))
                            : Actor{};
    return end == std::string::npos ? found : found.find(path.substr(end + 1));
}

const std::vector<Actor>& Session::unnamed_under(const World& world, Actor parent) const {
    // The playing world changes without a new revision, so nothing of it is kept.
    const std::uint64_t revision = playback_ && &world == &playback_->world() ? 0 : revision_;
    if (std::exchange(unnamed_revision_, revision) != revision || revision == 0) {
        unnamed_.clear();
    }
    const auto [entry, added] = unnamed_.try_emplace(parent);
    if (added) {
        entry->second = parent ? parent.children() : world.roots();
        std::erase_if(entry->second, [](Actor child) { return !is_numbered(child.name()); });
    }
    return entry->second;
}

Actor Session::find_unnamed(const std::vector<Actor>& siblings, const std::string& path) const {
    // The world mostly has them in the file's order.
    const std::size_t guess = std::strtoull(&path[path.rfind('#') + 1], nullptr, 10) - 1;
    if (guess < siblings.size() && path_of(siblings[guess]) == path) {
        return siblings[guess];
    }
    const auto found =
        std::ranges::find(siblings, path, [this](Actor one) { return path_of(one); });
    return found != siblings.end() ? *found : Actor{};
}

World& Session::shown() {
    return playback_ ? playback_->world() : world();
}

const LiveScene& Session::shown_scene() const {
    return playback_ ? playback_->scene() : scene();
}

Playback* Session::start_playback(const std::string& recording) {
    if (!playback_) {
        if (stage_) {
            open_prefab({});
        }
        said_ = {};
        problems_.clear();
        try {
            playback_ = std::make_unique<Playback>(
                registry_, Playback::Sources{file(), document_.text(), unsaved_, recording},
                breakpoints, [this](Severity severity, std::string_view text) {
                    say(severity, std::string{text});
                });
        } catch (const SceneError& error) {
            say(Severity::error, "cannot play: " + notice_of(*worst_of(error.faults())).text);
        } catch (const std::exception& error) {
            say(Severity::error, std::string{"cannot play: "} + error.what());
        }
        ++revision_;
    }
    return playback_.get();
}

void Session::stop_playback() {
    playback_.reset();
    said_ = {};
    ++revision_;
    forget_the_gone();
}

std::string Session::other_scene() const {
    const std::string& played = shown_scene().file();
    return played == file() || ext::target_of(played) == ext::target_of(file())
               ? ""
               : std::filesystem::path{played}.filename().string();
}

std::string Session::selected() const {
    return selection_.empty() ? "" : selection_.back();
}

bool Session::is_selected(const std::string& path) const {
    return std::ranges::find(selection_, path) != selection_.end();
}

void Session::toggle_selected(const std::string& path) {
    if (std::erase(selection_, path) == 0) {
        selection_.push_back(path);
    }
}

void Session::say(Severity severity, std::string text) {
    said_ = {severity, std::move(text)};
    if (severity != Severity::info && (problems_.empty() || problems_.back() != said_)) {
        problems_.push_back(said_);
        if (problems_.size() > most_problems) {
            problems_.pop_front();
        }
    }
}

std::string Session::actor_of(const Fault& fault) const {
    std::error_code absent;
    if (fault.line == 0 ||
        (fault.file != file() && !std::filesystem::equivalent(fault.file, file(), absent))) {
        return actor_named_in(fault.message);
    }
    const std::string& text = document_.text();
    std::size_t offset = 0;
    for (std::uint32_t line = 1; line < fault.line; ++line) {
        offset = text.find('\n', offset) + 1;
    }
    // A column counts characters, not bytes.
    for (std::uint32_t column = 1; column < fault.column && offset < text.size();) {
        column += base::is_continuation(text[++offset]) ? 0 : 1;
    }
    const std::string path = document_.actors().path_around(offset);
    return path.empty() ? actor_named_in(fault.message) : path;
}

// A name may hold spaces, so the longest path that leads somewhere is taken.
std::string Session::actor_named_in(std::string_view text) const {
    constexpr std::string_view around = " \"'(),;:.\n";
    const World& world = playback_ ? playback_->world() : world_;
    for (std::size_t start = text.find('/'); start != text.npos;
         start = text.find('/', start + 1)) {
        if (start > 0 && around.find(text[start - 1]) == around.npos) {
            continue;
        }
        Actor longest;
        for (std::size_t end = start; end < text.size();) {
            end = std::min(text.find_first_of(around, end + 1), text.size());
            const Actor found = world.find(text.substr(start, end - start));
            longest = found ? found : longest;
        }
        if (longest) {
            return path_of(longest);
        }
    }
    return {};
}

Notice Session::status() const {
    const Fault* worst = worst_of(faults());
    const bool outranks =
        worst != nullptr && (said_.text.empty() || (worst->severity == Severity::error &&
                                                    said_.severity != Severity::error));
    return outranks ? notice_of(*worst) : said_;
}

}  // namespace troupe::editor

// A document's steps, and its file.

#include "document/disk.hpp"
#include "document/document_state.hpp"

#include <troupe/scene/scene.hpp>

#include <fmt/core.h>

namespace troupe::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view empty_scene = "{\n  \"troupe\": 1,\n  \"actors\": []\n}\n";

}  // namespace

std::string DocumentState::relative_file(const std::string& path) const {
    if (!fs::path{path}.is_absolute()) {
        return path;
    }
    const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path());
    const fs::path full{path};
    return (fs::weakly_canonical(full.parent_path()) / full.filename())
        .lexically_proximate(folder)
        .generic_string();
}

/// Takes what is on disk as what was saved, and gives its text.
std::string DocumentState::read() {
    std::optional<std::string> bytes = read_file(file);
    Decoded decoded;
    try {
        decoded = decode(bytes.value_or(""));
    } catch (const Error& error) {
        throw Error{fmt::format("cannot read {}: {}", file, error.what())};
    }
    saved_bytes = std::move(bytes);
    saved_text = decoded.text.empty() ? std::string{empty_scene} : std::move(decoded.text);
    encoding = decoded.encoding;
    seen_stamp.reset();
    return saved_text;
}

void DocumentState::replace_text(std::string step, std::string with) {
    history.end_gesture(text);
    if (Patch patch = difference(text, with); !patch.empty()) {
        history.record(std::move(step), std::move(patch));
    }
    text = std::move(with);
    text_changed();
}

void DocumentState::text_changed() {
    parsed.reset();
    ++revision;
    modified = text != saved_text;
    back_up();
}

/// Editing goes on without a state folder, so a failure here is not an error.
void DocumentState::back_up() {
    if (recovery_file.empty() || history.in_gesture() || (left_behind && !modified)) {
        return;
    }
    std::error_code ignored;
    if (!modified) {
        fs::remove(recovery_file, ignored);
        return;
    }
    if (fs::create_directories(recovery_file.parent_path(), ignored)) {
        fs::permissions(recovery_file.parent_path(), fs::perms::owner_all, ignored);
    }
    try {
        ext::replace_file(recovery_file, text, ext::Flush::no);
    } catch (const Error& error) {
        const Fault fault{
            .severity = Severity::warning,
            .file = file,
            .message = fmt::format("unsaved work is not backed up: {}", error.what())};
        fmt::print(stderr, "{}\n", fault.text());
        recovery_file.clear();
    }
}

Document::Document(const std::string& file, const Registry& registry)
    : state_{std::make_unique<DocumentState>(file, registry)} {
    state_->text = state_->read();
    state_->recovery_file = recovery_file_of(file);
    try {
        state_->left_behind = read_file(state_->recovery_file);
    } catch (const Error&) {
        state_->left_behind.reset();
    }
    if (state_->left_behind == state_->text) {
        discard_recovery();
    }
}

Document::~Document() = default;

const std::string& Document::file() const {
    return state_->file;
}

const std::string& Document::text() const {
    return state_->text;
}

std::uint64_t Document::revision() const {
    return state_->revision;
}

void Document::check_with(std::function<void(const std::string& text)> check) {
    state_->check = std::move(check);
}

void Document::edit(std::string_view label, const std::function<void()>& edits) {
    DocumentState& state = *state_;
    if (state.depth == 0 || state.label.empty()) {
        state.label = label;
    }
    if (state.depth > 0) {
        edits();
        return;
    }
    Patch patch;
    try {
        state.depth = 1;
        edits();
        state.depth = 0;
        patch = state.parsed ? state.parsed->patch() : Patch{};
    } catch (...) {
        state.depth = 0;
        state.parsed.reset();
        throw;
    }
    // Even with no patch, its nodes may have been replaced by others with the same text.
    state.parsed.reset();
    std::string after = patch.empty() ? std::string{} : patched(state.text, patch);
    if (patch.empty() || after == state.text) {
        return;
    }
    if (state.check) {
        state.check(after);
    }
    state.history.record(state.label, std::move(patch));
    state.text = std::move(after);
    state.text_changed();
}

void Document::begin_gesture() {
    state_->history.begin_gesture();
}

void Document::end_gesture() {
    if (in_gesture()) {
        state_->history.end_gesture(state_->text);
        state_->back_up();
    }
}

void Document::cancel_gesture() {
    if (in_gesture()) {
        state_->history.cancel_gesture(state_->text);
        state_->text_changed();
    }
}

bool Document::in_gesture() const {
    return state_->history.in_gesture();
}

bool Document::undo() {
    const bool done = state_->history.undo(state_->text);
    if (done) {
        state_->text_changed();
    }
    return done;
}

bool Document::redo() {
    const bool done = state_->history.redo(state_->text);
    if (done) {
        state_->text_changed();
    }
    return done;
}

std::string Document::undo_label() const {
    return state_->history.undo_label();
}

std::string Document::redo_label() const {
    return state_->history.redo_label();
}

bool Document::modified() const {
    return state_->modified;
}

bool Document::changed_on_disk() const {
    DocumentState& state = *state_;
    if (const auto stamp = ext::stamp_of(state.file); stamp != state.seen_stamp) {
        state.seen_stamp = stamp;
        try {
            state.changed_on_disk = read_file(state.file) != state.saved_bytes;
        } catch (const Error&) {
            state.changed_on_disk = true;
        }
    }
    return state.changed_on_disk;
}

void Document::save() {
    DocumentState& state = *state_;
    end_gesture();
    std::string bytes = encode(state.text, state.encoding);
    state.seen_stamp.reset();
    if (bytes != state.saved_bytes || changed_on_disk()) {
        ext::replace_file(state.file, bytes);
    }
    state.saved_bytes = std::move(bytes);
    state.saved_text = state.text;
    state.seen_stamp.reset();
    state.modified = false;
    state.back_up();
}

void Document::reload() {
    if (!fs::exists(state_->file)) {
        throw Error{fmt::format("cannot read {}: it is no longer there", state_->file)};
    }
    state_->replace_text("Reload", state_->read());
}

bool Document::can_recover() const {
    return state_->left_behind.has_value();
}

void Document::recover() {
    if (std::optional<std::string> work = std::exchange(state_->left_behind, std::nullopt)) {
        state_->replace_text("Recover", std::move(*work));
    }
}

void Document::discard_recovery() {
    state_->left_behind.reset();
    std::error_code ignored;
    fs::remove(state_->recovery_file, ignored);
}

}  // namespace troupe::editor

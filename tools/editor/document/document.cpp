#include "document/document.hpp"

#include "document/disk.hpp"
#include "document/fragment.hpp"

#include <fmt/core.h>

namespace troupe::editor {

namespace fs = std::filesystem;

Document::Document(const std::string& file, const Registry& registry)
    : state_{std::make_unique<DocumentState>(file, registry)},
      actors_{*state_},
      contents_{*state_} {
    state_->text = state_->read();
    state_->recovery_file = recovery_file_of(file);
    try {
        state_->recoverable_text = read_if_present(state_->recovery_file);
    } catch (const Error&) {
        state_->recoverable_text.reset();
    }
    if (state_->recoverable_text == state_->text) {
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

void Document::set_types(const Registry& registry) {
    state_->types = Types{registry};
}

const Types& Document::types() const {
    return state_->types;
}

std::uint64_t Document::revision() const {
    return state_->revision;
}

void Document::check_with(std::function<void(const std::string& text)> check) {
    state_->check = std::move(check);
}

void Document::edit(std::string_view label, const std::function<void()>& edits) {
    state_->edit(label, edits);
}

void Document::begin_gesture() {
    state_->history.begin_gesture();
}

void Document::end_gesture() {
    if (in_gesture()) {
        state_->history.end_gesture(state_->text);
        state_->write_recovery_copy();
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

std::uint64_t Document::undo_id() const {
    return state_->history.undo_id();
}

std::uint64_t Document::redo_id() const {
    return state_->history.redo_id();
}

bool Document::modified() const {
    return state_->modified;
}

bool Document::changed_on_disk() const {
    DocumentState& state = *state_;
    if (const auto stamp = ext::stamp_of(state.file); stamp != state.seen_stamp) {
        state.seen_stamp = stamp;
        try {
            state.changed_on_disk = read_if_present(state.file) != state.saved_bytes;
        } catch (const Error&) {
            state.changed_on_disk = true;
        }
    }
    return state.changed_on_disk;
}

void Document::save() {
    DocumentState& state = *state_;
    end_gesture();
    std::string bytes = base::encode_text(state.text, state.encoding);
    state.seen_stamp.reset();
    if (bytes != state.saved_bytes || changed_on_disk()) {
        ext::replace_file(state.file, bytes);
    }
    state.saved_bytes = std::move(bytes);
    state.saved_text = state.text;
    state.seen_stamp.reset();
    state.modified = false;
    state.write_recovery_copy();
}

void Document::save_copy(const std::string& file) const {
    DocumentState copy{state_->file, state_->types, state_->text};
    if (file_beside(file, ".") != file_beside(state_->file, ".")) {
        respell_files(copy, file);
    }
    ext::replace_file(file, base::encode_text(copy.text, state_->encoding));
}

void Document::reload() {
    if (std::error_code unknown; !fs::exists(state_->file, unknown) && !unknown) {
        throw Error{fmt::format("cannot read {}: it is no longer there", state_->file)};
    }
    state_->replace_text("Reload", state_->read());
}

bool Document::can_recover() const {
    return state_->recoverable_text.has_value();
}

void Document::recover() {
    if (std::optional<std::string> work = std::exchange(state_->recoverable_text, std::nullopt)) {
        state_->replace_text("Recover", std::move(*work));
    }
}

void Document::discard_recovery() {
    state_->recoverable_text.reset();
    std::error_code ignored;
    fs::remove(state_->recovery_file, ignored);
}

}  // namespace troupe::editor

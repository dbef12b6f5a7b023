#include "document/document_state.hpp"

#include "document/disk.hpp"

#include <troupe/scene/scene.hpp>

#include <fmt/core.h>

namespace troupe::editor {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view empty_scene = "{\n  \"troupe\": 1,\n  \"actors\": []\n}\n";

}  // namespace

void DocumentState::edit(std::string_view step, const std::function<void()>& edits) {
    if (depth == 0 || label.empty()) {
        label = step;
    }
    if (depth > 0) {
        edits();
        return;
    }
    try {
        depth = 1;
        edits();
        depth = 0;
    } catch (...) {
        depth = 0;
        parsed.reset();
        throw;
    }
    if (!parsed) {
        return;
    }
    Patch patch = parsed->patch();
    std::string after = patched(text, patch);
    if (after == text) {
        take_back(after);
        return;
    }
    try {
        if (check) {
            check(after);
        }
    } catch (...) {
        take_back(after);
        throw;
    }
    parsed->commit(after);
    history.record(label, std::move(patch));
    text = std::move(after);
    text_changed();
}

void DocumentState::try_out(const std::function<void()>& edits) {
    try {
        edits();
    } catch (...) {
        parsed.reset();
        throw;
    }
    take_back(patched(text, outline().patch()));
}

void DocumentState::take_back(const std::string& unwanted) {
    parsed->commit(unwanted);
    follow_text();
}

void DocumentState::follow_text() {
    // The outline keeps every piece that it has replaced, so it is begun afresh now and then.
    constexpr std::size_t most_pieces = 5000;
    if (parsed && parsed->pieces() < most_pieces && parsed->follow(text)) {
        parsed->refresh(types.format());
    } else {
        parsed.reset();
    }
}

std::string DocumentState::relative_file(const std::string& path) const {
    return path_from(file, path);
}

/// Reads the file, records its contents as the saved state, and returns its text.
std::string DocumentState::read() {
    std::optional<std::string> bytes = read_if_present(file);
    std::string decoded;
    try {
        decoded = ext::decode_text(bytes.value_or(""));
    } catch (const Error& error) {
        throw Error{fmt::format("cannot read {}: {}", file, error.what())};
    }
    encoding = base::encoding_of(bytes ? *bytes : std::string_view{});
    saved_bytes = std::move(bytes);
    saved_text = decoded.empty() ? std::string{empty_scene} : std::move(decoded);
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
    follow_text();
    ++revision;
    modified = text != saved_text;
    write_recovery_copy();
}

/// Writes the recovery copy. Editing works without a state folder, so a failure is not an error.
void DocumentState::write_recovery_copy() {
    if (recovery_file.empty() || history.in_gesture() || (recoverable_text && !modified)) {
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

}  // namespace troupe::editor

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
    Patch patch;
    try {
        depth = 1;
        edits();
        depth = 0;
        patch = parsed ? parsed->patch() : Patch{};
    } catch (...) {
        depth = 0;
        parsed.reset();
        throw;
    }
    // Reset the outline even if there is no patch, because its nodes may have been replaced by
    // others with the same text.
    parsed.reset();
    std::string after = patch.empty() ? std::string{} : patched(text, patch);
    if (patch.empty() || after == text) {
        return;
    }
    if (check) {
        check(after);
    }
    history.record(label, std::move(patch));
    text = std::move(after);
    text_changed();
}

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
    parsed.reset();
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

#pragma once

#include <troupe/core/value.hpp>

#include <map>
#include <string>
#include <string_view>

namespace troupe::editor {

struct DocumentState;

/// Where a prefab is written: under that name in the file's "prefabs" or, with no name, as the
/// whole file, which may be a model.
struct PrefabPlace {
    std::string file{};
    std::string name{};
};

/// Texts by the full paths of their files.
using FileTexts = std::map<std::string, std::string>;

/// Moves what is written between a document's instances, its prefabs and other files. `unsaved`
/// stands in for the files that are being edited elsewhere.
class Prefabs {
public:
    explicit Prefabs(DocumentState& state) : state_{&state} {}

    /// Takes a name or a file, as this file writes it. It passes over a name that only stands for
    /// another prefab. Throws `Error` if there is no such prefab.
    [[nodiscard]] PrefabPlace find(const std::string& written, const FileTexts& unsaved) const;

    /// The text of this file's "prefabs".
    [[nodiscard]] std::string text() const;

    /// Writes out in full what the instance is, so that it no longer follows its prefab. The
    /// instances inside it stay instances.
    void unpack(std::string_view instance, const FileTexts& unsaved);

    /// What the instance changes in its prefab, apart from its name and its pose, as text.
    [[nodiscard]] std::string overrides_of(std::string_view instance) const;
    /// The same for one value.
    [[nodiscard]] std::string override_of(const std::string& property, const Value& value) const;
    /// Makes those changes to an actor, which may be the prefab.
    void apply(std::string_view actor, const std::string& overrides);
    void revert_overrides(std::string_view instance);

    /// Takes the prefab out of this file, with the named prefabs that it uses. Returns the new
    /// files, which lie beside `file`, for the caller to write.
    FileTexts move_to_file(const std::string& name, const std::string& file);

private:
    DocumentState* state_;
};

}  // namespace troupe::editor

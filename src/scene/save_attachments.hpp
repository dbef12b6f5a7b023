#pragma once

#include "scene/saved_entry.hpp"

#include <troupe/scene/detail/attachments.hpp>

namespace troupe::detail {

/// The full path of a file that a save names. It is looked for from where the save is, and then
/// from the folder in which it was made, so either the save or the whole game may have moved.
std::string saved_file(const Document& save, const SavedEntry& header, const std::string& written);

/// Finds a save's files, and reads its prefabs.
Attachments read_attachments(Document& save, const SavedEntry& root, const SavedEntry& header);

}  // namespace troupe::detail

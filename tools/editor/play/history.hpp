#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace troupe::editor {

/// Everything needed to replay a play session: its recording, and each version of the scene's text.
/// These are kept in a temporary folder, so that a long session does not fill the memory.
class History {
public:
    explicit History(const std::string& first_text);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History();

    /// Returns the file to which a new world records.
    [[nodiscard]] std::string first_recording() const;
    /// A reload ends a recording. Returns the file in which the same world continues to record, and
    /// which is later joined to the earlier recording.
    [[nodiscard]] std::string next_recording() const;
    /// Sets the joined recording aside, as the recording to replay when seeking.
    void keep_recording() const;
    /// Writes the kept recording up to `step`, with or without its hashes, and returns the file.
    [[nodiscard]] std::string recording_until(std::uint64_t step, bool hashes) const;

    /// Texts are numbered in order, and the first text is number 0.
    void add_text(std::uint64_t after_step, const std::string& text);
    [[nodiscard]] std::string text(std::size_t number) const;
    /// Whether the text with that number exists, and was added by the end of that step.
    [[nodiscard]] bool text_is_due(std::size_t number, std::uint64_t step) const;
    void keep_texts(std::size_t count) { text_steps_.resize(count); }

private:
    void join_recording() const;

    std::filesystem::path folder_;
    std::vector<std::uint64_t> text_steps_;
};

}  // namespace troupe::editor

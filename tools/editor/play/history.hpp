#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace troupe::editor {

/// All that it takes to repeat a play: its recording, and each text that the scene had on the way.
/// They are kept in a temporary folder, so that a long play does not fill the memory.
class History {
public:
    explicit History(const std::string& first_text);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History();

    /// Where a new world records to.
    [[nodiscard]] std::string first_recording() const;
    /// A reload ends a recording. This is where the same world goes on, in one to be joined to it.
    [[nodiscard]] std::string next_recording() const;
    /// Sets that recording aside, as the one to go back in.
    void keep_recording() const;
    /// Writes its steps up to this one, with or without their hashes, and gives the file.
    [[nodiscard]] std::string recording_until(std::uint64_t step, bool hashes) const;

    /// Texts are numbered from 0, which is the first.
    void add_text(std::uint64_t after_step, const std::string& text);
    [[nodiscard]] std::string text(std::size_t number) const;
    /// Whether there is such a text, and it came by the end of that step.
    [[nodiscard]] bool text_is_due(std::size_t number, std::uint64_t step) const;
    void keep_texts(std::size_t count) { text_steps_.resize(count); }

private:
    void join_recording() const;

    std::filesystem::path folder_;
    std::vector<std::uint64_t> text_steps_;
};

}  // namespace troupe::editor

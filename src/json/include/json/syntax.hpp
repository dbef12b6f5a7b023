#pragma once

// Edits of JSON text that keep its comments and layout. A node stands for one value on the tape,
// and gets nodes for its items only when they are asked for. Whatever has not been changed still
// points into the text, which is how `patch` tells what has.

#include "base/differences.hpp"
#include "json/tape.hpp"
#include "json/writer.hpp"

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::json {

/// A value, with all that stands around it in its list or object, in the order of the text.
struct Node {
    /// White space, and comments above it.
    std::string_view lead;
    /// With its quotes.
    std::string_view key;
    std::string_view colon;
    /// The value. Once it is open, only the brackets at its ends count.
    std::string_view text;
    std::string_view gap;
    std::string_view comma;
    /// A comment that ends its line.
    std::string_view remark;

    /// A comment after the opening bracket, the items, and what is before the closing one.
    std::string_view head;
    std::vector<Node*> items;
    std::string_view tail;
    bool open = false;

    /// `text` on its tape, and the key without its quotes and escapes.
    std::optional<Json> parsed;
    std::string_view plain_key;

    Node* parent = nullptr;
    /// It is free for the caller's use.
    std::string label;

    [[nodiscard]] bool is_object() const { return text.starts_with('{'); }
    [[nodiscard]] bool is_list() const { return text.starts_with('['); }
    [[nodiscard]] bool is_string() const { return text.starts_with('"'); }
    [[nodiscard]] std::string name() const { return std::string{plain_key}; }
    /// Empty unless it is a string.
    [[nodiscard]] std::string string() const { return std::string{parsed->text()}; }
    /// The string that an object has under that key, or else an empty one. It does not open the
    /// node.
    [[nodiscard]] std::string string_at(std::string_view wanted) const;
    /// Among its parent's items.
    [[nodiscard]] std::size_t place() const;
    /// The value's text as it is now.
    [[nodiscard]] std::string json() const;
    [[nodiscard]] Value value() const;
};

/// Where an item goes if the ones beside it do not decide.
enum class Layout : std::uint8_t { same_line, own_line };

/// An item's text and comments, without the indentation of the place that they came from.
struct Clip {
    std::string json;
    std::string comments{};
    std::string remark{};
};

/// `at` counts in the text before the patch.
struct Splice {
    std::size_t at = 0;
    std::string removed;
    std::string inserted;
};

/// In order, and apart from one another.
using Patch = std::vector<Splice>;

class Syntax {
public:
    static constexpr std::size_t last = std::string::npos;

    /// Throws `Error` unless the text is a JSON object.
    explicit Syntax(const std::string& text);
    Syntax(const Syntax&) = delete;
    Syntax& operator=(const Syntax&) = delete;

    [[nodiscard]] Node& root() { return root_; }
    /// None for null, or a value that is no list or object.
    const std::vector<Node*>& items(Node* container);
    [[nodiscard]] Node* member(Node* object, std::string_view key);
    /// The value that begins at that byte of the text, while nothing has been changed.
    [[nodiscard]] Node* at(std::size_t offset);
    [[nodiscard]] std::size_t offset_of(const Node& node) const;

    /// Changes only the parts that differ.
    void assign(Node& node, const Value& value);
    void set_key(Node& node, std::string_view key);
    Node& insert(Node& container, std::size_t place, std::string_view key, const Value& value,
                 Layout layout = Layout::same_line);
    /// Comments above it stay.
    void erase(Node& node);
    /// Erases a list or an object that holds nothing, not even a comment, and says whether it did.
    bool erase_if_empty(Node* node);

    [[nodiscard]] Clip copy(const Node& node) const;
    /// Its comments go with it.
    Clip cut(Node& node);
    Node& paste(Node& container, std::size_t place, std::string_view key, const Clip& clip,
                Layout layout);

    /// All the changes so far.
    [[nodiscard]] Patch patch() const;
    /// Takes the text that the patch gives, so that later patches and offsets count from there.
    void commit(std::string_view text);
    /// Takes a text that has changed by other means, while there is no patch. It parses only what
    /// differs. If it returns false, the syntax is of no further use.
    [[nodiscard]] bool follow(std::string_view text);
    /// How many pieces it has parsed. It keeps them all, even those that have been replaced.
    [[nodiscard]] std::size_t pieces() const { return tapes_.size(); }

private:
    struct Run;

    bool follow(Node& container, std::span<const base::Difference> differences,
                std::string_view text);
    std::vector<Run> follow_items(Node& container, std::span<const base::Difference> differences,
                                  std::string_view text);
    bool rearrange(Node& list, const Value::List& values);
    std::string_view keep(std::string text);
    void set_text(Node& node, std::string text);
    void open(Node& container);
    void lay_out(Node& item, std::size_t place, Layout layout);
    void break_lines(Node& list);
    void end_remarks(Node& container, std::size_t place);
    [[nodiscard]] std::string inner_margin(const Node& container) const;

    /// It views the first tape, or else `committed_`.
    std::string_view text_;
    std::string committed_;
    TextStyle style_;
    Node root_;
    std::deque<Node> nodes_;
    std::deque<std::string> strings_;
    /// The first is for the whole text, and each other is for a value that was put in.
    std::deque<Tape> tapes_;
};

}  // namespace troupe::json

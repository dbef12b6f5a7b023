#pragma once

// JSON text as a tree that loses no byte. A node is a view of the text, and is split into its items
// only when they are asked for, so an edit of a large file reads little of it. Whatever has not
// been changed still points into the text, which is how `patch` tells what has.

#include "document/json_text.hpp"
#include "document/undo_history.hpp"

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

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

    Node* parent = nullptr;
    /// For `Outline`: the last part of an actor's path.
    std::string label;

    [[nodiscard]] bool is_object() const { return text.starts_with('{'); }
    [[nodiscard]] bool is_list() const { return text.starts_with('['); }
    [[nodiscard]] bool is_string() const { return text.starts_with('"'); }
    [[nodiscard]] std::string name() const { return unquoted(key); }
    [[nodiscard]] std::string string() const { return unquoted(text); }
    /// Among its parent's items.
    [[nodiscard]] std::size_t place() const;
    /// The value's text as it is now.
    [[nodiscard]] std::string json() const;
    [[nodiscard]] Value value() const { return read_json(json()); }
};

/// Where an item goes if the ones beside it do not decide.
enum class Layout : std::uint8_t { same_line, own_line };

/// An item's text and comments, without the indentation of the place that they came from.
struct Clip {
    std::string json;
    std::string comments{};
    std::string remark{};
};

class Syntax {
public:
    static constexpr std::size_t last = std::string::npos;

    /// The text must hold an object, and outlive this.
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

private:
    std::string_view keep(std::string text);
    void open(Node& container);
    void lay_out(Node& item, std::size_t place, Layout layout);
    void break_lines(Node& list);
    void end_remarks(Node& container, std::size_t place);
    [[nodiscard]] std::string inner_margin(const Node& container) const;

    std::string_view text_;
    TextStyle style_;
    Node root_;
    std::deque<Node> nodes_;
    std::deque<std::string> strings_;
};

}  // namespace troupe::editor

#pragma once

#include "json/tape.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::json {

/// What the lexer and the parser throw inside this library.
struct Mistake {
    const char* position;
    std::string message;
};

/// Reads JSON text token by token. It takes comments as white space.
class Lexer {
public:
    explicit Lexer(std::string_view text)
        : at_{text.data()}, end_{text.data() + text.size()}, last_token_end_{end_} {}

    [[nodiscard]] const char* position() const { return at_; }
    [[nodiscard]] std::string_view rest() const { return {at_, end_}; }

    /// Skips white space and comments, and shows the next byte, which is NUL at the end.
    char next() {
        // Most blanks are one space, after a comma or a colon.
        if (end_ - at_ > 1 && at_[0] == ' ' && at_[1] > ' ' && at_[1] != '/') {
            ++at_;
        } else if (at_ != end_ && (*at_ <= ' ' || *at_ == '/')) {
            skip_blanks();
        }
        return peek();
    }

    /// Takes a bracket, a comma or a colon if it comes next, and says whether it did.
    bool take(char sign) {
        const bool there = next() == sign;
        at_ += there ? 1 : 0;
        return there;
    }

    /// Takes the string, number or word that `next` has shown. The token's offset counts from
    /// `origin`. The text of a string with escapes is appended to `unescaped`.
    Tape::Token scalar(const char* origin, std::string& unescaped);

    /// Throws a `Mistake` at the next token. `expectation` is the message, unless a better one is
    /// known for what stands there.
    [[noreturn]] void refuse(const char* expectation) const;

private:
    [[nodiscard]] char peek() const { return at_ == end_ ? '\0' : *at_; }
    void skip_blanks();
    bool skip(char one, char other);
    std::size_t skip_digits();
    void skip_plain_text(const char* quote);
    void escape(const char* quote, std::string& unescaped);
    Tape::Token string(const char* origin, std::string& unescaped);
    Tape::Token number();
    Tape::Token word();

    const char* at_;
    const char* end_;
    /// It is valid once the end of the text has been reached.
    const char* last_token_end_;
};

/// The size of the string or comment at the start of the text, or else 1. One that is faulty takes
/// the rest of its line.
std::size_t piece_size(std::string_view text);

}  // namespace troupe::json

#include "panels/arithmetic.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

namespace troupe::editor {
namespace {

/// A syntax error makes the result NaN.
class Calculator {
public:
    explicit Calculator(std::string_view text) : rest_{text} {}

    double whole() {
        const double value = sum();
        skip_blanks();
        return rest_.empty() ? value : std::nan("");
    }

private:
    void skip_blanks() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    }

    bool take(char sign) {
        skip_blanks();
        const bool is_next = rest_.starts_with(sign);
        rest_.remove_prefix(is_next ? 1 : 0);
        return is_next;
    }

    double sum() {
        double value = product();
        for (bool adds = take('+'); adds || take('-'); adds = take('+')) {
            value += adds ? product() : -product();
        }
        return value;
    }

    double product() {
        double value = factor();
        for (bool multiplies = take('*'); multiplies || take('/'); multiplies = take('*')) {
            value = multiplies ? value * factor() : value / factor();
        }
        return value;
    }

    double factor() {
        if (const bool negates = take('-'); negates || take('+')) {
            return negates ? -factor() : factor();
        }
        if (take('(')) {
            const double value = sum();
            return take(')') ? value : std::nan("");
        }
        double value = std::nan("");
        const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    std::string_view rest_;
};

/// Whether a comma could be a thousands separator: it has a whole number of one to three digits
/// before it, and exactly three digits after it.
bool may_group_thousands(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    for (auto comma = text.find(','); comma != text.npos; comma = text.find(',', comma + 1)) {
        const std::size_t start = text.substr(0, comma).find_last_not_of(digits) + 1;
        const std::size_t end = std::min(text.find_first_not_of(digits, comma + 1), text.size());
        if (comma > start && comma - start <= 3 && text[start] != '0' && end - comma == 4) {
            return true;
        }
    }
    return false;
}

}  // namespace

double evaluate(std::string_view typed) {
    // Limiting the length also limits the nesting depth of the brackets.
    constexpr std::size_t longest = 1000;
    std::string text{typed};
    if (text.size() <= longest && may_group_thousands(text)) {
        throw Error{
            '"' + text +
            "\" is ambiguous; leave the comma out for thousands, or write a point for a fraction"};
    }
    std::ranges::replace(text, ',', '.');
    const double value = text.size() > longest ? std::nan("") : Calculator{text}.whole();
    if (!std::isfinite(value)) {
        throw Error{'"' + std::string{typed.substr(0, longest)} +
                    "\" gives no number; write one like 0.25, 0,25 or (1 + 2) * 3"};
    }
    return value;
}

}  // namespace troupe::editor

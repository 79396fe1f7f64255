#include "readers/cds/plain_text.h"

#include <algorithm>

#include "source/input_limits.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint::cds {
namespace {

/// The length of the string that `rest` starts with, or `npos` if it is not closed in `rest`.
std::size_t string_length(std::string_view rest) {
    for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest[at] == '\\' || rest.substr(at, 2) == "''") {
            ++at;
        } else if (rest[at] == '\'') {
            return at + 1;
        }
    }
    return std::string_view::npos;
}

bool is_in_word(char c) {
    return is_alphanumeric(c) || c == '_' || c == '/' || c == '$' || c == '#';
}

class TextBlanker {
public:
    explicit TextBlanker(std::string_view text) : text_(text), plain_{upper(text)} {}

    PlainText run() && {
        while (at_ < text_.size()) {
            const char c = text_[at_];
            at_ += is_letter(c) || c == ' ' ? 1 : step(text_.substr(at_));
        }
        return std::move(plain_);
    }

private:
    /// Gives the number of bytes that it dealt with.
    std::size_t step(std::string_view rest) {
        if (rest.starts_with("//") || rest.starts_with("--")) return comment(line_length(rest));
        if (rest.starts_with("/*")) {
            const std::size_t end = rest.find("*/", 2);
            return end == std::string_view::npos ? unclosed(2, rest.size()) : comment(end + 2);
        }
        const char first = rest[0];
        if (first == '\'') {
            const std::size_t length = string_length(rest);
            if (length == std::string_view::npos || !is_whole_string(rest, length))
                return unclosed(1, line_length(rest));
            plain_.code.replace(at_ + 1, length - 2, length - 2, ' ');
            return length;
        }
        if (first == '(' || first == '[' || first == '{') open_bracket();
        if ((first == ')' || first == ']' || first == '}') && depth_ > 0) --depth_;
        // What DOS put at the end of a file.
        if (first == '\x1A') return blank(1);
        if (is_ascii(first)) return 1;
        // Code that is copied from a web page is indented with no-break spaces.
        const Character character = first_character(rest);
        plain_.code.replace(at_, character.bytes, character.bytes, character.code == U'\u00A0' ? ' ' : '?');
        return character.bytes;
    }

    /// Only an annotation's value runs over lines. If its own quote is missing, the next string's text would follow it.
    bool is_whole_string(std::string_view rest, std::size_t length) const {
        if (line_length(rest.substr(0, length)) == length) return true;
        const std::string_view after = rest.substr(length);
        const std::string_view next = trim(after.substr(0, line_length(after)));
        return trim(std::string_view(plain_.code).substr(0, at_)).ends_with(':') &&
               (next.empty() || contains(",}]/-", next.substr(0, 1)));
    }

    static std::size_t line_length(std::string_view rest) { return std::min(rest.find_first_of("\r\n"), rest.size()); }

    std::size_t blank(std::size_t length) {
        plain_.code.replace(at_, length, length, ' ');
        return length;
    }
    std::size_t comment(std::size_t length) {
        plain_.comments.push_back(Span::between(at_, at_ + length));
        return blank(length);
    }
    std::size_t unclosed(std::size_t opening, std::size_t length) {
        if (!plain_.unclosed) {
            plain_.unclosed = Span::between(at_, at_ + opening);
            plain_.unclosed_text = Span::between(at_, at_ + length);
        }
        return blank(length);
    }
    void open_bracket() {
        if (++depth_ > limits::nesting && !plain_.too_deep) plain_.too_deep = Span::between(at_, at_ + 1);
    }

    std::string_view text_;
    PlainText plain_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
};

}  // namespace

PlainText plain_text_of(std::string_view text) {
    return TextBlanker(text).run();
}

std::string_view token_after(std::string_view code, std::size_t offset) {
    const std::string_view rest(std::find_if_not(code.begin() + offset, code.end(), is_blank), code.end());
    if (rest.empty()) return rest;
    if (rest[0] == '\'') return rest.substr(0, rest.find('\'', 1) + 1);
    if (!is_in_word(rest[0])) return rest.substr(0, 1);
    return {rest.begin(), std::ranges::find_if_not(rest, is_in_word)};
}

}  // namespace loadlint::cds

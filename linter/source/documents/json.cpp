#include "source/documents/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "source/errors.h"
#include "source/input_limits.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

/// Walks a string's spelling and its value in step. `visit` gets the offsets in both after each escape.
template <class Visit>
void for_each_escape(std::string_view spelling, std::string_view value, Visit visit) {
    std::size_t inner = 0;
    for (std::size_t at = 0, slash = 0; (slash = spelling.find('\\', at)) != std::string_view::npos;) {
        inner += slash - at;
        // Four bytes of UTF-8 are spelt as a surrogate pair.
        const int bytes = std::max(1, std::countl_one(static_cast<unsigned char>(value[inner])));
        inner += bytes;
        at = slash + (spelling[slash + 1] != 'u' ? 2 : bytes == 4 ? 12 : 6);
        visit(at, inner);
    }
}

/// How far the parser has read, which its events do not tell.
struct ReadPosition {
    std::string_view text;
    std::size_t offset = 0;
    bool has_met_end = false;
};

/// Feeds the parser. That rejects text that is not UTF-8, so it sees a stand-in for each byte outside ASCII.
struct TrackingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    ReadPosition* position = nullptr;

    char operator*() const {
        const char c = position->text[position->offset];
        return is_ascii(c) ? c : '?';
    }
    TrackingIterator& operator++() {
        ++position->offset;
        return *this;
    }
    /// The parser only ever compares with the end.
    bool operator==(const TrackingIterator& /*end*/) const {
        return position->has_met_end = position->offset == position->text.size();
    }
};

/// Builds the tree from nlohmann's SAX events, which fix the names of the public methods.
class JsonBuilder {
public:
    JsonBuilder(std::string_view text, JsonDocument::Comments comments, Arena& arena)
        : text_(text), read_{text}, allows_comments_(comments == JsonDocument::Comments::allowed), arena_(arena) {}

    Json build() {
        const TrackingIterator input{&read_};
        if (!nlohmann::json::sax_parse(input, input, this, nlohmann::json::input_format_t::json, false,
                                       allows_comments_))
            reject();
        require_no_more_json();
        return pending_.front();
    }

    bool null() { return literal(Json::Type::null); }
    bool boolean(bool /*value*/) { return literal(Json::Type::boolean); }
    bool number_integer(std::int64_t /*value*/) { return number(); }
    bool number_unsigned(std::uint64_t /*value*/) { return number(); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return number(); }
    bool string(std::string& value) {
        Json& added = add(Json::Type::string, read_.offset);
        added.text = kept(value, added.span);
        return true;
    }
    bool key(std::string& value) {
        key_span_ = token_up_to(read_.offset);
        key_ = kept(value, key_span_);
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(Json::Type::object); }
    bool start_array(std::size_t /*size*/) { return open(Json::Type::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/, const std::exception& /*error*/) {
        return false;
    }

private:
    char char_at(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }

    std::size_t past_blanks(std::size_t at) const {
        for (;;) {
            while (is_blank(char_at(at))) ++at;
            if (!allows_comments_ || char_at(at) != '/') return at;
            if (char_at(at + 1) == '/') {
                at = std::min(text_.find_first_of("\r\n", at), text_.size());
            } else if (char_at(at + 1) == '*') {
                at = std::min(text_.find("*/", at + 2), text_.size() - 2) + 2;
            } else {
                return at;
            }
        }
    }

    /// Where the token after the last event begins. Commas and colons give no event.
    std::size_t token_begin() const {
        const std::size_t at = past_blanks(last_end_);
        return char_at(at) == ',' || char_at(at) == ':' ? past_blanks(at + 1) : at;
    }

    Span token_up_to(std::size_t end) {
        const Span span = Span::between(token_begin(), end);
        last_end_ = end;
        return span;
    }

    Json& add(Json::Type type, std::size_t end) {
        return pending_.emplace_back(
            Json{type, token_up_to(end), std::exchange(key_, {}), std::exchange(key_span_, {})});
    }

    bool literal(Json::Type type, std::size_t read_ahead = 0) {
        Json& added = add(type, read_.offset - read_ahead);
        added.text = added.span.in(text_);
        return true;
    }

    /// Only the character after a number shows where it ends.
    bool number() { return literal(Json::Type::number, read_.has_met_end ? 0 : 1); }

    /// The parser's value of the string at `token`, with the real bytes in place of the stand-ins.
    std::string_view kept(std::string& value, Span token) {
        const std::string_view spelling = text_.substr(token.begin + 1, token.size() - 2);
        if (value.size() == spelling.size()) return spelling;
        const auto restore_run = [&](std::size_t at, std::size_t inner) {
            spelling.copy(&value[inner], spelling.find('\\', at) - at, at);
        };
        restore_run(0, 0);
        for_each_escape(spelling, value, restore_run);
        return arena_.keep(value);
    }

    bool open(Json::Type type) {
        const Span bracket = add(type, read_.offset).span;
        if (open_.size() == limits::nesting) throw limits::too_deep(bracket, "the JSON");
        open_.push_back(pending_.size());
        return true;
    }

    bool close() {
        const std::size_t first = open_.back();
        open_.pop_back();
        Json& container = pending_[first - 1];
        container.items = arena_.copy(List<Json>(pending_).subspan(first));
        container.span.end = static_cast<std::uint32_t>(last_end_ = read_.offset);
        pending_.resize(first);
        return true;
    }

    /// Redirected CLI output can end with a warning. More JSON, though, would be lost in silence.
    void require_no_more_json() const {
        const std::size_t first = past_blanks(last_end_);
        for (std::size_t at = first; at < text_.size(); at = past_blanks(text_.find_first_of("\r\n", at))) {
            if (text_.substr(at).starts_with(utf8_byte_order_mark)) at += utf8_byte_order_mark.size();
            const char c = char_at(at);
            const char next = c == '{' || c == '[' ? char_at(past_blanks(at + 1)) : '\0';
            if (next == '"' || next == '{' || (at == first && contains("{}],", {&c, 1})))
                throw ReadError(Span::between(at, at + 1), "more JSON follows the end of the document");
        }
    }

    // nlohmann's messages are in its grammar's terms and quote the text, so the cause is told from the tree so far.

    [[noreturn]] void reject() const {
        const Span written = Span::of(trim(text_), text_);
        if (written.empty()) throw ReadError({}, "it is empty");
        if (read_.has_met_end || read_.offset > written.end)
            throw ReadError({written.end - std::min(written.size(), 1U), written.end}, "the JSON is cut short");

        const bool has_key = key_span_.size() > 0;
        const bool is_in_object = !open_.empty() && pending_[open_.back() - 1].is_object();
        std::size_t at = past_blanks(last_end_);
        if (has_key || (!open_.empty() && pending_.size() > open_.back())) {
            if (char_at(at) != (has_key ? ':' : ','))
                reject_token(at, has_key ? "':'" : is_in_object ? "',' or '}'" : "',' or ']'");
            at = past_blanks(at + 1);
        }
        if (char_at(at) == '"') reject_string();
        if (is_in_object && !has_key) reject_token(at, "a name in double quotes");
        if (char_at(at) == '-' || is_digit(char_at(at))) reject_at(at, "this number is incomplete or too large");
        reject_token(at, "a value");
    }

    [[noreturn]] void reject_string() const {
        const std::size_t last = read_.offset - 1;
        if (is_control(last)) reject_token(last, "");
        const std::size_t slash = std::min(text_.rfind('\\', last), last);
        reject_at(slash, char_at(slash + 1) == 'u'
                             ? "'\\u' must be followed by four hex digits, and half of a surrogate pair by the other"
                             : "this backslash starts no escape; write it twice");
    }

    [[noreturn]] void reject_token(std::size_t at, std::string_view expected) const {
        reject_at(at, is_control(at) ? "a line break or a control character is out of place"
                                     : fmt::format("unexpected '{}'; expected {}", character_at(at), expected));
    }

    [[noreturn]] void reject_at(std::size_t at, const std::string& cause) const {
        throw ReadError(Span::of(character_at(at), text_), "the JSON is malformed: " + cause);
    }

    bool is_control(std::size_t at) const { return static_cast<unsigned char>(char_at(at)) < ' '; }
    std::string_view character_at(std::size_t at) const {
        const std::string_view rest = text_.substr(at);
        return rest.empty() ? rest : rest.substr(0, first_character(rest).bytes);
    }

    std::string_view text_;
    ReadPosition read_;
    bool allows_comments_;
    Arena& arena_;
    /// Of the token of the last event.
    std::size_t last_end_ = 0;
    std::string_view key_;
    Span key_span_;
    /// Each open container, followed by the items it has so far.
    std::vector<Json> pending_;
    std::vector<std::size_t> open_;
};

const Json missing_json;

}  // namespace

const Json& Json::operator[](std::string_view name) const {
    if (!is_object()) return missing_json;
    const auto found = std::ranges::find(items, name, &Json::key);
    return found == items.end() ? missing_json : *found;
}

const Json& Json::operator[](std::size_t index) const {
    return is_array() && index < items.size() ? items[index] : missing_json;
}

std::optional<std::int64_t> Json::integer() const {
    return parse_integer(text.ends_with(".0") ? text.substr(0, text.size() - 2) : text);
}

JsonDocument::JsonDocument(std::string_view text, Comments comments)
    : text_(text), root_(JsonBuilder(text, comments, arena_).build()) {}

EmbeddedText JsonDocument::embedded(const Json& string) const {
    if (!string.is_string()) return {{}, HostMap(string.span.begin)};
    const std::uint32_t begin = string.span.begin + 1;
    HostMap map(begin);
    for_each_escape(text_.substr(begin, string.span.size() - 2), string.text,
                    [&](std::size_t at, std::size_t inner) { map.anchor(inner, begin + at); });
    return {std::string(string.text), std::move(map)};
}

}  // namespace loadlint

#include "source/documents/json.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "source/errors.h"
#include "source/input_limits.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

/// Tells the tree builder how far the parser has read, which is where the current token ends.
struct TrackingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    const char** position;
    const char* end;

    /// Strings are taken from the file itself, so the parser need not see, and cannot refuse, a stray byte.
    char operator*() const { return static_cast<unsigned char>(**position) < 0x80 ? **position : '?'; }
    TrackingIterator& operator++() {
        ++*position;
        return *this;
    }
    bool operator==(const TrackingIterator& /*end*/) const { return *position == end; }
};

/// Unescapes the content of a string that the parser has accepted, and tells `escaped` where the two texts resume.
template <class Escaped>
std::string unescape_json(std::string_view raw, Escaped escaped) {
    const auto code_at = [&](std::size_t at) {
        return static_cast<char32_t>(std::stoul(std::string(raw.substr(at, 4)), nullptr, 16));
    };
    std::string text;
    std::size_t at = 0;
    for (std::size_t slash = 0; (slash = raw.find('\\', at)) != std::string_view::npos; escaped(text.size(), at)) {
        text += raw.substr(at, slash - at);
        const char letter = raw[slash + 1];
        at = slash + 2;
        if (letter != 'u') {
            const std::size_t control = std::string_view("bfnrt").find(letter);
            text += control == std::string_view::npos ? letter : "\b\f\n\r\t"[control];
            continue;
        }
        char32_t code = code_at(at);
        at += 4;
        if (code >= 0xD800 && code < 0xDC00) {
            code = 0x10000 + ((code - 0xD800) << 10U) + (code_at(at + 2) - 0xDC00);
            at += 6;
        }
        append_utf8(text, code);
    }
    return text += raw.substr(at);
}

/// Builds the tree from nlohmann's SAX events. Its own positions are wrong for strings with escapes.
class JsonBuilder {
public:
    JsonBuilder(std::string_view text, Arena& arena) : text_(text), arena_(arena), position_(text.data()) {}

    Json build() {
        const TrackingIterator input{&position_, text_.data() + text_.size()};
        nlohmann::json::sax_parse(input, input, this, nlohmann::json::input_format_t::json, /*strict=*/false);
        // Redirected CLI output can end with a warning. More JSON, though, would be lost in silence.
        const std::string_view rest = trim(text_.substr(last_end_));
        if (!rest.empty() && contains("{}],", rest.substr(0, 1))) {
            throw ReadError(Span::of(rest.substr(0, 1), text_), "more JSON follows the end of the document");
        }
        return pending_.front();
    }

    bool null() { return scalar(Json::Type::null); }
    bool boolean(bool /*value*/) { return scalar(Json::Type::boolean); }
    bool number_integer(std::int64_t /*value*/) { return number(); }
    bool number_unsigned(std::uint64_t /*value*/) { return number(); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return number(); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return true; }
    bool string(std::string& value) {
        Json& added = add(Json::Type::string, token(read()));
        added.text = content(added.span, value);
        return true;
    }
    bool key(std::string& value) {
        key_span_ = token(read());
        key_ = content(key_span_, value);
        return true;
    }
    bool start_object(std::size_t /*size*/) { return open(Json::Type::object); }
    bool start_array(std::size_t /*size*/) { return open(Json::Type::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const std::exception& error) const {
        const std::size_t end = read();
        std::string_view cause = error.what();
        if (contains(cause, "end of input") || trim(text_.substr(end - std::min<std::size_t>(end, 1))).empty() ||
            (end == text_.size() && contains(cause, "closing quote"))) {
            const std::string_view written = trim(text_);
            throw ReadError(Span::of(written.substr(written.size() - std::min<std::size_t>(written.size(), 1)), text_),
                            "the JSON is cut short");
        }
        if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos) cause.remove_prefix(dash + 3);
        throw ReadError(Span::between(end - 1, end),
                        fmt::format("the JSON is malformed: {}", cause.substr(0, cause.find("; last read"))));
    }

private:
    std::size_t read() const { return static_cast<std::size_t>(position_ - text_.data()); }

    Span token(std::size_t end) {
        std::size_t begin = last_end_;
        while (is_blank(text_[begin]) || text_[begin] == ',' || text_[begin] == ':') ++begin;
        last_end_ = end;
        return Span::between(begin, end);
    }

    std::string_view content(Span quoted, const std::string& parsed) {
        const std::string_view raw = Span{quoted.begin + 1, quoted.end - 1}.in(text_);
        if (raw.size() == parsed.size()) return raw;
        if (!contains(parsed, "?")) return arena_.keep(parsed);
        return arena_.keep(unescape_json(raw, [](std::size_t, std::size_t) {}));
    }

    Json& add(Json::Type type, Span span) {
        return pending_.emplace_back(Json{type, span, std::exchange(key_, {}), std::exchange(key_span_, {})});
    }

    bool scalar(Json::Type type) { return scalar(type, read()); }
    bool scalar(Json::Type type, std::size_t end) {
        Json& added = add(type, token(end));
        added.text = added.span.in(text_);
        return true;
    }
    /// The parser reads one byte past a number.
    bool number() { return scalar(Json::Type::number, is_digit(text_[read() - 1]) ? read() : read() - 1); }

    bool open(Json::Type type) {
        const Span bracket = add(type, token(read())).span;
        if (open_.size() == limits::nesting) {
            throw ReadError(bracket, fmt::format("the JSON is nested more than {} levels deep", limits::nesting));
        }
        open_.push_back(pending_.size());
        return true;
    }

    bool close() {
        const std::size_t first = open_.back();
        open_.pop_back();
        Json& container = pending_[first - 1];
        container.items = arena_.copy(List<Json>(pending_).subspan(first));
        container.span.end = token(read()).end;
        pending_.resize(first);
        return true;
    }

    std::string_view text_;
    Arena& arena_;
    const char* position_;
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
    return parse_integer(text);
}

JsonDocument::JsonDocument(std::string_view text) : text_(text), root_(JsonBuilder(text, arena_).build()) {}

EmbeddedText JsonDocument::embedded(const Json& string) const {
    if (!string.is_string()) return {{}, HostMap(string.span.begin)};
    const Span raw{string.span.begin + 1, string.span.end - 1};
    HostMap map(raw.begin);
    std::string text =
        unescape_json(raw.in(text_), [&](std::size_t inner, std::size_t at) { map.anchor(inner, raw.begin + at); });
    return {std::move(text), std::move(map)};
}

}  // namespace loadlint

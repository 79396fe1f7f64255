#include "source/secrets.h"

#include <array>
#include <map>
#include <utility>
#include <vector>

#include "source/secrets_literals.h"
#include "source/secrets_names.h"
#include "source/span.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint::secrets {
namespace {

constexpr Text keyword = "PASSWORD";
/// How far a secret, and what announces it, can lie from the keyword. This keeps the scan linear.
constexpr std::size_t longest_secret = 8192;
constexpr std::size_t longest_lead = 256;

/// The name that has `size` bytes of a stem at `at`.
NameInText name_around(Text text, std::size_t at, std::size_t size) {
    const std::size_t from = at - std::min(at, longest_lead);
    std::size_t start = at;
    while (start > from && is_name_character(text[start - 1])) --start;
    // The letter of `\n` belongs to no name.
    if (start > from && start < at && text[start - 1] == '\\')
        start += text[start] == 'u' ? std::min<std::size_t>(5, at - start) : 1;
    std::size_t end = at + size;
    while (end < std::min(text.size(), at + longest_lead) && is_name_character(text[end])) ++end;
    return {text.substr(from, start - from), text.substr(start, end - start), text.substr(end, longest_secret),
            from > 0};
}

/// Finds a secret that is no literal of code: in markup, in a connection string, or after a keyword of SQL.
class Mention {
public:
    Mention(const NameInText& place, Cue cue)
        : place_(place), before_(place.before), name_(place.name), after_(place.after), cue_(cue) {}

    Text after_name() const {
        const Text next = without_blanks(after_);
        if (next.starts_with('=')) return assigned_value(next.substr(1));
        if (cue_ == Cue::signature) return {};
        if (ends_with_any(without_prefix(before_), tag_starts)) return element_value();
        if (const Text quote = leading(after_, quotes); !quote.empty())
            return value_of_key(after_.substr(quote.size()));
        return equals_ignoring_case(name_, keyword) && next.size() < after_.size() ? sql_value(next) : Text{};
    }

    /// Other databases have `IDENTIFIED BY secret`. Their scripts show up in the excerpts of syntax errors.
    Text after_identified() const {
        const Text by = without_blanks(after_);
        if (!starts_ignoring_case(by, "BY") || (by.size() > 2 && is_name_character(by[2]))) return {};
        const Text value = without_blanks(by.substr(2));
        if (const Text quote = leading(value, quotes); !quote.empty()) {
            // All is taken for a secret but `'... IDENTIFIED BY ' || :secret` and the label `"Identified by", ...`.
            const Text content =
                up_to_quote(value.substr(quote.size()), quote, quote.size() == 1 || place_.is_outside_strings());
            const bool ends_label = starts_like_code(content) && is_in_words_opened_by(quote);
            return ends_label || contains(content, "||") ? Text{} : content;
        }
        // In `IDENTIFIED BY PASSWORD 'secret'`, that word is the next mention.
        const Text word = bare_word(value);
        const bool has_string = without_blanks(value.substr(word.size())).starts_with('\'');
        return equals_ignoring_case(word, keyword) && has_string ? Text{} : word;
    }

private:
    /// Without the `prefix:` of an element's name.
    static Text without_prefix(Text before) {
        if (!before.ends_with(':')) return before;
        do before.remove_suffix(1);
        while (!before.empty() && is_name_character(before.back()));
        return before;
    }

    Text element_value() const {
        const Text attributes =
            until(after_, [](Text rest) { return !leading(rest, tag_ends).empty() || rest[0] == '<'; });
        const Text end = leading(after_.substr(attributes.size()), tag_ends);
        if (end.empty() || attributes.ends_with('/') || !(trim(attributes).empty() || contains(attributes, "=\"")))
            return {};
        const Text content = after_.substr(attributes.size() + end.size());
        const Text start = without_blanks(content);
        if (const Text cdata = leading(start, {"<![CDATA[", "&lt;![CDATA["}); !cdata.empty()) {
            const Text data = start.substr(cdata.size());
            const std::size_t close = std::min(data.find("]]>"), data.find("]]&gt;"));
            return close != Text::npos ? data.substr(0, close) : bare_word(data);
        }
        const Spellings plain = {"<"};
        const Spellings starts = before_.ends_with('<') ? plain : tag_starts;
        const Text value = until(content, [&](Text rest) {
            const Text tag = leading(rest, starts);
            return tag == "<" || (!tag.empty() && !leading(rest.substr(tag.size()), {"/", "\\/"}).empty());
        });
        const Text closing = content.substr(value.size(), name_.size() + 24);
        // Without its end tag it is damaged, or a placeholder such as `<password>` in SQL.
        return contains(closing, "/") && contains(closing, name_) ? value : bare_word(content);
    }

    /// Whether the line's last such quote stands before a word, and not after one.
    bool is_in_words_opened_by(Text quote) const {
        const Text line = before_.substr(before_.rfind('\n') + 1);
        const std::size_t at = line.rfind(quote);
        if (at == Text::npos || (at > 0 && is_name_character(line[at - 1]))) return false;
        const Text words = line.substr(at + quote.size());
        return words.empty() || is_name_character(words[0]);
    }

    /// The part of the XML tag around the name that stands before it, or nothing.
    Text tag_before() const {
        const std::size_t open = before_.find_last_of("<>");
        const bool is_tag =
            open != Text::npos && before_[open] == '<' && open + 1 < before_.size() && is_letter(before_[open + 1]);
        return is_tag ? before_.substr(open) : Text{};
    }

    /// An attribute's value, from its opening quote.
    static Text attribute_value(Text text) {
        if (!text.starts_with('"') && !text.starts_with('\'')) return {};
        return text.substr(1, text.find_first_of(std::string{text[0], '\n', '<'}, 1) - 1);
    }

    /// `name="password" value="..."`, in either order.
    Text value_of_key(Text rest) const {
        if (const Text tag = tag_before(); contains(tag, "name=")) {
            for (const Text part : {tag, rest.substr(0, rest.find('>'))}) {
                const std::size_t value = part.find("value=");
                if (value != Text::npos)
                    return attribute_value(Text(part.data(), after_.data() + after_.size()).substr(value + 6));
            }
        }
        return {};
    }

    /// An XML attribute, `user=loader;password=...` in a string, or a parameter of a URL. `direct` follows the sign.
    Text assigned_value(Text direct) const {
        const Text value = without_blanks(direct);
        const Text tag = tag_before();
        if (cue_ != Cue::signature && !tag.empty() && std::ranges::count(tag, '"') % 2 == 0 && is_blank(tag.back()))
            return attribute_value(value);
        const bool is_password = cue_ == Cue::password;
        Text line = before_.substr(before_.rfind('\n') + 1);
        // The start of a name such as `X-Amz-Signature` or `fs.s3a.secret.key`.
        if (contains(line, "://") || contains(line, ";")) {
            while (!line.empty() && (is_name_character(line.back()) || line.back() == '-')) line.remove_suffix(1);
        }
        const bool is_in_url =
            line.ends_with('?') || (ends_with_any(line, {"&", "&amp;", "\\u0026"}) && contains(line, "="));
        const bool follows_pair = trim(line).ends_with(';') && contains(line, "=") && !place_.is_outside_strings();
        const bool starts_string = is_password && ends_with_any(line, {"'", "\""});
        const bool is_odbc = equals_ignoring_case(name_, "PWD") && after_.starts_with('=') &&
                             trim(before_).ends_with(';') && !value.starts_with(':');
        if (!is_in_url && !follows_pair && !starts_string && !is_odbc) return {};
        if (!leading(value, quotes).empty()) return value[0] != '\'' && !starts_string ? place_.quoted(value) : Text{};
        if (!after_.starts_with('=') && !(is_password && follows_pair)) return {};
        if (direct.starts_with('>') || direct.starts_with('=') || (!is_password && value.starts_with(':'))) return {};
        const std::size_t braced = value.starts_with('{') ? value.find_first_of("}'\"\n") : Text::npos;
        if (braced != Text::npos && value[braced] == '}') return value.substr(0, braced + 1);
        return until(direct, [&](Text rest) {
            return rest[0] == ';' || rest.starts_with("</") || ends_code(rest) || !leading(rest, quotes).empty() ||
                   rest.starts_with("]]>") || (is_in_url && is_blank(rest[0]));
        });
    }

    /// What follows the word PASSWORD in SQL.
    Text sql_value(Text text) const {
        std::string lead = upper(before_);
        for (const Text blank : {"\\N", "\\R", "\\T", "&#XD;", "&#XA;"}) {
            for (std::size_t at = 0; (at = lead.find(blank, at)) != Text::npos;) lead.replace(at, blank.size(), " ");
        }
        const std::vector<Text> words = words_of(lead);
        const auto word = [&](std::size_t back) { return back <= words.size() ? words[words.size() - back] : Text{}; };
        // Then it is a column, and the quotes hold its alias.
        if (word(1) == "SELECT" || word(1).ends_with('.') || (word(1).ends_with(',') && text.starts_with('"')))
            return {};
        if (!leading(text, quotes).empty()) return place_.quoted(text);

        const bool names_user =
            word(2).ends_with("CONNECT") ||
            (word(2) == "USER" && ends_with_any(word(3), {"CREATE", "ALTER", "RESTRICTED", "VALIDATE"}));
        const bool builds_user =
            word(1).ends_with('\'') && (contains(lead, "CREATE USER ") || contains(lead, "ALTER USER "));
        const bool names_system =
            (word(1) == "USER" && word(2) == "SYSTEM") || word(1) == "BACKUP" || word(1) == "ENCRYPTION";
        const Text value = bare_word(text);
        if (text.substr(value.size()).starts_with('\'') && equals_ignoring_case(value, "N")) return {};
        const bool is_option = is_one_of(upper(value), {"LIFETIME", "CHANGE", "POLICY", "LOCK"});
        return (names_user || builds_user || names_system) && !is_option && !value.starts_with(':') ? value : Text{};
    }

    const NameInText& place_;
    Text before_;
    Text name_;
    Text after_;
    Cue cue_;
};

/// Of `user:password@host` or `token@host`, which follows `://`.
Text secret_in_url(Text rest) {
    const Text url =
        until(rest, [](Text at) { return is_blank(at[0]) || at[0] == '<' || !leading(at, quotes).empty(); });
    const std::size_t first_at = url.find('@');
    if (first_at == Text::npos) return {};
    const Text user_info = url.substr(0, url.substr(0, url.find('/', first_at)).rfind('@'));
    const std::size_t colon = user_info.find_first_of(":/");
    constexpr std::size_t shortest_token = 20;
    if (colon == Text::npos) return user_info.size() >= shortest_token ? user_info : Text{};
    const Text password = user_info.substr(colon + 1);
    const std::size_t port_end = password.find_first_not_of("0123456789");
    const bool is_port = port_end > 0 && port_end != Text::npos && contains("/?;", password.substr(port_end, 1));
    return user_info[colon] == ':' && !is_port ? password : Text{};
}

/// What follows `Bearer` or `Basic`, unless it is a word of prose.
Text secret_after_scheme(Text rest) {
    const Text value =
        until(rest, [](Text at) { return !is_name_character(at[0]) && !contains("-.~+/=", at.substr(0, 1)); });
    constexpr std::size_t shortest = 8;
    if (value.size() < shortest) return {};
    const auto is_small = [](char c) { return upper(c) != c; };
    const bool is_mixed =
        std::ranges::any_of(value.substr(1), [](char c) { return is_digit(c) || (c >= 'A' && c <= 'Z'); });
    return is_mixed && std::ranges::any_of(value, is_small) ? value : Text{};
}

/// The lines of a key in PEM form. `rest` follows `BEGIN PRIVATE KEY`.
Text secret_in_pem(Text rest) {
    constexpr Text dashes = "-----";
    if (!rest.starts_with(dashes)) return {};
    const Text body = rest.substr(dashes.size());
    const std::size_t end = body.find_first_of("-'\"<;");
    return end != Text::npos && body.substr(end).starts_with(dashes) ? body.substr(0, end) : Text{};
}

/// A Data Services string reads the variables that it has in brackets.
std::size_t size_of_insertion(Text rest) {
    if (!rest.starts_with("[$") && !rest.starts_with("{$")) return 0;
    const auto end =
        std::find_if(rest.begin() + 1, rest.end(), [](char c) { return !is_name_character(c) && c != '$'; });
    const auto size = static_cast<std::size_t>(end - rest.begin());
    return size < rest.size() && (rest[size] == ']' || rest[size] == '}') ? size + 1 : 0;
}

/// Every character gives way to one of as many bytes, so that neither offsets nor columns move.
void overwrite(Span secret, std::string& text) {
    constexpr Text masks[] = {"*", "\u00B7", "\u2022", "\U0001F784"};
    for (std::size_t at = secret.begin; at < secret.end;) {
        const Text rest = Text(text).substr(at, secret.end - at);
        const std::size_t kept = is_blank(rest[0]) ? 1 : size_of_insertion(rest);
        const std::size_t size = kept > 0 ? kept : first_character(rest).bytes;
        if (kept == 0) text.replace(at, size, masks[size - 1]);
        at += size;
    }
}

class Masker {
public:
    explicit Masker(std::string& text) : text_(text) {}

    void run() {
        const Text text = text_;
        std::size_t block = 0;
        for (; block + block_size + longest_stem <= text.size(); block += block_size) {
            Marks marks;
            if (!mark_stems(text.data() + block, marks, std::make_index_sequence<std::size(stems)>())) continue;
            for (std::size_t at = 0; at < block_size; ++at) {
                if (marks[at] != 0) look_at(block + at);
            }
        }
        for (; block < text.size(); ++block) look_at(block);
    }

private:
    static constexpr std::size_t block_size = 64;
    static constexpr std::size_t longest_stem = 10;
    using Marks = std::array<unsigned char, block_size>;

    /// Goes by three of its letters.
    template <std::size_t index>
    static unsigned char may_start_stem(const char* text) {
        constexpr Text word = stems[index].word;
        static_assert(word.size() <= longest_stem);
        constexpr std::size_t last = word.size() - 1;
        constexpr std::size_t middle = word.size() / 2;
        constexpr char letters[] = {word[0] & ~' ', word[middle] & ~' ', word[last] & ~' '};
        return static_cast<unsigned char>(
            static_cast<unsigned char>(static_cast<char>(text[0] & ~' ') == letters[0]) &
            static_cast<unsigned char>(static_cast<char>(text[middle] & ~' ') == letters[1]) &
            static_cast<unsigned char>(static_cast<char>(text[last] & ~' ') == letters[2]));
    }

    /// Marks where a stem may start in a block. The loop has no branch, so the compiler tests many places at once.
    template <std::size_t... index>
    static bool mark_stems(const char* __restrict block, Marks& marks, std::index_sequence<index...> /*stems*/) {
        unsigned char any = 0;
        for (std::size_t at = 0; at < block_size; ++at) {
            marks[at] = static_cast<unsigned char>((may_start_stem<index>(block + at) | ...));
            any |= marks[at];
        }
        return any != 0;
    }

    void look_at(std::size_t at) {
        const Text text = text_;
        const char first = upper(text[at]);
        for (const Stem& stem : stems) {
            if (first != stem.word[0] || !starts_ignoring_case(text.substr(at), stem.word)) continue;
            const Text rest = text.substr(at + stem.word.size(), longest_secret);
            if (stem.cue == Cue::url) return hide(secret_in_url(rest.substr(0, longest_lead * 2)));
            if (stem.cue == Cue::http_scheme) return hide(secret_after_scheme(rest));
            if (stem.cue == Cue::key && text.substr(0, at).ends_with("PRIVATE ")) return hide(secret_in_pem(rest));
            return look_at_name(at, stem);
        }
    }

    void look_at_name(std::size_t at, const Stem& stem) {
        const Text text = text_;
        NameInText place = name_around(text, at, stem.word.size());
        if (stem.cue == Cue::identified_by) return hide(Mention(place, stem.cue).after_identified());
        if (!suggests_secret(place.name, at - Span::of(place.name, text).begin, stem, text.substr(0, at))) return;
        place.shortest_secret = stem.cue == Cue::password ? 2 : 5;
        if (const Text secret = Mention(place, stem.cue).after_name(); !secret.empty()) return hide(secret);
        if (stem.cue == Cue::signature) return;
        for (const Text literal : literals_bound_to(place)) hide_literal(literal);
    }

    void hide(Text secret) {
        if (!secret.empty()) overwrite(Span::of(secret, text_), text_);
    }

    /// Rules compare literals, so those that differ get masks that differ. A number stays a number.
    void hide_literal(Text literal) {
        constexpr Text signs = "*#~^";
        if (literal.find_first_not_of(signs) == Text::npos) return;
        const Span span = Span::of(literal, text_);
        const bool is_number = std::ranges::all_of(literal, is_digit) && span.begin > 0 &&
                               !contains("'\"`;", Text(text_).substr(span.begin - 1, 1));
        auto& of_size = literals_[literal.size()];
        std::size_t number = of_size.try_emplace(std::string(literal), of_size.size()).first->second;
        overwrite(span, text_);
        const Text digits = is_number ? "0123456789" : signs;
        for (std::size_t at = span.end; at-- > span.begin;) {
            if (text_[at] != '*') continue;
            text_[at] = digits[number % digits.size()];
            number /= digits.size();
        }
    }

    std::string& text_;
    /// By size, each literal with the number of those that came before it.
    std::map<std::size_t, std::map<std::string, std::size_t>> literals_;
};

}  // namespace
}  // namespace loadlint::secrets

void loadlint::mask_secrets(std::string& text) {
    secrets::Masker(text).run();
}

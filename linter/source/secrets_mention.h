#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "source/secrets_literals.h"
#include "source/secrets_names.h"

namespace loadlint::secrets {

/// Finds a secret that is no literal of code: in markup, in a connection string, or after a keyword of SQL.
class Mention {
public:
    Mention(const NameInText& place, Cue cue)
        : place_(place), before_(place.before), name_(place.name), after_(place.after), cue_(cue) {}

    Text after_name() const {
        const Text next = without_blanks(after_);
        if (next.starts_with('=')) return assigned_value(next.substr(1));
        if (cue_ == Cue::signature) return {};
        if (before_.ends_with(" --") && after_.starts_with(' ') && !place_.is_outside_strings()) return bare_word(next);
        if (ends_with_any(without_prefix(before_), tag_starts)) return element_value();
        if (const Text quote = leading(after_, quotes); !quote.empty()) {
            Text value = value_of_key(after_.substr(quote.size()));
            if (value.empty() && quote == "\"") value = constant_of_element();
            return value.empty() ? content_of_named_element(after_.substr(quote.size())) : value;
        }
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
    static constexpr Text keyword = "PASSWORD";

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

    /// The default, expression or filter of a variable or column in a flowgraph or a calculation view, unless it is
    /// code.
    Text constant_of_element() const {
        const Text tag = tag_before();
        const Text key = tag.substr(0, tag.rfind('"'));
        if (!ends_with_any_word(key, {"NAME=", " ID=", " KEY=", "ATTRIBUTE="})) return {};
        std::size_t end = std::min(after_.find('>'), after_.size());
        // These two have it in a child.
        if (!leading(tag, {"<variable ", "<viewAttribute "}).empty() && !after_.substr(0, end).ends_with('/'))
            end = std::min(after_.find("</v"), after_.size());
        const Text element(tag.data(), after_.data() + end);
        for (const Text attribute : {" defaultValue=", " value=", " defaultExpression=", " expression="}) {
            const std::size_t at = element.find(attribute);
            if (at == Text::npos) continue;
            Text value = attribute_value(element.substr(at + attribute.size()));
            if (const Text quote = leading(value, {"'", "&apos;", "&#39;", "&#x27;"}); !quote.empty()) {
                value = up_to_quote(value.substr(quote.size()), quote, false);
            } else if (attribute.ends_with("xpression=") || contains(value, " ") || value.starts_with("$$") ||
                       !leading(value, quotes).empty() ||
                       (cue_ != Cue::password && std::ranges::all_of(value, is_digit))) {
                continue;
            }
            if (value.size() >= place_.shortest_secret) return value;
        }
        return {};
    }

    /// `<property name="password">...</property>`.
    Text content_of_named_element(Text rest) const {
        if (!contains(tag_before(), "name=") || !rest.starts_with('>')) return {};
        const std::size_t end = rest.find('<');
        return end != Text::npos && rest.substr(end).starts_with("</") ? rest.substr(1, end - 1) : Text{};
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
        const bool follows_pair = trim(line).ends_with(';') && contains(line, "=") &&
                                  (!place_.is_outside_strings() || place_.has_odd_quotes_after());
        const bool starts_string = ends_with_any(line, {"'", "\""});
        // `host=h password=...` and `tool --password=...`.
        const bool follows_word = after_.starts_with('=') && !place_.is_outside_strings() &&
                                  (before_.ends_with("--") || (is_password && name_ != upper(name_) &&
                                                               line.ends_with(' ') && contains(line, "host=")));
        const bool is_odbc = equals_ignoring_case(name_, "PWD") && after_.starts_with('=') &&
                             trim(before_).ends_with(';') && !value.starts_with(':');
        if (!is_in_url && !follows_pair && !starts_string && !is_odbc && !follows_word) return {};
        if (!leading(value, quotes).empty()) return value[0] != '\'' && !starts_string ? place_.quoted(value) : Text{};
        if (!after_.starts_with('=') && !(is_password && follows_pair)) return {};
        if (direct.starts_with('>') || direct.starts_with('=') || (!is_password && value.starts_with(':'))) return {};
        // A filter such as "TOKEN=OTHER" or 'TOKEN=1' is code.
        if (!is_password && starts_string && (cue_ == Cue::signature || name_ == upper(name_))) return {};
        const std::size_t braced = value.starts_with('{') ? value.find_first_of("}'\"\n") : Text::npos;
        if (braced != Text::npos && value[braced] == '}') return value.substr(0, braced + 1);
        return until(direct, [&](Text rest) {
            return rest[0] == ';' || rest.starts_with("</") || ends_code(rest) || !leading(rest, quotes).empty() ||
                   rest.starts_with("]]>") || ((is_in_url || follows_word) && is_blank(rest[0]));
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
            word(2).ends_with("CONNECT") || (word(1) == "WITH" && word(3) == "USER") ||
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

}  // namespace loadlint::secrets

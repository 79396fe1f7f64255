#include "source/secrets.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

#include "source/secrets_literals.h"
#include "source/secrets_mention.h"
#include "source/secrets_names.h"
#include "source/secrets_prose.h"
#include "source/span.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint::secrets {
namespace {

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
    const bool is_mixed = std::ranges::any_of(value.substr(1), [](char c) { return is_digit(c) || is_upper_case(c); });
    return is_mixed && std::ranges::any_of(value, is_lower_case) ? value : Text{};
}

/// Takes the next word of a command off `line`, which may be spread over the arguments of a call.
Text take_command_word(Text& line) {
    while (!line.empty() && bare_word(line).empty())
        line.remove_prefix(std::max<std::size_t>(leading(line, quotes).size(), 1));
    const Text word = bare_word(line);
    line.remove_prefix(word.size());
    return word;
}

Text secret_in_oracle_logon(Text rest) {
    Text line = until(rest, ends_code);
    Text logon = take_command_word(line);
    while (logon.starts_with('-') || logon.starts_with('.')) logon = take_command_word(line);
    const std::size_t slash = logon.find('/');
    const std::size_t at = logon.rfind('@');
    return at != Text::npos && slash < at ? logon.substr(slash + 1, at - slash - 1) : Text{};
}

/// `rest` follows the start of the program's name.
Text secret_in_user_store(Text rest) {
    Text line = until(rest, ends_code);
    take_command_word(line);
    if (!equals_ignoring_case(take_command_word(line), "SET")) return {};
    constexpr int words_before_password = 3;
    for (int i = 0; i < words_before_password; ++i) take_command_word(line);
    const Text password = take_command_word(line);
    return password.starts_with('|') || password.starts_with(':') ? Text{} : password;
}

/// A short value is the code of a country or a company.
Text secret_in_access_code(Text before, Text rest) {
    constexpr std::size_t shortest = 20;
    const Text value = bare_word(rest.substr(0, rest.find('&')));
    return ends_with_any(before, {"?", "&", "&amp;", "\\u0026"}) && value.size() >= shortest ? value : Text{};
}

/// Of `hdbsql -p password` or `curl -u user:password`. `rest` follows the program's name.
Text secret_in_options(Text rest, Text option) {
    const std::size_t at = until(rest, ends_code).find(option);
    if (at == Text::npos) return {};
    Text value = without_blanks(rest.substr(at + option.size()));
    if (value.starts_with('\'')) return {};
    value = bare_word(value.substr(leading(value, quotes).size()));
    return option == " -u " ? value.substr(std::min(value.find(':'), value.size() - 1) + 1) : value;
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

    /// Compares the first, middle and last letter of `stems[index]`, in either case.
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
            if (stem.cue == Cue::oracle_logon) return hide(secret_in_oracle_logon(rest.substr(0, longest_lead)));
            if (stem.cue == Cue::command)
                return hide(secret_in_options(rest.substr(0, longest_lead), stem.word == "CURL" ? " -u " : " -p "));
            if (stem.cue == Cue::user_store) return hide(secret_in_user_store(rest.substr(0, longest_lead)));
            if (stem.cue == Cue::access_code)
                return hide(secret_in_access_code(text.substr(0, at), rest.substr(0, longest_lead * 2)));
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
        const std::vector<Text> literals = literals_bound_to(place);
        for (const Text literal : literals) hide_literal(literal);
        if (literals.empty()) hide(secret_in_prose(place));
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

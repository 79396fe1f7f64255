#include "cli/check/unified_diff.h"

#include <fmt/format.h>

#include "report/terminal.h"
#include "source/encoding.h"
#include "source/secrets.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

/// To git, a UTF-8 byte-order mark is part of the first line. It takes no diff of UTF-16, which is shown decoded.
std::string text_for_diff(const std::string& bytes, std::string_view configured_encoding) {
    DecodedText decoded = decode_text(bytes, configured_encoding);
    mask_secrets(decoded.text);
    const bool is_wide = encode_text("\n", {decoded.encoding.name, {}}) != "\n";
    return is_wide ? decoded.text : encode_text(decoded.text, decoded.encoding);
}

/// As git sees them: each with its line feed.
std::vector<std::string_view> lines_with_ends(std::string_view text) {
    std::vector<std::string_view> lines;
    for (; !text.empty(); text.remove_prefix(lines.back().size()))
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    return lines;
}

/// Keeps tabs, line ends and stray bytes, which the file must match.
std::string inert_line(std::string_view line) {
    std::string result;
    if (trim(line).starts_with("::") && contains(trim(line).substr(2), "::")) {
        result = std::string(line.substr(0, line.find(':'))) + "∶";
        line.remove_prefix(line.find(':') + 1);
    }
    while (!line.empty()) {
        const Character character = first_character(line);
        const std::string_view bytes = line.substr(0, character.bytes);
        const bool is_stray = character.bytes == 1 && character.code >= 0x80;
        const bool is_layout = is_one_of(bytes, {"\t", "\n", "\f"}) || line == "\r\n";
        result += is_control(character.code) && !is_stray && !is_layout ? printable(bytes) : std::string(bytes);
        line.remove_prefix(character.bytes);
    }
    return result;
}

struct DiffLine {
    char sign;
    std::string_view text;
    /// How many lines of each side come before it.
    std::size_t old_before;
    std::size_t new_before;
};

std::vector<DiffLine> aligned(std::string_view old_text, std::string_view new_text, const Draft& draft) {
    const std::vector<std::string_view> old_lines = lines_with_ends(old_text);
    const std::vector<std::string_view> new_lines = lines_with_ends(new_text);
    std::vector<DiffLine> lines;
    std::size_t old_at = 0;
    std::size_t new_at = 0;
    const auto change_until = [&](std::size_t old_end, std::size_t new_end) {
        for (; old_at < old_end; ++old_at) lines.push_back({'-', old_lines[old_at], old_at, new_at});
        for (; new_at < new_end; ++new_at) lines.push_back({'+', new_lines[new_at], old_at, new_at});
    };
    for (std::size_t line = 0; line < new_lines.size(); ++line) {
        const std::size_t origin = draft.line_origins[line].value_or(old_lines.size());
        if (origin >= old_lines.size() || old_lines[origin] != new_lines[line]) continue;
        change_until(origin, line);
        lines.push_back({' ', new_lines[line], old_at++, new_at++});
    }
    change_until(old_lines.size(), new_lines.size());
    return lines;
}

std::string hunk_of(std::span<const DiffLine> lines) {
    const auto range = [&](std::size_t before, char other_side) {
        const auto count = std::ssize(lines) - std::ranges::count(lines, other_side, &DiffLine::sign);
        return fmt::format("{},{}", count == 0 ? before : before + 1, count);
    };
    std::string hunk = fmt::format("@@ -{} +{} @@\n", range(lines[0].old_before, '+'), range(lines[0].new_before, '-'));
    for (const DiffLine& line : lines) {
        hunk += line.sign + inert_line(line.text);
        if (!line.text.ends_with('\n')) hunk += "\n\\ No newline at end of file\n";
    }
    return hunk;
}

}  // namespace

std::string unified_diff(const FixedFile& file, std::string_view path) {
    constexpr std::size_t context = 3;
    const std::string old_text = text_for_diff(file.original_bytes, file.draft.configured_encoding);
    const std::string new_text = text_for_diff(file.draft.bytes, file.draft.configured_encoding);
    const std::vector<DiffLine> lines = aligned(old_text, new_text, file.draft);

    // A tab tells where a name with blanks ends.
    std::string diff = fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", printable(path), contains(path, " ") ? "\t" : "");
    for (std::size_t first = 0; first < lines.size(); ++first) {
        if (lines[first].sign == ' ') continue;
        std::size_t last = first;
        for (std::size_t next = first; next < lines.size() && next <= last + 2 * context + 1; ++next) {
            if (lines[next].sign != ' ') last = next;
        }
        const std::size_t begin = first - std::min(first, context);
        diff += hunk_of(std::span(lines).subspan(begin, std::min(last + context + 1, lines.size()) - begin));
        first = last;
    }
    return without_log_commands(diff);
}

}  // namespace loadlint

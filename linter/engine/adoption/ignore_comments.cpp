#include <map>

#include "engine/adoption/code_lines.h"
#include "engine/adoption/suppression.h"
#include "model/file_model.h"
#include "source/text.h"

namespace loadlint {
namespace {

constexpr std::string_view directive_mark = "loadlint:";

bool take_word(std::string_view& text, std::string_view word) {
    while (!text.empty() && is_blank(text[0])) text.remove_prefix(1);
    if (!text.starts_with(word)) return false;
    text.remove_prefix(word.size());
    return true;
}

std::string reason_in(std::string_view rest) {
    constexpr std::size_t longest = 500;
    rest = trim(rest.substr(0, rest.find("*/")));
    return std::string(trim(rest.substr(std::min(rest.find_first_not_of(":- "), rest.size()), longest)));
}

bool has_abap(const FileModel& file) {
    return is_one_of(file.kind, {"abap-amdp", "abap-wait-loops"});
}

class IgnoreComments {
public:
    explicit IgnoreComments(const FileModel& file) : file_(file), lines_(file.text, file.is_export) {
        for (const Span comment : file.comments) {
            if (contains(comment.in(file.text), directive_mark)) comments_.push_back(comment);
        }
        std::ranges::sort(comments_);
        if (has_abap(file)) add_abap_comments();
        comments_.erase(std::unique(comments_.begin(), comments_.end()), comments_.end());
    }

    /// From the last to the first, so that a stack of such comments reaches the line below the stack.
    void read(std::vector<Suppression>& suppressions) {
        for (auto comment = comments_.rbegin(); comment != comments_.rend(); ++comment) {
            const Span covers = lines_covered_by(*comment);
            std::string_view rest = comment->in(file_.text);
            for (std::size_t at = rest.find(directive_mark); at != std::string_view::npos;) {
                const std::uint32_t mark = Span::of(rest.substr(at), file_.text).begin;
                rest.remove_prefix(at + directive_mark.size());
                at = rest.find(directive_mark);
                if (is_directive(*comment, mark)) read_directive(rest.substr(0, at), covers, suppressions);
            }
        }
    }

private:
    /// A directive starts its comment, a line of it, or a clause after `;` or another directive. Elsewhere it is prose.
    bool is_directive(Span comment, std::uint32_t mark) const {
        constexpr std::uint32_t longest_lead = 1000;
        const std::uint32_t begin = std::max(comment.begin, lines_.span_of(lines_.line_of(mark)).begin);
        if (begin > mark || mark - begin > longest_lead) return false;
        std::string_view lead = Span{begin, mark}.in(file_.text);
        const bool is_first_line = begin == comment.begin;
        // A second comment sign, after a blank, shows an example or a directive that was commented out.
        if (is_first_line) {
            if (lead.starts_with('"')) lead.remove_prefix(1);
            while (lead.starts_with("\\/") || (!lead.empty() && contains("-/#!*", lead.substr(0, 1))))
                lead.remove_prefix(1);
        }
        const auto take_ornament = [&] {
            return take_word(lead, "*") || take_word(lead, "\\t") || take_word(lead, "&#x9;") ||
                   take_word(lead, "&#9;");
        };
        while (take_ornament()) continue;
        lead = trim(lead);
        if (lead.empty()) return true;
        const bool is_quoted = std::ranges::count(lead, '"') % 2 != 0 || std::ranges::count(lead, '`') % 2 != 0 ||
                               lead.ends_with("&quot;") || lead.ends_with("&apos;");
        return !is_quoted && (lead.ends_with(';') ||
                              (lead.starts_with(directive_mark) && (lead.ends_with(']') || lead.ends_with("],"))));
    }

    /// Where the comment of an ABAP line starts. A quote in a literal starts none.
    static std::size_t abap_comment_in(std::string_view line) {
        if (line.starts_with('*')) return 0;
        std::size_t at = line.find_first_of("\"'`|");
        while (at != std::string_view::npos && line[at] != '"') {
            at = line.find(line[at], at + 1);
            if (at != std::string_view::npos) at = line.find_first_of("\"'`|", at + 1);
        }
        return at;
    }

    /// The reader knows the comments inside the methods, but not those of the ABAP around them.
    void add_abap_comments() {
        const std::vector<Span> inside = comments_;
        const std::string_view text = file_.text;
        for (std::size_t at = 0; (at = text.find(directive_mark, at)) != std::string_view::npos;) {
            const Span line = lines_.span_of(lines_.line_of(static_cast<std::uint32_t>(at)));
            const std::string_view before = text.substr(line.begin, at - line.begin);
            const auto known = std::ranges::upper_bound(inside, at, {}, &Span::end);
            const std::size_t start = abap_comment_in(before);
            if (start != std::string_view::npos && (known == inside.end() || known->begin > at))
                comments_.push_back(Span::between(line.begin + start, line.end));
            at = line.end;
        }
        std::ranges::sort(comments_);
    }

    /// A comment beside code is about that code; one that stands alone is about the line below.
    Span lines_covered_by(Span comment) {
        const std::size_t first = lines_.line_of(comment.begin);
        const std::size_t last = lines_.line_of(comment.end - 1);
        Span covers = lines_.span_of(first).to(lines_.span_of(last));
        const bool stands_alone =
            is_empty_stretch(covers.begin, comment.begin) && is_empty_stretch(comment.end, covers.end);
        if (!stands_alone || !lines_.has_next(last)) return covers;
        const auto stacked = reach_from_line_.find(last + 1);
        covers.end = stacked != reach_from_line_.end() ? stacked->second : lines_.span_of(last + 1).end;
        reach_from_line_[first] = covers.end;
        return covers;
    }

    bool is_empty_stretch(std::uint32_t begin, std::uint32_t end) const {
        std::string_view rest = file_.text.substr(begin, std::max(begin, end) - begin);
        // In XML, the first line of the code starts with the tag that holds it.
        if (file_.is_export && (rest.ends_with('>') || rest.ends_with("=\"") || rest.ends_with("CDATA["))) return true;
        while (take_word(rest, "\\t") || take_word(rest, "&#x9;") || take_word(rest, "&#9;")) continue;
        return rest.empty();
    }

    /// `text` follows the mark.
    void read_directive(std::string_view text, Span lines, std::vector<Suppression>& suppressions) const {
        const Span start = Span::of(text, file_.text);
        text = text.substr(0, std::max(start.begin, lines_.span_of(lines_.line_of(start.begin)).end) - start.begin);
        if (!take_word(text, "ignore") || (!text.empty() && is_letter(text[0]))) return;

        Suppression suppression{.covers = lines};
        if (take_word(text, "-file")) {
            suppression = {.form = Suppression::Form::file, .covers = Span::between(0, file_.text.size())};
        }
        suppression.written = Span::between(start.begin - directive_mark.size(), Span::of(text, file_.text).begin);
        const std::size_t close = take_word(text, "[") ? text.find(']') : std::string_view::npos;
        if (close == std::string_view::npos || trim(text.substr(0, close)).empty()) {
            suppressions.push_back(suppression);
            return;
        }
        suppression.reason = reason_in(text.substr(close + 1));
        for (const std::string_view item : split(text.substr(0, close), ',')) {
            for (const std::string_view name : words_of(item)) {
                suppression.rule = name;
                suppression.written = Span::of(name, file_.text);
                suppressions.push_back(suppression);
            }
        }
    }

    const FileModel& file_;
    CodeLines lines_;
    std::vector<Span> comments_;
    /// For a comment that stands alone: from its first line to the end of what it covers.
    std::map<std::size_t, std::uint32_t> reach_from_line_;
};

}  // namespace

void read_ignore_comments(const FileModel& file, std::vector<Suppression>& suppressions) {
    if (file.comments.empty() && file.routines.empty() && !has_abap(file)) return;
    // Searching for the mark's colon is faster, since colons are rarer than its first letter.
    for (std::size_t at = file.text.find(':'); at != std::string_view::npos; at = file.text.find(':', at + 1)) {
        if (file.text.substr(0, at + 1).ends_with(directive_mark)) return IgnoreComments(file).read(suppressions);
    }
}

}  // namespace loadlint

#include "lsp/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/workspace.h"
#include "ide/typing/scanned_sql.h"
#include "source/secrets.h"
#include "source/text.h"
#include "source/unicode.h"

namespace loadlint::lsp {
namespace {

Value diagnostic_of(const Marker& marker, const Positions& positions) {
    constexpr int severities[] = {/* information */ 3, /* warning */ 2, /* error */ 1};
    const Finding& finding = marker.finding;
    Value diagnostic{
        {"range", positions.range_of(marker.span)},
        {"severity", severities[static_cast<std::size_t>(marker.is_echo ? Level::note : finding.level)]},
        {"code", finding.rule},
        {"source", "loadlint"},
        {"message", valid_utf8(finding.help.empty() ? finding.message
                                                    : fmt::format("{}\nhelp: {}", finding.message, finding.help))},
    };
    if (!marker.related.empty()) diagnostic["relatedInformation"] = marker.related;
    return diagnostic;
}

bool touches(const Marker& marker, Span span) {
    return marker.span.begin <= span.end && span.begin <= marker.span.end;
}

/// Rules see masks in place of secrets, so such a fix would overwrite one.
bool touches_secret(const Fix& fix, const std::string& text) {
    std::string masked = text;
    mask_secrets(masked);
    return std::ranges::any_of(fix.edits, [&](const Edit& edit) {
        return edit.span.end <= text.size() && edit.span.in(masked) != edit.span.in(text);
    });
}

Value text_edit(const Edit& edit, const Positions& positions) {
    return {{"range", positions.range_of(edit.span)}, {"newText", valid_utf8(edit.replacement)}};
}

Value quick_fix(const std::string& title, const Value& diagnostic, const std::string& uri, Value edits) {
    return {{"title", valid_utf8(title)},
            {"kind", "quickfix"},
            {"diagnostics", Value::array({diagnostic})},
            {"edit", {{"changes", {{uri, std::move(edits)}}}}}};
}

std::string_view line_end_of(std::string_view text) {
    return contains(text, "\r\n") ? "\r\n" : "\n";
}

/// What starts a comment at `offset`. An ABAP class has SQL's comments only in the bodies of its AMDP methods.
std::string_view comment_leader_at(std::uint32_t offset, FileId file, const Workspace& workspace) {
    const std::string& kind = workspace.file(file).result.kind;
    if (contains(kind, "cds")) return "//";
    const bool is_abap = kind.starts_with("abap-") && !ide::sql_region_at(BoundFile(workspace, file), offset);
    return is_abap ? "\"" : "--";
}

/// Adds the rule to the suppression on the line above, or adds such a line.
Edit ignore_comment(const Marker& marker, const Document& document, const Workspace& workspace,
                    const LineIndex& lines) {
    constexpr std::string_view opener = "loadlint: ignore[";
    const std::string_view text = document.text;
    const std::uint32_t number = lines.line_of(marker.span.begin);
    const Span above = lines.span_of_line(std::max(number, 2U) - 1);
    const Span line = lines.span_of_line(number);
    const std::string_view leader = comment_leader_at(line.begin, *document.file, workspace);
    if (number > 1 && trim(above.in(text)).starts_with(fmt::format("{} {}", leader, opener))) {
        const std::size_t list = above.begin + above.in(text).find(opener) + opener.size();
        return {Span::between(list, list), marker.finding.rule + ", "};
    }
    const std::string_view indent = line.in(text).substr(0, line.in(text).find_first_not_of(" \t"));
    return {{line.begin, line.begin},
            fmt::format("{}{} {}{}]{}", indent, leader, opener, marker.finding.rule, line_end_of(text))};
}

/// An export is written anew each time, so a comment in it would not last.
Value ignore_entry(const Marker& marker, const Workspace& workspace, PositionUnit unit) {
    const std::string text = readable_text(workspace.bytes_of(*workspace.configuration_id()));
    // A JSON string is also a TOML string.
    const std::string entry =
        fmt::format("{0}{0}[[ignore]]{0}rule = \"{1}\"{0}object = {2}{0}reason = \"\"", line_end_of(text),
                    marker.finding.rule, Value(valid_utf8(marker.finding.object)).dump());
    const std::size_t end = text.find_last_not_of("\r\n") + 1;
    return text_edit({Span::between(end, end), entry}, Positions(text, unit));
}

}  // namespace

Value diagnostics_of(const Document& document, PositionUnit unit) {
    Value diagnostics = Value::array();
    const Positions positions(document.text, unit);
    for (const Marker& marker : document.markers) diagnostics.push_back(diagnostic_of(marker, positions));
    return diagnostics;
}

std::string rule_pages_at(const Document& document, std::uint32_t offset) {
    std::set<std::string_view> rules;
    std::string pages;
    for (const Marker& marker : document.markers) {
        if (!touches(marker, {offset, offset}) || !rules.insert(marker.finding.rule).second) continue;
        pages += fmt::format("{}**{}**\n\n{}", pages.empty() ? "" : "\n---\n\n", marker.finding.rule,
                             require_rule(marker.finding.rule).markdown());
    }
    return pages;
}

Value actions_in(const Document& document, const Value& range, const Workspace& workspace, PositionUnit unit) {
    const Positions positions(document.text, unit);
    const Span span = positions.span_of(range);
    Value actions = Value::array();
    for (const Marker& marker : document.markers) {
        if (marker.is_echo || !touches(marker, span)) continue;
        const Value diagnostic = diagnostic_of(marker, positions);
        const Finding& finding = marker.finding;
        if (finding.fix && !touches_secret(*finding.fix, document.text)) {
            Value edits = Value::array();
            for (const Edit& edit : finding.fix->edits) edits.push_back(text_edit(edit, positions));
            const std::string title =
                fmt::format("Fix: {}{}", finding.fix->title, finding.fix->is_safe ? "" : " (changes behaviour)");
            actions.push_back(quick_fix(title, diagnostic, document.uri, std::move(edits)));
            actions.back()["isPreferred"] = finding.fix->is_safe;
        }

        if (is_one_of(finding.rule, {"unreadable-file", "unused-suppression"})) continue;
        if (!workspace.file(*document.file).result.is_export && document.file != workspace.configuration_id()) {
            const Edit comment = ignore_comment(marker, document, workspace, positions.lines());
            actions.push_back(quick_fix(fmt::format("Ignore {} here", finding.rule), diagnostic, document.uri,
                                        Value::array({text_edit(comment, positions)})));
        } else if (workspace.configuration_id()) {
            actions.push_back(quick_fix(fmt::format("Ignore {} for {} in loadlint.toml", finding.rule, finding.object),
                                        diagnostic, uri_of_path(*workspace.site().configuration_file),
                                        Value::array({ignore_entry(marker, workspace, unit)})));
        }
    }
    return actions;
}

}  // namespace loadlint::lsp

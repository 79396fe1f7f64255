#include "readers/cdl/parse.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "source/errors.h"
#include "source/input_limits.h"
#include "source/text.h"

extern "C" const TSLanguage* tree_sitter_cap_cds();
extern "C" const TSLanguage* tree_sitter_hana_cds();

namespace loadlint::cdl {
namespace {

std::string_view as_input(std::u16string_view symbols) {
    return {reinterpret_cast<const char*>(symbols.data()), symbols.size() * sizeof(char16_t)};
}

/// Whether the parse gets through the statement at the token `at` once `sign` is put in there.
bool is_mended_by(const Grammar& grammar, std::u16string symbols, std::size_t at, char16_t sign) {
    const std::size_t end = symbols.find(u';', at) + 1;
    symbols.insert(at, 1, sign);
    return grammar.first_misfit(as_input(symbols)).value_or(symbols.size()) > end;
}

}  // namespace

Parse::Parse(std::string_view source, Dialect dialect)
    : text(source), is_cap(dialect == Dialect::cap), lexemes(lexemes_of(source, dialect)), fault(lexemes.fault) {
    if (fault) return;
    annotations = take_annotations(lexemes.all, text);
    tokens = tokens_of(lexemes.all, text);
    if (tokens.symbols.empty()) return;
    const Grammar& grammar = is_cap ? grammar_of<tree_sitter_cap_cds, Grammar::Unit::character>()
                                    : grammar_of<tree_sitter_hana_cds, Grammar::Unit::character>();
    nodes_ = grammar.parse(as_input(tokens.symbols));
    if (nodes_.empty()) fault = diagnose(grammar);
}

SyntaxFault Parse::diagnose(const Grammar& grammar) const {
    const std::u16string& symbols = tokens.symbols;
    const auto misfit = static_cast<std::uint32_t>(
        std::min(grammar.first_misfit(as_input(symbols)).value_or(symbols.size()), symbols.size() - 1));
    const auto found_at = [&](std::uint32_t token) {
        const std::uint32_t next = tokens.extents[token].first;
        if (next == lexemes.all.size()) return std::string("the end of the file");
        return fmt::format("`{}`", lexemes.all[next].span.in(text).substr(0, 60));
    };
    if (misfit > 0 && span_of(misfit - 1).in(text) == "namespace" &&
        contains("<{$", span_of(misfit).in(text).substr(0, 1))) {
        return {.span = span_of(misfit),
                .message = "the namespace is a placeholder, so this file's definitions were not read",
                .level = Level::note};
    }
    // The name of the next element can pass for the end of this one, so the parser may fail a little late.
    for (std::uint32_t back = 0; back <= std::min(misfit, 1U); ++back) {
        const std::uint32_t at = misfit - back;
        for (const char sign : {';', ',', ':'}) {
            const bool starts_line =
                at > 0 && Span{span_of(at - 1).end, span_of(at).end}.in(text).find('\n') != std::string_view::npos;
            // On one line, two words in a row may be a keyword that the grammar lacks.
            const bool is_likely = sign == ':' ? back == 0 && at > 1 && symbols[at - 2] != ':' : starts_line;
            if (is_likely && is_mended_by(grammar, symbols, at, static_cast<char16_t>(sign)))
                return {.span = span_of(at), .message = fmt::format("expected `{}`, found {}", sign, found_at(at))};
        }
    }
    if (misfit > 0 && symbols[misfit - 1] == ':' && symbols[misfit] == ';')
        return {.span = span_of(misfit), .message = fmt::format("expected a type, found {}", found_at(misfit))};
    if (symbols[misfit] == ',' && is_mended_by(grammar, std::u16string(symbols).erase(misfit, 1), misfit, u';'))
        return {.span = span_of(misfit), .message = "expected `;`, found `,`"};
    return {
        .span = span_of(misfit),
        .message = fmt::format("did not expect {} here, so this file's definitions were not read", found_at(misfit)),
        .level = Level::warning};
}

Span Parse::span_of(std::uint32_t token) const {
    const auto [first, end] = tokens.extents[token];
    if (first == end) return lexemes.all[std::min<std::size_t>(first, lexemes.all.size() - 1)].span;
    return lexemes.all[first].span.to(lexemes.all[end - 1].span);
}

Steps Parse::steps_of(std::uint32_t token) const {
    const auto [first, end] = tokens.extents[token];
    if (end - first > 2 * limits::nesting)
        throw ReadError(span_of(token), fmt::format("a name has more than {} parts", limits::nesting));
    Steps steps;
    steps.reserve((end - first + 1) / 2);
    for (std::uint32_t index = first; index < end; index += 2) {
        Name step{unquoted(lexemes.all[index], text), lexemes.all[index].span};
        if (index > first && lexemes.all[index - 1].kind == Lexeme::scope) {
            std::string space;
            for (const Name& part : steps) space.append(space.empty() ? "" : ".").append(part.text);
            step = {space + "::" + step.text, steps.front().span.to(step.span)};
            steps.clear();
        }
        steps.push_back(std::move(step));
    }
    return steps;
}

Marks Parse::marks_before(std::uint32_t first, std::uint32_t last) const {
    if (annotations.placed.empty()) return {};
    const std::uint32_t begin = tokens.extents[first].first;
    // What follows a `}` that needs no `;` belongs to the next definition.
    const bool ends_at_brace =
        last > first && tokens.symbols[last - 1] == '}' && tokens.extents[last].first == tokens.extents[last].end;
    const std::uint32_t end = tokens.extents[ends_at_brace ? last - 1 : last].first;
    return annotations.between(
        begin == 0 ? 0 : lexemes.all[begin - 1].span.end,
        end < lexemes.all.size() ? lexemes.all[end].span.begin : Span::between(0, text.size()).end);
}

}  // namespace loadlint::cdl

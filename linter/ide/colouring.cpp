#include "ide/colouring.h"

#include <algorithm>

#include "ide/typing/scanned_sql.h"

namespace loadlint::ide {
namespace {

std::optional<std::variant<NameKind, Lexeme>> kind_of_token(const ScannedSql& tokens, std::size_t index) {
    const Tok code = tokens.code(index);
    if (sqlscript::is_word(code) && sql_type(tokens.word(index))) return Lexeme::type;
    // The token SQL_FUNCTION_ holds a whole block.
    if (code > Tok::before_keywords && code != Tok::SQL_FUNCTION_) return NameKind::keyword;
    if (is_among<Tok::variable, Tok::system_value>(code)) return NameKind::variable;
    if (code == Tok::string) return Lexeme::string;
    if (code == Tok::number) return Lexeme::number;
    if (is_among<Tok::plus, Tok::minus, Tok::star, Tok::slash, Tok::equal, Tok::compare, Tok::concatenate, Tok::assign,
                 Tok::arrow>(code))
        return Lexeme::operator_sign;
    return std::nullopt;
}

void add_tokens(const SqlRegion& region, std::string_view text, std::vector<Coloured>& all) {
    const ScannedSql tokens(region.span.in(text), region.is_amdp);
    const HostMap map(region.span.begin);
    for (const Span comment : tokens.comments()) all.push_back({map.to_host(comment), Lexeme::comment});
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (const auto kind = kind_of_token(tokens, index)) all.push_back({map.to_host(tokens[index].span), *kind});
    }
}

std::vector<Coloured> coloured_names(const NamedFile& file) {
    std::vector<Coloured> names;
    for (const Mention& mention : file.mentions()) {
        // What a generated tree has for a name may be a whole element.
        const bool is_name = mention.span.in(file.text()).find_first_of("\n<{") == std::string_view::npos;
        if (!names.empty() && names.back().span == mention.span) {
            names.back().is_definition |= mention.is_definition;
            // The name of a column whose table is unknown may be a variable's.
            if (mention.variable != nullptr) names.back().kind = mention.meaning.kind;
        } else if (is_name && (names.empty() || names.back().span.end <= mention.span.begin)) {
            names.push_back({mention.span, mention.meaning.kind, mention.is_definition});
        }
    }
    return names;
}

}  // namespace

std::vector<Coloured> colouring_of(const NamedFile& file) {
    const std::vector<Coloured> names = coloured_names(file);
    std::vector<Coloured> tokens;
    for (const SqlRegion& region : sql_regions_of(file.bound())) add_tokens(region, file.text(), tokens);
    std::ranges::sort(tokens, {}, &Coloured::span);

    // A name that is understood wins over its token, which may be a keyword.
    std::vector<Coloured> all;
    auto name = names.begin();
    for (const Coloured& token : tokens) {
        for (; name != names.end() && name->span.begin < token.span.end; ++name) all.push_back(*name);
        if (all.empty() || all.back().span.end <= token.span.begin) all.push_back(token);
    }
    all.insert(all.end(), name, names.end());
    return all;
}

}  // namespace loadlint::ide

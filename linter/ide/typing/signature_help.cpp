#include "ide/typing/signature_help.h"

#include <algorithm>

#include "model/syntax/object_names.h"

namespace loadlint::ide {

const Routine* routine_at(const BoundFile& file, std::uint32_t offset) {
    const Routine* innermost = nullptr;
    for (const Routine& routine : file.routines()) {
        // One that is not closed ends with the last token.
        const bool is_open_ended = !routine.body.empty() && routine.body.back()->is<Unknown>() &&
                                   routine.body.back()->span.end == routine.span.end;
        if (routine.span.begin > offset || (routine.span.end < offset && !is_open_ended)) continue;
        if (innermost == nullptr || routine.span.begin > innermost->span.begin) innermost = &routine;
    }
    return innermost;
}

std::optional<OpenCall> call_around(const ScannedSql& tokens, std::size_t index, const NamedFile& file,
                                    const Routine* caller) {
    constexpr int most_brackets = 32;
    std::size_t bracket = index;
    for (int tried = 0; tried < most_brackets; ++tried) {
        bracket = tokens.enclosing_bracket(bracket);
        if (bracket == ScannedSql::nowhere || tokens.code(bracket + 1) == Tok::SELECT_) break;
        if (!sqlscript::is_word(tokens.code(bracket - 1))) continue;
        const Tok before = tokens.code(bracket - 2);
        if (is_among<Tok::PROCEDURE_, Tok::FUNCTION_>(before)) break;
        const Path name = tokens.path(bracket - 1);
        if (name.parts.size() == 1 && before != Tok::CALL_) {
            if (const BuiltInFunction* function = find_built_in(name.last()))
                return OpenCall{nullptr, function, bracket};
        }
        const Resolution meant =
            file.symbols().resolve(object_name(name), kinds::routine | SymbolKinds{SymbolKind::view}, file.id(),
                                   caller != nullptr ? std::string_view(caller->name.owner) : "");
        for (const Symbol* routine : meant.definitions()) {
            if (routine->kind != SymbolKind::view || !routine->parameters.empty())
                return OpenCall{routine, nullptr, bracket};
        }
    }
    return std::nullopt;
}

std::optional<SignatureHelp> signature_help_at(const NamedFile& file, std::uint32_t offset) {
    const std::optional<SqlRegion> region = sql_region_at(file.bound(), offset);
    if (!region) return std::nullopt;
    const ScannedSql tokens(Span{region->span.begin, offset}.in(file.text()), region->is_amdp);
    const std::optional<OpenCall> call = call_around(tokens, tokens.size(), file, routine_at(file.bound(), offset));
    if (!call) return std::nullopt;

    SignatureHelp help{call->routine != nullptr ? signature_of(*call->routine) : signature_of(*call->built_in)};
    std::size_t argument = call->bracket + 1;
    int depth = 0;
    for (std::size_t token = argument; token < tokens.size(); ++token) {
        depth += depth_change(tokens.code(token));
        if (depth != 0 || tokens.code(token) != Tok::comma) continue;
        ++help.active;
        argument = token + 1;
    }
    if (call->routine != nullptr && tokens.code(argument + 1) == Tok::arrow &&
        sqlscript::is_word(tokens.code(argument))) {
        const std::vector<Parameter>& parameters = call->routine->parameters;
        help.active =
            std::ranges::find(parameters, tokens.path(argument).last(), &Parameter::name) - parameters.begin();
    }
    if (help.signature.repeats_last) help.active = std::min(help.active, help.signature.parameters.size() - 1);
    return help;
}

}  // namespace loadlint::ide

#include <fmt/format.h>

#include "analysis/flow/routine_context.h"
#include "checks/rule.h"
#include "model/file_model.h"
#include "semantic/containers/containers.h"
#include "semantic/file_symbols.h"
#include "source/text.h"

namespace loadlint::checks::unassigned_output {
namespace {

/// A body without a statement is an editor's template, in which nothing was forgotten. In a container it still stops
/// the deployment of all the rest.
Level level_in(const Routine& routine, const FileModel& file) {
    if (!std::ranges::all_of(routine.statements, &Statement::is<Block>)) return Level::error;
    const SymbolIndex* index = file.symbols->whole_index();
    return index != nullptr && index->containers().is_deployed(file.id) ? Level::error : Level::note;
}

void check_output(const Variable& output, const Routine& routine, const FileModel& file, Report& report) {
    const VariableUses& uses = context_of(routine).uses();
    const auto is_namesake = [&](const Variable* other) {
        return other != &output && other->name.text == output.name.text;
    };
    if (!uses.writes(output).empty() || std::ranges::any_of(routine.parameters, is_namesake)) return;
    std::vector<std::string_view> unread;
    for (const Variable* other : routine.variables) {
        if (other->kind == VariableKind::implicit && uses.reads(*other).empty()) unread.push_back(other->name.text);
    }
    const std::optional<std::string_view> twin =
        unread.size() == 1 ? unread[0] : nearest_name(output.name.text, unread);
    report.add({
        .where = file.at(output.name.span),
        .object = routine.title,
        .message = fmt::format("{} never assigns its output table {} (error 1316)", routine.title, output.name.text),
        .help = twin ? fmt::format("{} is assigned and never read; did you mean {} there?", *twin, output.name.text)
                     : "assign a query to it, or remove the parameter",
        .construct = std::string(output.name.text),
        .level = level_in(routine, file),
    });
}

void check(const Routine& routine, const FileModel& file, Report& report) {
    if (routine.has_unknown_statements) return;
    for (const Variable* parameter : routine.parameters) {
        const bool has_default = parameter->initial != nullptr;
        if (parameter->kind == VariableKind::out && parameter->type.family == TypeFamily::table && !has_default)
            check_output(*parameter, routine, file, report);
    }
    if (routine.kind != RoutineKind::table_function || std::ranges::any_of(routine.statements, &Statement::is<Return>))
        return;
    // An AMDP function with RETURNING may be scalar, and then it assigns its result.
    if (routine.language == Language::amdp && std::ranges::any_of(routine.parameters, &Variable::is_output)) return;
    report.add({
        .where = file.at(routine.name_span),
        .object = routine.title,
        .message = fmt::format("{} is a table function without RETURN (error 1316)", routine.title),
        .help = "end it with RETURN and a query or a table variable",
        .construct = "RETURN",
        .level = level_in(routine, file),
    });
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_routine = check};

}  // namespace loadlint::checks::unassigned_output

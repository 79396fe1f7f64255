#include "engine/adoption/suppression.h"
#include "model/file_model.h"
#include "source/text.h"

namespace loadlint {
namespace {

struct AnalyzerRule {
    std::string_view theirs;
    std::string_view ours;
};

constexpr AnalyzerRule analyzer_rules[] = {
    {"COMMIT_OR_ROLLBACK_IN_DYNAMIC_SQL", "commit-in-dynamic-sql"},
    {"DML_STATEMENTS_IN_LOOPS", "dml-in-loop"},
    {"ROW_COUNT_AFTER_DYNAMIC_SQL", "stale-rowcount"},
    {"ROW_COUNT_AFTER_SELECT", "stale-rowcount"},
    {"SINGLE_SPACE_LITERAL", "single-space-literal"},
    {"UNCHECKED_SQL_INJECTION_SAFETY", "sql-injection"},
    {"UNNECESSARY_VARIABLE", "unused-variable"},
    {"UNUSED_VARIABLE_VALUE", "unused-variable"},
    {"USE_OF_CE_FUNCTIONS", "ce-function"},
    {"USE_OF_DYNAMIC_SQL", "dynamic-sql"},
    {"USE_OF_SELECT_IN_SCALAR_UDF", "query-in-scalar-function"},
    {"USE_OF_UNASSIGNED_SCALAR_VARIABLE", "unassigned-variable"},
};

/// What a pragma can stand before, in source order and the outermost first.
std::vector<Span> pragma_targets(const FileModel& file) {
    std::vector<Span> targets;
    for (const Routine& routine : file.routines) {
        if (routine.kind != RoutineKind::script) targets.push_back(routine.span);
        for (const Variable* parameter : routine.parameters) targets.push_back(parameter->name.span);
        for (const Statement* statement : routine.statements) targets.push_back(statement->span);
    }
    std::ranges::sort(targets, [](Span a, Span b) { return a.begin != b.begin ? a.begin < b.begin : a.end > b.end; });
    return targets;
}

/// Its arguments are written 'NAMESPACE.RULE_NAME.CATEGORY'.
void add_pragma(std::string_view pragma, Span written, Span covers, std::vector<Suppression>& suppressions) {
    for (const AnalyzerRule& rule : analyzer_rules) {
        if (find_ignoring_case(pragma, rule.theirs) == std::string_view::npos) continue;
        suppressions.push_back({Suppression::Form::pragma, std::string(rule.ours), written, covers,
                                "@AnalyzerSuppress of " + std::string(rule.theirs)});
    }
}

}  // namespace

void read_analyzer_pragmas(const FileModel& file, std::vector<Suppression>& suppressions) {
    std::vector<Span> targets;
    std::vector<Span> open_scopes;
    for (const Span comment : file.comments) {
        const std::string_view text = comment.in(file.text);
        if (!text.starts_with('@')) continue;
        const std::string pragma = upper(text);
        if (pragma.starts_with("@PUSHSCOPE")) {
            open_scopes.push_back(comment);
        } else if (pragma.starts_with("@POPSCOPE") && !open_scopes.empty()) {
            const Span push = open_scopes.back();
            open_scopes.pop_back();
            add_pragma(push.in(file.text), push, push.to(comment), suppressions);
        } else if (pragma.starts_with("@ANALYZERSUPPRESS")) {
            if (targets.empty()) targets = pragma_targets(file);
            const auto next = std::ranges::lower_bound(targets, comment.end, {}, &Span::begin);
            if (next != targets.end()) add_pragma(pragma, comment, comment.to(*next), suppressions);
        }
    }
}

}  // namespace loadlint

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "checks/rule.h"
#include "checks/sql/dialect_wording.h"
#include "model/file_model.h"
#include "model/functions/functions.h"

namespace loadlint::checks::removed_in_cloud {
namespace {

struct Removed {
    /// `{}` stands for the words as written.
    std::string_view name;
    std::string_view help;
    /// SAP lists it as unavailable, but its own samples for HANA Cloud use it.
    bool is_only_listed = false;
};

std::optional<Removed> removed_syntax(DialectForm form) {
    switch (form) {
        case DialectForm::update_from:
            return Removed{"UPDATE ... FROM", "write MERGE INTO target USING source ON ... WHEN MATCHED THEN UPDATE"};
        case DialectForm::with_overview:
            return Removed{"WITH OVERVIEW", "call it in a DO block, and insert its output variables into the tables"};
        case DialectForm::with_result_view: return Removed{"WITH RESULT VIEW", "write a table function"};
        case DialectForm::r_language:
            return Removed{"a routine in R", "run the R code outside the database, or use the PAL procedures"};
        case DialectForm::fulltext_index: return Removed{"a full-text index", "use a FUZZY SEARCH INDEX"};
        case DialectForm::history_table: return Removed{"a history table", "use a system-versioned table"};
        case DialectForm::removed_type: return Removed{"the type {}", "use NVARCHAR, or NCLOB for long text"};
        case DialectForm::storage_type:
            return Removed{"storage types such as {}", "leave them out; the SQL type is enough"};
        case DialectForm::create_type:
            return Removed{"CREATE TYPE", "use a .hdbtabletype file, or TABLE (...) in the signature", true};
        case DialectForm::comment_hint:
            return Removed{"a hint in a comment", "write WITH HINT (...) at the end of the statement"};
        default: return std::nullopt;
    }
}

std::optional<Removed> removed_function(const Expr& call) {
    if (calls_one_of(call, FunctionGroup::plan_operator)) return Removed{"{}", "write it as a SELECT"};
    if (calls_one_of(call, FunctionGroup::full_text))
        return Removed{"{}", "it needs a full-text index; use fuzzy search, or PAL's text mining"};
    return std::nullopt;
}

Finding finding_for(const Removed& removed, Span span, std::string_view object, const Routine& routine,
                    const FileModel& file) {
    const bool is_target_unknown = routine.target == HanaTarget::unset;
    const std::string_view first_word = span.in(file.text).substr(0, span.in(file.text).find_first_of(" \t\r\n("));
    return {
        .where = file.at(span),
        .object = std::string(object),
        .message =
            fmt::format("{} uses {}, which {}", object, fmt::format(fmt::runtime(removed.name), upper(first_word)),
                        removed.is_only_listed ? "SAP lists as unavailable in HANA Cloud" : "HANA Cloud does not have"),
        .help = fmt::format("{}{}", removed.help, is_target_unknown ? fine_on_hana2 : ""),
        .level = is_target_unknown || removed.is_only_listed ? Level::note : Level::error,
    };
}

void check(const Routine& routine, const FileModel& file, Report& report) {
    if (routine.target == HanaTarget::hana2 || routine.language == Language::data_services) return;
    // A catalogue export has a storage type on every column; once for each table is enough.
    std::set<std::string> with_storage_types;
    for (const DialectUse& use : routine.dialect_uses) {
        const std::optional<Removed> removed = removed_syntax(use.form);
        if (!removed) continue;
        const std::string object = object_of(use, routine);
        if (use.form == DialectForm::storage_type && !with_storage_types.insert(object).second) continue;
        report.add(finding_for(*removed, use.span, object, routine, file));
    }
    for (const Expr* expr : routine.expressions) {
        if (expr->kind != ExprKind::call) continue;
        if (const std::optional<Removed> removed = removed_function(*expr))
            report.add(finding_for(*removed, expr->name.span(), routine.title, routine, file));
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_routine = check};

}  // namespace loadlint::checks::removed_in_cloud

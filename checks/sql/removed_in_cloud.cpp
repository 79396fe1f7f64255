#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <set>
#include <string>

#include "checks/rule.h"
#include "checks/sql/dialect_wording.h"
#include "checks/sql/hana_target.h"
#include "checks/sql/system_objects.h"
#include "checks/sql_only.h"
#include "model/file_model.h"
#include "model/functions/functions.h"
#include "semantic/bindings.h"
#include "source/text.h"

namespace loadlint::checks::removed_in_cloud {
namespace {

struct Removed {
    std::string name;
    std::string help;
    /// SAP lists it as unavailable, but its own samples for HANA Cloud use it.
    bool is_only_listed = false;
};

constexpr std::string_view no_successor = "SAP names no replacement for it";

Removed removed_words(std::string_view written) {
    const std::string words = upper(fmt::to_string(fmt::join(words_of(written), " ")));
    const std::string_view help =
        contains(words, "HISTORY") || words.starts_with("AS OF") ? "use a system-versioned table"
        : contains(words, "FLEXIBILITY") ? "add columns with ALTER TABLE, or keep the open part as JSON"
        : contains(words, " STORAGE")    ? "use PAGE LOADABLE for warm data"
        : contains(words, "FULLTEXT")    ? "use a FUZZY SEARCH INDEX"
                                         : no_successor;
    return {words, std::string(help)};
}

std::optional<Removed> removed_syntax(DialectForm form, std::string_view written) {
    const auto first_word = [&] { return upper(written.substr(0, written.find_first_of(" \t\r\n("))); };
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
        case DialectForm::removed_type:
            return Removed{"the type " + first_word(), "use NVARCHAR, or NCLOB for long text"};
        case DialectForm::storage_type:
            return Removed{"storage types such as " + first_word(), "leave them out; the SQL type is enough"};
        case DialectForm::create_type:
            return Removed{"CREATE TYPE", "use a .hdbtabletype file, or TABLE (...) in the signature", true};
        case DialectForm::comment_hint:
            return Removed{"a hint in a comment", "write WITH HINT (...) at the end of the statement"};
        case DialectForm::removed_words: return removed_words(written);
        default: return std::nullopt;
    }
}

/// Whether a name means what the schema SYS has. Without a schema, a name that users choose too does not.
bool is_systems(const ObjectUse& use) {
    if (is_projects_own(use.name, *use.resolution)) return false;
    const std::string_view name = use.name.last();
    const bool is_common = is_one_of(name, {"USERS", "COLUMNS", "TRANSACTION_HISTORY"}) || name.starts_with("CDS_") ||
                           name.starts_with("LCM_") || name.starts_with("DSO_");
    return use.name.parts.size() == 1 ? !is_common : is_one_of(use.name.qualifier(), {"SYS", "PUBLIC"});
}

std::optional<Removed> removed_function(const Expr& call) {
    const std::string_view name = call.name.last();
    if (calls_one_of(call, FunctionGroup::plan_operator)) return Removed{std::string(name), "write it as a SELECT"};
    if (calls_one_of(call, FunctionGroup::full_text))
        return Removed{std::string(name), "it needs a full-text index; use fuzzy search, or PAL's text mining"};
    const bool is_search_option = call.parent != nullptr && call.parent->calls("CONTAINS");
    if (is_search_option) {
        if (name != "FULLTEXT") return std::nullopt;
        return Removed{"FULLTEXT in CONTAINS", "leave it out"};
    }
    const bool is_removed = is_call_statement(call) ? is_removed_procedure(name) : is_removed_function(name);
    if (is_removed && (call.object == nullptr || is_systems(*call.object)))
        return Removed{std::string(name), std::string(no_successor)};
    return std::nullopt;
}

std::optional<Removed> removed_table(const ObjectUse& use) {
    if (is_one_of(use.name.qualifier(), {"_SYS_REPO", "_SYS_RT"}))
        return Removed{fmt::format("the schema {}", use.name.qualifier()), "deploy with HDI, and query its views"};
    if (!use.kinds.has(SymbolKind::view) || !is_systems(use)) return std::nullopt;
    const std::optional<std::string_view> successor = removed_view(use.name.last());
    if (!successor) return std::nullopt;
    return Removed{fmt::format("the system view {}", use.name.last()),
                   successor->empty() ? std::string(no_successor) : fmt::format("query {}", *successor)};
}

std::optional<Removed> removed_column(const ColumnUse& use) {
    // Of several tables that may have it, another may be meant.
    if (use.outcome != Outcome::outside || use.candidates.size() != 1) return std::nullopt;
    const ObjectUse* view = use.candidates[0].relation->object;
    if (view == nullptr || !is_removed_column(view->name.last(), use.name->text) || !is_systems(*view))
        return std::nullopt;
    return Removed{fmt::format("the column {}.{}", view->name.last(), use.name->text),
                   fmt::format("see the columns of {} in HANA Cloud's reference", view->name.last())};
}

class RoutineCheck {
public:
    RoutineCheck(const Routine& routine, const FileModel& file, Report& report)
        : routine_(routine), file_(file), report_(report) {}

    void run() {
        for (const DialectUse& use : routine_.dialect_uses) {
            const std::optional<Removed> removed = removed_syntax(use.form, use.span.in(file_.text));
            if (!removed) continue;
            const std::string object = object_of(use, routine_);
            // A catalogue export has a storage type on every column; once for each table is enough.
            if (use.form != DialectForm::storage_type || reported_.insert(object).second)
                add(*removed, use.span, object);
        }
        for (const Expr* expr : routine_.calls) {
            if (const std::optional<Removed> removed = removed_function(*expr))
                add(*removed, expr->name.span(), routine_.title);
            if (!expr->calls("CONTAINS") || expr->operands.size() < 3) continue;
            for (const Expr* option : expr->operands.subspan(2)) {
                if (option->name.last() == "LINGUISTIC")
                    add({"a LINGUISTIC search", "use FUZZY"}, option->span, routine_.title);
            }
        }
        for (const ObjectUse* use : routine_.bindings->objects) add_once(removed_table(*use), use->name.span());
        for (const ColumnUse* use : routine_.bindings->columns) add_once(removed_column(*use), use->name->span);
    }

private:
    void add_once(const std::optional<Removed>& removed, Span span) {
        if (removed && reported_.insert(removed->name).second) add(*removed, span, routine_.title);
    }

    void add(const Removed& removed, Span span, const std::string& object) {
        if (!target_) target_ = likely_target(routine_, file_);
        if (target_ == HanaTarget::hana2) return;
        const bool is_target_unknown = target_ == HanaTarget::unset;
        report_.add({
            .where = file_.at(span),
            .object = object,
            .message = fmt::format(
                "{} uses {}, which {}", object, removed.name,
                removed.is_only_listed ? "SAP lists as unavailable in HANA Cloud" : "HANA Cloud does not have"),
            .help = fmt::format("{}{}", removed.help, is_target_unknown ? fine_on_hana2 : ""),
            .level = is_target_unknown || removed.is_only_listed ? Level::note : Level::error,
        });
    }

    const Routine& routine_;
    const FileModel& file_;
    Report& report_;
    std::optional<HanaTarget> target_;
    std::set<std::string> reported_;
};

void check(const Routine& routine, const FileModel& file, Report& report) {
    if (routine.target != HanaTarget::hana2) RoutineCheck(routine, file, report).run();
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_routine = sql_only<check>};

}  // namespace loadlint::checks::removed_in_cloud

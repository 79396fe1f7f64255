#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/functions/functions.h"
#include "model/syntax/dialect_form.h"
#include "readers/cds/formats.h"
#include "readers/format.h"
#include "readers/sqlscript/amdp.h"
#include "readers/sqlscript/other_database.h"
#include "readers/sqlscript/parse/scanner.h"
#include "readers/sqlscript/sql_text.h"
#include "source/errors.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint::sqlscript {
namespace {

void read_sql_file(FileModel& file) {
    file.kind = "hana-sql";
    Routine script{
        .title = std::string(base_name(file.path)),
        .span = Span::between(0, file.text.size()),
        .target = file.settings->hana_target,
        // Business One runs bare bodies inside a procedure of its own.
        .has_unseen_parameters = true,
    };
    read_sql_text(file.text, HostMap(), std::move(script), file);
}

/// Whether it has a form of another database, or calls a function that is not known as HANA's.
bool looks_foreign(const Routine& routine, bool counts_calls) {
    const auto is_foreign = [](const DialectUse& use) { return is_of_other_database(use.form); };
    const auto is_unknown_call = [](const Expr* expr) {
        return expr->kind == ExprKind::call && expr->name.parts.size() == 1 && !expr->name.parts[0].is_quoted &&
               !is_call_statement(*expr) && find_built_in(expr->name.last()) == nullptr;
    };
    return std::ranges::any_of(routine.dialect_uses, is_foreign) ||
           (counts_calls && std::ranges::any_of(routine.expressions, is_unknown_call));
}

/// Takes back all that was read if the script is plainly another database's, or no SQL at all.
bool disown_if_foreign(FileModel& file, bool has_slip) {
    if (const std::string_view database = other_database_of(file.text, file.path, has_slip, file.arena);
        !database.empty()) {
        file.unread = fmt::format("{} script: loadlint reads only HANA's SQL", database);
    } else if (!file.syntax_faults.empty() && !holds_sql(file.text, file.arena)) {
        file.unread = "text that is no SQL";
    } else {
        return false;
    }
    file.kind.clear();
    file.is_abridged = false;
    file.definitions = {};
    file.facts = {};
    file.routines.clear();
    file.syntax_faults.clear();
    file.comments.clear();
    return true;
}

/// People save all kinds of code as `.sql`.
void read_script(FileModel& file) {
    constexpr std::size_t enough = 4096;
    const std::string_view start = fold(file.text.substr(0, enough), file.arena);
    const std::pair<Token, Token> tokens = Scanner(start, true).scan_first_two();
    const std::string_view first = tokens.first.span.in(start);
    const std::string_view second = tokens.second.span.in(start);
    if (is_one_of(first, {"METHOD", "CLASS"})) read_amdp(file);
    const bool has_annotation = first == "@" && contains(second, ".") && contains(start, "DEFINE ");
    const bool is_cds = has_annotation || (first == "DEFINE" && is_one_of(second, {"VIEW", "ROOT", "TABLE"}));
    if (is_cds) cds::read_if_cds(file);
    if (!file.kind.empty()) return;
    try {
        read_sql_file(file);
    } catch (const ReadError&) {
        if (!disown_if_foreign(file, false)) throw;
        return;
    }
    const bool is_named_foreign = is_named_after_other_database(file.path);
    const bool has_slip =
        !file.syntax_faults.empty() || std::ranges::any_of(file.routines, [&](const Routine& routine) {
            return looks_foreign(routine, is_named_foreign);
        });
    // The two signs give most foreign statements away where only definitions are parsed.
    if (has_slip || is_named_foreign || contains(file.text, "@") || contains(file.text, "`"))
        disown_if_foreign(file, has_slip);
}

/// XS classic uses three of the suffixes for files of `key = value;` lines.
void read_unless_key_value(FileModel& file) {
    constexpr std::size_t enough = 4096;
    Scanner scanner(fold(file.text.substr(0, enough), file.arena), false);
    if (scanner.scan_first_two().second.code != Tok::equal) read_sql_file(file);
}

constexpr CodeFormat code_formats[] = {
    {"sql", read_script},
    {"sqlscript hdbprocedure hdbfunction hdbtablefunction hdbscalarfunction hdblibrary hdbtrigger hdbtabletype "
     "hdbdropcreatetable hdbschedulerjob hdbindex hdbfulltextindex hdbconstraint hdbvirtualtable "
     "hdbsystemversioning hdbapplicationtime hdbstatistics hdbstructuredprivilege hdbgraphworkspace hdbcollection "
     "hdbcollectionindex hdbprojectionview hdbresultcache hdbstructuredfilter hdbremotetablereplica "
     "hdbfabricvirtualtable hdbvirtualprocedure hdbvirtualfunction",
     read_sql_file},
    {"hdbtable hdbview hdbsequence", read_unless_key_value},
    {"abap", read_amdp},
};

}  // namespace

const Formats formats{.code = code_formats};

}  // namespace loadlint::sqlscript

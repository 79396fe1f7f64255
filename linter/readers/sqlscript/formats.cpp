#include "readers/format.h"
#include "readers/sqlscript/amdp.h"
#include "readers/sqlscript/parse/scanner.h"
#include "readers/sqlscript/sql_text.h"
#include "source/paths.h"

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

/// XS classic uses three of the suffixes for files of `key = value;` lines.
void read_unless_key_value(FileModel& file) {
    constexpr std::size_t enough = 4096;
    std::vector<Token> tokens;
    Scanner(fold(file.text.substr(0, enough), file.arena), false).scan_statement(tokens);
    if (tokens.size() < 2 || tokens[1].code != Tok::equal) read_sql_file(file);
}

constexpr CodeFormat code_formats[] = {
    {"sql sqlscript hdbprocedure hdbfunction hdbtablefunction hdbscalarfunction hdblibrary hdbtrigger hdbtabletype "
     "hdbdropcreatetable hdbmigrationtable hdbschedulerjob hdbindex hdbfulltextindex hdbconstraint hdbvirtualtable "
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

#include "readers/sqlscript/embedded_sql.h"

#include "readers/sqlscript/sql_text.h"

namespace loadlint::sqlscript {

const Routine& read_embedded_sql(const EmbeddedText& sql, const SqlOwner& owner, FileModel& file) {
    Routine routine{
        .kind = owner.kind,
        .language = Language::datasphere_sql,
        .name = owner.name,
        .title = owner.name.name,
        .name_span = owner.name_span,
        .span = sql.map.to_host(Span::between(0, sql.text.size())),
        .target = HanaTarget::cloud,
        .has_unseen_parameters = true,
        .has_own_symbol = true,
    };
    return read_sql_text(file.arena.keep(sql.text), sql.map, std::move(routine), file);
}

}  // namespace loadlint::sqlscript

#include "readers/datasphere/objects/view_code.h"

#include "model/symbol.h"
#include "readers/datasphere/vocabulary.h"
#include "readers/sqlscript/embedded_sql.h"
#include "source/text.h"

namespace loadlint::datasphere {
namespace {

constexpr std::string_view script_annotation = "@DataWarehouse.tableFunction.script";
constexpr std::string_view sql_annotation = "@DataWarehouse.sqlEditor.query";

QueryOutline outline_of_text(const Routine& routine, Arena& arena) {
    QueryOutline outline{.has_unknown_sources = routine.has_unknown_statements};
    for (const Scope* scope : routine.scopes) {
        for (const TableRef& table : scope->tables) {
            const bool is_call = table.kind == TableRef::Kind::function;
            if (!is_call && !table.is_stored()) continue;
            const Path& path = is_call ? table.value->name : table.name;
            // A call of a built-in, such as SERIES_GENERATE_DATE, reads nothing.
            if (!path || path.last() == "DUMMY" || (is_call && !path.parts.back().is_quoted)) continue;
            const std::string prefix = path.qualifier().empty() ? "" : std::string(path.qualifier()) + ".";
            outline.sources.push_back({arena.keep(prefix + std::string(path.last())), path.span()});
        }
    }
    for (const Expr* value : routine.expressions) {
        if (value->scope == nullptr || value->scope->select == nullptr) continue;
        const Expr* filter = value->scope->select->where;
        outline.has_moving_filter |= filter != nullptr && filter->span.contains(value->span) &&
                                     (value->kind == ExprKind::variable ||
                                      (value->kind == ExprKind::call && mentions_clock(value->name.last())));
    }
    return outline;
}

}  // namespace

bool has_view_code(const Json& definition) {
    // A delta-capture table is written as a query on its `_Delta` partner.
    if (definition["@DataWarehouse.delta"]["type"]["#"].string() == "ACTIVE") return false;
    return definition["query"] || definition[script_annotation] || definition[sql_annotation];
}

ViewCode read_view_code(const Json& view, const Json& owner, Export& source) {
    FileModel& file = source.file;
    const bool is_script = !trim(view[script_annotation].string()).empty();
    const bool has_query = !view["query"].items.empty();
    const Json& text = view[is_script ? script_annotation : sql_annotation];
    ViewCode code{.outline = {.has_unknown_sources = true}};
    if (!trim(text.string()).empty()) {
        const ObjectName name = object_named(owner.key, file);
        sqlscript::read_embedded_sql(
            source.document.embedded(text),
            {name, owner.key_span, is_script ? RoutineKind::table_function : RoutineKind::view}, file);
        code.text = &file.routines.back();
        code.outline = outline_of_text(*code.text, file.arena);
        const bool is_table_function = is_script || view["@Analytics.dbViewType"].string() == "TABLE_FUNCTION";
        if (!is_table_function && !has_query) file.facts.add(UnparsedView{name, file.at(text.key_span)});
    }
    if (has_query && !is_script) code.outline = outline_of(view["query"]);
    return code;
}

}  // namespace loadlint::datasphere

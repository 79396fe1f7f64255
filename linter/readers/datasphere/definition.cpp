// Tables and views: the members of `definitions`.
#include "model/table.h"
#include "readers/datasphere/readers.h"
#include "readers/datasphere/vocabulary.h"
#include "readers/sqlscript/embedded_sql.h"
#include "source/text.h"

namespace loadlint::datasphere {
namespace {

constexpr std::string_view script_annotation = "@DataWarehouse.tableFunction.script";
constexpr std::string_view sql_annotation = "@DataWarehouse.sqlEditor.query";

std::optional<std::uint32_t> size_in(const Json& number) {
    const auto value = number.integer();
    return value && *value >= 0 ? std::optional(static_cast<std::uint32_t>(*value)) : std::nullopt;
}

DataType element_type(const Json& element) {
    const std::string_view type = element["type"].string();
    if (is_one_of(type, {"cds.String", "cds.LargeString"})) return {TypeFamily::text, size_in(element["length"])};
    if (is_one_of(type, {"cds.Binary", "cds.LargeBinary"})) return {TypeFamily::binary, size_in(element["length"])};
    if (type == "cds.Decimal") return {TypeFamily::decimal, size_in(element["precision"]), size_in(element["scale"])};
    if (type == "cds.DecimalFloat") return {TypeFamily::decimal};
    if (type == "cds.hana.TINYINT") return {TypeFamily::integer, 3};
    if (type == "cds.hana.SMALLINT") return {TypeFamily::integer, 5};
    if (type == "cds.Integer") return {TypeFamily::integer, 10};
    if (type == "cds.Integer64") return {TypeFamily::integer, 19};
    if (type == "cds.Double") return {TypeFamily::floating};
    if (type == "cds.Boolean") return {TypeFamily::boolean};
    if (type == "cds.Date") return {TypeFamily::date};
    if (type == "cds.Time") return {TypeFamily::time};
    if (is_one_of(type, {"cds.DateTime", "cds.Timestamp"})) return {TypeFamily::timestamp};
    return {};
}

std::vector<Column> columns_in(const Json& elements) {
    std::vector<Column> columns;
    for (const Json& element : elements) {
        if (element["type"].string() == "cds.Association") continue;
        columns.push_back({
            .name = std::string(element.key),
            .span = element.key_span,
            .type = element_type(element),
            .is_key = element["key"].is_true(),
            .is_not_null = element["notNull"].is_true(),
            .has_default = static_cast<bool>(element["default"]),
        });
    }
    return columns;
}

bool is_view(const Json& definition) {
    // A delta-capture table is written as a query on its `_Delta` partner.
    if (definition["@DataWarehouse.delta"]["type"]["#"].string() == "ACTIVE") return false;
    return definition["query"] || definition[script_annotation] || definition[sql_annotation];
}

}  // namespace

void read_view_sql(const Json& view, const Json& owner, const JsonDocument& document, FileModel& file) {
    const bool is_script = !trim(view[script_annotation].string()).empty();
    const Json& text = view[is_script ? script_annotation : sql_annotation];
    if (trim(text.string()).empty()) return;
    sqlscript::read_embedded_sql(
        document.embedded(text),
        {object_named(owner.key, file), owner.key_span, is_script ? RoutineKind::table_function : RoutineKind::view},
        file);
}

void read_definition(const Json& object, const JsonDocument& document, FileModel& file) {
    // Some generators put flows here, which no tenant does.
    if (object["kind"].string() != "entity" || object["@DataWarehouse.transformation"]) return;
    const bool is_analytic_model = object["@DataWarehouse.editorType"]["#"].string() == "DWCQueryModelEditor";
    // What another space shares comes as a stub named SPACE.OBJECT.
    const bool may_be_stub = contains(object.key, ".") || object["elements"].items.empty();
    file.facts.add(Table{
        .name = object_named(object.key, file),
        .where = file.at(object.key_span),
        .kind = is_view(object) ? TableKind::view : TableKind::table,
        .columns = columns_in(object["elements"]),
        .is_complete = !is_analytic_model && !may_be_stub,
    });
    read_view_sql(object, object, document, file);
}

}  // namespace loadlint::datasphere

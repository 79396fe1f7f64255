// Tables and views: the members of `definitions`.
#include <numeric>

#include "model/column_zone.h"
#include "readers/datasphere/objects/columns.h"
#include "readers/datasphere/objects/flow.h"
#include "readers/datasphere/objects/view_code.h"
#include "readers/datasphere/readers.h"
#include "readers/datasphere/vocabulary.h"
#include "source/text.h"

namespace loadlint::datasphere {
namespace {

void add_view_summary(const Reference& view, Effects effects, FileModel& file) {
    drop_repeats(effects.reads);
    Origin origin{std::vector<std::uint32_t>(effects.reads.size())};
    std::iota(origin.reads.begin(), origin.reads.end(), 0);
    origin.influences.unnamed_data = effects.has_unknown_reads;
    file.facts.add(RoutineSummary{
        .name = view.name,
        .where = view.where,
        .is_view = true,
        .effects = std::move(effects),
        .outputs = {{.origin = std::move(origin)}},
    });
}

void read_view(const Json& object, const Reference& view, Export& source) {
    const ViewCode code = read_view_code(object, object, source);
    Effects effects{.has_unknown_reads = code.has_unknown_sources};
    for (const QuerySource& read : code.sources) {
        effects.reads.push_back(source.table(read.name, read.span, object.key));
    }
    add_view_summary(source.table(object.key, view.where.span), std::move(effects), source.file);
}

/// Its result is a view over the tables that it matches.
void read_intelligent_lookup(const Json& lookup, const Reference& view, Export& source) {
    Effects effects;
    for (const Json& process : lookup["contents"]["processes"]) {
        const Json& table = config_of(process)["dwcEntity"];
        if (table.is_string() && table.text != view.name.name)
            effects.reads.push_back(source.table(table.text, table.span));
    }
    add_view_summary(view, std::move(effects), source.file);
}

void add_change_date_zone(const Json& object, const Reference& table, FileModel& file) {
    const Json& column = object["@DataWarehouse.delta"]["dateTimeElement"]["="];
    if (!column.is_string()) return;
    const Json& element = object["elements"][column.text];
    file.facts.add(ColumnZone{table.name, file.at(element ? element.key_span : column.span), std::string(column.text),
                              "UTC", "delta capture fills this column in UTC"});
    file.definitions.add(FurtherZone{file.id});
}

}  // namespace

void read_definition(const Json& object, Export& source) {
    // Some generators put flows here, which no tenant does.
    if (object["kind"].string() != "entity" || object["@DataWarehouse.transformation"]) return;
    // Under the name that SQL knows it by, so `X_Delta` keeps its change columns.
    const Reference self{object_named(object.key, source.file), source.file.at(object.key_span)};
    Symbol table = table_of(object, self);
    const bool is_analytic_model = object["@DataWarehouse.editorType"]["#"].string() == "DWCQueryModelEditor";
    // What another space shares comes as a stub named SPACE.OBJECT.
    if (is_analytic_model || contains(object.key, ".")) table.is_complete = false;
    if (has_view_code(object)) {
        table.kind = SymbolKind::view;
        read_view(object, self, source);
    }
    const Reference meant = source.table(object.key, object.key_span);
    if (meant.name != self.name) table.target = meant;
    if (const Json& lookup = source.lookups[object.key]) {
        table.kind = SymbolKind::view;
        read_intelligent_lookup(lookup, self, source);
    }
    source.file.definitions.add(table);
    add_change_date_zone(object, self, source.file);
}

}  // namespace loadlint::datasphere

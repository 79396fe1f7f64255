#include <map>

#include "model/table.h"
#include "readers/bw/codes.h"
#include "readers/bw/readers.h"
#include "source/documents/cell_values.h"
#include "source/text.h"

namespace loadlint::bw {
namespace {

AdsoType classic_type_of(std::string_view code) {
    if (code.empty()) return AdsoType::standard;
    if (equals_ignoring_case(code, "W")) return AdsoType::staging_inbound_only;
    return equals_ignoring_case(code, "T") ? AdsoType::direct_update : AdsoType::unknown;
}

}  // namespace

bool is_rsdodso(const TableHeader& header, const Settings& /*settings*/) {
    return header.has({"ODSOBJECT", "ODSOTYPE"});
}

void read_rsdodso(const TableDocument& table, FileModel& file) {
    file.kind = "bw-rsdodso";
    const ColumnIndex name = table.header().column("ODSOBJECT");
    const ColumnIndex type = table.header().column("ODSOTYPE");
    for_each_active_row(table, name, [&](const TableRow& row) {
        file.facts.add(Adso{object_named(row[name].text), file.at(row.span), {"A"}, classic_type_of(row[type].text)});
    });
}

bool is_rsdodsoiobj(const TableHeader& header, const Settings& /*settings*/) {
    return header.has({"ODSOBJECT", "IOBJNM", "KEYFLAG"});
}

void read_rsdodsoiobj(const TableDocument& table, FileModel& file) {
    file.kind = "bw-rsdodsoiobj";
    const ColumnIndex name = table.header().column("ODSOBJECT");
    const ColumnIndex field = table.header().column("IOBJNM");
    const ColumnIndex key = table.header().column("KEYFLAG");
    const ColumnIndex position = table.header().column("POSIT");

    CellValues values(table);
    std::map<ObjectName, std::multimap<std::int64_t, Column>> stores;
    for_each_active_row(table, name, [&](const TableRow& row) {
        stores[object_named(row[name].text)].emplace(
            values.whole_number(row, position).value_or(0),
            Column{.name = technical_name(row[field].text), .span = row.span, .is_key = is_flag_set(row[key].text)});
    });
    for (const auto& [store, fields] : stores) {
        // A download may be limited to the key fields, or to a number of rows.
        Table definition{.name = store, .where = file.at(fields.begin()->second.span), .is_complete = false};
        for (const auto& [place, column] : fields) definition.columns.push_back(column);
        file.facts.add(definition);
    }
}

}  // namespace loadlint::bw

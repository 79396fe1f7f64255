#include "analysis/columns/written_values.h"

#include <algorithm>

namespace loadlint {
namespace {

void add_from_query(ColumnKey column, const ColumnOrigins& origins, const Query& query,
                    std::vector<WrittenValue>& written) {
    for (const ColumnOrigin& origin : origins) {
        const Span span = origin.value != nullptr   ? origin.value->span
                          : origin.table != nullptr ? origin.table->span
                                                    : query.span;
        written.push_back({column, origin, span});
    }
}

void add_listed(List<ColumnValue> values, std::vector<WrittenValue>& written) {
    for (std::size_t first = 0, past = 0; first < values.size(); first = past) {
        // `SET (a, b) = (SELECT ...)` is a run of columns with one value.
        const Expr& value = *values[first].value;
        while (past < values.size() && values[past].value == &value) ++past;
        for (std::size_t i = first; i < past; ++i) {
            const ColumnKey column = values[i].column ? ColumnKey{values[i].column.text} : ColumnKey::at(i);
            if (past - first > 1 && value.query != nullptr) {
                const ColumnOrigins origins = origins_in(*value.query, ColumnKey::at(i - first), past - first);
                add_from_query(column, origins, *value.query, written);
            } else {
                written.push_back({column, {.kind = ColumnOrigin::Kind::item, .value = &value}, value.span});
            }
        }
    }
}

std::size_t columns_before_star(const Query& query) {
    const std::vector<OutputColumn> outputs = outputs_of(query);
    return std::ranges::find_if(outputs, [](const OutputColumn& output) { return output.all_of != nullptr; }) -
           outputs.begin();
}

}  // namespace

std::vector<WrittenValue> written_values(const Write& write, std::size_t width) {
    std::vector<WrittenValue> written;
    add_listed(write.values, written);
    for (const MergeAction& action : write.actions) add_listed(action.values, written);
    if (write.query == nullptr) return written;

    if (!write.columns.empty()) width = write.columns.size();
    const std::size_t count = width != 0 ? width : columns_before_star(*write.query);
    written.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const ColumnKey column = write.columns.empty() ? ColumnKey::at(i) : ColumnKey{write.columns[i].text};
        add_from_query(column, origins_in(*write.query, ColumnKey::at(i), width), *write.query, written);
    }
    return written;
}

}  // namespace loadlint

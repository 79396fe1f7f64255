#include "semantic/rows.h"

namespace loadlint {
namespace {

/// How many values a write without a column list gives, if that is known.
std::optional<std::size_t> values_given_by(const Write& write) {
    if (write.query != nullptr) return write.query->result->width();
    const auto insert = std::ranges::find(write.actions, WriteKind::insert, &MergeAction::kind);
    return insert != write.actions.end() ? insert->values.size() : write.values.size();
}

}  // namespace

const Relation* rows_of(const Expr& value, const Routine& routine) {
    if (value.kind == ExprKind::subquery) return value.query->result;
    if (value.kind != ExprKind::variable) return nullptr;
    const auto& reads = routine.bindings->table_values;
    const auto read = std::ranges::find(reads, &value, &std::pair<const Expr*, const Relation*>::first);
    return read == reads.end() ? nullptr : read->second;
}

const Field* written_field(const Write& write, std::string_view name, std::size_t position) {
    const Relation& table = *written_table(write).relation;
    if (!name.empty()) {
        const Field* field = table.find(name);
        return field != nullptr && !field->is_doubtful ? field : nullptr;
    }
    // With a hidden or generated column left out, or with a wrong count, the positions shift.
    const bool lines_up = !table.has_gap && !table.has_unknown_order && values_given_by(write) == table.fields.size();
    return lines_up && position < table.fields.size() ? &table.fields[position] : nullptr;
}

}  // namespace loadlint

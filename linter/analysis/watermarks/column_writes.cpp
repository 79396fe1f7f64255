#include "analysis/watermarks/column_writes.h"

#include <algorithm>

#include "analysis/columns/written_values.h"
#include "analysis/effects/direct_effects.h"
#include "analysis/interner.h"
#include "analysis/packing.h"
#include "analysis/variables/uses.h"
#include "analysis/watermarks/delta_loads.h"
#include "model/file_model.h"
#include "model/syntax/object_names.h"
#include "source/text.h"

namespace loadlint {
namespace {

/// The column's own value, perhaps with another for when it is NULL.
bool is_written_back(const ValueSources& sources, const Path& table, std::string_view column,
                     std::string_view row_key) {
    const auto is_own = [&](const ValueSource& source) {
        if (!source.is_column_of(table) || source.column != column || source.is_shifted) return false;
        const Scope* scope = source.expr->scope;
        return scope == nullptr || scope->select == nullptr ||
               may_be_same_row(row_key, row_key_of(scope->select->where));
    };
    return std::ranges::any_of(sources, is_own) && std::ranges::all_of(sources, [&](const ValueSource& source) {
               return is_own(source) || source.is_fallback || source.kind == ValueSource::Kind::constant;
           });
}

/// The row that a load starts from.
bool only_seeds_a_row(const Write& write) {
    return write.kind == WriteKind::insert && write.query == nullptr &&
           std::ranges::all_of(write.values, is_constant, &ColumnValue::value);
}

bool sets_column_to_itself(const ColumnValue& item) {
    return item.value->kind == ExprKind::column && item.value->name.last() == item.column.text;
}

bool needs_writer(const DeltaLoad& load, const DeltaLoads& loads) {
    const TableRef& table = *load.watermark.table;
    const Statement* write = load.watermark.is_maximum ? loads.write_of(load) : nullptr;
    const Symbol* symbol = symbol_of(table);
    const Column* column = symbol != nullptr ? symbol->column(load.watermark.column) : nullptr;
    return write != nullptr && adds_rows_to(*write, table) && column != nullptr && !column->has_default;
}

/// The table in a word of SQL text, such as `"S"."T"(A,`.
std::string table_in(std::string_view word) {
    const std::string_view path = word.substr(0, word.find('('));
    const std::size_t quote = path.ends_with('"') ? path.rfind('"', path.size() - 2) : std::string_view::npos;
    if (quote == std::string_view::npos) return upper(path.substr(path.rfind('.') + 1));
    return std::string(path.substr(quote + 1, path.size() - quote - 2));
}

class WriteCollector {
public:
    WriteCollector(const FileModel& file, Facts& facts) : file_(file), facts_(facts) {}

    void add(const Routine& routine) {
        const auto may_write_anything = [](const Statement* statement) {
            return statement->is<DynamicSql>() || statement->is<Unknown>();
        };
        const bool is_obscure = std::ranges::any_of(routine.statements, may_write_anything);
        const DeltaLoads loads(routine);
        std::optional<TableNames> read;
        // Loose statements of a script share no variables, so nothing that one reads can be written back by another.
        if (routine.kind == RoutineKind::script) read.emplace();
        for (const Statement* statement : routine.statements) {
            if (const auto* call = statement->as<Call>()) add_call(*call->call, routine, loads);
            if (const auto* write = statement->as<Write>())
                add_write(*write, routine, read ? *read : read.emplace(tables_read_by(routine)));
        }
        if (is_obscure) return add_dynamic_writes(routine);
        for (const DeltaLoad& load : loads.all()) {
            facts_.add(WatermarkRead{object_name(load.watermark.table->name, routine),
                                     file_.at(load.lower.comparison->span), std::string(load.watermark.column),
                                     load.row_key, routine.title, needs_writer(load, loads)});
        }
    }

    void finish(Product product) {
        if (writes_.size() == 0 && calls_.size() == 0) return;
        facts_.add(PackedColumnWrites{file_.id, product, packing::pack(names_.values, writes_.values, calls_.values)});
    }

private:
    using Record = ColumnWrites::Write;
    using Value = ColumnWrites::Value;

    void add_write(const Write& write, const Routine& routine, const TableNames& read) {
        const TableRef& table = written_table(write);
        if (!table.is_stored() || write.kind == WriteKind::remove || write.kind == WriteKind::truncate) return;
        if (only_seeds_a_row(write)) return;
        const Record any{names_.id_of(table.name.qualifier()), names_.id_of(table.name.last()), 0,
                         names_.id_of_copy(row_key_of(write.where))};

        std::vector<Record> records;
        if (read.contains(table.name.last()) || std::ranges::any_of(write.values, sets_column_to_itself)) {
            for (const WrittenValue& value : written_values(write)) {
                const ValueSources sources = sources_of(value.origin, routine);
                std::string_view column = value.column.name;
                // Without a column list, a value is taken to go back where it came from, and a constant to be the key.
                if (column.empty() && !sources.empty()) {
                    if (sources.size() == 1 && sources[0].kind == ValueSource::Kind::constant) continue;
                    column = sources[0].column;
                }
                records.push_back(is_written_back(sources, table.name, column, names_.values[any.row_key])
                                      ? written_back(any, column, table.name.span())
                                      : stored(any, value.column.name, value.origin.value, routine));
            }
        } else if (write.kind == WriteKind::update || write.kind == WriteKind::upsert) {
            for (const ColumnValue& item : write.values)
                records.push_back(stored(any, item.column.text, item.value, routine));
        }
        // A flow names every column that it fills.
        if (records.empty() && routine.kind == RoutineKind::flow) {
            for (const Identifier& column : write.columns)
                records.push_back(stored(any, column.text, nullptr, routine));
        }
        if (records.empty()) records.push_back(any);
        for (const Record& record : records) writes_.id_of(record);
    }

    Record written_back(Record record, std::string_view column, Span span) {
        record.column = names_.id_of(column);
        record.value = Value::written_back;
        record.span = span;
        return record;
    }

    /// `value` may be null.
    Record stored(Record record, std::string_view column, const Expr* value, const Routine& routine) {
        record.column = names_.id_of(column);
        const Variable* variable = value != nullptr && !column.empty() ? plain_variable(*value) : nullptr;
        const auto place = variable != nullptr && variable->kind == VariableKind::in
                               ? place_among_parameters(*variable, routine)
                               : std::nullopt;
        if (!place || routine.kind != RoutineKind::procedure) return record;
        record.value = Value::parameter;
        record.parameter = {names_.id_of(routine.name.name), names_.id_of(variable->name.text), *place};
        return record;
    }

    void add_call(const Expr& call, const Routine& routine, const DeltaLoads& loads) {
        Record record{.parameter = {names_.id_of(call.name.last())}};
        if (const DeltaLoad* load = loads.of_only_watermark()) {
            const Path& table = load->watermark.table->name;
            record.table = names_.id_of(table.last());
            record.row_key = names_.id_of_copy(load->row_key);
            const auto handed_back = std::ranges::find_if(call.operands, [&](const Expr* argument) {
                const ValueSources sources = sources_of(argument_value(*argument), routine);
                return is_written_back(sources, table, load->watermark.column, load->row_key);
            });
            if (handed_back != call.operands.end()) {
                record = written_back(record, load->watermark.column, (*handed_back)->span);
                record.parameter.name = names_.id_of(argument_name(**handed_back));
                record.parameter.place = static_cast<std::uint32_t>(handed_back - call.operands.begin());
            }
        }
        calls_.id_of(record);
    }

    /// The tables that the routine's strings name after a writing verb.
    void add_dynamic_writes(const Routine& routine) {
        for (const Expr* expr : routine.expressions) {
            if (expr->kind != ExprKind::string) continue;
            const std::vector<std::string_view> words = words_of(expr->text);
            for (std::size_t i = 1; i < words.size(); ++i) {
                if (is_one_of(upper(words[i - 1]), {"UPDATE", "UPSERT", "REPLACE", "INTO"}))
                    writes_.id_of({.table = names_.id_of_copy(table_in(words[i]))});
            }
        }
    }

    const FileModel& file_;
    Facts& facts_;
    Interner<std::string_view> names_{""};
    Interner<Record> writes_;
    Interner<Record> calls_;
};

}  // namespace

void collect_column_writes(const FileModel& file, Facts& facts) {
    if (file.routines.empty()) return;
    WriteCollector collector(file, facts);
    for (const Routine& routine : file.routines) collector.add(routine);
    collector.finish(file.routines.front().name.product);
}

}  // namespace loadlint

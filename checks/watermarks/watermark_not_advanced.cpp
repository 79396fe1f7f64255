#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "analysis/columns/written_values.h"
#include "analysis/effects/direct_effects.h"
#include "analysis/watermarks/delta_loads.h"
#include "checks/rule.h"
#include "model/file_model.h"
#include "model/project.h"
#include "source/text.h"

namespace loadlint::checks::watermark_not_advanced {
namespace {

/// Fact: a delta load starts from this column.
struct WatermarkRead {
    ObjectName table;
    Location where;
    std::string column;
    std::string row_key;
    std::string routine;
};

/// Fact: a statement writes into these columns. An empty name stands for any.
struct ColumnWrite {
    ObjectName name;
    Location where;
    std::string row_key;
    std::vector<std::string> changed;
    /// These get the value that was read from them.
    std::vector<std::string> written_back;
};

using TableNames = std::unordered_set<std::string_view>;

/// Loose statements of a script share no variables, so nothing that one reads can be written back by another.
TableNames tables_read_by(const Routine& routine) {
    TableNames names;
    for (const Scope* scope : routine.kind == RoutineKind::script ? List<const Scope*>{} : routine.scopes) {
        for (const TableRef& table : scope->tables) {
            if (scope->select != nullptr && table.is_stored()) names.insert(table.name.last());
        }
    }
    return names;
}

/// The column's own value, perhaps with another for when it is NULL.
bool is_written_back(const ValueSources& sources, const TableRef& table, std::string_view column,
                     std::string_view row_key) {
    const auto is_own = [&](const ValueSource& source) {
        if (!source.is_column_of(table.name) || source.column != column || source.is_shifted) return false;
        const Scope* scope = source.expr->scope;
        return scope == nullptr || scope->select == nullptr ||
               may_be_same_row(row_key, row_key_of(scope->select->where));
    };
    return std::ranges::any_of(sources, is_own) && std::ranges::all_of(sources, [&](const ValueSource& source) {
               return is_own(source) || source.is_fallback || source.kind == ValueSource::Kind::constant;
           });
}

void collect_write(const Routine& routine, const Statement& statement, const DeltaLoads& loads, const TableNames& read,
                   const FileModel& file, Facts& facts) {
    const Write& write = *statement.as<Write>();
    const TableRef& table = written_table(write);
    if (!table.is_stored() || write.kind == WriteKind::remove || write.kind == WriteKind::truncate) return;

    ColumnWrite fact{object_name(table.name, routine), file.at(table.name.span()), row_key_of(write.where)};
    const auto is_literal = [](const ColumnValue& item) {
        return item.value->kind == ExprKind::string || item.value->kind == ExprKind::number;
    };
    // The row that a load starts from.
    if (write.kind == WriteKind::insert && write.query == nullptr && std::ranges::all_of(write.values, is_literal))
        return;

    const auto is_own_column = [](const ColumnValue& item) {
        return item.value->kind == ExprKind::column && item.value->name.last() == item.column.text;
    };
    const bool may_write_back = std::ranges::any_of(write.values, is_own_column) || read.contains(table.name.last());
    if (may_write_back) {
        for (const WrittenValue& value : written_values(write, loads.tracer().columns())) {
            const ValueSources sources = loads.tracer().sources_of(value.origin, nullptr);
            std::string_view column = value.column.name;
            // Without a column list, a value is taken to go back where it came from, and a constant to be the key.
            if (column.empty() && !sources.empty()) {
                if (sources.size() == 1 && sources[0].kind == ValueSource::Kind::constant) continue;
                column = sources[0].column;
            }
            if (is_written_back(sources, table, column, fact.row_key)) {
                fact.written_back.emplace_back(column);
            } else {
                fact.changed.emplace_back(value.column.name);
            }
        }
    } else if (write.kind == WriteKind::update) {
        for (const ColumnValue& item : write.values) fact.changed.emplace_back(item.column.text);
    }
    if (fact.changed.empty() && fact.written_back.empty()) fact.changed.emplace_back();
    facts.add(fact);
}

/// The tables that the strings of a routine with dynamic SQL name after a writing verb.
void collect_dynamic_writes(const Routine& routine, const FileModel& file, Facts& facts) {
    for (const Expr* expr : routine.expressions) {
        if (expr->kind != ExprKind::string) continue;
        const std::vector<std::string_view> words = words_of(expr->text);
        for (std::size_t i = 1; i < words.size(); ++i) {
            if (!is_one_of(upper(words[i - 1]), {"UPDATE", "UPSERT", "REPLACE", "INTO"})) continue;
            const std::string_view path = words[i].substr(0, words[i].find('('));
            const std::size_t quote = path.ends_with('"') ? path.rfind('"', path.size() - 2) : std::string_view::npos;
            std::string table = quote == std::string_view::npos
                                    ? upper(path.substr(path.rfind('.') + 1))
                                    : std::string(path.substr(quote + 1, path.size() - quote - 2));
            facts.add(ColumnWrite{{routine.name.product, "", std::move(table)}, file.at(expr->span), "", {""}});
        }
    }
}

void collect(const FileModel& file, Facts& facts) {
    for (const Routine& routine : file.routines) {
        const DeltaLoads loads(routine);
        const TableNames read = tables_read_by(routine);
        bool may_write_anything = routine.has_unknown_statements;
        for (const Statement* statement : routine.statements) {
            if (statement->is<Write>()) collect_write(routine, *statement, loads, read, file, facts);
            may_write_anything = may_write_anything || statement->is<DynamicSql>();
        }
        if (may_write_anything) collect_dynamic_writes(routine, file, facts);
        for (const DeltaLoad& load : may_write_anything ? List<DeltaLoad>{} : loads.all()) {
            facts.add(WatermarkRead{object_name(load.watermark.table->name, routine),
                                    file.at(load.lower.comparison->span), std::string(load.watermark.column),
                                    load.row_key, routine.title});
        }
    }
}

void check(const Project& project, Report& report) {
    if (project.all<WatermarkRead>().empty()) return;
    std::unordered_map<std::string_view, std::vector<const ColumnWrite*>> by_table;
    for (const ColumnWrite& write : project.all<ColumnWrite>()) by_table[write.name.name].push_back(&write);

    for (const WatermarkRead& read : project.all<WatermarkRead>()) {
        const ColumnWrite* writes_back = nullptr;
        bool is_advanced = false;
        for (const ColumnWrite* write : by_table[read.table.name]) {
            if (!write->name.may_be(read.table) || !project.in_one_scope(read.where.file, write->where.file) ||
                !may_be_same_row(read.row_key, write->row_key))
                continue;
            is_advanced = is_advanced ||
                          std::ranges::count(write->changed, read.column) + std::ranges::count(write->changed, "") > 0;
            const bool is_nearer = writes_back == nullptr || write->where.file == read.where.file;
            if (is_nearer && std::ranges::count(write->written_back, read.column) > 0) writes_back = write;
        }
        if (is_advanced || writes_back == nullptr) continue;
        const std::string name = fmt::format("{}.{}", read.table.name, read.column);
        report.add({
            .where = read.where,
            .object = read.routine,
            .message = fmt::format("{} loads from the watermark {}, which is only ever written back unchanged, so "
                                   "every run loads the same rows again",
                                   read.routine, name),
            .help = "store the upper bound of the load, not the value that was read",
            .construct = name,
            .related = {{writes_back->where, "stores the old watermark"}},
        });
    }
}

}  // namespace

extern const Rule rule{.collectors = {collect}, .check_project = check};

}  // namespace loadlint::checks::watermark_not_advanced

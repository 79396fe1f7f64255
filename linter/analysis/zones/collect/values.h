#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "analysis/columns/column_origins.h"
#include "analysis/flow/routine_context.h"
#include "analysis/zones/collect/flow_builder.h"

namespace loadlint::zones {

/// The key of a value that is no column of anything.
inline constexpr ColumnKey whole{{}, returned};

/// The columns of a table value, as far as the routine shows them.
struct ResultColumns {
    /// In order, up to the first table whose columns are not shown. Empty for an item without a name.
    std::vector<std::string_view> names;
    /// The names after that table.
    std::vector<std::string_view> later_names;
    /// The stored tables whose columns it has too.
    std::vector<const TableRef*> stored;
    bool is_open = false;

    /// The number of its columns; 0 if that is not known.
    std::size_t width() const { return is_open ? 0 : names.size(); }
    /// Empty if the column is given by a position whose name is not known.
    std::string_view name_of(ColumnKey column) const {
        return column.name.empty() && column.position < names.size() ? names[column.position] : column.name;
    }
};

/// Turns the values of one routine into nodes, on demand.
class Values {
public:
    Values(const Routine& routine, std::string_view text, FlowBuilder& builder);

    /// The routine's title, as a name of the file's graph.
    NameId title() { return title_ != 0 ? title_ : title_ = builder_.name(routine_.title); }

    // values.cpp
    NodeId of(const Expr& expr);
    /// A source in the zone that a conversion's second argument names, or in the server's.
    NodeId zone_argument(const Expr& conversion);
    NodeId utc(const Expr& conversion);

    // columns.cpp
    NodeId of(const Version& version, ColumnKey key) { return in(version, key).value(); }
    NodeId of(const ColumnOrigin& origin) { return in(origin).value(); }
    NodeId of(const Query& query, ColumnKey key) { return in(origins_in(query, key)).value(); }
    /// A column of a subquery, table variable, row, cursor or table function.
    NodeId of(const Expr& rows, ColumnKey key) { return in_rows(rows, key).value(); }
    NodeId column(const Path& table, ColumnKey key);
    NodeId argument(const Expr& call, std::uint32_t position, std::string_view column);
    NodeId global(const Variable& variable);
    /// An `input` or `output` node of the routine.
    NodeId parameter(NodeKind kind, std::uint32_t position, std::string_view column);

    // result_columns.cpp
    ResultColumns result_of(const Query& query) const;
    ResultColumns result_of(const Expr& rows) const;
    ResultColumns result_of(const Version& version) const;

private:
    /// The answer to "what is in this column?", where the table may not have it.
    struct Found {
        /// Nothing if it does not.
        std::optional<NodeId> node;
        bool is_certain = true;

        NodeId value() const { return node.value_or(unknown_zone); }
    };

    /// What a write into a table variable stores.
    struct WrittenColumns {
        ResultColumns result;
        /// In order, by the column's name; that is empty where it is not known.
        std::unordered_map<std::string_view, std::vector<ColumnOrigin>> values;
    };

    /// An unqualified column beside more tables than this is unknown.
    static constexpr std::size_t most_candidates = 64;
    /// Variables and subqueries form chains of any length. Past this depth a value is unknown.
    static constexpr int deepest = 300;
    struct DepthGuard {
        explicit DepthGuard(int& depth) : depth(++depth) {}
        ~DepthGuard() { --depth; }
        int& depth;
    };

    NodeId of_call(const Expr& call);
    NodeId of_operation(const Expr& operation);
    NodeId of_any(List<const Expr*> alternatives);
    NodeId moved(const Expr& time, const Expr& amount, double seconds_per_unit);
    NodeId source(const Expr& call, std::string_view zone, std::uint32_t moment);
    NodeId in_named_zone(const Expr& conversion, std::uint32_t moment);
    std::uint32_t moment_of(const Expr& clock);

    Found in(const ColumnOrigins& origins);
    Found in(const ColumnOrigin& origin);
    Found in(const Version& version, ColumnKey key);
    Found in_rows(const Expr& rows, ColumnKey key);
    Found work_out(const Version& version, ColumnKey key);
    Found in_entry(const Variable& variable, ColumnKey key);
    Found in_any(const Versions& versions, ColumnKey key);
    Found in_earlier(const Version& version, ColumnKey key);
    Found in_fetched(const Definition& definition, ColumnKey key);
    Found in_changed(const Version& version, ColumnKey key);
    Found in_written(const Version& version, ColumnKey key);
    Found in_passed(const Version& version, ColumnKey key);
    nodes::Object table_named(const Path& table);
    NodeId of_variable(const Expr& read);
    const WrittenColumns& columns_written_by(const Version& version);

    const Routine& routine_;
    std::string_view text_;
    FlowBuilder& builder_;
    const RoutineContext& context_;
    NameId own_schema_ = builder_.name(routine_.name.owner);
    NameId title_ = 0;
    int depth_ = 0;
    absl::flat_hash_map<const Expr*, NodeId> items_;
    /// The last few tables that were named, since a statement names the same ones for each of its columns.
    std::array<std::pair<const Identifier*, nodes::Object>, 4> recent_tables_{};
    std::size_t tables_named_ = 0;
    std::map<std::tuple<const Version*, std::string_view, std::uint32_t>, Found> defined_;
    std::unordered_map<const Version*, WrittenColumns> written_;
    /// The columns of the routine's temporary tables, by the table's name.
    std::unordered_map<std::string_view, List<ColumnDefinition>> temporary_tables_;
    NameIndex declared_columns_;
    /// By `Statement::index`.
    std::vector<std::uint32_t> moments_;
};

}  // namespace loadlint::zones

#pragma once

#include <vector>

#include <absl/container/flat_hash_set.h>

#include "model/syntax/tree_builder.h"
#include "readers/sdi/graph.h"

namespace loadlint::sdi {

/// Makes the query that gives the rows of a port.
class NodeQueries {
public:
    explicit NodeQueries(Arena& arena) : arena_(arena), tree_(arena) {}

    /// The outputs that feed its node must have their rows set.
    const Query* of_output(const Port& output);
    /// The rows that arrive, under the port's own column names. `columns` are the port's.
    const Query* of_input(const Port& input, const std::vector<const Attribute*>& columns);
    const Query* of_input(const Port& input);
    /// The port's columns of a table, or of the result of a procedure.
    const Query* of_source(const Port& output, TableRef table);

    /// `rows` is a subquery, which only one input may read, or a table variable.
    void set_rows(const Port& output, const TableRef& rows) { rows_[&output] = rows; }

    /// A source's port lists every column that its table once had, but only those that are read must still exist.
    /// Call this last.
    void forget_unread_columns();

private:
    TableRef rows_arriving(const Port& input);
    TableRef table_of(const Port& input);
    const Expr* column(std::string_view table, std::string_view name, Span span);
    const Expr* authored(const Code& code);
    const Expr* copy_of(const Attribute& input, Span span);
    const Expr* value_of(const Attribute& output);

    void add_lookup_table(const Node& node, std::vector<TableRef>& tables);
    std::vector<TableRef> joined_tables(const Node& node);
    std::vector<TableRef> tables_of(const Node& node);
    const Query* of_union(const Port& output);
    const Query* filtered(const Query* rows, const Port& output);

    Arena& arena_;
    TreeBuilder tree_;
    absl::flat_hash_map<const Port*, TableRef> rows_;
    std::vector<Expr*> source_columns_;
    absl::flat_hash_set<std::string_view> names_read_;
};

}  // namespace loadlint::sdi

#pragma once

#include <deque>
#include <string>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <pugixml.hpp>

#include "model/file_model.h"
#include "model/load.h"

/// A Smart Data Integration flow as nodes whose ports are linked. A replication task is read into the same form.
namespace loadlint::sdi {

struct Node;
struct Port;

/// SQL in an XML attribute.
struct Code {
    pugi::xml_attribute text;
    /// Set by `read_expressions`. Null if there is no text.
    const Expr* value = nullptr;
};

/// A column of a port.
struct Attribute {
    ColumnDefinition column;
    Port* port = nullptr;
    Code code;
    /// The column of a lookup table that it is fetched from.
    Identifier fetched;
    /// Of an aggregation: "GROUP-BY", "SUM"...
    std::string_view aggregation;
    /// The column that it is an unchanged copy of.
    Attribute* copied = nullptr;
    /// The columns that it is computed from, if it is no copy.
    std::vector<Attribute*> inputs;

    // Set by `read_expressions`.
    /// Its value is another one in each run.
    bool changes_between_runs = false;
    /// Of a column that is no copy: a filter leaves only one of its values, or a join makes it equal to another column.
    bool is_pinned = false;

    std::string_view name() const { return column.name.text; }
    Attribute& origin() {
        Attribute* first = this;
        while (first->copied != nullptr) first = first->copied;
        return *first;
    }
};

struct Port {
    Identifier name;
    Node* node = nullptr;
    bool is_scalar = false;
    std::deque<Attribute> attributes;
    absl::flat_hash_map<std::string_view, Attribute*> by_name;
    /// Of an input: the output that feeds it.
    Port* feeder = nullptr;
    /// Of an output: the inputs that it feeds.
    std::vector<Port*> consumers;
    /// Of an output of a case node: the rows that it gets.
    Code condition;
    /// Of an input of an outer join: it may have no matching row, and no later filter drops such a result.
    bool is_optional = false;

    Attribute& add(const ColumnDefinition& column) {
        Attribute& added = attributes.emplace_back(Attribute{column, this});
        by_name.try_emplace(column.name.text, &added);
        return added;
    }
    Attribute* find(std::string_view wanted) const {
        const auto found = by_name.find(wanted);
        return found == by_name.end() ? nullptr : found->second;
    }
};

enum class NodeKind : std::uint8_t {
    source,
    target,
    projection,
    lookup,
    join,
    aggregation,
    union_of_inputs,
    /// Sends each row to the outputs whose condition it meets.
    case_split,
    procedure,
    /// Passes on the rows that differ from those in its table.
    table_comparison,
    history_preserving,
    /// Makes rows of its own, or stands for the flow's table parameters.
    generator,
    /// It touches no table, but what it does to its rows is not known.
    opaque,
    unknown,
};

struct Join {
    /// Null for the result of the joins before it.
    Port* left = nullptr;
    Port* right = nullptr;
    JoinKind kind = JoinKind::inner;
    Code condition;
};

/// How a target is written.
struct Writer {
    WriteMode mode = WriteMode::append;
    /// With `replace`, this still decides what becomes of two rows with one key.
    bool upserts = false;
    Span mode_span;
    /// The flow creates the table.
    bool defines_table = false;
    /// It does so on every deployment. A task that does not say so may share a table that it finds.
    bool owns_table = false;
    /// It gets changes through a subscription.
    bool is_continuous = false;
    Path sequence;
    std::string_view generated_column;
    /// What it matches rows on, where that is not the table's key.
    std::vector<Attribute*> logical_key;
};

struct Node {
    NodeKind kind = NodeKind::unknown;
    Identifier name;
    /// As the file spells it: "PivotNode".
    std::string_view type;
    Span span;
    std::deque<Port> inputs;
    std::deque<Port> outputs;
    /// The table that it reads or writes, or the procedure that it calls.
    Path object;
    /// Which rows it passes on.
    Code filter;
    /// Which rows of its table a lookup or comparison takes.
    Code match;
    /// What `match` calls that table. Set by `read_expressions`.
    std::string_view table_alias;
    std::vector<Join> joins;
    /// Of a projection or a union.
    bool is_distinct = false;
    /// A source that is a virtual table of the flow's own making.
    bool defines_source = false;
    Writer writer;

    Port& add_port(std::deque<Port>& side, const Identifier& port_name) {
        return side.emplace_back(Port{.name = port_name, .node = this});
    }
};

struct FlowVariable {
    Identifier name;
    DataType type;
    /// If a query gives its value.
    Code query;
};

struct Flow {
    /// Without a namespace, if it `takes_namespace`.
    Identifier name;
    bool takes_namespace = false;
    bool is_replication = false;
    /// It is built as a procedure, and not as a task.
    bool is_procedure = false;
    /// The procedures that are generated to start it.
    std::vector<std::string> starters;
    std::deque<Node> nodes;
    std::vector<FlowVariable> variables;
    /// Set by `order_nodes`: each comes after those that feed it. Those on a cycle are left out.
    std::vector<Node*> ordered;
    /// Some defect has been noted, which may explain further ones.
    bool is_broken = false;
};

/// `name` is the flow's own or a starter's.
ObjectName catalog_name(std::string_view name, const Flow& flow, const FileModel& file);

/// Adds a `FlowDefect`.
void note_defect(Flow& flow, Span span, std::string problem, std::string help, FileModel& file);

/// Sets `flow.ordered`, and notes what keeps rows from reaching a target.
void order_nodes(Flow& flow, FileModel& file);

}  // namespace loadlint::sdi

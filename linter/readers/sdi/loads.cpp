#include "readers/sdi/loads.h"

#include <algorithm>

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include "model/functions/functions.h"
#include "model/syntax/object_names.h"
#include "model/syntax/walk.h"
#include "readers/sdi/expressions.h"

namespace loadlint::sdi {
namespace {

Reference object_of(const Node& node, const FileModel& file) {
    return {object_name(node.object), file.at(node.object.span())};
}

/// `node` and all that feed it.
std::vector<const Node*> upstream_of(const Node& node) {
    std::vector<const Node*> found{&node};
    absl::flat_hash_set<const Node*> seen{&node};
    for (std::size_t done = 0; done < found.size(); ++done) {
        for (const Port& input : found[done]->inputs) {
            if (input.feeder != nullptr && seen.insert(input.feeder->node).second) found.push_back(input.feeder->node);
        }
    }
    return found;
}

/// `columns` and all that they are made of.
absl::flat_hash_set<const Attribute*> ingredients_of(std::vector<Attribute*> columns) {
    absl::flat_hash_set<const Attribute*> found;
    while (!columns.empty()) {
        const Attribute* column = columns.back();
        columns.pop_back();
        if (column == nullptr || !found.insert(column).second) continue;
        columns.push_back(column->copied);
        columns.insert(columns.end(), column->inputs.begin(), column->inputs.end());
    }
    return found;
}

/// The node whose first input gives this one its rows, or null.
const Node* driver_of(const Node& node) {
    const Port* input = !node.joins.empty() ? node.joins[0].left : node.inputs.empty() ? nullptr : &node.inputs[0];
    return input != nullptr && input->feeder != nullptr ? input->feeder->node : nullptr;
}

/// Whether each row that goes in can come out as a row of its own.
bool keeps_rows_apart(const Node& node) {
    const auto folds = [](const Attribute& column) {
        return any_in(column.code.value, [](const Expr& expr) { return folds_rows(expr) || expr.has_over; });
    };
    if (node.kind == NodeKind::projection)
        return !node.is_distinct && (node.outputs.empty() || std::ranges::none_of(node.outputs[0].attributes, folds));
    return node.kind == NodeKind::lookup || node.kind == NodeKind::join || node.kind == NodeKind::table_comparison ||
           node.kind == NodeKind::history_preserving || node.kind == NodeKind::target;
}

/// Giving text another type in a projection is how a flow converts it.
bool is_parsed_on_its_way(const Attribute& column) {
    for (const Attribute* step = &column; step->copied != nullptr; step = step->copied) {
        if (step->port->node->kind == NodeKind::projection && step->column.type.is_numeric() &&
            step->copied->column.type.family == TypeFamily::text)
            return true;
    }
    return false;
}

class TargetBuilder {
public:
    TargetBuilder(Node& node, const FileModel& file) : node_(node), file_(file), upstream_(upstream_of(node)) {}

    LoadTarget build() {
        const Writer& writer = node_.writer;
        target_ = {.table = object_of(node_, file_), .mode = writer.mode, .mode_span = writer.mode_span};
        target_.definition = table_of(node_, file_);
        target_.source = Symbol{.where = target_.table.where, .is_complete = false};
        const Attribute* generated = node_.inputs[0].find(writer.generated_column);
        target_.behaviour = {
            .rerun_remedies = {"switch on Truncate Table", "set the writer type to upsert"},
            .overwrites_without_key = !writer.logical_key.empty(),
            .is_exclusive = writer.owns_table,
            .is_mode_buried = true,
            .has_outdated_copy = !writer.defines_table,
            .generates_key = generated != nullptr && generated->column.is_key,
        };
        judge_extraction();
        for (Attribute& column : node_.inputs[0].attributes) add_mapping(column);
        add_source_key();
        return std::move(target_);
    }

private:
    const Node* upstream(NodeKind kind) const {
        const auto found = std::ranges::find(upstream_, kind, &Node::kind);
        return found == upstream_.end() ? nullptr : *found;
    }

    /// Whether a condition depends on a variable, the clock, or something that the flow itself has written.
    static bool selects_other_rows_each_run(const Node* node) {
        const auto moves = [&](const Code& code) {
            return changes_between_runs(code.value) || any_in(code.value, [&](const Expr& expr) {
                       const Attribute* column = input_named(expr, *node);
                       return column != nullptr && column->changes_between_runs;
                   });
        };
        return moves(node->filter) || std::ranges::any_of(node->joins, moves, &Join::condition) ||
               std::ranges::any_of(node->outputs, moves, &Port::condition);
    }

    void judge_extraction() {
        const auto is_new_key = [](const Attribute& each) { return each.column.is_key && each.changes_between_runs; };
        if (node_.writer.is_continuous) {
            target_.extraction = Extraction::continuous;
        } else if (upstream(NodeKind::table_comparison) != nullptr) {
            target_.extraction = Extraction::delta;
        } else if (std::ranges::any_of(upstream_, selects_other_rows_each_run) ||
                   std::ranges::any_of(node_.inputs[0].attributes, is_new_key)) {
            target_.extraction = Extraction::moving_window;
        } else if (const Node* unknown = upstream(NodeKind::unknown)) {
            target_.doubt = fmt::format("loadlint does not know what its node {} does", unknown->name.text);
        } else {
            target_.extraction = Extraction::full;
        }
        if (target_.mode == WriteMode::unknown) target_.doubt = "loadlint does not know its writer type";
    }

    void add_mapping(Attribute& column) {
        if (column.copied == nullptr && !column.column.has_default) return;
        Mapping& mapping =
            target_.mappings.emplace_back(Mapping{{std::string(column.name()), column.column.name.span}});
        for (const Attribute* step = &column; step != nullptr; step = step->copied) {
            const Port& port = *step->port;
            if (!port.is_optional || port.feeder == nullptr) continue;
            const Node* side = port.feeder->node;
            while (const Node* earlier = side->kind == NodeKind::procedure ? nullptr : driver_of(*side)) side = earlier;
            mapping.optional_table =
                side->object ? object_of(*side, file_)
                             : Reference{{Product::hana, "", std::string(port.name.text)}, file_.at(port.name.span)};
            break;
        }
        const Attribute& origin = column.origin();
        const Node& source = *origin.port->node;
        const bool is_fetched = source.kind == NodeKind::lookup && origin.fetched;
        if (source.kind != NodeKind::source && source.kind != NodeKind::procedure && !is_fetched) return;
        // Two sources can have columns of one name.
        const auto [first, is_new] = sources_.try_emplace(origin.name(), &origin);
        const std::string name = first->second == &origin ? std::string(origin.name())
                                                          : fmt::format("{}.{}", source.name.text, origin.name());
        mapping.sources = {{name, origin.column.name.span}};
        mapping.is_plain_copy = !is_parsed_on_its_way(column);
        Symbol& arriving = *target_.source;
        if (source.kind != NodeKind::procedure && source.object) {
            arriving.borrowed.push_back({static_cast<std::uint32_t>(arriving.columns.size()),
                                         object_name(source.object),
                                         std::string(is_fetched ? origin.fetched.text : origin.name())});
        }
        arriving.columns.push_back({name, origin.column.name.span, origin.column.type});
    }

    void add_source_key() {
        const Node* source = &node_;
        std::vector<Attribute*> matched = node_.writer.logical_key;
        for (; source != nullptr && keeps_rows_apart(*source); source = driver_of(*source)) {
            if (source->kind != NodeKind::table_comparison || source->inputs.empty()) continue;
            matched.clear();
            for (const Attribute& column : source->inputs[0].attributes) {
                if (column.column.is_key) matched.push_back(column.copied);
            }
        }
        if (source == nullptr || source->kind != NodeKind::source || source->outputs.empty()) return;
        if (matched.empty() && (!node_.writer.upserts || target_.behaviour.generates_key)) return;

        const absl::flat_hash_set<const Attribute*> in_match = ingredients_of(matched);
        absl::flat_hash_map<const Attribute*, std::size_t> indexes;
        for (const Attribute& column : source->outputs[0].attributes) {
            if (!column.column.is_key || column.is_pinned || in_match.contains(&column)) continue;
            indexes[&column] = target_.source_key.size();
            target_.source_key.push_back({source->object ? object_of(*source, file_) : Reference{},
                                          {std::string(column.name()), column.column.name.span}});
        }
        // A flow that names the columns that it matches on does not use the target's key.
        if (!matched.empty() || indexes.empty()) return;
        for (Attribute& column : node_.inputs[0].attributes) {
            for (const Attribute* ingredient : ingredients_of({&column})) {
                const auto entry = indexes.find(ingredient);
                if (entry != indexes.end()) target_.source_key[entry->second].targets.emplace_back(column.name());
            }
        }
    }

    Node& node_;
    const FileModel& file_;
    std::vector<const Node*> upstream_;
    LoadTarget target_;
    absl::flat_hash_map<std::string_view, const Attribute*> sources_;
};

}  // namespace

Symbol table_of(const Node& node, const FileModel& file) {
    Symbol table{
        .name = object_name(node.object), .where = file.at(node.object.span()), .traits = {.is_implied = true}};
    for (const Attribute& each : (node.kind == NodeKind::target ? node.inputs : node.outputs)[0].attributes) {
        const ColumnDefinition& column = each.column;
        table.columns.push_back({std::string(each.name()), column.name.span, column.type, column.is_key,
                                 column.is_not_null, column.has_default});
    }
    table.is_complete = !table.columns.empty();
    table.is_remote = node.kind == NodeKind::source;
    return table;
}

Load load_of(const Flow& flow, const ObjectName& name, const FileModel& file) {
    Load load{.name = name,
              .where = file.at(flow.name.span),
              .noun = flow.is_replication ? "replication task" : "flowgraph",
              .repeated_by = flow.is_replication ? RepeatedBy::schedules : RepeatedBy::code,
              .is_routine = true};
    Effects& effects = load.effects;
    for (Node* node : flow.ordered) {
        if (node->kind == NodeKind::unknown) effects.has_unknown_reads = effects.has_unknown_writes = true;
        if (!node->object) continue;
        const bool is_target = node->kind == NodeKind::target;
        (is_target                           ? effects.writes
         : node->kind == NodeKind::procedure ? effects.calls
                                             : effects.reads)
            .push_back(object_of(*node, file));
        // A draft has one finding: that it is unfinished.
        if (!is_target || flow.is_broken) continue;
        if (node->writer.mode == WriteMode::replace) effects.clears.push_back(object_of(*node, file));
        load.targets.push_back(TargetBuilder(*node, file).build());
    }
    return load;
}

}  // namespace loadlint::sdi

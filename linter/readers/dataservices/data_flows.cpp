#include "readers/dataservices/data_flows.h"

#include <unordered_set>

#include "model/load.h"
#include "source/text.h"

namespace loadlint::dataservices {
namespace {

using Views = std::unordered_set<std::string>;

/// The views whose rows have passed a node of this kind.
Views views_after(FlowNodeKind kind, const FlowDefinition& flow) {
    std::vector<const FlowNode*> pending;
    std::unordered_map<std::string, std::vector<const FlowNode*>> consumers;
    for (const FlowNode& node : flow.nodes) {
        if (node.kind == kind) pending.push_back(&node);
        for (const std::string& view : node.inputs) consumers[view].push_back(&node);
    }
    Views views;
    while (!pending.empty()) {
        const FlowNode& node = *pending.back();
        pending.pop_back();
        for (const std::string& view : node.outputs) {
            if (views.insert(view).second)
                pending.insert(pending.end(), consumers[view].begin(), consumers[view].end());
        }
    }
    return views;
}

bool is_for(const Configuration& target, const Configuration& datastore, bool with_version) {
    const auto names_version = [&](const Option& option) {
        return option.name.ends_with("_version") && option.value == target.database_version;
    };
    return equals_ignoring_case(target.database_type, datastore.options["database_type"].value) &&
           (!with_version || std::ranges::any_of(datastore.options.all, names_version));
}

/// A target keeps a configuration for every database that its datastore ever had. These may be the active one.
std::vector<const Options*> candidate_options(const FlowNode& target, const Datastore* datastore) {
    std::vector<const Options*> candidates;
    if (datastore != nullptr && !datastore->configurations.empty()) {
        const Configuration& active =
            *std::ranges::max_element(datastore->configurations, {}, &Configuration::is_default);
        for (const bool with_version : {true, false}) {
            for (const Configuration& each : target.configurations) {
                if (is_for(each, active, with_version)) candidates.push_back(&each.options);
            }
            if (!candidates.empty()) return candidates;
        }
    }
    for (const Configuration& each : target.configurations) candidates.push_back(&each.options);
    if (candidates.empty()) candidates.push_back(&target.options);
    return candidates;
}

bool empties_table(const Options& options, const FlowNode& target) {
    const auto truncates = [](const Option& option) {
        return contains(option.name, "bulk_ldr_mode") && is_one_of(lower(option.value), {"truncate", "replace"});
    };
    const bool loads_in_bulk = options.is_on("loader_bulk_load") || target.options.is_on("bulkloader");
    // The drop option stays set on a table that is no longer a template, and then does nothing.
    return lower(options["loader_load_choice"].value) == "replace" ||
           (options.is_on("loader_drop_and_create_table") && target.options.is_on("loader_template_table")) ||
           (loads_in_bulk && std::ranges::any_of(options.all, truncates));
}

WriteMode mode_of(const Options& options, const FlowNode& target) {
    const auto runs_first = [](const Option& option) {
        return option.name.starts_with("loader_pre_load") && !option.value.empty();
    };
    if (empties_table(options, target) || std::ranges::any_of(options.all, runs_first)) return WriteMode::replace;
    if (options.is_on("loader_auto_correct")) return WriteMode::upsert;
    const bool has_load_trigger = !options["loader_insert_map"].value.empty();
    const bool appends = lower(options["loader_load_choice"].value) == "append";
    return appends && !has_load_trigger ? WriteMode::append : WriteMode::unknown;
}

ds::TargetOptions target_options(const Options& options, const FlowNode& target, const FileModel& file) {
    const auto span_of = [&](std::string_view name) {
        return options[name].span.empty() ? target.span : options[name].span;
    };
    ds::TargetOptions result{
        .table = {target.table, file.at(target.span)},
        .datastore = target.datastore,
        .is_in_transaction = options.is_on("loader_transactional"),
        .transaction_span = span_of("loader_transactional"),
        .uses_overflow_file = options.is_on("use_overflow_file"),
    };
    if (result.uses_overflow_file) {
        result.overflow_file = options["loader_overflow_file"].value;
        result.overflow_span = span_of("loader_overflow_file");
    }
    for (const Option& option : options.all) {
        const bool is_command =
            option.name.starts_with("loader_pre_load") || option.name.starts_with("loader_post_load");
        if (is_command && !option.value.empty()) result.commands.push_back(option.value);
    }
    return result;
}

WriteBehaviour write_behaviour(const ds::TargetOptions& options) {
    return {
        .rerun_remedies = {"delete the last run's rows in a script or a pre-load command", "add a Table Comparison",
                           "tick \"Auto correct load\", \"Delete data from table before loading\" or \"Include in "
                           "transaction\""},
        .is_one_transaction = options.is_known && options.is_in_transaction,
        .overwrites_without_key = true,
        .is_mode_buried = true,
    };
}

class FlowReader {
public:
    FlowReader(const FlowDefinition& flow, const FileModel& file)
        : load{routine_name(flow.name), file.at(flow.name_span), "data flow", flow.effects, {}, RepeatedBy::code},
          details{load.name, load.where, flow.name},
          file_(file),
          compared_(views_after(FlowNodeKind::table_comparison, flow)),
          obscure_(views_after(FlowNodeKind::row_operation, flow)) {
        obscure_.merge(views_after(FlowNodeKind::unknown, flow));
    }

    void add_target(const FlowNode& target, const Datastore* datastore) {
        const std::vector<const Options*> candidates = candidate_options(target, datastore);
        const Options& active = *candidates.front();
        ds::TargetOptions options = target_options(active, target, file_);
        WriteMode mode = mode_of(active, target);
        for (const Options* candidate : List<const Options*>(candidates).subspan(1)) {
            const ds::TargetOptions other = target_options(*candidate, target, file_);
            if (mode_of(*candidate, target) != mode) mode = WriteMode::unknown;
            options.is_known &= other.is_in_transaction == options.is_in_transaction &&
                                other.uses_overflow_file == options.uses_overflow_file &&
                                other.overflow_file == options.overflow_file;
        }
        if (mode == WriteMode::append && is_fed_from(compared_, target)) mode = WriteMode::upsert;
        if (mode == WriteMode::append && (is_fed_from(obscure_, target) || !options.is_known))
            mode = WriteMode::unknown;

        load.effects.writes.push_back(options.table);
        if (mode == WriteMode::replace && empties_table(active, target)) load.effects.clears.push_back(options.table);
        const Span choice = active["loader_load_choice"].span;
        load.targets.push_back({
            .table = options.table,
            .extraction = Extraction::scripted,
            .mode = mode,
            .doubt = "the export does not show how; export it as XML, with its datastore",
            .mode_span = choice.empty() ? target.span : choice,
            .behaviour = write_behaviour(options),
            .fills_unmapped_columns = true,
        });
        details.targets.push_back(std::move(options));
    }

    Load load;
    ds::DataFlow details;

private:
    static bool is_fed_from(const Views& views, const FlowNode& target) {
        return std::ranges::any_of(target.inputs, [&](const std::string& view) { return views.contains(view); });
    }

    const FileModel& file_;
    /// Those behind a table comparison.
    Views compared_;
    /// Those behind a node that may turn inserts into updates or deletes.
    Views obscure_;
};

}  // namespace

void add_data_flow(const FlowDefinition& flow, const std::unordered_map<std::string, Datastore>& datastores,
                   FileModel& file) {
    FlowReader reader(flow, file);
    Effects& effects = reader.load.effects;
    for (const FlowNode& node : flow.nodes) {
        if (node.kind == FlowNodeKind::table_source || node.kind == FlowNodeKind::file_source)
            effects.reads.push_back({node.table, file.at(node.span)});
        effects.has_unknown_reads |= node.kind == FlowNodeKind::sql || node.kind == FlowNodeKind::unknown;
        effects.has_unknown_writes |= node.kind == FlowNodeKind::unknown;
        if (node.kind != FlowNodeKind::table_target) continue;
        const auto datastore = datastores.find(node.datastore);
        reader.add_target(node, datastore == datastores.end() ? nullptr : &datastore->second);
    }
    // A flow without a table target writes a file, or something else that is not followed.
    effects.has_unknown_writes |= effects.writes.empty();

    const auto changes_rows = [](const LoadTarget& target) { return target.mode != WriteMode::append; };
    file.facts.add(RoutineSummary{
        .name = reader.load.name,
        .where = reader.load.where,
        .effects = effects,
        .conduct = {.changes_rows = std::ranges::any_of(reader.load.targets, changes_rows)},
    });
    file.facts.add(reader.load);
    file.facts.add(reader.details);
}

}  // namespace loadlint::dataservices

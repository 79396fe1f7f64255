#include "analysis/bw/loads.h"

#include <map>
#include <set>

#include "analysis/bw/active_version.h"
#include "analysis/bw/dtps.h"
#include "analysis/bw/transformations.h"
#include "source/text.h"

namespace loadlint::bw {
namespace {

Extraction extraction_of(const Dtp& dtp) {
    // The error stack hands each record out once.
    if (dtp.update_mode == UpdateMode::delta || dtp.is_error_dtp()) return Extraction::delta;
    const DtpSettings* settings = dtp.document != nullptr        ? &dtp.document->settings
                                  : dtp.helper_output != nullptr ? &dtp.helper_output->settings
                                                                 : nullptr;
    // RSBKDTP alone does not show whether a filter moves.
    if (dtp.update_mode != UpdateMode::full || settings == nullptr) return Extraction::unknown;
    return settings->has_dynamic_filter ? Extraction::moving_window : Extraction::full;
}

/// A constant that is summed counts the loads, on purpose.
bool sums_amounts(const Transformation& transformation) {
    std::set<std::string_view> without_amounts;
    for (const FieldRule& rule : transformation.rules) {
        if (rule.kind == RuleKind::constant || rule.kind == RuleKind::initial || rule.kind == RuleKind::no_update) {
            without_amounts.insert(rule.targets.begin(), rule.targets.end());
        }
    }
    if (transformation.end_routine) {
        for (const std::string& field : transformation.end_routine->targets) without_amounts.erase(field);
    }
    return std::ranges::any_of(transformation.target_fields, [&](const SegmentField& field) {
        return field.aggregation == Aggregation::sum && !without_amounts.contains(field.name);
    });
}

WriteMode write_mode_of(const Dtp& dtp) {
    if (dtp.target_kind.is(TargetKind::cube)) return WriteMode::sum;
    if (dtp.target.type == "IOBJ") return WriteMode::upsert;
    const Transformation* last = dtp.last_transformation();
    // An inbound table keeps each request apart, which is its purpose.
    const bool keeps_requests = dtp.target_adso != nullptr && dtp.target_adso->type == AdsoType::staging_inbound_only;
    if (last == nullptr || keeps_requests || !is_one_of(dtp.target.type, {"ADSO", "ODSO"})) return WriteMode::unknown;
    if (sums_amounts(*last)) return WriteMode::sum;
    const auto is_unknown = [](const SegmentField& field) { return field.aggregation == Aggregation::unknown; };
    const bool is_shown = !last->target_fields.empty() && std::ranges::none_of(last->target_fields, is_unknown);
    return is_shown ? WriteMode::upsert : WriteMode::unknown;
}

Load load_of(const Dtp& dtp) {
    const Location where = dtp.document != nullptr ? dtp.document->where : dtp.where;
    Load load{{Product::bw, {}, dtp.name}, where, "DTP"};
    load.repeated_by = RepeatedBy::chains;
    if (!dtp.source.name.empty() && !dtp.is_error_dtp()) load.effects.reads.push_back({dtp.source.object(), where});
    load.effects.has_unknown_reads =
        dtp.source.name.empty() || std::ranges::any_of(dtp.transformations, &Transformation::has_routine);
    load.effects.has_unknown_writes = dtp.target.name.empty();
    if (dtp.target.name.empty()) return load;

    const Reference target{dtp.target.object(), where};
    const bool is_cube = dtp.target_kind.is(TargetKind::cube);
    const bool shows_extraction = dtp.document != nullptr && !dtp.document->extraction_span.empty();
    std::vector<std::string> remedies{"choose extraction mode Delta", "delete the last run's data first"};
    if (!is_cube) remedies.insert(remedies.begin() + 1, "choose the aggregation Overwrite");
    load.effects.writes.push_back(target);
    load.targets.push_back({
        .table = target,
        .extraction = extraction_of(dtp),
        .mode = write_mode_of(dtp),
        .doubt = "whether it sums a full load is not known; export the DTP, its transformation and its target",
        .mode_span = shows_extraction ? dtp.document->extraction_span : where.span,
        // A request becomes visible as a whole or not at all.
        .behaviour = {.rerun_remedies = std::move(remedies),
                      .is_one_transaction = true,
                      .overwrites_without_key = true},
        .fills_unmapped_columns = true,
    });
    return load;
}

std::vector<Mapping> mappings_of(const Transformation& transformation) {
    std::vector<Mapping> mappings;
    for (const FieldRule& rule : transformation.rules) {
        if (rule.kind == RuleKind::no_update) continue;
        Mapping mapping{.is_plain_copy = rule.kind == RuleKind::direct && rule.sources.size() == 1};
        for (const std::string& source : rule.sources) mapping.sources.push_back({source, rule.span});
        for (const std::string& target : rule.targets) {
            mapping.target = {target, rule.span};
            mappings.push_back(mapping);
        }
    }
    if (const auto& routine = transformation.end_routine) {
        for (const std::string& target : routine->targets) mappings.push_back({{target, routine->span}});
    }
    return mappings;
}

Symbol target_definition(const Transformation& transformation, const std::vector<Mapping>& mappings,
                         const Project& project) {
    const Location where = transformation.where;
    Symbol table{.name = transformation.target.object(), .where = where};
    std::map<std::string, std::size_t> places;
    const auto add = [&](const std::string& name, Span span, bool is_key) {
        // BW numbers the requests, packages and records itself.
        const bool is_technical = is_one_of(std::string_view(name).substr(name.starts_with('0') ? 1 : 0),
                                            {"REQTSN", "REQUEST", "DATAPAKID", "RECORD", "RECORDMODE"});
        const auto [place, is_new] = places.try_emplace(name, table.columns.size());
        if (is_new) table.columns.push_back({.name = name, .span = span, .has_default = is_technical});
        table.columns[place->second].is_key |= is_key && !is_technical;
    };
    for (const SegmentField& field : transformation.target_fields) add(field.name, field.span, field.is_key);
    // The tables list only the fields that have a rule.
    if (transformation.is_table_row) {
        for (const std::string& key : key_of_store(transformation.target, where.file, project)) {
            add(key, where.span, true);
        }
    }
    for (const Mapping& mapping : mappings) add(mapping.target.name, mapping.target.span, false);
    return table;
}

/// In a cube or a data mart every characteristic counts as a key, and most loads leave some empty.
bool needs_whole_key(const Transformation& transformation, const Project& project) {
    if (!is_one_of(transformation.target.type, {"ADSO", "ODSO", "IOBJ"})) return false;
    const auto store = resolve_active<Adso>(project, transformation.target.object(), transformation.where.file);
    return !store || store->type != AdsoType::data_mart;
}

Load load_of(const Transformation& transformation, const Project& project) {
    const auto& end_routine = transformation.end_routine;
    const bool hides_mappings = !transformation.shows_all_rules || transformation.expert_routine ||
                                (end_routine && end_routine->targets.empty());
    std::vector<Mapping> mappings = mappings_of(transformation);
    Symbol definition = target_definition(transformation, mappings, project);
    Load load{transformation.name, transformation.where, "transformation"};
    load.targets.push_back({
        .table = {transformation.target.object(), transformation.where},
        // How often rows arrive is up to the DTP, whose load is the one to judge.
        .extraction = Extraction::delta,
        .mode = WriteMode::upsert,
        .mode_span = transformation.where.span,
        .behaviour = {.is_one_transaction = true, .stores_initial_values = true, .has_untyped_source = true},
        .definition = std::move(definition),
        .mappings = std::move(mappings),
        .fills_unmapped_columns = hides_mappings,
    });
    return load;
}

}  // namespace

std::vector<Load> joined_loads(const Project& project) {
    std::vector<Load> loads;
    for (const Dtp& dtp : project.analysis<Dtps>().all) loads.push_back(load_of(dtp));
    for (const Transformation& fact : project.all<Transformation>()) {
        if (fact.version.is_draft() || !needs_whole_key(fact, project)) continue;
        Load load = load_of(project.analysis<Transformations>().completed(fact), project);
        if (load.targets.front().definition->has_key()) loads.push_back(std::move(load));
    }
    return loads;
}

}  // namespace loadlint::bw

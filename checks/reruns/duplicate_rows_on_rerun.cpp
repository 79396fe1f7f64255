#include <fmt/format.h>

#include "analysis/effects/project_effects.h"
#include "analysis/effects/summaries.h"
#include "analysis/loads/target_columns.h"
#include "analysis/loads_of_all_products.h"
#include "analysis/reruns/chain_runs.h"
#include "analysis/reruns/job_runs.h"
#include "analysis/reruns/upserts.h"
#include "analysis/schedules/effective_schedules.h"
#include "checks/rule.h"
#include "semantic/symbol_index.h"

namespace loadlint::checks::duplicate_rows_on_rerun {
namespace {

using reruns::CleanUp;

enum class Key : std::uint8_t { unknown, none, some };

Key key_of(const LoadTarget& target, const Project& project) {
    const std::vector<const Symbol*> tables = definitions_of(target, project);
    if (std::ranges::any_of(tables, &Symbol::has_key)) return Key::some;
    return std::ranges::any_of(tables, &Symbol::is_complete) ? Key::none : Key::unknown;
}

/// One way in which a load gets run.
struct Start {
    std::optional<Related> place;
    CleanUp clean_up;
    /// How messages call the load, if that is more than its name.
    std::string path;
};

/// What a second run does to one target.
struct Harm {
    Level level = Level::warning;
    /// Follows the load's name.
    std::string text;
    std::string help;
};

/// A name is only a hint, so it lowers the finding and does not hide it.
void allow_for_log(const LoadTarget& target, Harm& harm) {
    if (!reruns::is_log_table(target.table.name.name)) return;
    harm.level = Level::note;
    harm.help = "if the table is a log, add an [[ignore]]; else " + harm.help;
}

/// Reports the first start that does no clean-up.
void report_unless_cleaned(const Load& load, const LoadTarget& target, const std::vector<Start>& starts,
                           const Harm& harm, Report& report) {
    const auto is_bare = [](const Start& start) { return !start.clean_up.is_done && start.clean_up.doubt.empty(); };
    auto start = std::ranges::find_if(starts, is_bare);
    if (start == starts.end())
        start = std::ranges::find_if(starts, [](const Start& each) { return !each.clean_up.is_done; });
    if (start == starts.end()) return;
    const std::string table = target.table.name.qualified();
    if (!start->clean_up.doubt.empty()) {
        return report.not_checked(target.table.where, load.name.name,
                                  fmt::format("it adds to {}, but {}", table, start->clean_up.doubt));
    }
    // A Data Services target is a hundred lines of options, so the one option is a related place.
    const bool is_at_table = load.name.product == Product::data_services || target.mode_span.empty();
    const Location mode{load.where.file, target.mode_span};
    Finding finding{
        .where = is_at_table ? target.table.where : mode,
        .object = load.name.name,
        .message = fmt::format("{} {}", start->path.empty() ? load.name.name : start->path, harm.text),
        .help = harm.help,
        .construct = table,
        .level = harm.level,
    };
    if (mode != finding.where && !mode.span.empty()) finding.related.push_back({mode, "appends"});
    if (start->place) finding.related.push_back(*start->place);
    report.add(std::move(finding));
}

// Data Services.

bool reads_target(const Load& load, const LoadTarget& target) {
    return std::ranges::find(load.effects.reads, target.table.name, &Reference::name) != load.effects.reads.end();
}

Harm harm_in_job(const LoadTarget& target, Key key, bool is_in_job) {
    return {
        .level = key == Key::some || !is_in_job ? Level::note : Level::warning,
        .text = fmt::format("appends to {} and commits as it goes, so a rerun after a failure {}{}",
                            target.table.name.qualified(),
                            key == Key::some ? "meets the keys that are already loaded" : "loads rows twice",
                            is_in_job ? "" : ", unless its job, which is not in the project, deletes them first"),
        .help =
            "delete the last run's rows in a script or a pre-load command, add a Table Comparison, or tick \"Auto "
            "correct load\", \"Delete data from table before loading\" or \"Include in transaction\"",
    };
}

void check_data_flow(const Load& load, const Project& project, Report& report) {
    const std::vector<const ds::DataFlow*> flows = project.nearest<ds::DataFlow>(load.name, load.where.file);
    const auto flow = std::ranges::find(flows, load.where, &ds::DataFlow::where);
    for (std::size_t index = 0; flow != flows.end() && index < load.targets.size(); ++index) {
        const LoadTarget& target = load.targets[index];
        const bool may_append = target.mode == WriteMode::append || target.mode == WriteMode::unknown;
        if (!may_append || target.is_one_transaction) continue;
        std::vector<Start> starts;
        bool is_in_job = false;
        for (const reruns::FlowRun* run : project.analysis<reruns::JobRuns>().of(**flow)) {
            Start& start = starts.emplace_back(Start{.clean_up = run->clean_ups[index], .path = run->path});
            if (run->root != nullptr) start.place = {run->call, "no step before this call deletes from the table"};
            if (target.mode == WriteMode::unknown) {
                start.clean_up.doubt = "the export does not show how; export it as XML, with its datastore";
            } else if (reads_target(load, target)) {
                start.clean_up.doubt = "it also reads that table, and may leave out the rows that are already there";
            }
            is_in_job |= run->is_in_job();
        }
        Harm harm = harm_in_job(target, key_of(target, project), is_in_job);
        allow_for_log(target, harm);
        report_unless_cleaned(load, target, starts, harm, report);
    }
}

// Datasphere and BW.

/// Finds the chains and schedules that run a load.
class Starters {
public:
    explicit Starters(const Project& project) : project_(project) {}

    std::vector<Start> starts_of(const Load& load, const LoadTarget& target) {
        if (!chains_) link();
        std::vector<Start> starts;
        for (const reruns::ChainRun& run : chains_->of(load)) {
            const Related place{place_of(*run.chain, run.node),
                                fmt::format("{} runs it, and empties nothing first", run.chain->name.name)};
            starts.push_back({place, chains_->clean_up(run, target.table.name)});
        }
        for (const EffectiveSchedule* each : schedules_[load.name.name]) {
            if (each->schedule.name.may_be(load.name) && each->viewpoint.sees(load.where.file, project_))
                starts.push_back({Related{each->schedule.where, "its schedule"}});
        }
        return starts;
    }

private:
    /// Not before some load can do harm.
    void link() {
        chains_.emplace(project_);
        for (const EffectiveSchedule& each : project_.analysis<EffectiveSchedules>().all) {
            if (each.is_active()) schedules_[each.schedule.name.name].push_back(&each);
        }
    }

    const Project& project_;
    std::optional<reruns::ChainRuns> chains_;
    /// The active ones, by the name of what they run.
    std::unordered_map<std::string_view, std::vector<const EffectiveSchedule*>> schedules_;
};

std::string remedies(const LoadTarget& target, Key key) {
    return fmt::format("{}{}empty the table in an earlier task of the chain",
                       key == Key::none && target.mode == WriteMode::upsert ? "give the table a key, " : "",
                       target.rerun_remedy.empty() ? "or " : fmt::format("choose {}, or ", target.rerun_remedy));
}

/// Nothing if a second run is safe.
std::optional<Harm> harm_in_datasphere(const LoadTarget& target, Key key) {
    const bool overwrites = target.mode != WriteMode::append && key == Key::some;
    if (overwrites && target.delta.keeper != DeltaKeeper::source_system) return std::nullopt;
    const std::string& table = target.table.name.name;
    const std::string help = remedies(target, key);
    if (target.mode == WriteMode::append) {
        const std::string_view result = key == Key::some ? "fails on duplicate keys" : "loads every row again";
        return Harm{Level::warning, fmt::format("appends all its rows to {}, so a second run {}", table, result), help};
    }
    if (key != Key::some) {
        return Harm{
            Level::warning,
            fmt::format("writes all its rows to {}, which has no key to overwrite by, so every run adds another copy",
                        table),
            help};
    }
    return Harm{
        Level::note,
        fmt::format("repeats an initial load of {} without emptying it, so rows that are deleted at the source stay",
                    table),
        help};
}

void check_datasphere(const Load& load, const LoadTarget& target, const Project& project, Starters& starters,
                      Report& report) {
    if (target.extraction != Extraction::full) return;
    if (target.mode != WriteMode::append && target.mode != WriteMode::upsert) return;
    // An initial load is meant to run once, unless something repeats it.
    const bool is_initial_load = target.delta.keeper == DeltaKeeper::source_system;
    if (is_initial_load && !target.can_be_emptied) return;
    const Key key = key_of(target, project);
    std::optional<Harm> harm = harm_in_datasphere(target, key);
    if (!harm) return;
    if (target.mode == WriteMode::upsert) allow_for_log(target, *harm);
    std::vector<Start> starts = starters.starts_of(load, target);
    if (starts.empty() && !is_initial_load) starts.emplace_back();
    if (key == Key::unknown && target.mode == WriteMode::upsert) {
        for (Start& start : starts) start.clean_up.doubt = "whether that has a key is not known; export the table";
    }
    report_unless_cleaned(load, target, starts, *harm, report);
}

bool has_process_chains(const Project& project) {
    return std::ranges::any_of(project.all<Chain>(), [](const Chain& chain) {
        return chain.name.product == Product::bw && chain.has_topology;
    });
}

void check_dtp(const Load& load, const LoadTarget& target, const Project& project, Starters& starters, Report& report) {
    const bool may_sum = target.mode == WriteMode::sum || target.mode == WriteMode::unknown;
    const bool may_be_full = target.extraction == Extraction::full || target.extraction == Extraction::unknown;
    if (!may_sum || !may_be_full) return;
    Harm harm{Level::warning,
              fmt::format("makes a full load into {}, which sums its amounts, so every run adds them again",
                          target.table.name.name),
              fmt::format("choose {}; or delete the last run's data first", target.rerun_remedy)};
    std::vector<Start> starts = starters.starts_of(load, target);
    if (target.mode == WriteMode::unknown || target.extraction == Extraction::unknown) {
        for (Start& start : starts) {
            start.clean_up.doubt =
                "whether it sums a full load is not known; export the DTP, its transformation and its target";
        }
    } else if (starts.empty() && !has_process_chains(project)) {
        // It may be a one-off, as it is taken to be where there are chains and none runs it.
        harm.level = Level::note;
        starts.emplace_back();
    }
    report_unless_cleaned(load, target, starts, harm, report);
}

// SQLScript.

bool is_emptied_by_callee(const reruns::UpsertFromQuery& upsert, const Project& project) {
    const auto routine = project.resolve<RoutineSummary>(upsert.routine, upsert.table.where.file);
    if (!routine) return false;
    const Reach reach =
        project.analysis<ProjectEffects>().reach(Effects{.calls = routine->effects.calls}, routine->name);
    return std::ranges::any_of(reach.clears, [&](const ObjectName& table) { return table.may_be(upsert.table.name); });
}

void check_upsert(const reruns::UpsertFromQuery& upsert, const Project& project, Report& report) {
    const auto& [name, where] = upsert.table;
    const Resolution table = project.symbols().resolve(name, kinds::table_type, where.file);
    if (table && (table->has_key() || table->kind != SymbolKind::table)) return;
    if (!table || !table->is_complete || table->traits.is_altered) {
        return report.not_checked(
            where, upsert.title,
            fmt::format("UPSERT needs a primary key, and the project does not show whether {} has one",
                        name.qualified()));
    }
    if (is_emptied_by_callee(upsert, project)) return;
    report.add({
        .where = where,
        .object = upsert.title,
        .message = fmt::format("{} upserts into {}, which has no primary key, so every run only inserts", upsert.title,
                               name.qualified()),
        .help = "give the table a primary key, or use MERGE INTO with a condition",
        .construct = name.qualified(),
        .related = {{table->where, "defined without a key"}},
    });
}

void check(const Project& project, Report& report) {
    Starters starters(project);
    for (const Load& load : project.analysis<LoadsOfAllProducts>().all) {
        if (load.name.product == Product::data_services) check_data_flow(load, project, report);
        for (const LoadTarget& target : load.targets) {
            if (load.name.product == Product::datasphere) check_datasphere(load, target, project, starters, report);
            if (load.name.product == Product::bw) check_dtp(load, target, project, starters, report);
        }
    }
    for (const auto& upsert : project.all<reruns::UpsertFromQuery>()) check_upsert(upsert, project, report);
}

}  // namespace

extern const Rule rule{
    .collectors = {collect_summaries, reruns::collect_outlines, reruns::collect_upserts},
    .check_project = check,
};

}  // namespace loadlint::checks::duplicate_rows_on_rerun

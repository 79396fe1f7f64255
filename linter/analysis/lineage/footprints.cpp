#include "analysis/lineage/footprints.h"

#include <fmt/format.h>

#include "analysis/chains/chain_graph.h"
#include "analysis/chains/nesting.h"
#include "analysis/effects/project_effects.h"
#include "analysis/loads_of_all_products.h"

namespace loadlint {
namespace {

void set_once(std::string& reason, const std::string& found) {
    if (reason.empty()) reason = found;
}

void mark_unknown(Footprint& footprint, const std::string& reason) {
    set_once(footprint.unknown_reads, reason);
    set_once(footprint.unknown_writes, reason);
}

std::string absence_of(const ObjectName& name, bool is_ambiguous) {
    return is_ambiguous
               ? fmt::format("the project has copies of {} that differ; keep one, or give each a [[scope]]", name.name)
               : fmt::format("{} is not in the project; export it", name.name);
}

void include(Footprint& whole, const Footprint& part) {
    for (const auto set : {&Footprint::reads, &Footprint::writes, &Footprint::clears, &Footprint::fills,
                           &Footprint::activates, &Footprint::runs}) {
        (whole.*set).add(part.*set);
    }
    for (const auto reason : {&Footprint::unknown_reads, &Footprint::unknown_writes, &Footprint::unknown_activations})
        set_once(whole.*reason, part.*reason);
}

Footprint unknown_chain(const std::string& reason) {
    return {.unknown_reads = reason, .unknown_writes = reason, .unknown_activations = reason};
}

Footprint nested_too_deep(const Chain& chain) {
    return unknown_chain(
        fmt::format("{} runs itself, or is nested more than {} deep", chain.name.name, deepest_chain_nesting));
}

ObjectName owned(ObjectName name, const std::string& owner) {
    if (name.owner.empty()) name.owner = owner;
    return name;
}

template <class Fact>
std::optional<FileId> file_with(const ObjectName& name, Viewpoint from, const Project& project) {
    const auto found = project.analysis<SeenByName<Fact>>().nearest(name, from, [](const Fact&) { return true; });
    if (found.empty()) return std::nullopt;
    // Equally near copies stay so for the look-up that follows, if it can start from the schedule.
    const FileId file = found.front()->where.file;
    return found.size() > 1 && project.in_one_scope(from.file, file) ? from.file : file;
}

}  // namespace

NameId Footprints::id_of(const ObjectName& name, const std::string& owner) const {
    return names_.id_of(owned(name, owner));
}

const Footprint& Footprints::keep(Footprint footprint) const {
    for (NameSet* set : {&footprint.reads, &footprint.writes, &footprint.clears, &footprint.fills, &footprint.activates,
                         &footprint.runs}) {
        set->settle();
    }
    return kept_.emplace_back(std::move(footprint));
}

void Footprints::add_effects(Footprint& footprint, const Effects& effects, const ObjectName& task) const {
    const Reach reach = project_.analysis<ProjectEffects>().reach(effects, task);
    for (const ObjectName& table : reach.reads) footprint.reads.add(id_of(table, task.owner));
    for (const ObjectName& table : reach.clears) footprint.clears.add(id_of(table, task.owner));
    for (const ObjectName& table : reach.writes) {
        footprint.writes.add(id_of(table, task.owner));
        footprint.fills.add(id_of(table, task.owner));
    }
    if (!reach.unresolved.empty()) {
        const Unresolved& missing = *reach.unresolved.begin();
        set_once(footprint.unknown_reads, absence_of(missing.name, missing.is_ambiguous));
        if (!effects.calls.empty()) set_once(footprint.unknown_writes, absence_of(missing.name, missing.is_ambiguous));
    }
    if (reach.has_unknown_reads)
        set_once(footprint.unknown_reads, fmt::format("the files do not show all that {} reads", task.name));
    if (reach.has_unknown_writes)
        set_once(footprint.unknown_writes, fmt::format("the files do not show all that {} writes", task.name));
}

const Footprint& Footprints::of_load(const Load& load, const std::string& owner) const {
    const Footprint*& known = known_[{&load, owner}];
    if (known != nullptr) return *known;
    Footprint footprint{.load = &load};
    footprint.runs.add(id_of(load.name, owner));
    add_effects(footprint, load.effects, owned(load.name, owner));
    const auto only_deletes = [](const LoadTarget& target) { return target.mode == WriteMode::remove; };
    if (!load.targets.empty() && std::ranges::all_of(load.targets, only_deletes)) footprint.fills = {};
    return *(known = &keep(std::move(footprint)));
}

void Footprints::add_snapshot(Footprint& footprint, const ObjectName& name, FileId from) const {
    footprint.writes.add(id_of(name, {}));
    footprint.fills.add(id_of(name, {}));
    const auto view = project_.resolve<RoutineSummary>(name, from);
    if (view) return add_effects(footprint, view->effects, name);
    // A remote table is defined, and reads nothing here.
    const auto table = project_.resolve<Table>(name, from);
    if (!table || table->kind == TableKind::view) footprint.unknown_reads = absence_of(name, view.is_ambiguous);
}

const Footprint& Footprints::of_object(const ObjectName& name, TaskKind kind, FileId from) const {
    Footprint footprint;
    if (kind == TaskKind::load) {
        const Resolved<Load> load = project_.analysis<LoadsOfAllProducts>().resolve(name, from);
        if (load) return of_load(*load, name.owner);
        mark_unknown(footprint, absence_of(name, load.is_ambiguous));
    } else if (kind == TaskKind::chain) {
        const Resolved<Chain> chain = resolve_chain(project_, name, from);
        if (chain) return of(*chain, name.owner);
        footprint = unknown_chain(absence_of(name, chain.is_ambiguous));
    } else if (kind == TaskKind::snapshot) {
        add_snapshot(footprint, name, from);
    } else if (kind == TaskKind::clear) {
        footprint.writes.add(id_of(name, {}));
        footprint.clears.add(id_of(name, {}));
    } else if (kind == TaskKind::routine && project_.resolve<RoutineSummary>(name, from)) {
        add_effects(footprint, {.calls = {{name, {from}}}}, name);
    } else if (kind != TaskKind::housekeeping) {
        mark_unknown(footprint, fmt::format("the files do not show what {} reads and writes",
                                            name.name.empty() ? "one of its tasks" : name.name));
    }
    if (!name.name.empty()) footprint.runs.add(names_.id_of(name));
    return keep(std::move(footprint));
}

const Footprint& Footprints::of(const ChainNode& node, const Chain& chain, const std::string& owner) const {
    const Footprint*& known = known_[{&node, owner}];
    if (known != nullptr) return *known;
    const ObjectName name = owned(node.object, owner);
    Footprint footprint;
    if (node.task.kind == TaskKind::activation) {
        for (const Reference& table : node.effects.writes) footprint.activates.add(id_of(table.name, owner));
        if (node.effects.has_unknown_writes || footprint.activates.empty()) {
            footprint.unknown_activations =
                fmt::format("the export of {} does not show what {} activates", chain.name.name, title_of(node));
        }
    } else if (!node.effects.writes.empty() || !node.effects.calls.empty()) {
        add_effects(footprint, node.effects, name);
        if (node.task.kind == TaskKind::clear) footprint.fills = {};
    } else {
        return *(known = &of_object(name, node.task.kind, chain.where.file));
    }
    return *(known = &keep(std::move(footprint)));
}

const Footprint& Footprints::of(const Chain& chain, const std::string& owner) const {
    const Footprint*& known = known_[{&chain, owner}];
    if (known != nullptr) return *known;
    if (depth_ == deepest_chain_nesting) return keep(nested_too_deep(chain));
    // What the chain's own tasks get, should they lead back here.
    known = &keep(nested_too_deep(chain));

    Footprint whole;
    whole.runs.add(id_of(chain.name, owner));
    ++depth_;
    for (const ChainNode& node : chain.nodes) {
        if (node.kind != NodeKind::task || node.is_skipped) continue;
        const Footprint& part = of(node, chain, owner);
        // Without a bound, a tower of chains would take memory by the square of its height.
        const bool is_too_deep = part.height == deepest_chain_nesting;
        include(whole, is_too_deep ? *known : part);
        if (!is_too_deep) whole.height = std::max(whole.height, part.height + 1);
    }
    --depth_;
    return *(known = &keep(std::move(whole)));
}

FileId Footprints::home_of(const ObjectName& name, Viewpoint from) const {
    if (const auto file = file_with<Chain>(name, from, project_)) return *file;
    if (const auto file = file_with<Runnable>(name, from, project_)) return *file;
    return file_with<RoutineSummary>(name, from, project_).value_or(from.system);
}

/// For a schedule that does not say.
TaskKind Footprints::kind_of(const ObjectName& name, FileId from) const {
    if (!project_.nearest<Chain>(name, from).empty()) return TaskKind::chain;
    const auto summary = project_.resolve<RoutineSummary>(name, from);
    const bool is_load = static_cast<bool>(project_.analysis<LoadsOfAllProducts>().resolve(name, from));
    return is_load || !summary ? TaskKind::load : summary->is_view ? TaskKind::snapshot : TaskKind::routine;
}

const Footprint& Footprints::of(const Schedule& schedule, Viewpoint from) const {
    const Footprint*& known = known_[{&schedule, {}}];
    if (known != nullptr) return *known;
    const auto of_named = [&](const ObjectName& name, TaskKind kind) -> const Footprint& {
        const FileId home = home_of(name, from);
        return of_object(name, kind == TaskKind::unknown ? kind_of(name, home) : kind, home);
    };
    if (schedule.calls.empty()) return *(known = &of_named(schedule.name, schedule.task.kind));
    Footprint whole;
    for (const Reference& call : schedule.calls) {
        // One ABAP program serves many jobs, each with a variant of its own.
        if (call.name.product == Product::abap) continue;
        const bool is_of_same_product = call.name.product == schedule.name.product;
        include(whole, of_named(is_of_same_product ? owned(call.name, schedule.name.owner) : call.name, {}));
    }
    return *(known = &keep(std::move(whole)));
}

}  // namespace loadlint

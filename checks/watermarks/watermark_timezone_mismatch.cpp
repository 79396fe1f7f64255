#include <fmt/format.h>

#include <map>

#include "analysis/effects/summaries.h"
#include "analysis/zones/collect/collect.h"
#include "analysis/zones/link/mismatches.h"
#include "checks/rule.h"
#include "model/products.h"
#include "source/text.h"

namespace loadlint::checks::watermark_timezone_mismatch {
namespace {

using zones::Match;
using zones::Tag;
using zones::UseKind;

bool is_configured(const Tag& tag) {
    return tag.origin->slot != nullptr && tag.origin->slot->declaration == nullptr;
}

/// "UTC", or "UTC according to loadlint.toml", which has no place that could be shown.
std::string zone_of(const Tag& tag) {
    return tag.zone->text() + (is_configured(tag) ? " according to loadlint.toml" : "");
}

/// The function that gave a value its zone. `origin` is a node of a file.
std::string_view function_of(const zones::Vertex& origin) {
    return origin.file->names[origin.node->as<zones::nodes::Source>().function];
}

void add_related(Finding& finding, Location where, std::string message) {
    const bool is_in_view = where.file == finding.where.file && finding.where.span.contains(where.span);
    if (is_in_view || std::ranges::find(finding.related, where, &Related::where) != finding.related.end()) return;
    finding.related.push_back({where, std::move(message)});
}

/// Shows where a value got its zone, and the last write or argument on its way.
void explain(const Tag& tag, Finding& finding) {
    const zones::Vertex& origin = *tag.origin;
    std::optional<Related> source;
    if (origin.node != nullptr) {
        source = {{origin.file->file, origin.node->span},
                  fmt::format("{} gives {}", function_of(origin), tag.zone->text())};
    } else if (const ColumnZone* declaration = origin.slot->declaration) {
        source = {declaration->where, declaration->reason};
    }
    if (tag.store != nullptr) {
        const Location where = tag.store->where();
        const bool is_argument = tag.slot->kind == zones::NodeKind::input;
        add_related(
            finding, where,
            fmt::format("{} {} {}", tag.slot->title(), is_argument ? "is passed" : "is written in", tag.zone->text()));
        if (source && source->where.file == where.file && where.span.contains(source->where.span)) return;
    }
    if (source) add_related(finding, source->where, source->message);
}

bool involves_server(const Tag& a, const Tag& b) {
    return a.zone->is_server_local() || (b.zone != nullptr && b.zone->is_server_local());
}

std::string with_server_hint(std::string help, const Tag& a, const Tag& b) {
    if (involves_server(a, b)) help += "; if the server runs in UTC, say so with `server-time-zone` in loadlint.toml";
    return help;
}

std::string remedy(const zones::LinkedFile& file, std::string_view what) {
    const ProductTraits traits = traits_of(file.product);
    return fmt::format("use {} throughout, or convert {} with {}", traits.utc_clock, what, traits.zone_conversions);
}

std::string reason_for(Match match, const Tag& a, const Tag& b) {
    const std::string zones = fmt::format("{} meets {}", a.zone->text(), b.zone->text());
    const std::string_view cause = match == Match::shift_unsettled ? " after hours were added by hand" : "";
    return zones + std::string(cause) +
           (involves_server(a, b) ? "; set `server-time-zone` in loadlint.toml"
                                  : "; name both zones as the zone database does, such as Europe/Berlin");
}

void describe_conversion(const zones::UseMismatch& mismatch, Finding& finding) {
    const auto& [file, use, match, value, expected] = mismatch;
    const std::string_view name = file->names[use->left.label];
    const std::string_view function = file->names[use->right.label];
    if (use->kind == UseKind::to_utc && value.zone->is_utc()) {
        finding.message =
            fmt::format("{} converts {} to UTC, but it is already in {}", finding.object, name, zone_of(value));
        finding.help = fmt::format("remove this {}, or give it the value from before the first conversion", function);
        return;
    }
    finding.message = fmt::format("{} converts {} from {}, but it is in {}", finding.object, name,
                                  expected.zone->text(), zone_of(value));
    finding.help =
        use->kind == UseKind::to_utc
            ? fmt::format("give {} the zone that the value is in", function)
            : with_server_hint(fmt::format("remove this {}, or give it a UTC value", function), value, expected);
}

void report_use(const zones::UseMismatch& mismatch, Report& report) {
    const auto& [file, use, match, left, right] = mismatch;
    Finding finding{.where = {file->file, use->span}, .object = std::string(file->names[use->object])};
    if (match != Match::differ) {
        return report.not_checked(finding.where, finding.object, reason_for(match, left, right));
    }
    const std::string_view left_name = file->names[use->left.label];
    const std::string_view right_name = file->names[use->right.label];
    finding.construct = fmt::format("{} against {}", left_name, right_name);
    explain(left, finding);
    if (use->kind == UseKind::to_utc || use->kind == UseKind::from_utc) {
        describe_conversion(mismatch, finding);
    } else {
        const bool is_difference = use->kind == UseKind::difference;
        finding.message = fmt::format("{} {} {} ({}) {} {} ({})", finding.object,
                                      is_difference ? "takes the time between" : "compares", left_name, zone_of(left),
                                      is_difference ? "and" : "with", right_name, zone_of(right));
        finding.help = with_server_hint(remedy(*file, "one side"), left, right);
        explain(right, finding);
    }
    report.add(std::move(finding));
}

void report_store(const zones::StoreMismatch& mismatch, Report& report) {
    const auto& [slot, match, store, stored, other, expected] = mismatch;
    Finding finding{.where = store->where(), .object = std::string(store->object()), .construct = slot->title()};
    if (match != Match::differ) {
        return report.not_checked(finding.where, finding.object, reason_for(match, stored, expected));
    }
    const std::string rest = other == nullptr ? fmt::format("which is in {}", zone_of(expected))
                             : other->object() == store->object()
                                 ? fmt::format("and also {}", zone_of(expected))
                                 : fmt::format("while {} writes {}", other->object(), zone_of(expected));
    finding.message =
        fmt::format("{} {} {} to {}, {}", finding.object, slot->kind == zones::NodeKind::input ? "passes" : "writes",
                    zone_of(stored), slot->title(), rest);
    finding.help = with_server_hint(remedy(*store->file, "the value"), stored, expected);
    explain(stored, finding);
    if (other != nullptr)
        add_related(finding, other->where(), fmt::format("written in {} here", expected.zone->text()));
    explain(expected, finding);
    report.add(std::move(finding));
}

/// The server's clock meets UTC, which is right if the server runs in UTC.
bool is_settled_by_utc_server(Match match, const Tag& a, const Tag& b) {
    const auto is_clock = [](const Tag& tag) {
        if (!tag.zone->is_server_local() || tag.origin->node == nullptr) return false;
        return !contains(upper(function_of(*tag.origin)), "LOCAL");
    };
    return match == Match::differ && b.zone != nullptr &&
           ((is_clock(a) && b.zone->is_utc()) || (is_clock(b) && a.zone->is_utc()));
}

/// How the code of one scope deals with a server whose zone is not configured.
struct ServerHabit {
    /// It converts the server's clock from UTC, and so says what it takes the server for.
    const zones::UseMismatch* first_conversion = nullptr;
    std::size_t conversions = 0;
    /// The clock is compared or stored with UTC, which may be a slip.
    std::size_t mixtures = 0;

    bool takes_server_for_utc() const { return conversions > mixtures; }
};

bool converts_from_utc(const zones::UseMismatch& mismatch) {
    return mismatch.use->kind == UseKind::from_utc &&
           is_settled_by_utc_server(mismatch.match, mismatch.left, mismatch.right);
}

void check(const Project& project, Report& report) {
    const zones::Tags tags(project);
    const std::vector<zones::UseMismatch> uses = zones::use_mismatches(tags);
    const std::vector<zones::StoreMismatch> stores = zones::store_mismatches(tags);
    std::map<ScopeId, ServerHabit> habits;
    const auto habit_in = [&](const zones::LinkedFile* file) -> ServerHabit& {
        return habits[project.file(file->file).scope];
    };
    for (const zones::UseMismatch& use : uses) {
        ServerHabit& habit = habit_in(use.file);
        if (converts_from_utc(use)) {
            if (habit.conversions++ == 0) habit.first_conversion = &use;
        } else if (is_settled_by_utc_server(use.match, use.left, use.right)) {
            ++habit.mixtures;
        }
    }
    for (const zones::StoreMismatch& store : stores) {
        if (is_settled_by_utc_server(store.match, store.stored, store.expected)) ++habit_in(store.store->file).mixtures;
    }

    for (const zones::UseMismatch& use : uses) {
        const bool is_habit =
            habit_in(use.file).takes_server_for_utc() && is_settled_by_utc_server(use.match, use.left, use.right);
        if (!is_habit && !converts_from_utc(use)) report_use(use, report);
    }
    for (const zones::StoreMismatch& store : stores) {
        const bool is_habit = habit_in(store.store->file).takes_server_for_utc() &&
                              is_settled_by_utc_server(store.match, store.stored, store.expected);
        if (!is_habit) report_store(store, report);
    }
    for (const auto& [scope, habit] : habits) {
        if (habit.conversions == 0) continue;
        const zones::UseMismatch& first = *habit.first_conversion;
        const std::size_t places = habit.conversions + (habit.takes_server_for_utc() ? habit.mixtures : 0);
        report.not_checked(
            {first.file->file, first.use->span}, std::string(first.file->names[first.use->object]),
            fmt::format("the server's clock is taken for UTC in {}; set `server-time-zone` in loadlint.toml",
                        counted(places, "place")));
    }
}

}  // namespace

extern const Rule rule{.level = Level::warning,
                       .collectors = {collect_summaries, zones::collect},
                       .check_project = check,
                       .needs = {Input::job_code}};

}  // namespace loadlint::checks::watermark_timezone_mismatch

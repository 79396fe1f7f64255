#include "ide/hover/hover.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "ide/hover/cron_words.h"
#include "ide/hover/value_zone.h"
#include "ide/names/spelling.h"
#include "source/text.h"

namespace loadlint::ide {
namespace {

std::optional<Hover> cron_hover(const CronTiming& timing, const std::string& zone_name, Instant now) {
    const std::variant<Cron, CronFault> parsed = parse_cron(timing.text, timing.dialect);
    const Cron* cron = std::get_if<Cron>(&parsed);
    if (cron == nullptr) return std::nullopt;
    Hover hover{timing.span, "", {in_words(*cron) + "."}};
    if (cron->has_two_readings())
        hover.notes.emplace_back("It may also start on the days that fit only the day or only the weekday.");

    const std::optional<TimeZone> zone = TimeZone::named(zone_name.empty() ? "UTC" : zone_name);
    if (!zone) return hover;
    // Far enough to reach a 29 February.
    constexpr std::chrono::years horizon(9);
    std::vector<std::string> starts;
    for (const Instant start : cron->starts(*zone, now, now + horizon, 3))
        starts.push_back(date_and_time(zone->wall_clock_at(start)));
    if (starts.empty()) return hover;
    hover.notes.push_back(fmt::format(
        "Next starts ({}): {}.", zone_name.empty() ? "if the server runs on UTC" : zone_name, fmt::join(starts, ", ")));
    return hover;
}

std::optional<Hover> schedule_hover(const NamedFile& file, Span cursor, Instant now) {
    const auto zone_or_servers = [&](const std::string& zone) {
        return zone.empty() ? file.bound().model().settings->server_time_zone : zone;
    };
    const Facts& facts = file.workspace().file(file.id()).result.facts;
    std::vector<Schedule> schedules;
    facts.unpack(file.id(), schedules);
    for (const Schedule& schedule : schedules) {
        const auto* timing = std::get_if<CronTiming>(&schedule.timing);
        if (timing == nullptr || !timing->span.contains(cursor)) continue;
        std::optional<Hover> hover = cron_hover(*timing, zone_or_servers(schedule.time_zone), now);
        if (hover && schedule.state != ScheduleState::enabled)
            hover->notes.emplace_back("The schedule is not enabled.");
        if (hover && (schedule.valid_from || schedule.valid_until))
            hover->notes.emplace_back("Only the starts within its period of validity take place.");
        return hover;
    }
    std::vector<ConfiguredSchedule> configured;
    facts.unpack(file.id(), configured);
    for (const ConfiguredSchedule& schedule : configured) {
        if (!schedule.cron.empty() && schedule.where.span.contains(cursor))
            return cron_hover({schedule.cron, CronDialect::five_fields, schedule.where.span},
                              zone_or_servers(schedule.time_zone), now);
    }
    return std::nullopt;
}

std::string declaration_of_variable(const Mention& mention) {
    const Variable& variable = *mention.variable;
    constexpr std::string_view words[] = {"DECLARE ", "IN ",     "OUT ", "INOUT ", "RETURNS ",
                                          "",         "CURSOR ", "FOR ", "",       "CONDITION "};
    std::string head(words[static_cast<std::size_t>(variable.kind)]);
    if (mention.relation == nullptr) return head + typed_name(variable.name.text, &variable.type);
    head += sql_name(variable.name.text);
    if (variable.type_name) {
        head += " " + sql_name(variable.type_name.last());
    } else if (variable.kind != VariableKind::cursor && variable.kind != VariableKind::loop) {
        head += " TABLE";
    }
    return declaration_of(head, *mention.relation);
}

void describe_built_in(const Mention& mention, Hover& hover) {
    constexpr std::string_view nouns[] = {"function", "aggregate function", "window function", "table function"};
    const BuiltInFunction& function = *mention.built_in;
    const std::string type = mention.expr->value_type != nullptr ? sql_spelling(*mention.expr->value_type) : "";
    hover.code = signature_of(function).text + (type.empty() ? "" : " RETURNS " + type);
    hover.notes.push_back(fmt::format("Built-in {}.", nouns[static_cast<std::size_t>(function.kind)]));
}

void describe(const Mention& mention, const NamedFile& file, Hover& hover) {
    const Meaning& meaning = mention.meaning;
    const auto path_of = [&](Location place) { return file.workspace().file(place.file).path; };
    if (meaning.column != nullptr) {
        hover.code = declaration_of(*meaning.column);
        hover.notes.push_back(fmt::format("{} of {} {}.", meaning.column->is_key ? "Key column" : "Column",
                                          noun_of(meaning.object->kind), meaning.object->name.qualified()));
    } else if (meaning.object != nullptr) {
        hover.code = declaration_of(*meaning.object);
        if (mention.synonym != nullptr)
            hover.notes.push_back(fmt::format("Through the synonym {}.", mention.synonym->name.qualified()));
        if (meaning.object->where.file != file.id())
            hover.notes.push_back(fmt::format("Defined in {}.", path_of(meaning.object->where)));
    } else if (mention.variable != nullptr) {
        hover.code = declaration_of_variable(mention);
    } else if (mention.parameter != nullptr) {
        hover.code = declaration_of(*mention.parameter);
    } else if (mention.built_in != nullptr) {
        describe_built_in(mention, hover);
    } else if (mention.field != nullptr) {
        hover.code = typed_name(mention.field->name, mention.field->type);
    } else if (mention.relation != nullptr) {
        const std::string_view table = mention.relation->name;
        const std::string alias(mention.span.in(file.text()));
        hover.code =
            declaration_of(table.empty() ? alias : fmt::format("{} AS {}", sql_name(table), alias), *mention.relation);
    }
}

}  // namespace

std::optional<Hover> hover_at(const NamedFile& file, std::uint32_t offset, Instant now) {
    if (std::optional<Hover> cron = schedule_hover(file, {offset, offset}, now)) return cron;
    const List<Mention> mentions = file.mentions_at(offset);
    for (const Mention& mention : mentions) {
        Hover hover{mention.span};
        describe(mention, file, hover);
        if (hover.code.empty()) continue;
        if (const std::string zone = zone_of(mention, file); !zone.empty())
            hover.notes.push_back(fmt::format("Time zone: {}.", zone));
        const auto is_rival = [&](const Mention& other) {
            return !other.is_definition && other.meaning.object != nullptr &&
                   other.meaning.definition != mention.meaning.definition;
        };
        if (!mention.is_definition && std::ranges::any_of(mentions, is_rival))
            hover.notes.emplace_back("It has further definitions.");
        return hover;
    }
    return std::nullopt;
}

}  // namespace loadlint::ide

#include "engine/config/keys.h"

#include "checks/registry.h"
#include "model/slt.h"

namespace loadlint {
namespace {

using Key = ConfigurationKey;
using KeyType = ConfigurationKey::Type;

constexpr Key hana_target_key{.name = "hana-target",
                              .type = KeyType::choice,
                              .description = "The database that SQL is written for",
                              .choices = "hana2 cloud"};
constexpr Key server_zone_key{"server-time-zone", KeyType::text, "The IANA zone of the database's clock"};
constexpr Key encoding_key{"encoding", KeyType::text, "The encoding of files that name none, such as windows-1252"};

constexpr Key any_text[] = {{}};
constexpr Key any_rule[] = {{.type = KeyType::rule}};
constexpr Key any_level[] = {{.name = "RULE", .type = KeyType::choice, .choices = "note warning error off"}};

constexpr Key scope_keys[] = {
    {.name = "path", .description = "A pattern for its files, from the project root", .is_required = true},
    {"space", KeyType::text, "The Datasphere space of its exports"},
    hana_target_key,
    server_zone_key,
    encoding_key,
};

constexpr Key schedule_keys[] = {
    {.name = "object", .description = "The chain, flow or job", .is_required = true},
    {"every", KeyType::text, "The time between its starts, such as 30m"},
    {"cron", KeyType::text, "Its starts, as a cron of five fields"},
    {"time-zone", KeyType::text, "The IANA zone of the cron"},
    {"duration", KeyType::text, "How long a run takes, such as 1h 30m"},
    {"delta-retention", KeyType::text, "How long its source keeps changes, such as 2d"},
};

constexpr Key ignore_keys[] = {
    {.name = "rule", .type = KeyType::rule, .is_required = true},
    {"object", KeyType::text, "A pattern for the objects"},
    {"path", KeyType::text, "A pattern for the files"},
    {"reason", KeyType::text, "Why these findings are accepted"},
};

constexpr Key general_keys[] = {
    hana_target_key,
    server_zone_key,
    encoding_key,
    {.name = "fail-on",
     .type = KeyType::choice,
     .description = "The lowest level that fails the run",
     .choices = "note warning error never"},
    {"exclude", KeyType::list, "Patterns of files and folders to leave out", any_text},
    {"baseline", KeyType::text, "The file of accepted findings"},
    {"require-checked", KeyType::list, "Rules for which \"not checked\" fails the run", any_rule},
    {.name = "rules", .type = KeyType::map, .description = "A level for a rule", .members = any_level},
    {"time-zones", KeyType::map,
     "The zone of a \"TABLE.COLUMN\" or \"ROUTINE.PARAMETER\" that is filled outside the project"},
    {"slt-columns", KeyType::table, "The headers in your SLT downloads", slt::column_keys},
    {"scope", KeyType::tables, "A system or space of its own", scope_keys},
    {"schedule", KeyType::tables, "What no export says of a schedule", schedule_keys},
    {"ignore", KeyType::tables, "Accepts a rule's findings in some objects or files", ignore_keys},
};

}  // namespace

const ConfigurationKey& configuration_keys() {
    static const std::vector<Key> keys = [] {
        std::vector<Key> all(std::begin(general_keys), std::end(general_keys));
        for (const RuleEntry& entry : all_rules()) {
            if (entry.rule->options != nullptr) all.push_back(*entry.rule->options);
        }
        return all;
    }();
    static const Key root{"loadlint.toml", KeyType::table, "The configuration of loadlint", keys};
    return root;
}

}  // namespace loadlint

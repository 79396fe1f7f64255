#include "checks/registry.h"
#include "cli/commands.h"
#include "engine/config/keys.h"
#include "report/json_writer.h"
#include "source/text.h"

namespace loadlint {
namespace {

void write_schema_of(const ConfigurationKey& key, JsonWriter& json);

void write_rule_names(JsonWriter& json) {
    json["$ref"].string("#/definitions/rule");
}

void write_table_schema(const ConfigurationKey& table, JsonWriter& json) {
    json["type"].string("object");
    json["additionalProperties"].boolean(false);
    json["properties"].object([&] {
        for (const ConfigurationKey& member : table.members)
            json[member.name].object([&] { write_schema_of(member, json); });
    });
    if (std::ranges::none_of(table.members, &ConfigurationKey::is_required)) return;
    json["required"].array([&] {
        for (const ConfigurationKey& member : table.members) {
            if (member.is_required) json.string(member.name);
        }
    });
}

void write_schema_of(const ConfigurationKey& key, JsonWriter& json) {
    using Type = ConfigurationKey::Type;
    if (!key.description.empty()) json["description"].string(key.description);
    switch (key.type) {
        case Type::text:
        case Type::regex: return json["type"].string("string");
        case Type::rule: return write_rule_names(json);
        case Type::table: return write_table_schema(key, json);
        case Type::choice:
            return json["enum"].array([&] {
                for (const std::string_view choice : words_of(key.choices)) json.string(choice);
            });
        case Type::list:
        case Type::tables:
            json["type"].string("array");
            return json["items"].object([&] {
                key.type == Type::list ? write_schema_of(key.members[0], json) : write_table_schema(key, json);
            });
        case Type::map:
            json["type"].string("object");
            if (key.members.empty()) return;
            // Listed one by one, since that is what editors complete.
            json["additionalProperties"].boolean(false);
            json["properties"].object([&] {
                for (const RuleEntry& entry : all_rules()) {
                    ConfigurationKey level = key.members[0];
                    level.description = entry.summary();
                    json[entry.name].object([&] { write_schema_of(level, json); });
                }
            });
    }
}

}  // namespace

ExitStatus run(const SchemaCommand& /*command*/, Console& console) {
    JsonWriter json(4);
    json.object([&] {
        json["$schema"].string("http://json-schema.org/draft-07/schema#");
        json["title"].string(configuration_keys().name);
        write_schema_of(configuration_keys(), json);
        json["definitions"].object([&] {
            json["rule"].object([&] {
                json["enum"].array([&] {
                    for (const RuleEntry& entry : all_rules()) json.string(entry.name);
                });
            });
        });
    });
    console.out << std::move(json).finish();
    return ExitStatus::clean;
}

}  // namespace loadlint

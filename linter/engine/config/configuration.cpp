#include "engine/config/configuration.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checks/registry.h"
#include "engine/config/keys.h"
#include "engine/config/toml_library.h"
#include "source/encoding.h"
#include "source/errors.h"
#include "source/line_index.h"
#include "source/regex.h"
#include "source/text.h"
#include "source/time_zone.h"
#include "source/unicode.h"

namespace loadlint {
namespace {

using Names = std::vector<std::string_view>;

const ConfigurationKey& key_named(std::string_view name) {
    return *std::ranges::find(configuration_keys().members, name, &ConfigurationKey::name);
}

class ConfigurationReader {
public:
    ConfigurationReader(std::string_view text, std::string_view path) : text_(text), path_(path), lines_(text) {}

    Configuration read() {
        const toml::table root = parse();
        check(root, configuration_keys());
        Configuration result;
        read_system(root, result.settings);
        read_rule_options(root, result.settings);
        if (const toml::node* node = root.get("time-zones")) read_time_zones(*node, "", result.settings);
        if (const toml::node* node = root.get("slt-columns")) read_column_names(table(*node), result.settings);
        if (const toml::node* node = root.get("fail-on")) {
            result.fail_on = static_cast<FailOn>(choice(*node, key_named("fail-on")));
        }
        result.baseline = string(root, "baseline");
        for (const toml::node& item : array(root, "exclude")) {
            if (string(item).empty()) fail(item.source(), "a pattern cannot be empty");
            result.exclude.push_back(string(item));
        }
        for (const toml::node& item : array(root, "require-checked")) {
            result.require_checked.push_back(rule(item.source(), string(item)));
        }
        if (const toml::node* node = root.get("rules")) read_rules(table(*node), result);
        for (const toml::node& item : array(root, "scope"))
            result.scopes.push_back(scope(table(item), result.settings));
        for (const toml::node& item : array(root, "schedule")) result.schedules.push_back(schedule(table(item)));
        for (const toml::node& item : array(root, "ignore")) result.ignores.push_back(ignore(table(item)));
        return result;
    }

private:
    toml::table parse() const {
        try {
            return toml::parse(valid_utf8(text_));
        } catch (const toml::parse_error& error) {
            fail(error.source(), std::string(error.description()));
        }
    }

    void read_system(const toml::table& from, Settings& settings) const {
        if (const toml::node* node = from.get("hana-target")) {
            settings.hana_target = choice(*node, key_named("hana-target")) == 0 ? HanaTarget::hana2 : HanaTarget::cloud;
        }
        if (const toml::node* node = from.get("server-time-zone")) settings.server_time_zone = zone(*node);
        if (const toml::node* node = from.get("encoding")) settings.encoding = encoding(*node);
    }

    void read_rule_options(const toml::table& root, Settings& settings) const {
        for (const RuleEntry& entry : all_rules()) {
            const toml::node* node = entry.rule->options != nullptr ? root.get(entry.rule->options->name) : nullptr;
            if (node == nullptr) continue;
            const auto add = [&](const toml::node& from) {
                OptionTable& options = settings.rule_options[std::string(entry.rule->options->name)].emplace_back();
                for (const auto& [key, value] : table(from)) options.values[std::string(key.str())] = string(value);
            };
            if (node->is_table()) add(*node);
            if (node->is_array()) std::for_each(node->as_array()->begin(), node->as_array()->end(), add);
        }
    }

    /// An unquoted `SALES.CHANGED_AT` arrives as nested tables.
    void read_time_zones(const toml::node& node, const std::string& prefix, Settings& settings) const {
        for (const auto& [key, value] : table(node)) {
            const std::string name = prefix + std::string(key.str());
            if (value.is_table()) {
                read_time_zones(value, name + ".", settings);
            } else if (contains(name, ".")) {
                settings.time_zones[name] = zone(value);
            } else {
                fail(key.source(), fmt::format("`{}` should be \"TABLE.COLUMN\" or \"ROUTINE.PARAMETER\"", name));
            }
        }
    }

    void read_column_names(const toml::table& from, Settings& settings) const {
        for (const auto& [key, value] : from) settings.column_names[std::string(key.str())] = string(value);
    }

    void read_rules(const toml::table& from, Configuration& result) const {
        for (const auto& [key, value] : from) {
            std::optional<Level>& configured = result.rule_levels[rule(key.source(), key.str())];
            const std::size_t level = choice(value, key_named("rules").members[0]);
            if (level <= static_cast<std::size_t>(Level::error)) configured = static_cast<Level>(level);
        }
    }

    ScopeEntry scope(const toml::table& from, const Settings& inherited) const {
        ScopeEntry entry{string(from, "path"), inherited};
        entry.settings.space = string(from, "space");
        read_system(from, entry.settings);
        return entry;
    }

    ConfiguredSchedule schedule(const toml::table& from) const {
        if (from.contains("every") && from.contains("cron")) fail(from.source(), "give `every` or `cron`, not both");
        return {
            .object = string(from, "object"),
            .where = {{},
                      line_of(from.contains("every")  ? from["every"].node()
                              : from.contains("cron") ? from["cron"].node()
                                                      : from["object"].node())},
            .every = duration(from, "every"),
            .cron = string(from, "cron"),
            .time_zone = from.contains("time-zone") ? zone(*from.get("time-zone")) : std::string{},
            .duration = duration(from, "duration"),
            .delta_retention = duration(from, "delta-retention"),
        };
    }

    IgnoreEntry ignore(const toml::table& from) const {
        const std::string name = string(from, "rule");
        if (!from.contains("object") && !from.contains("path")) {
            fail(from.source(),
                 "`object` or `path` is missing; to ignore a rule everywhere, set it to \"off\" under [rules]");
        }
        return {rule(from.get("rule")->source(), name), string(from, "object"), string(from, "path"),
                string(from, "reason"), line_of(from.get("rule"))};
    }

    // Values.

    /// Whether `node` has the keys and types that `key` allows.
    void check(const toml::node& node, const ConfigurationKey& key) const {
        using Type = ConfigurationKey::Type;
        if (key.type == Type::table) {
            check_table(table(node), key);
        } else if (key.type == Type::map) {
            table(node);
        } else if (key.type == Type::list || key.type == Type::tables) {
            for (const toml::node& item : array(node, key.name))
                key.type == Type::list ? check(item, key.members[0]) : check_table(table(item), key);
        } else if (key.type == Type::choice) {
            choice(node, key);
        } else if (key.type == Type::rule) {
            rule(node.source(), string(node));
        } else if (const std::string text = string(node); key.type == Type::regex && !fault_of_regex(text).empty()) {
            fail(node.source(), fmt::format("`{}` is no regular expression: {}", key.name, fault_of_regex(text)));
        }
    }

    void check_table(const toml::table& from, const ConfigurationKey& table) const {
        Names names;
        for (const ConfigurationKey& member : table.members) names.push_back(member.name);
        for (const auto& [key, value] : from) {
            const auto member = std::ranges::find(table.members, key.str(), &ConfigurationKey::name);
            if (member == table.members.end())
                fail(key.source(), fmt::format("unknown key `{}`{}", key.str(), hint(key.str(), names)));
            check(value, *member);
        }
        for (const ConfigurationKey& member : table.members) {
            if (member.is_required && string(from, member.name).empty())
                fail(from.source(), fmt::format("`{}` is missing", member.name));
        }
    }

    std::size_t choice(const toml::node& node, const ConfigurationKey& key) const {
        const std::string value = string(node);
        const Names choices = words_of(key.choices);
        const auto found = std::ranges::find(choices, value);
        if (found == choices.end())
            fail(node.source(), fmt::format("unknown value `{}`{}", value, hint(value, choices)));
        return static_cast<std::size_t>(found - choices.begin());
    }

    static std::string hint(std::string_view word, const Names& names) {
        const std::string nearest = did_you_mean(word, names);
        return nearest.empty() ? fmt::format("; use one of {}", fmt::join(names.begin(), names.end(), ", ")) : nearest;
    }

    std::string string(const toml::node& node) const {
        if (!node.is_string()) fail(node.source(), "expected a string in quotes");
        return node.as_string()->get();
    }
    std::string string(const toml::table& from, std::string_view key) const {
        return from.contains(key) ? string(*from.get(key)) : std::string{};
    }
    const toml::table& table(const toml::node& node) const {
        if (!node.is_table()) fail(node.source(), "expected a table");
        return *node.as_table();
    }
    const toml::array& array(const toml::table& from, std::string_view key) const {
        static const toml::array none;
        return from.contains(key) ? array(*from.get(key), key) : none;
    }

    const toml::array& array(const toml::node& node, std::string_view key) const {
        if (node.is_table()) fail(node.source(), fmt::format("write `[[{}]]`, with double brackets", key));
        if (!node.is_array()) fail(node.source(), fmt::format("`{}` takes a list in square brackets", key));
        return *node.as_array();
    }

    std::string zone(const toml::node& node) const {
        std::string name = string(node);
        if (!is_time_zone(name)) {
            fail(node.source(),
                 fmt::format(R"(unknown time zone `{}`; use a name such as "UTC" or "Europe/Berlin")", name));
        }
        return name;
    }

    /// Empty for UTF-8.
    std::string encoding(const toml::node& node) const {
        std::string name = string(node);
        if (is_one_of(upper(name), {"UTF-8", "UTF8"})) return {};
        if (!is_known_encoding(name)) {
            fail(node.source(),
                 fmt::format(R"(unknown encoding `{}`; use a name such as "windows-1252", "cp932" or "gbk")", name));
        }
        return name;
    }

    std::optional<Duration> duration(const toml::table& from, std::string_view key) const {
        if (!from.contains(key)) return std::nullopt;
        const std::optional<Duration> value = parse_duration(string(from, key));
        if (!value || *value == Duration::zero()) {
            fail(from.get(key)->source(),
                 fmt::format(R"(`{}` takes a duration such as "90s", "30m", "1h 30m" or "2d")", key));
        }
        return value;
    }

    std::string rule(const toml::source_region& place, std::string_view name) const {
        try {
            return std::string(require_rule(name).name);
        } catch (const UsageError& error) {
            fail(place, error.what());
        }
    }

    Span line_of(const toml::node* node) const {
        return Span::of(trim(lines_.span_of_line(node->source().begin.line).in(text_)), text_);
    }

    [[noreturn]] void fail(const toml::source_region& place, const std::string& cause) const {
        throw UsageError(fmt::format("{}:{}:{}: {}", path_, place.begin.line, place.begin.column, cause));
    }

    std::string_view text_;
    std::string_view path_;
    LineIndex lines_;
};

}  // namespace

Configuration parse_configuration(std::string_view text, std::string_view path) {
    return ConfigurationReader(text, path).read();
}

}  // namespace loadlint

#include <fmt/format.h>

#include <map>
#include <set>

#include "analysis/loads_of_all_products.h"
#include "checks/rule.h"
#include "source/text.h"

namespace loadlint::checks::shared_replication_target {
namespace {

struct Writer {
    const Load* load;
    const LoadTarget* target;
};

/// Whether a folder's name has a word such as "dev" or "PRD".
bool names_stage(std::string_view folder) {
    std::string spaced = lower(folder);
    std::ranges::replace_if(
        spaced, [](char c) { return !is_letter(c); }, ' ');
    return std::ranges::any_of(words_of(spaced), [](std::string_view word) {
        return is_one_of(word, {"dev", "development", "qa", "qas", "quality", "test", "tst", "uat", "prod", "prd",
                                "production", "preprod", "sandbox", "sbx"});
    });
}

/// Tells folders that hold different systems from those that only sort the flows of one.
class Systems {
public:
    Systems(const Project& project, const std::vector<Load>& loads) : project_(project), loads_(loads) {}

    bool are_one(const Load& a, const Load& b) {
        if (!project_.in_one_scope(a.where.file, b.where.file)) return false;
        const std::string_view path_a = project_.file(a.where.file).path;
        const std::string_view path_b = project_.file(b.where.file).path;
        const auto shared = static_cast<std::size_t>(std::ranges::mismatch(path_a, path_b).in1 - path_a.begin());
        const std::size_t fork = path_a.substr(0, shared).rfind('/') + 1;
        const std::size_t end_a = path_a.find('/', fork);
        const std::size_t end_b = path_b.find('/', fork);
        if (end_a == std::string_view::npos || end_b == std::string_view::npos) return true;
        if (names_stage(path_a.substr(fork, end_a - fork)) && names_stage(path_b.substr(fork, end_b - fork)))
            return false;
        const std::set<std::string_view>& others = flows_under(path_b.substr(0, end_b + 1));
        const auto [entry, is_new] =
            are_copies_.try_emplace({path_a.substr(0, end_a + 1), path_b.substr(0, end_b + 1)});
        if (is_new) {
            entry->second = std::ranges::any_of(flows_under(entry->first.first),
                                                [&](std::string_view name) { return others.contains(name); });
        }
        return !entry->second;
    }

private:
    const std::set<std::string_view>& flows_under(std::string_view folder) {
        if (flows_.empty()) {
            for (const Load& load : loads_) {
                const std::string_view path = project_.file(load.where.file).path;
                for (std::size_t end = 0; (end = path.find('/', end) + 1) != 0;)
                    flows_[path.substr(0, end)].insert(load.name.name);
            }
        }
        return flows_[folder];
    }

    const Project& project_;
    const std::vector<Load>& loads_;
    std::map<std::string_view, std::set<std::string_view>> flows_;
    /// Two folders that both have a flow of one name.
    std::map<std::pair<std::string_view, std::string_view>, bool> are_copies_;
};

Finding finding_for(const Writer& later, const Writer& first) {
    const std::string& table = later.target->table.name.name;
    return {
        .where = later.target->table.where,
        .object = later.load->name.name,
        .message = fmt::format("{} and {} both replicate into {}, but a table can be the target of only one {}",
                               first.load->name.name, later.load->name.name, table, later.load->noun),
        .help =
            "give one of them a table of its own and join the two in a view; if the flows belong to different "
            "spaces, give each folder a [[scope]]",
        .construct = table,
        .related = {{first.target->table.where, fmt::format("the target of {}", first.load->name.name)}},
    };
}

void check(const Project& project, Report& report) {
    const std::vector<Load>& loads = project.analysis<LoadsOfAllProducts>().all;
    std::unordered_map<std::string_view, std::vector<Writer>> by_table;
    for (const Load& load : loads) {
        for (const LoadTarget& target : load.targets) {
            if (target.is_exclusive) by_table[target.table.name.name].push_back({&load, &target});
        }
    }
    Systems systems(project, loads);
    for (auto& [table, writers] : by_table) {
        // By name, so that every copy of a project reports the same flow.
        std::ranges::stable_sort(writers, {},
                                 [](const Writer& writer) { return std::string_view(writer.load->name.name); });
        for (const Writer& later : writers) {
            for (const Writer& first : writers) {
                if (first.load->name.name == later.load->name.name) break;
                if (!first.target->table.name.may_be(later.target->table.name)) continue;
                if (!systems.are_one(*first.load, *later.load)) continue;
                report.add(finding_for(later, first));
                break;
            }
        }
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check};

}  // namespace loadlint::checks::shared_replication_target

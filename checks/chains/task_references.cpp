#include "checks/chains/task_references.h"

#include <fmt/format.h>

#include <map>
#include <unordered_map>

#include "analysis/chains/chain_graph.h"
#include "model/project.h"
#include "model/symbol.h"
#include "semantic/symbol_index.h"
#include "source/text.h"

namespace loadlint::checks::broken_chain {
namespace {

class ReferenceJudge {
public:
    ReferenceJudge(const Project& project, Report& report) : project_(project), report_(report) {
        const auto add = [&](const ObjectName& name, Location where, std::string_view application) {
            if (name.product == Product::datasphere) objects_[upper(name.name)].push_back({&name, where, application});
        };
        for (const Chain& chain : project.all<Chain>()) add(chain.name, chain.where, "TASK_CHAINS");
        for (const Runnable& flow : project.all<Runnable>()) add(flow.name, flow.where, flow.task.type);
        for (const Symbol& table : project.symbols().all()) {
            // A stub of a shared object may stand for anything.
            if (table.is_complete && kinds::relation.has(table.kind))
                add(table.name, table.where, table.kind == SymbolKind::view ? "VIEWS" : "");
        }
    }

    void judge(const Chain& chain, const ChainNode& node) {
        static const std::map<std::string_view, std::string_view> misspelt{
            {"VIEW", "VIEWS"},
            {"TRANSFORMATION_FLOW", "TRANSFORMATION_FLOWS"},
            {"DATA_FLOW", "DATA_FLOWS"},
            {"REPLICATION_FLOW", "REPLICATION_FLOWS"},
            {"TASK_CHAIN", "TASK_CHAINS"},
            {"REMOTE_TABLE", "REMOTE_TABLES"}};
        const std::string& type = node.task.type;
        if (const auto right = misspelt.find(type); right != misspelt.end()) {
            return add(chain, node, fmt::format("with the application {}, which Datasphere does not have", type),
                       fmt::format("write {}", right->second));
        }
        const bool is_flow = is_one_of(type, {"TRANSFORMATION_FLOWS", "DATA_FLOWS", "REPLICATION_FLOWS"});
        if (node.task.activity == "RUN" && (is_flow || type == "TASK_CHAINS")) {
            return add(chain, node, fmt::format("with the activity RUN, which {} does not have", type),
                       is_flow ? "write EXECUTE" : "write RUN_CHAIN");
        }
        if (node.task.kind != TaskKind::unknown && node.object.owner == chain.name.owner) judge_object(chain, node);
    }

private:
    struct Object {
        const ObjectName* name;
        Location where;
        /// Empty for a table, which may be local or remote.
        std::string_view application;
    };

    void judge_object(const Chain& chain, const ChainNode& node) {
        const auto candidates = objects_.find(upper(node.object.name));
        if (candidates == objects_.end()) return;
        const bool wants_table = is_one_of(node.task.type, {"LOCAL_TABLE", "REMOTE_TABLES"});
        const Object* near_miss = nullptr;
        for (const Object& object : candidates->second) {
            if (!project_.in_one_scope(chain.where.file, object.where.file)) continue;
            const bool is_of_kind = node.task.type.empty() || object.application == (wants_table ? "" : node.task.type);
            const bool is_spelt_so = object.name->name == node.object.name;
            if (is_of_kind && is_spelt_so) return;
            if (is_spelt_so || (is_of_kind && near_miss == nullptr)) near_miss = &object;
        }
        if (near_miss == nullptr) return;
        std::vector<Related> related{{near_miss->where, "the object in the project"}};
        if (near_miss->name->name != node.object.name) {
            return add(chain, node, fmt::format("but the object is called {}", near_miss->name->name),
                       "names are case-sensitive; spell it as it is defined", std::move(related));
        }
        const std::string_view actual = near_miss->application;
        add(chain, node,
            fmt::format("as one of {}, but it is {}", node.task.type,
                        actual.empty() ? "a table" : fmt::format("one of {}", actual)),
            "correct the task's application or its object", std::move(related));
    }

    void add(const Chain& chain, const ChainNode& node, std::string_view fault, std::string help,
             std::vector<Related> related = {}) {
        report_.add({.where = {chain.where.file, node.span},
                     .object = chain.name.name,
                     .message = fmt::format("{} runs {} {}", chain.name.name, title_of(node), fault),
                     .help = std::move(help),
                     .construct = "task " + node.object.name,
                     .level = Level::warning,
                     .related = std::move(related)});
    }

    const Project& project_;
    Report& report_;
    /// By name in upper case.
    std::unordered_map<std::string, std::vector<Object>> objects_;
};

}  // namespace

void check_task_references(const Project& project, Report& report) {
    std::optional<ReferenceJudge> references;
    for (const Chain& chain : project.all<Chain>()) {
        if (chain.name.product != Product::datasphere) continue;
        if (!references) references.emplace(project, report);
        for (const ChainNode& node : chain.nodes) {
            if (node.kind == NodeKind::task) references->judge(chain, node);
        }
    }
}

}  // namespace loadlint::checks::broken_chain

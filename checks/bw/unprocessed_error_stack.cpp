#include <fmt/format.h>

#include <map>
#include <set>

#include "analysis/bw/dtps.h"
#include "checks/rule.h"
#include "model/chain.h"

namespace loadlint::checks::unprocessed_error_stack {
namespace {

using bw::Dtp;
using ScopedName = std::pair<ScopeId, std::string_view>;

class ErrorStacks {
public:
    explicit ErrorStacks(const Project& project) : project_(project) {
        const std::vector<Dtp>& dtps = project.analysis<bw::Dtps>().all;
        std::set<std::string_view> names;
        for (const Dtp& dtp : dtps) names.insert(dtp.name);
        for (const Dtp& dtp : dtps) {
            if (!dtp.is_error_dtp()) continue;
            // That SRC names the DTP whose stack it reads is not confirmed; failing that, the target has to do.
            error_dtps_.emplace(scoped(names.contains(dtp.source.name) ? dtp.source.name : dtp.target.name, dtp.where),
                                &dtp);
        }
        for (const Chain& chain : project.all<Chain>()) {
            for (const ChainNode& node : chain.nodes) {
                if (!node.is_skipped) chained_.insert(scoped(node.object.name, chain.where));
            }
        }
    }

    /// Null if there is none.
    const Dtp* error_dtp_of(const Dtp& dtp) const {
        auto found = error_dtps_.find(scoped(dtp.name, dtp.where));
        if (found == error_dtps_.end()) found = error_dtps_.find(scoped(dtp.target.name, dtp.where));
        return found == error_dtps_.end() ? nullptr : found->second;
    }

    bool is_chained(const Dtp& dtp) const { return chained_.contains(scoped(dtp.name, dtp.where)); }

private:
    ScopedName scoped(std::string_view name, Location where) const { return {project_.file(where.file).scope, name}; }

    const Project& project_;
    std::map<ScopedName, const Dtp*> error_dtps_;
    std::set<ScopedName> chained_;
};

void judge(const Dtp& dtp, const ErrorStacks& stacks, Report& report) {
    Finding finding{
        .where = dtp.where,
        .object = dtp.name,
        .message = fmt::format("{} turns its requests green while rejected records wait in the error stack", dtp.name),
        .construct = "error stack"};
    const Dtp* error_dtp = stacks.error_dtp_of(dtp);
    if (error_dtp == nullptr) {
        finding.message += ", and no error DTP loads them";
        finding.help = "create its error DTP and run that after it, or let the request turn red";
    } else if (stacks.is_chained(dtp) && !stacks.is_chained(*error_dtp)) {
        finding.message += fmt::format(", and no chain runs its error DTP {}", error_dtp->name);
        finding.help = "add the error DTP to the chain, unless somebody runs it by hand";
        finding.related.push_back({error_dtp->where, "the error DTP"});
    } else {
        return;
    }
    report.add(std::move(finding));
}

void check(const Project& project, Report& report) {
    for (const Dtp& dtp : project.analysis<bw::Dtps>().all) {
        if (dtp.is_error_dtp()) continue;
        if (!dtp.error_handling) {
            report.not_checked(dtp.where, dtp.name, dtp.error_handling.gap);
        } else if (*dtp.error_handling != bw::ErrorHandling::stack_green) {
            continue;
        } else if (dtp.row->source.type.empty()) {
            report.not_checked(dtp.where, dtp.name, "error DTPs cannot be told apart; download RSBKDTP with SRCTP");
        } else {
            judge(dtp, project.analysis<ErrorStacks>(), report);
        }
    }
}

}  // namespace

extern const Rule rule{.level = Level::note, .check_project = check};

}  // namespace loadlint::checks::unprocessed_error_stack

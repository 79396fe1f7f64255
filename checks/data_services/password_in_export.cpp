#include <fmt/format.h>

#include "checks/rule.h"
#include "model/data_services.h"
#include "model/project.h"

namespace loadlint::checks::password_in_export {
namespace {

void check(const Project& project, Report& report) {
    for (const ds::StoredPassword& password : project.all<ds::StoredPassword>()) {
        const std::string setting =
            password.setting == "password" ? "a password" : fmt::format("the password `{}`", password.setting);
        report.add({
            .where = password.where,
            .object = password.datastore,
            .message = fmt::format(
                "the export holds {} of datastore {}{}", setting, password.datastore,
                password.configuration.empty() ? "" : fmt::format(" (configuration {})", password.configuration)),
            .help = "export without datastore information (`@D` in al_engine), and change the password if the file was "
                    "shared",
            .construct = fmt::format("{} {}", password.configuration, password.setting),
        });
    }
}

}  // namespace

extern const Rule rule{.level = Level::error, .check_project = check, .needs = {Input::datastore}};

}  // namespace loadlint::checks::password_in_export

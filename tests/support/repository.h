#pragma once

#include <string>
#include <vector>

#include "source/platform.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace loadlint::test {

/// Runs git in a folder, and gives its output.
inline std::string run_git(const std::filesystem::path& folder, const std::vector<std::string>& arguments) {
    std::vector<std::string> command{"git", "-C", folder.string()};
    for (const char* setting : {"user.name=test", "user.email=test@example.com", "commit.gpgsign=false",
                                "core.hooksPath=none", "maintenance.auto=false", "protocol.file.allow=always"})
        command.insert(command.end(), {"-c", setting});
    command.insert(command.end(), arguments.begin(), arguments.end());
    const platform::ProgramResult result = platform::run_program(command, {});
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.out;
}

/// A sandbox that is a git repository, on the branch `main`.
class Repository : public Sandbox {
public:
    Repository() { git({"init", "-q", "-b", "main", "--template="}); }

    std::string git(const std::vector<std::string>& arguments) const { return run_git(root(), arguments); }
    void stage() const { git({"add", "-A"}); }

    void commit() const {
        stage();
        git({"commit", "-q", "--allow-empty", "-m", "change"});
    }
};

}  // namespace loadlint::test

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace loadlint::test {

/// The checkout. Tests are started there.
const std::filesystem::path& source_root();

struct RunResult {
    int status = 0;
    std::string out;
    std::string err;
};

/// A scratch folder outside any repository, in which the program runs as it does for a user.
class Sandbox {
public:
    Sandbox();
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    const std::filesystem::path& root() const { return root_; }
    /// Beside the root, so that no test touches the user's own cache.
    std::filesystem::path cache_folder() const { return root_.string() + "-cache"; }
    void write(std::string_view path, std::string_view bytes) const;
    std::string read(std::string_view path) const;
    /// Copies a folder's content, given relative to the checkout.
    void copy_from(const std::filesystem::path& folder, std::string_view to = ".") const;

    /// Later runs start in this folder instead of the root.
    void enter(std::string_view folder) { working_folder_ = folder; }

    RunResult run(const std::vector<std::string>& arguments, const std::string& input = "") const;
    /// What `check` finds with these further arguments, each as "path:line:column rule".
    std::vector<std::string> findings(const std::vector<std::string>& arguments = {}) const;
    /// One string field of each item in a list of the JSON report, such as "path" of "files".
    std::vector<std::string> reported(std::string_view list, std::string_view field,
                                      const std::vector<std::string>& arguments = {}) const;

private:
    std::filesystem::path root_;
    std::filesystem::path working_folder_;
};

/// Compares with a file, given relative to the checkout. With UPDATE_SNAPSHOTS=1, writes the file instead.
void check_snapshot(const std::filesystem::path& file, const std::string& actual);

}  // namespace loadlint::test

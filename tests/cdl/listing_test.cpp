#include <catch2/catch.hpp>

#include <cstdlib>
#include <filesystem>

#include "cdl/objects.h"
#include "source/files.h"

namespace loadlint {

// Hidden: ci/compare-cds runs it, and judges what it prints.
TEST_CASE("the objects of the CDS files in a folder are listed", "[.cds-objects]") {
    const char* root = std::getenv("LOADLINT_CDS_PROJECT");
    REQUIRE(root != nullptr);
    std::vector<test::BoundProject::File> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        const std::string path = entry.path().lexically_relative(root).generic_string();
        if (entry.is_regular_file() && path.ends_with("cds") && path.find("node_modules/") == std::string::npos)
            files.push_back({path, readable_text(read_first_bytes(entry.path(), entry.file_size()))});
    }
    std::ranges::sort(files, {}, &test::BoundProject::File::path);
    const test::BoundProject project(std::move(files));
    for (const Symbol& symbol : project.symbols().all()) {
        // What is merely taken to exist is not generated.
        const bool is_assumed = symbol.columns.empty() && !symbol.name.name.ends_with("_DRAFTADMINISTRATIVEDATA") &&
                                symbol.name.name != "CDS_OUTBOX_MESSAGES";
        if (!symbol.traits.is_implied || is_assumed) continue;
        fmt::print("{}\t{}", noun_of(symbol.kind), symbol.name.name);
        for (const Column& column : symbol.columns) fmt::print("\t{}", test::described(column, symbol));
        fmt::print("{}\n", symbol.is_complete ? "" : "\t...");
    }
}

}  // namespace loadlint

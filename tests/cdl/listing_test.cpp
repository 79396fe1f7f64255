
#include <cstdlib>
#include <filesystem>

#include "cdl/objects.h"
#include "semantic/cdl/models.h"
#include "semantic/containers/artefacts.h"
#include "source/files.h"
#include "support/catch.h"

namespace loadlint {

// Hidden: ci/compare-cds runs it, and judges what it prints.
TEST_CASE("the objects of the CAP model in a folder are listed", "[.cds-objects]") {
    const char* root = std::getenv("LOADLINT_CDS_PROJECT");
    REQUIRE(root != nullptr);
    std::vector<test::BoundProject::File> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        const std::string path = entry.path().lexically_relative(root).generic_string();
        if (entry.is_regular_file() && is_model_source(path) && path.find("node_modules/") == std::string::npos)
            files.push_back({path, readable_text(read_first_bytes(entry.path(), entry.file_size()))});
    }
    std::ranges::sort(files, {}, &test::BoundProject::File::path);
    const test::BoundProject project(std::move(files));
    std::vector<Symbol> generated;
    for (const cdl::Models::Model& model : project.symbols().definitions().analysis<cdl::Models>().all()) {
        generated.insert(generated.end(), model.symbols.begin(), model.symbols.end());
        for (const Symbol& symbol : model.stand_ins) {
            const std::string& name = symbol.name.name;
            if (name.ends_with("_DRAFTADMINISTRATIVEDATA") || name == "CDS_OUTBOX_MESSAGES")
                generated.push_back(symbol);
        }
    }
    for (const Symbol& symbol : generated) {
        fmt::print("{}\t{}", noun_of(symbol.kind), symbol.name.name);
        for (const Column& column : symbol.columns) fmt::print("\t{}", test::described(column, symbol));
        fmt::print("{}\n", symbol.is_complete ? "" : "\t...");
    }
}

}  // namespace loadlint

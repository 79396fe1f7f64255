#include "analysis/packing.h"

#include <random>

#include "analysis/interner.h"
#include "support/catch.h"

namespace loadlint::test {

TEST_CASE("any records keep their numbers, and come out of their packing as they went in", "[packing]") {
    using Record = std::array<std::uint32_t, 9>;
    std::mt19937 random(3);
    Interner<Record> records;
    Record record{};
    for (int round = 0; round < 2000; ++round) {
        record.at(random() % record.size()) = static_cast<std::uint32_t>(random()) >> (random() % 32);
        const std::uint32_t number = records.id_of(record);
        REQUIRE(records.values.at(number) == record);
    }
    for (std::uint32_t number = 0; number < records.size(); ++number)
        REQUIRE(records.find(records.values[number]) == number);

    const std::vector<std::string_view> names{"", "A"};
    const std::string bytes = packing::pack(names, records.values);
    std::vector<std::string_view> read_names{"left", "from", "before"};
    std::vector<Record> read_records;
    packing::unpack(bytes, read_names, read_records);
    CHECK(read_names == names);
    CHECK(read_records == records.values);
}

}  // namespace loadlint::test

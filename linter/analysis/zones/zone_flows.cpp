#include "analysis/zones/zone_flows.h"

#include <array>
#include <bit>

namespace loadlint::zones {
namespace {

template <class Record>
using Words = std::array<std::uint32_t, sizeof(Record) / sizeof(std::uint32_t)>;

/// Seven bits a byte; the eighth says that more follow.
void put_number(std::size_t number, std::string& bytes) {
    for (; number >= 0x80; number >>= 7U) bytes += static_cast<char>(number | 0x80U);
    bytes += static_cast<char>(number);
}

std::uint32_t take_number(std::string_view& bytes) {
    std::uint32_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(bytes.at(0));
        bytes.remove_prefix(1);
        number |= (byte & 0x7FU) << shift;
        if (byte < 0x80) return number;
    }
}

template <class Record>
void put_records(const std::vector<Record>& records, std::string& bytes) {
    static_assert(std::has_unique_object_representations_v<Record>);
    put_number(records.size(), bytes);
    for (const Record& record : records) {
        for (const std::uint32_t word : std::bit_cast<Words<Record>>(record)) put_number(word, bytes);
    }
}

template <class Record>
void take_records(std::string_view& bytes, std::vector<Record>& records) {
    records.resize(take_number(bytes));
    for (Record& record : records) {
        Words<Record> words{};
        for (std::uint32_t& word : words) word = take_number(bytes);
        record = std::bit_cast<Record>(words);
    }
}

}  // namespace

PackedFlows pack(const Flows& flows) {
    PackedFlows packed{flows.file, flows.product};
    put_number(flows.names.size(), packed.numbers);
    for (const std::string_view name : flows.names) {
        put_number(name.size(), packed.numbers);
        packed.names += name;
    }
    put_records(flows.nodes, packed.numbers);
    put_records(flows.stores, packed.numbers);
    put_records(flows.uses, packed.numbers);
    return packed;
}

Flows unpack(const PackedFlows& packed) {
    Flows flows{packed.file, packed.product};
    std::string_view names = packed.names;
    std::string_view numbers = packed.numbers;
    flows.names.resize(take_number(numbers));
    for (std::string_view& name : flows.names) {
        name = names.substr(0, take_number(numbers));
        names.remove_prefix(name.size());
    }
    take_records(numbers, flows.nodes);
    take_records(numbers, flows.stores);
    take_records(numbers, flows.uses);
    return flows;
}

}  // namespace loadlint::zones

#include "readers/sqlscript/parse/tokens.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "readers/sqlscript/parse/folded_text.h"

namespace loadlint::sqlscript {
namespace {

constexpr Keyword keywords[] = {
#define KEYWORD(word, reserved, role) {#word, Tok::word##_, Reserved::reserved, Role::role},
#define ALIKE(word, keyword, reserved) {#word, Tok::keyword##_, Reserved::reserved},
#define RESERVED(word, reserved) {#word, Tok::name, Reserved::reserved},
#define PHRASE(code, first, second)
#include "grammars/sqlscript/keywords.def"
#undef KEYWORD
#undef ALIKE
#undef RESERVED
#undef PHRASE
};

/// The start of a word, padded with NULs. Few keywords are longer, so one load settles most searches.
struct Prefix {
    static constexpr std::size_t size = 14;
    using Bytes = std::array<char, folded_block_size>;
    using Halves = std::array<std::uint64_t, 2>;

    /// Leaves out what lies in `block` past the word or past the prefix.
    static constexpr Halves of(const Halves& block, std::size_t word_size) {
        const Halves& mask = masks[std::min(word_size, size)];
        return {block[0] & mask[0], block[1] & mask[1]};
    }

    static constexpr auto masks = [] {
        std::array<Halves, size + 1> by_size{};
        Bytes bytes{};
        for (std::size_t count = 1; count <= size; ++count) {
            bytes[count - 1] = '\xFF';
            by_size[count] = std::bit_cast<Halves>(bytes);
        }
        return by_size;
    }();
};

struct alignas(folded_block_size) Slot {
    std::array<char, Prefix::size> prefix{};
    /// A keyword's index plus one.
    std::uint16_t number = 0;
};

constexpr unsigned slot_bits = 12;
constexpr std::size_t slot_count = std::size_t{1} << slot_bits;

constexpr std::size_t first_slot(const Prefix::Halves& prefix) {
    return ((prefix[0] + prefix[1]) * 0x9E3779B97F4A7C15U) >> (64 - slot_bits);
}

constexpr Prefix::Halves prefix_in(const Slot& slot) {
    return Prefix::of(std::bit_cast<Prefix::Halves>(slot), Prefix::size);
}

/// Open addressing. Most names land on an empty slot.
constexpr auto slots = [] {
    std::array<Slot, slot_count> table{};
    for (std::size_t index = 0; index < std::size(keywords); ++index) {
        Slot filled{.number = static_cast<std::uint16_t>(index + 1)};
        std::ranges::copy(keywords[index].word.substr(0, Prefix::size), filled.prefix.begin());
        std::size_t slot = first_slot(prefix_in(filled));
        while (table[slot].number != 0) slot = (slot + 1) % slot_count;
        table[slot] = filled;
    }
    return table;
}();

/// A bit for each slot. Unlike the slots, these stay in the processor's nearest cache.
constexpr auto filled_slots = [] {
    std::array<std::uint64_t, slot_count / 64> bits{};
    for (std::size_t slot = 0; slot < slot_count; ++slot)
        bits[slot / 64] |= std::uint64_t{slots[slot].number != 0 ? 1U : 0U} << slot % 64;
    return bits;
}();

bool is_filled(std::size_t slot) {
    return (filled_slots[slot / 64] >> slot % 64 & 1U) != 0;
}

struct Phrase {
    Tok code;
    Tok first;
    Tok second;
};

constexpr Phrase phrases[] = {
#define KEYWORD(word, reserved, role)
#define ALIKE(word, keyword, reserved)
#define RESERVED(word, reserved)
#define PHRASE(code, first, second) {Tok::code##_, Tok::first, Tok::second},
#include "grammars/sqlscript/keywords.def"
#undef KEYWORD
#undef ALIKE
#undef RESERVED
#undef PHRASE
};

/// Small enough to stay in the cache, and seldom shared by a pair that is no phrase.
constexpr std::size_t pair_slots = 512;
constexpr std::size_t pair_slot(Tok first, Tok second) {
    return (static_cast<std::size_t>(first) * 31 + static_cast<std::size_t>(second)) % pair_slots;
}
constexpr auto may_be_phrase = [] {
    std::array<bool, pair_slots> table{};
    for (const Phrase& phrase : phrases) table[pair_slot(phrase.first, phrase.second)] = true;
    return table;
}();

}  // namespace

const Keyword* find_keyword(std::string_view word) {
    Prefix::Halves block;
    std::memcpy(&block, word.data(), sizeof block);
    const Prefix::Halves prefix = Prefix::of(block, word.size());
    for (std::size_t slot = first_slot(prefix); is_filled(slot); slot = (slot + 1) % slot_count) {
        const Prefix::Halves stored = prefix_in(slots[slot]);
        if (((stored[0] ^ prefix[0]) | (stored[1] ^ prefix[1])) != 0) continue;
        const Keyword& keyword = keywords[slots[slot].number - 1];
        if (word.size() < Prefix::size || keyword.word == word) return &keyword;
    }
    return nullptr;
}

const Keyword* keyword_of(Tok code) {
    const std::size_t index = static_cast<std::size_t>(code) - static_cast<std::size_t>(Tok::before_keywords) - 1;
    return index < std::size(keywords) && keywords[index].code == code ? &keywords[index] : nullptr;
}

Tok phrase_of(Tok first, Tok second) {
    if (!may_be_phrase[pair_slot(first, second)]) return Tok::end_of_input;
    for (const Phrase& phrase : phrases) {
        if (phrase.first == first && phrase.second == second) return phrase.code;
    }
    return Tok::end_of_input;
}

}  // namespace loadlint::sqlscript

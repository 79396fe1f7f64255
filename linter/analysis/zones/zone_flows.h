#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "analysis/packing.h"
#include "model/object_name.h"
#include "model/symbol.h"
#include "source/span.h"

/// What one file does with points in time, as a graph that is linked with those of the other files.
namespace loadlint::zones {

/// Numbers within one file. Name 0 is the empty one.
using NameId = std::uint32_t;
using NodeId = std::uint32_t;

/// NULL or a literal, which fits every zone.
inline constexpr NodeId no_zone = 0;
inline constexpr NodeId unknown_zone = 1;
/// In the place of a parameter's position: what a function returns.
inline constexpr std::uint32_t returned = std::numeric_limits<std::uint32_t>::max();
/// The distance of a candidate that is meant only if no table is known to have the column.
inline constexpr std::uint32_t last_resort = std::numeric_limits<std::uint16_t>::max();

enum class NodeKind : std::uint32_t {
    unknown,
    join,
    source,
    shifted,
    candidate,
    column,
    column_at,
    global,
    input,
    output,
    call,
    argument,
    result,
};

/// The fields of each kind of node. Those that are nodes themselves come first.
namespace nodes {

/// Either of two values.
struct Join {
    static constexpr NodeKind kind = NodeKind::join;
    NodeId left = 0;
    NodeId right = 0;
    /// Keeps the placeholders of loops apart.
    std::uint32_t serial = 0;
};

/// A clock or a conversion.
struct Source {
    static constexpr NodeKind kind = NodeKind::source;
    /// Empty for the server's.
    NameId zone = 0;
    NameId function = 0;
    /// A number that the readings of one moment share, or 0.
    std::uint32_t moment = 0;
};

/// A value that is moved by what could be a zone's offset.
struct Shifted {
    static constexpr NodeKind kind = NodeKind::shifted;
    NodeId value = 0;
    std::int32_t seconds = 0;
    std::uint32_t is_margin = 0;
};

/// One thing that an unqualified column may be.
struct Candidate {
    static constexpr NodeKind kind = NodeKind::candidate;
    NodeId value = 0;
    /// 0 after the last.
    NodeId next = 0;
    /// In scopes.
    std::uint32_t distance = 0;
};

struct Column {
    static constexpr NodeKind kind = NodeKind::column;
    NameId owner = 0;
    NameId table = 0;
    NameId name = 0;
    NameId own_schema = 0;
};

struct ColumnAt {
    static constexpr NodeKind kind = NodeKind::column_at;
    NameId owner = 0;
    NameId table = 0;
    std::uint32_t position = 0;
    NameId own_schema = 0;
};

/// The start of a `Column`, a `ColumnAt` and a `Call`. Their `own_schema` is that of the routine, in which a name
/// without an owner is looked for first.
struct Object {
    NameId owner = 0;
    NameId name = 0;
};

struct Global {
    static constexpr NodeKind kind = NodeKind::global;
    NameId library = 0;
    NameId name = 0;
};

/// What callers pass in or, in an `output` node, get back.
struct Parameter {
    static constexpr NodeKind kind = NodeKind::input;
    /// Where the routine's name stands in the file.
    std::uint32_t routine_offset = 0;
    std::uint32_t position = 0;
    /// Of a table parameter.
    NameId column = 0;
    NameId routine = 0;
};

struct Call {
    static constexpr NodeKind kind = NodeKind::call;
    NameId owner = 0;
    NameId name = 0;
    std::uint32_t offset = 0;
    NameId own_schema = 0;
};

struct Argument {
    static constexpr NodeKind kind = NodeKind::argument;
    NodeId call = 0;
    std::uint32_t position = 0;
    /// Empty unless it is passed by name.
    NameId parameter = 0;
    /// Of a table argument.
    NameId column = 0;
};

/// What a call returns, or leaves in a variable.
struct Result {
    static constexpr NodeKind kind = NodeKind::result;
    NodeId argument = 0;
    /// The variable's value before the call, and whether that is taken to last if the callee is missing.
    NodeId earlier = 0;
    std::uint32_t keeps_earlier = 0;
};

}  // namespace nodes

/// One of `nodes`, as plain words that can be hashed and packed.
struct Node {
    NodeKind kind = NodeKind::unknown;
    std::array<std::uint32_t, 4> words{};
    /// Of a source.
    Span span;

    template <class Fields>
    static Node of(const Fields& fields, NodeKind kind = Fields::kind) {
        Node node{kind};
        node.set(fields);
        return node;
    }
    template <class Fields>
    void set(const Fields& fields) {
        std::ranges::copy(std::bit_cast<packing::Words<Fields>>(fields), words.begin());
    }
    template <class Fields>
    Fields as() const {
        packing::Words<Fields> own{};
        std::copy_n(words.begin(), own.size(), own.begin());
        return std::bit_cast<Fields>(own);
    }

    /// The fields that are nodes themselves.
    std::span<NodeId> operands() {
        if (kind == NodeKind::join || kind == NodeKind::candidate || kind == NodeKind::result) return {words.data(), 2};
        return {words.data(), kind == NodeKind::shifted || kind == NodeKind::argument ? 1U : 0U};
    }
    bool is_column() const { return kind == NodeKind::column || kind == NodeKind::column_at; }
    /// Of a `column`, `input`, `output` or `argument` node.
    NameId column() const {
        return kind == NodeKind::argument ? as<nodes::Argument>().column
               : kind == NodeKind::column ? as<nodes::Column>().name
                                          : as<nodes::Parameter>().column;
    }

    friend bool operator==(const Node&, const Node&) = default;
};

enum class StoreKind : std::uint32_t {
    /// Some of a table's rows get the value.
    write,
    /// The target is nothing but its stores: a view's column, an argument, an output, a global.
    definition,
};

struct Store {
    StoreKind kind = StoreKind::write;
    NodeId target = 0;
    NodeId value = 0;
    /// The routine's title.
    NameId object = 0;
    Span span;
};

enum class UseKind : std::uint32_t { ordering, equality, difference, to_utc, from_utc };

struct Operand {
    NodeId node = 0;
    NameId label = 0;
};

/// A place where two values must be in one zone. A conversion's `right` is a source in the zone that it converts from,
/// or unknown.
struct Use {
    UseKind kind = UseKind::ordering;
    Operand left;
    Operand right;
    NameId object = 0;
    /// Not 0 inside an IF.
    std::uint32_t is_conditional = 0;
    Span span;
};

struct Flows {
    FileId file{};
    Product product{};
    std::vector<std::string_view> names;
    std::vector<Node> nodes;
    std::vector<Store> stores;
    std::vector<Use> uses;
};

using PackedFlows = packing::Packed<Flows>;

/// Fact: a zone that the file's clocks, conversions or settings name. With fewer than two there is nothing to link.
struct ZoneInUse {
    /// Empty for the server's.
    std::string_view name;
};

}  // namespace loadlint::zones

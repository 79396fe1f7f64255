#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/object_name.h"
#include "source/span.h"

namespace loadlint {

struct PythonToken {
    enum class Kind : std::uint8_t { end, name, number, string, symbol };
    static constexpr std::uint32_t none = UINT32_MAX;

    Kind kind = Kind::end;
    /// As written, so a string has its quotes and never equals a name.
    std::string text;
    Span span;
    /// First of a logical line, or after `;`.
    bool starts_statement = false;
    /// Of its logical line.
    std::uint32_t indent = 0;
    /// The bracket that it stands in, and for a bracket its other half.
    std::uint32_t parent = none;
    std::uint32_t partner = none;

    bool is(std::string_view spelt) const { return text == spelt; }
    bool is_name() const { return kind == Kind::name; }
};

/// Fact: the Python of a flow's script operator, without its comments.
struct PythonScript {
    /// Of the flow.
    ObjectName name;
    /// The key of the script's text.
    Location where;
    /// The operator's ID in the flow.
    std::string operator_id;
    /// Otherwise it belongs to a transformation flow, where more modules are loaded.
    bool is_in_data_flow = true;
    std::vector<PythonToken> tokens;

    /// Any index will do: before the first token and after the last stands one that starts an empty statement.
    const PythonToken& operator[](std::size_t index) const {
        static const PythonToken outside{.starts_statement = true};
        return index < tokens.size() ? tokens[index] : outside;
    }
    bool is_attribute(std::size_t index) const {
        return (*this)[index - 1].is(".") && !(*this)[index].starts_statement;
    }
    bool is_called(std::size_t index) const {
        return (*this)[index + 1].is("(") && !(*this)[index + 1].starts_statement;
    }
    /// The index after the statement's last token.
    std::size_t statement_end(std::size_t index) const {
        while (!(*this)[++index].starts_statement) {
        }
        return index;
    }
    /// The next token, or after an opening bracket the one that follows its other half.
    std::size_t skip(std::size_t index) const {
        const std::uint32_t partner = (*this)[index].partner;
        return (partner != PythonToken::none && partner > index ? partner : index) + 1;
    }
};

}  // namespace loadlint

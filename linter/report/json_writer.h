#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace loadlint {

/// Writes JSON as it goes: a tree of tens of thousands of findings would be many times larger than its text.
/// Strings come out as valid UTF-8 with nothing in them that a terminal or a CI log acts on.
class JsonWriter {
public:
    /// What is nested deeper than `indented_levels` stays on one line.
    explicit JsonWriter(std::size_t indented_levels) : indented_levels_(indented_levels) {}

    /// Starts a member of an object; a value must follow.
    JsonWriter& operator[](std::string_view key);

    void string(std::string_view text);
    void number(std::uint64_t value) { literal(std::to_string(value)); }
    void boolean(bool value) { literal(value ? "true" : "false"); }

    template <class WriteMembers>
    void object(const WriteMembers& write_members) {
        open("{");
        write_members();
        close('}');
    }
    template <class WriteItems>
    void array(const WriteItems& write_items) {
        open("[");
        write_items();
        close(']');
    }
    /// An array with an object for each of `items`.
    template <class Items, class WriteMembers>
    void objects(const Items& items, const WriteMembers& write_members) {
        array([&] {
            for (const auto& item : items) object([&] { write_members(item); });
        });
    }

    std::string finish() &&;

private:
    enum class Last : std::uint8_t { key, bracket, value };

    void literal(std::string_view token);
    void open(std::string_view bracket);
    void close(char bracket);

    std::string text_;
    std::size_t indented_levels_;
    std::size_t depth_ = 0;
    Last last_ = Last::key;
};

}  // namespace loadlint

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace loadlint {

/// A zip file in memory, from which at most `limits::file_bytes` are unpacked in all. Throws `ReadError`.
class ZipArchive {
public:
    struct Entry {
        std::uint64_t size = 0;
        std::uint64_t directory_offset = 0;
        std::uint64_t number = 0;
    };
    class Handle;

    /// Unpacks one entry, a piece at a time.
    class Reader {
    public:
        Reader(ZipArchive& archive, const Entry& entry);
        ~Reader();
        Reader(const Reader&) = delete;
        Reader& operator=(const Reader&) = delete;

        /// False at the end.
        bool append_to(std::string& text);

    private:
        ZipArchive& archive_;
        std::unique_ptr<Handle> handle_;
        std::uint64_t size_;
        std::uint64_t left_;
    };

    /// `bytes` must outlive the archive.
    explicit ZipArchive(std::string_view bytes);

    const std::map<std::string, Entry>& entries() const { return entries_; }
    /// Throws if `more` bytes would pass the limit.
    void require_room(std::uint64_t more) const;

private:
    std::string_view bytes_;
    std::map<std::string, Entry> entries_;
    std::uint64_t unpacked_ = 0;
};

}  // namespace loadlint

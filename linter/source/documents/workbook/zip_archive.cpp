#include "source/documents/workbook/zip_archive.h"

#include <fmt/format.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>

#include "source/documents/workbook/workbook.h"
#include "source/errors.h"
#include "source/input_limits.h"

namespace loadlint {
namespace {

void require_intact_zip(bool is_intact) {
    if (!is_intact) throw ReadError({}, "it is a zip archive that is damaged or cut short");
}

}  // namespace

/// minizip's view of the bytes, which it reads as it would a file.
class ZipArchive::Handle {
public:
    explicit Handle(std::string_view bytes) : bytes_(bytes) {
        zlib_filefunc64_def access{};
        access.opaque = this;
        access.zopen64_file = [](voidpf self, const void*, int) { return self; };
        access.zread_file = [](voidpf self, voidpf, void* to, uLong size) { return of(self).read(to, size); };
        access.ztell64_file = [](voidpf self, voidpf) -> ZPOS64_T { return of(self).at_; };
        access.zseek64_file = [](voidpf self, voidpf, ZPOS64_T by, int from) { return of(self).seek(by, from); };
        access.zclose_file = access.zerror_file = [](voidpf, voidpf) { return 0; };
        zip_ = unzOpen2_64("", &access);
        require_intact_zip(zip_ != nullptr);
    }
    ~Handle() { unzClose(zip_); }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    unzFile zip() const { return zip_; }

private:
    static Handle& of(voidpf self) { return *static_cast<Handle*>(self); }

    uLong read(void* to, uLong size) {
        const std::size_t count = bytes_.copy(static_cast<char*>(to), size, at_);
        at_ += count;
        return static_cast<uLong>(count);
    }

    long seek(ZPOS64_T offset, int origin) {
        const std::size_t from = origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                                 : origin == ZLIB_FILEFUNC_SEEK_CUR ? at_
                                                                    : bytes_.size();
        if (offset > bytes_.size() - from) return -1;
        at_ = from + offset;
        return 0;
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    unzFile zip_ = nullptr;
};

ZipArchive::ZipArchive(std::string_view bytes) : bytes_(bytes) {
    const Handle handle(bytes);
    int status = unzGoToFirstFile(handle.zip());
    for (; status == UNZ_OK; status = unzGoToNextFile(handle.zip())) {
        std::array<char, 256> name{};
        unz_file_info64 info{};
        unz64_file_pos position{};
        require_intact_zip(unzGetCurrentFileInfo64(handle.zip(), &info, name.data(), name.size() - 1, nullptr, 0,
                                                   nullptr, 0) == UNZ_OK &&
                           unzGetFilePos64(handle.zip(), &position) == UNZ_OK);
        entries_[name.data()] = {info.uncompressed_size, position.pos_in_zip_directory, position.num_of_file};
    }
    require_intact_zip(status == UNZ_END_OF_LIST_OF_FILE);
}

void ZipArchive::require_room(std::uint64_t more) const {
    if (more <= limits::file_bytes - unpacked_) return;
    throw WorkbookError(fmt::format("it unpacks to more than the limit of {} MiB; save fewer rows, or save it as CSV",
                                    limits::file_bytes >> 20U));
}

ZipArchive::Reader::Reader(ZipArchive& archive, const Entry& entry)
    : archive_(archive), handle_(std::make_unique<Handle>(archive.bytes_)), size_(entry.size), left_(entry.size) {
    const unz64_file_pos position{entry.directory_offset, entry.number};
    require_intact_zip(unzGoToFilePos64(handle_->zip(), &position) == UNZ_OK &&
                       unzOpenCurrentFile(handle_->zip()) == UNZ_OK);
}

ZipArchive::Reader::~Reader() = default;

bool ZipArchive::Reader::append_to(std::string& text) {
    constexpr unsigned piece = 64U << 10U;
    if (!handle_) return false;
    const std::size_t old_size = text.size();
    text.resize(old_size + piece);
    const int status = unzReadCurrentFile(handle_->zip(), &text[old_size], piece);
    require_intact_zip(status >= 0);
    const auto count = static_cast<std::size_t>(status);
    text.resize(old_size + count);
    // The start of any part may be searched for a header. A part that is read further will be read whole, so all that
    // is left of it counts against the limit at once.
    constexpr std::uint64_t top = std::uint64_t{20} << 20U;
    archive_.require_room(size_ - left_ > top ? left_ : count);
    left_ -= count;
    archive_.unpacked_ += count;
    if (count > 0) return true;
    // This is where the checksum is compared.
    require_intact_zip(unzCloseCurrentFile(handle_->zip()) == UNZ_OK);
    handle_.reset();
    return false;
}

}  // namespace loadlint

// Any SQLite can read such a file, and change it too. That leaves checksums behind that are wrong, so the first page
// also keeps the file's count of changes. Where that is no longer SQLite's own, nothing is checked or stamped again.
#include "model/recording/checked_pages.h"

#include "collectors/wire/checksum.h"

#include <algorithm>
#include <sqlite3.h>
#include <utility>
#include <vector>

namespace warpline {
namespace {

using Page = std::span<std::byte>;

// In the header of an SQLite file.
constexpr std::size_t pageSizeAt = 16;
constexpr std::size_t spareBytesAt = 20;
constexpr std::size_t changesAt = 24;
constexpr std::size_t changesAgainAt = 92;

constexpr int spareBytes = 8;          ///< The checksum, and then the count of changes.
constexpr int askForFile = 0x57415200; ///< An opcode for sqlite3_file_control(), above SQLite's own.

std::uint32_t wordAt(Page page, std::size_t offset)
{
    std::uint32_t word = 0;
    std::memcpy(&word, &page[offset], sizeof(word));
    return word;
}

std::uint32_t sumOf(Page page, std::int64_t offset)
{
    return static_cast<std::uint32_t>(wire::checksumOf(page.first(page.size() - spareBytes), offset));
}

bool isIntact(Page page, std::int64_t offset)
{
    return wordAt(page, page.size() - spareBytes) == sumOf(page, offset);
}

bool isBlank(Page page)
{
    return std::ranges::all_of(page, [](std::byte byte) { return byte == std::byte{0}; });
}

bool isWholePage(int bytes, std::int64_t offset)
{
    return bytes >= 512 && std::has_single_bit(static_cast<unsigned>(bytes)) && offset % bytes == 0;
}

/// The system's own file follows it in memory.
struct CheckedFile {
    sqlite3_file base;
    bool isKnown; ///< Whether `isChecked` holds, until the next lock.
    bool isChecked;
    bool isNew;          ///< Its first page may not have been written yet.
    bool readsFreePages; ///< Those may never have been written.

    sqlite3_file* real() { return reinterpret_cast<sqlite3_file*>(this + 1); }

    bool checks()
    {
        if (!std::exchange(isKnown, true) && !isNew) {
            std::array<std::byte, 100> header{};
            real()->pMethods->xRead(real(), header.data(), header.size(), 0);
            const int size =
                std::to_integer<int>(header[pageSizeAt]) << 8U | std::to_integer<int>(header[pageSizeAt + 1]) << 16U;
            isChecked = header[spareBytesAt] != std::byte{0} && isWholePage(size, 0);
            std::vector<std::byte> first(isChecked ? size : 0);
            if (isChecked && real()->pMethods->xRead(real(), first.data(), size, 0) == SQLITE_OK &&
                !isIntact(first, 0)) {
                const std::uint32_t changes = wordAt(first, changesAt);
                isChecked = changes != wordAt(first, changesAgainAt) || changes == wordAt(first, first.size() - 4);
            }
        }
        return isChecked;
    }
};

CheckedFile& own(sqlite3_file* file)
{
    return *reinterpret_cast<CheckedFile*>(file);
}

int readPage(sqlite3_file* file, void* bytes, int count, sqlite3_int64 offset)
{
    CheckedFile& checked = own(file);
    const int result = checked.real()->pMethods->xRead(checked.real(), bytes, count, offset);
    const Page page(static_cast<std::byte*>(bytes), count);
    if (result != SQLITE_OK || !isWholePage(count, offset) || !checked.checks() || isIntact(page, offset)) {
        return result;
    }
    // SQLite reads the first page with a guess at its size, and then again.
    const bool isGuess = offset == 0 && (std::to_integer<int>(page[pageSizeAt]) << 8U |
                                         std::to_integer<int>(page[pageSizeAt + 1]) << 16U) != count;
    return isGuess || (checked.readsFreePages && isBlank(page)) ? SQLITE_OK : SQLITE_IOERR_DATA;
}

int writePage(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset)
{
    CheckedFile& checked = own(file);
    // In place, so that a page which goes from the cache into the journal is right for any SQLite that rolls it back.
    const Page page(static_cast<std::byte*>(const_cast<void*>(bytes)), count);
    if (isWholePage(count, offset) && !isBlank(page)) {
        const std::uint32_t changes = offset == 0 ? wordAt(page, changesAt) : 0;
        if (checked.checks()) {
            std::memcpy(page.last(spareBytes).data(), std::array{sumOf(page, offset), changes}.data(), spareBytes);
        } else if (offset == 0 && page[spareBytesAt] == std::byte{spareBytes}) {
            std::memcpy(page.last(spareBytes).data(), std::array{~sumOf(page, offset), ~changes}.data(), spareBytes);
        }
    }
    return checked.real()->pMethods->xWrite(checked.real(), bytes, count, offset);
}

template <auto method, typename... Arguments>
auto passOn(sqlite3_file* file, Arguments... arguments)
{
    return (own(file).real()->pMethods->*method)(own(file).real(), arguments...);
}

int lock(sqlite3_file* file, int level)
{
    own(file).isKnown = own(file).isKnown && level != SQLITE_LOCK_SHARED;
    return passOn<&sqlite3_io_methods::xLock>(file, level);
}

int control(sqlite3_file* file, int opcode, void* argument)
{
    if (opcode != askForFile) {
        return passOn<&sqlite3_io_methods::xFileControl>(file, opcode, argument);
    }
    *static_cast<CheckedFile**>(argument) = &own(file);
    return SQLITE_OK;
}

// Version 2 has no mapped pages, which would pass by the check.
using Io = sqlite3_io_methods;
constexpr Io methods{2,
                     passOn<&Io::xClose>,
                     readPage,
                     writePage,
                     passOn<&Io::xTruncate>,
                     passOn<&Io::xSync>,
                     passOn<&Io::xFileSize>,
                     lock,
                     passOn<&Io::xUnlock>,
                     passOn<&Io::xCheckReservedLock>,
                     control,
                     passOn<&Io::xSectorSize>,
                     passOn<&Io::xDeviceCharacteristics>,
                     passOn<&Io::xShmMap>,
                     passOn<&Io::xShmLock>,
                     passOn<&Io::xShmBarrier>,
                     passOn<&Io::xShmUnmap>};

sqlite3_vfs* systemFiles()
{
    static sqlite3_vfs* const found = sqlite3_vfs_find(nullptr);
    return found;
}

int openFile(sqlite3_vfs* /*unused*/, const char* name, sqlite3_file* file, int flags, int* givenFlags)
{
    file->pMethods = nullptr;
    if ((flags & SQLITE_OPEN_SUPER_JOURNAL) != 0) {
        return SQLITE_CANTOPEN; // Someone else's journal can name any file as one, and SQLite would then delete it.
    }
    if ((flags & SQLITE_OPEN_MAIN_DB) == 0) {
        return systemFiles()->xOpen(systemFiles(), name, file, flags, givenFlags);
    }
    own(file) = {.readsFreePages = (flags & SQLITE_OPEN_READWRITE) != 0};
    const int result = systemFiles()->xOpen(systemFiles(), name, own(file).real(), flags, givenFlags);
    file->pMethods = own(file).real()->pMethods != nullptr ? &methods : nullptr;
    return result;
}

CheckedFile* fileOf(sqlite3* connection)
{
    CheckedFile* file = nullptr;
    sqlite3_file_control(connection, "main", askForFile, static_cast<void*>(&file));
    return file;
}

} // namespace

const char* checkedFileSystem()
{
    static sqlite3_vfs files = [] {
        sqlite3_vfs copy = *systemFiles();
        copy.zName = "warpline";
        copy.szOsFile += sizeof(CheckedFile);
        copy.xOpen = openFile;
        return copy;
    }();
    [[maybe_unused]] static const int registered = sqlite3_vfs_register(&files, 0);
    return files.zName;
}

void startCheckingPages(sqlite3* connection)
{
    int spare = spareBytes;
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_RESERVE_BYTES, &spare);
    fileOf(connection)->isNew = fileOf(connection)->isChecked = true;
}

void checkCopyLike(sqlite3* copy, sqlite3* original)
{
    fileOf(original)->readsFreePages = true;
    fileOf(copy)->isNew = true;
    fileOf(copy)->isChecked = fileOf(original)->checks();
}

} // namespace warpline

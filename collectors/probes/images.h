// Maps an image near its module, sends the module's functions there, and shows the image to unwinders.
#pragma once

#include "collectors/wire/probe_image.h"

#include <link.h>
#include <string>

namespace warpline::collect::probes {

struct Image {
    char* start = nullptr;
    const char* problem = nullptr; ///< Why it is not in use.

    [[nodiscard]] wire::ImageHeader& header() const
    {
        return *reinterpret_cast<wire::ImageHeader*>(start + wire::ImageHeader::offset);
    }
};

/// Ready to run, but nothing leads to it yet. `path` must stay.
Image mapImage(const char* path, std::uint64_t bias);

/// Returns what stood in the way, or null.
const char* patchFunctions(const Image& image);

void unmapImage(const Image& image);

/// Overwrites five bytes of code with a jump.
bool divert(std::uint8_t* code, const void* target);

/// The C library's own, which knows no images.
int forEachModule(int (*visit)(dl_phdr_info*, std::size_t, void*), void* context);

} // namespace warpline::collect::probes

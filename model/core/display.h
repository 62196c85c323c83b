// Whether a window can be shown. Qt aborts where none can, so this is asked first.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

namespace warpline {

inline constexpr std::string_view noDisplayMessage = "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is "
                                                     "set). Use `warpline show`, or copy the recording to a desktop.";

inline bool hasDisplay()
{
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    });
}

} // namespace warpline

#include "model/formats/otf2/otf2_library.h"

#include "model/formats/common/format_error.h"

#include <cstdio>
#include <fmt/core.h>
#include <utility>

namespace warpline::formats {
namespace {

thread_local std::string firstOtf2Error;

OTF2_ErrorCode keepError(void* /*data*/, const char* /*file*/, std::uint64_t /*line*/, const char* /*function*/,
                         OTF2_ErrorCode code, const char* pattern, va_list arguments)
{
    if (std::array<char, 300> text{}; firstOtf2Error.empty() && code > OTF2_SUCCESS && pattern != nullptr) {
        std::vsnprintf(text.data(), text.size(), pattern, arguments);
        firstOtf2Error = fmt::format("{}: {}", OTF2_Error_GetDescription(code), text.data());
    }
    return code;
}

} // namespace

void catchOtf2Errors()
{
    [[maybe_unused]] static const auto before = OTF2_Error_RegisterCallback(keepError, nullptr);
    firstOtf2Error.clear();
}

void checkOtf2(OTF2_ErrorCode code, std::string_view failure)
{
    if (code != OTF2_SUCCESS) {
        throw FormatError(
            fmt::format("{} ({}).", failure,
                        firstOtf2Error.empty() ? OTF2_Error_GetDescription(code) : std::exchange(firstOtf2Error, {})));
    }
}

} // namespace warpline::formats

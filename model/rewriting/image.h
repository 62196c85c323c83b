// Writes the image of a module's moved functions, and reads what the recorder needs from one.
#pragma once

#include "model/binary/binary.h"
#include "model/rewriting/probe_plan.h"

namespace warpline {

/// `manifest` is kept in it for whoever reads the results.
std::vector<std::uint8_t> buildImage(Binary& binary, const ModulePlan& plan, std::string_view manifest);

class ImageFile {
public:
    static std::optional<ImageFile> read(const Path& path);

    /// The module's path, a NUL, and its build id.
    [[nodiscard]] std::string module() const;
    [[nodiscard]] std::string_view manifest() const;

    /// The instruction that the image's code at this offset stands for, or whose probe it is.
    [[nodiscard]] Address originOf(std::uint64_t offset) const;

private:
    std::string content_;
    wire::ImageHeader header_{};
};

} // namespace warpline

// The plain tar archive that holds a CUBE profile. Checksums are not read, since CubeLib 4.8 writes wrong ones.
#pragma once

#include "model/formats/common/byte_stream.h"

namespace warpline::formats {

inline constexpr std::size_t largestTarMember = std::size_t{2} << 30U;

bool isTar(std::string_view head);

/// Gives each wanted file's name without its folder, and its content. False where the archive is cut short.
bool readTar(ByteStream& bytes, const std::function<bool(const std::string&)>& isWanted,
             const std::function<void(const std::string&, std::string)>& use);

/// A member, with its header and padding. Two empty blocks end an archive.
std::string tarMember(const std::string& name, std::string_view content);
inline constexpr std::size_t tarBlock = 512;

} // namespace warpline::formats

// Imports whatever libFuzzer makes up. scripts/fuzz runs it once for each parser, from that parser's seeds.
#include "model/formats/common/scratch_file.h"
#include "model/formats/import.h"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size)
{
    using namespace warpline;
    formats::ScratchFile file(formats::ScratchFile::temporaryStem());
    file.append({bytes, size});
    const auto imported = openImported(file.path());
    // Only the input may be blamed: what an importer accepts, the recording must take.
    if (!imported && !imported.error().message.starts_with(file.path().string())) {
        std::fputs(imported.error().message.c_str(), stderr);
        std::abort();
    }
    return 0;
}

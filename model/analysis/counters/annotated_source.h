// A kernel's source with its counters as comments.
#pragma once

#include "model/analysis/counters/counted_kernels.h"

namespace warpline {

/// What a line has done, in a few sentences: where it ran, its branches, its memory and its arithmetic.
std::vector<std::string> describeLine(const CountedKernel& kernel, const CountedLine& line);

/// The same for the whole kernel, after its name.
std::vector<std::string> describeKernel(const Recording& recording, const CountedKernel& kernel);

/// The functions of one file that a kernel runs. The texts have no control characters.
struct AnnotatedFile {
    static constexpr int gap = 0;
    static constexpr int comment = -1;

    std::string path;
    std::vector<std::pair<int, std::string>> lines; ///< Each with its number, or one of the two above.
};

std::vector<AnnotatedFile> annotatedFiles(const Recording& recording, const CountedKernel& kernel);

/// All of that as one text.
std::string annotatedSource(const Recording& recording, const CountedKernel& kernel);

} // namespace warpline

// Hides the collector's system calls from a target that reads errno.
#pragma once

#include <cerrno>

namespace warpline::collect {

class KeepErrno {
public:
    KeepErrno() = default;
    KeepErrno(const KeepErrno&) = delete;
    KeepErrno& operator=(const KeepErrno&) = delete;
    ~KeepErrno() { errno = saved_; }

private:
    int saved_ = errno;
};

} // namespace warpline::collect

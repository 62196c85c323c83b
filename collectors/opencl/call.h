// Records one OpenCL call for as long as it is in scope.
#pragma once

#include "collectors/opencl/driver.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/span.h"

namespace warpline::collect::opencl {

using wire::CallCategory;

class Call {
public:
    Call(Literal name, CallCategory category) noexcept;
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() { finish(status_); }

    /// Ends the call now, so that what the collector does next is not counted as the driver's time.
    cl_int finish(cl_int status) noexcept;

    /// Where the driver should put its error code: the program's own place if it gave one.
    cl_int* errorPlace(cl_int* programs) { return error_ = programs != nullptr ? programs : &status_; }

    /// Ends a call that returns an object, and that was given errorPlace().
    template <typename Object>
    Object finishWith(Object object) noexcept
    {
        finish(object != nullptr ? CL_SUCCESS : *error_);
        return object;
    }

    [[nodiscard]] bool recorded() const { return span_.key != 0; }
    [[nodiscard]] const OpenSpan& span() const { return span_; }
    [[nodiscard]] std::int64_t endNs() const { return endNs_; }
    [[nodiscard]] Literal name() const { return name_; }

    /// The call's stack, also outside the capture window.
    [[nodiscard]] wire::Id stack() const;

private:
    Literal name_;
    OpenSpan span_;
    std::int64_t endNs_ = 0;
    cl_int status_ = CL_SUCCESS;
    cl_int* error_ = &status_;
};

} // namespace warpline::collect::opencl

// NVTX ranges of every kind around OpenCL launches, so that they can be tested with no GPU.
#include "opencl_session.h"

#include <nvtx3/nvToolsExt.h>
#include <thread>

int main(int argc, char** argv)
{
    nvtxMarkA("before any GPU call");
    const Session session;
    session.launchAndWait(2);
    for (int round = 0; round < 2; ++round) {
        nvtxRangePushA("outer");
        nvtxRangePushW(L"größe");
        session.launch(3); // These may run after the range has closed.
        nvtxRangePop();
        nvtxRangePop();
        session.launchAndWait(1);
    }

    const nvtxRangeId_t crossing = nvtxRangeStartA("crosses threads");
    std::jthread([crossing] { nvtxRangeEnd(crossing); }).join();

    nvtxDomainHandle_t domain = nvtxDomainCreateA("library");
    nvtxEventAttributes_t attributes{.version = NVTX_VERSION, .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE};
    attributes.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    attributes.message.registered = nvtxDomainRegisterStringA(domain, "registered");
    nvtxDomainRangePushEx(domain, &attributes);
    nvtxRangePushA(argc > 1 ? argv[1] : "never closed");
    nvtxDomainRangePop(domain);
    return 0;
}

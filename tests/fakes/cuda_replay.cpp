// Usage: cuda-replay TAPE [TWIST]
#include "cupti_tape.h"

#include <cstdio>
#include <cupti.h>
#include <string_view>

int main(int argc, char** argv)
{
    const char* twist = argc > 2 ? argv[2] : "";
    const int status = argc > 1 ? playTape(argv[1], twist) : 98;
    if (std::string_view(twist) == "own-profiler") {
        CUpti_SubscriberHandle subscriber = nullptr;
        std::printf(
            "own profiler: %d\n",
            cuptiSubscribe(&subscriber, [](void*, CUpti_CallbackDomain, CUpti_CallbackId, const void*) {}, nullptr));
    }
    return status;
}

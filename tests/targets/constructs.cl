// Each "=>" gives its line's counters for 256 work-items in groups of 64, where n is 200 and ints[i] is i.
#include "constructs.clh"

#define ARGUMENTS global int *ints, global float *reals, int n
#define SWAP(a, b) do { const int kept = a; a = b; b = kept; } while (0)
#define UNROLLED 4
#define KERNEL_NAMED(name) kernel void name##_made(ARGUMENTS) { ints[get_global_id(0)] += 1; }

constant int table[4] = {3, 1 ? 1 : 2, 4, 1};

int clampedTo(int value, int most);

kernel void guard(ARGUMENTS)
{
    const int i = get_global_id(0);                  // => executions=256 active_items=256
    if (i >= n) return;                              // => branch_taken=56 branch_not_taken=200 divergent=1 active_items=256
    reals[i] += 2.0f * reals[i + 256];               // => global_loads=400 global_stores=200 global_load_bytes=1600 flops_single=400 coalescing=1.0
}

kernel void loops(ARGUMENTS)
{
    const int i = get_global_id(0);
    int sum = 0, k;
    for (k = 0; k < i % 4; ++k)                      // => loop_entries=256 loop_trips=384 branch_taken=384 branch_not_taken=256 divergent=24 executions=640
        sum += ints[k];                              // => executions=384 active_items=192 global_loads=384 stride_bytes=0
    do {                                             // => loop_entries=256 loop_trips=768
        if (++k % 2) continue;
        sum += k;
    } while (k < i % 4 + 3);                         // => branch_taken=512 branch_not_taken=256 divergent=0
    for (;;) {                                       // => loop_entries=256 loop_trips=1280 branch_taken=0
        if (--k < i % 4 - 1) break;                  // => branch_taken=256 branch_not_taken=1024 divergent=0
    }
#pragma unroll UNROLLED
    for (int j = 0; j < n; ++j) sum += j;            // => branch_taken=51200 branch_not_taken=256 divergent=0
#pragma unroll 2
    for (int j = 0; j < 4; ++j) sum += table[j];     // => constant_loads=1024 constant_load_bytes=4096 global_loads=0
    __attribute__((opencl_unroll_hint(2))) while (k++ < 40 + i % 2) ++sum;  // => loop_entries=256
    if (n) for (int j = 0; j < 2; ++j) ++sum; else sum = 0;                  // => loop_trips=512
    ints[i + 256] = sum;                             // => global_stores=256
}

kernel void choices(ARGUMENTS)
{
    const int i = get_global_id(0);
    int x = i & 1 ? ints[i] : 7;                     // => branch_taken=128 branch_not_taken=128 divergent=8 global_loads=128
    if (i < n && ints[i] < 64)                       // => branch_taken=64 branch_not_taken=192 divergent=0 global_loads=200
        x += i < 16 || reals[i] > 3;                 // => global_loads=48 branch_taken=0 flops=0
    if (reals[i]) x++;                               // => branch_taken=255 divergent=1
    switch (i % 5) {                                 // => branch_taken=154 branch_not_taken=102 divergent=8
    case 0:
    case 1: x += 1;                                  // => executions=103
    case 2: x += 2; break;                           // => executions=154 active_items=154
    default: x = 0;                                  // => executions=102
    }
    switch (i / 32) { case 1: case 2 ? 3 : 4: x++; } // => branch_taken=64 branch_not_taken=192 divergent=0
    if (i % 64 == 0) goto done;                      // => branch_taken=4 divergent=4
    x += sizeof(ints[i]);                            // => executions=252 global_loads=0
done:
    ints[i + 256] = x;                               // => executions=256 active_items=256
}

kernel void vectors(ARGUMENTS)
{
    const int i = get_global_id(0);
    global float4* fours = (global float4*)reals;
    float4 v = fours[i] * fours[i].y;                // => global_loads=512 global_load_bytes=5120 flops_single=1024
    v = v > 1 ? v : vload4(i, reals + 1024);         // => global_loads=256 global_load_bytes=4096 branch_taken=0 coalescing=1.0 stride_bytes=16
    fours[i].zw = mad(v.xy, v.zw, (float2)(M_PI_F * 2, as_float(ints[i]))); // => global_stores=256 global_store_bytes=2048 global_loads=256 flops_single=1024
    vstore2(sqrt(v.lo) + dot(v, v), i, &reals[4096]); // => global_store_bytes=2048 flops_single=2816 math_calls=512
    vstore_half(v.x, i, (global half*)(ints + 1024)); // => global_store_bytes=512
    double wide = v.x; wide *= v.y; v.x += wide;     // => flops_double=512 flops_single=0
    reals[8192 + 32 * i] = v.x;                      // => coalescing=0.125 stride_bytes=128 sectors=256
}

typedef struct __attribute__((packed)) { char tag; int value; } Packed;

kernel void structs(ARGUMENTS)
{
    const int i = get_global_id(0);
    global Point* points = (global Point*)reals;
    Point own = points[i];                           // => global_loads=256 global_load_bytes=4096
    own.tags[i & 1] = own.x;                         // => private_stores=256 private_loads=0 global_stores=0
    points[i + 256].tags[1] = norm(&points[i]);      // => global_stores=256 global_loads=0 stride_bytes=16 coalescing=0.25
    ((global Packed*)ints)[i].value += own.tags[0];  // => global_loads=256 global_stores=256 private_loads=256
    global int* next = ints + 1024 + 2 * i;
    *next++ = 1; (*next)++;                          // => global_stores=512 global_loads=256
    SWAP(ints[2048 + i], ints[4096 + i]);            // => global_loads=512 global_stores=512 branch_not_taken=0
    ints[8192 + ints[4096 + i]] = ({ int t = ints[2048 + i]; t + 1; }); // => global_loads=512 global_stores=256
}

kernel __attribute__((reqd_work_group_size(64, 1, 1))) void reduction(ARGUMENTS)
{
    local int sums[64];
    local int first;
    const int own = get_local_id(0);
    event_t copied = async_work_group_copy(sums, ints + 64 * get_group_id(0), 64, 0); // => global_loads=256 local_stores=256
    wait_group_events(1, &copied);
    for (int reach = get_local_size(0) / 2; reach > 0; reach /= 2) { // => loop_trips=1536 divergent=0
        if (own < reach)                             // => branch_taken=252 divergent=20
            sums[own] += sums[own + reach];          // => local_loads=504 local_stores=252 local_store_bytes=1008 active_items=128
        barrier(CLK_LOCAL_MEM_FENCE);                // => barriers=1536
    }
    if (own != 0) return;
    first = sums[0];                                 // => local_loads=4 local_stores=4
    atomic_add(ints + 1024, first);                  // => atomics=4 global_loads=0 local_loads=4
}

int clampedTo(int value, int most)
{
    if (value > most)                                // => executions=512 active_items=256 branch_taken=270 divergent=2
        return most;
    return value;
}

int one(void) { return 1; }                          // => executions=256

void store(global int* place, int value) { *place = value; } // => global_stores=256

kernel void helpers(ARGUMENTS)
{
    const int i = get_global_id(0);
    return store(ints + i, clampedTo(i, 40) + clampedTo(i, n) + one()); // => executions=256 global_stores=0
}

KERNEL_NAMED(macro)                                  // => global_loads=512 kernels=2

kernel void calls_a_kernel(ARGUMENTS) { macro_made(ints, reals, n); }

kernel void macros(ARGUMENTS)
{
    const int i = get_global_id(0);
#if defined(cl_khr_fp64) && __OPENCL_VERSION__ >= 120 && !defined(cl_no_such_extension) && FACTOR == 3
    ints[i] *= FACTOR + __LINE__;                    // => global_stores=256
#else
    ints[i] = 0;
#endif
#ifndef FLT_MAX
#error "The device has it."
#endif
}

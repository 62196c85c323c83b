// A runtime that Warpline has never heard of, whose "device" is a thread. It reports all five classes of event through
// warpline_events.h, and so gets a timeline, kernel tables and call paths. Usage: toy-runtime
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <warpline_events.h>

// The runtime.

typedef struct {
    const char* name;
    void (*kernel)(float* data, size_t count);
    float* data;
    size_t count;
    uint64_t call;
    pthread_t device;
} Job;

static warpline_event toyEvent(int eventClass, const char* name)
{
    warpline_event event = WARPLINE_EVENT("toy", eventClass, name);
    event.device = 0;
    return event;
}

static void toyOpen(void)
{
    const warpline_field name = {.name = "device.name", .type = WARPLINE_TEXT, .text = "Toy accelerator"};
    warpline_event event = toyEvent(WARPLINE_DEVICE, "toyOpen");
    event.fields = &name;
    event.field_count = 1;
    warpline_event_end(warpline_event_begin(&event));
}

static float* toyAllocate(size_t count)
{
    float* data = malloc(count * sizeof(float));
    warpline_event event = toyEvent(WARPLINE_ALLOCATION, "toyAllocate");
    event.address = data;
    event.bytes = count * sizeof(float);
    warpline_event_end(warpline_event_begin(&event));
    return data;
}

static void toyFree(float* data)
{
    const warpline_field release = {.name = "allocation.release", .integer = 1};
    warpline_event event = toyEvent(WARPLINE_ALLOCATION, "toyFree");
    event.address = data;
    event.fields = &release;
    event.field_count = 1;
    const uint64_t call = warpline_event_begin(&event);
    free(data);
    warpline_event_end(call);
}

static void toyCopy(float* target, const float* origin, size_t count, int direction)
{
    warpline_event event = toyEvent(WARPLINE_TRANSFER, "toyCopy");
    event.direction = direction;
    event.bytes = count * sizeof(float);
    const uint64_t call = warpline_event_begin(&event);
    const int64_t start = warpline_now_ns();
    memcpy(target, origin, event.bytes);
    warpline_event_ran(call, &event, start, warpline_now_ns());
    warpline_event_end(call);
}

static void* runOnDevice(void* given)
{
    const Job* job = given;
    const int64_t start = warpline_now_ns();
    job->kernel(job->data, job->count);
    const warpline_field shape[] = {{.name = "kernel.block_x", .integer = 64},
                                    {.name = "kernel.grid_x", .integer = (int64_t)job->count / 64}};
    warpline_event event = toyEvent(WARPLINE_KERNEL, job->name);
    event.fields = shape;
    event.field_count = 2;
    warpline_event_ran(job->call, &event, start, warpline_now_ns());
    return NULL;
}

static void toyLaunch(Job* job)
{
    // An extension of the runtime's own, which is stored with the call.
    const warpline_field priority = {.name = "toy.priority", .type = WARPLINE_REAL, .real = 0.5};
    warpline_event event = toyEvent(WARPLINE_KERNEL, "toyLaunch");
    event.fields = &priority;
    event.field_count = 1;
    job->call = warpline_event_begin(&event);
    pthread_create(&job->device, NULL, runOnDevice, job);
    warpline_event_end(job->call);
}

static void toyWait(const Job* job)
{
    const warpline_field waits = {.name = "system.wait", .integer = 1};
    warpline_event event = toyEvent(WARPLINE_SYSTEM, "toyWait");
    event.fields = &waits;
    event.field_count = 1;
    const uint64_t call = warpline_event_begin(&event);
    pthread_join(job->device, NULL);
    warpline_event_end(call);
}

// A program that uses it.

static void addOne(float* data, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        data[i] += 1;
    }
}

int main(void)
{
    static float host[1 << 20];
    const size_t count = sizeof(host) / sizeof(host[0]);
    toyOpen();
    Job job = {.name = "addOne", .kernel = addOne, .data = toyAllocate(count), .count = count};
    toyCopy(job.data, host, count, WARPLINE_TO_DEVICE);
    for (int step = 0; step < 10; ++step) {
        toyLaunch(&job);
        toyWait(&job);
    }
    toyCopy(host, job.data, count, WARPLINE_TO_HOST);
    toyFree(job.data);
    printf("toy: %g\n", host[0]);
    return host[0] == 10 ? 0 : 1;
}

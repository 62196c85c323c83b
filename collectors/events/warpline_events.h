/* Lets any runtime tell Warpline what it does. C99 or C++, with nothing to link but -ldl before glibc 2.34. When the
 * program is not being recorded, a call costs a branch. MIT licence: copy it into your project.
 *
 *     warpline_event event = WARPLINE_EVENT("my runtime", WARPLINE_KERNEL, "submit");
 *     uint64_t call = warpline_event_begin(&event);
 *     ...
 *     warpline_event_end(call);
 *
 *     event.name = "the kernel";                        later, on any thread:
 *     warpline_event_ran(call, &event, start, end);     its time on the device, by warpline_now_ns()
 *
 * Later versions only add members at the end of warpline_event, whose `size` says which it has. Texts are copied.
 */
#ifndef WARPLINE_EVENTS_H
#define WARPLINE_EVENTS_H

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/auxv.h>

/* NOLINTBEGIN: this is C */
#define WARPLINE_EVENTS_VERSION 1

enum { WARPLINE_DEVICE, WARPLINE_ALLOCATION, WARPLINE_KERNEL, WARPLINE_TRANSFER, WARPLINE_SYSTEM };
enum { WARPLINE_NO_DIRECTION, WARPLINE_TO_DEVICE, WARPLINE_TO_HOST, WARPLINE_ON_DEVICE };
enum { WARPLINE_INTEGER, WARPLINE_REAL, WARPLINE_TEXT };

/* A field of a named extension, such as "kernel.block_x". All are stored with the call. Warpline itself understands:
 *
 *     device.name                   of a WARPLINE_DEVICE event that comes before the device's first work
 *     allocation.release            1: the event frees `address`
 *     kernel.grid_x, _y, _z         blocks
 *     kernel.block_x, _y, _z        threads of a block
 *     system.wait                   1: the host waits for the device
 *     directive.kind                the event is a directive of this kind, such as "compute", and no call
 */
typedef struct warpline_field {
    const char* name;
    int type;
    int64_t integer;
    double real;
    const char* text;
} warpline_field;

typedef struct warpline_event {
    uint32_t size;
    int event_class;
    const char* runtime;
    const char* name;
    int device; /* From 0, or -1 for none. */
    int direction;
    uint64_t queue;
    uint64_t bytes;
    const void* address; /* An allocation that has one becomes a buffer. */
    const char* file;    /* Without a file and line, the call stack gives them. */
    int line;
    int field_count;
    const warpline_field* fields;
} warpline_event;

#define WARPLINE_EVENT(runtime, event_class, name)                                                                     \
    {sizeof(warpline_event), (event_class), (runtime), (name), -1, WARPLINE_NO_DIRECTION, 0, 0, NULL, NULL, 0, 0, NULL}

typedef struct warpline_listener_ {
    uint64_t (*begin)(const warpline_event* event);
    void (*end)(uint64_t call);
    void (*ran)(uint64_t call, const warpline_event* event, int64_t start_ns, int64_t end_ns);
    int64_t (*now_ns)(void);
} warpline_listener_;

static inline const warpline_listener_* warpline_find_listener_(void)
{
    static const warpline_listener_ nobody = {NULL, NULL, NULL, NULL};
    static const warpline_listener_* known;
    const warpline_listener_* listener = __atomic_load_n(&known, __ATOMIC_ACQUIRE);
    if (__builtin_expect(listener == &nobody, 1)) {
        return NULL;
    }
    if (!listener) {
        /* A program with more rights than its user must not load what the user names. */
        const char* path = getauxval(AT_SECURE) ? NULL : getenv("WARPLINE_EVENTS");
        void* library = path ? dlopen(path, RTLD_NOW) : NULL;
        listener = library ? (const warpline_listener_*)dlsym(library, "warplineEventsV1") : NULL;
        __atomic_store_n(&known, listener ? listener : &nobody, __ATOMIC_RELEASE);
    }
    return listener;
}

/* For a runtime that wants to skip filling in an event. */
static inline int warpline_listening(void)
{
    return warpline_find_listener_() != NULL;
}

/* 0 when it is not recorded. The same thread must end it, and a thread's events must nest. */
static inline uint64_t warpline_event_begin(const warpline_event* event)
{
    const warpline_listener_* listener = warpline_find_listener_();
    return listener ? listener->begin(event) : 0;
}

static inline void warpline_event_end(uint64_t call)
{
    if (call) {
        warpline_find_listener_()->end(call);
    }
}

/* A kernel or a transfer that `call` gave to the device has run. An end of 0 means that its times are unknown. */
static inline void warpline_event_ran(uint64_t call, const warpline_event* event, int64_t start_ns, int64_t end_ns)
{
    if (call) {
        warpline_find_listener_()->ran(call, event, start_ns, end_ns);
    }
}

/* CLOCK_MONOTONIC, or 0 when nothing listens. */
static inline int64_t warpline_now_ns(void)
{
    const warpline_listener_* listener = warpline_find_listener_();
    return listener ? listener->now_ns() : 0;
}
/* NOLINTEND */

#endif

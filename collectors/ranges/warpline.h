/* Names the phases and design elements of a program for Warpline. C99 or C++, with nothing to link but -ldl before
 * glibc 2.34. When the program is not being recorded, a call costs a branch. MIT licence: copy it into your project.
 *
 *     warpline_range_push("solve");               a range on the timeline, and a level of the design
 *     warpline_element_push("task-7", "smooth");  the same, standing for the element of a trace map that has this id
 *     warpline_range_pop();                       ends the calling thread's innermost of either
 *     warpline_mark("converged");                 a point in time
 *     warpline_offload_share(0.6);                the part of the work that the device gets, for advice on a better one
 */
#ifndef WARPLINE_H
#define WARPLINE_H

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>

/* NOLINTBEGIN: this is C */
typedef void (*warpline_entry_)(int action, const char* id, const char* name);

static inline void warpline_idle_(int action, const char* id, const char* name)
{
    (void)action, (void)id, (void)name;
}

static inline void warpline_send_(int action, const char* id, const char* name)
{
    static warpline_entry_ known;
    warpline_entry_ entry = __atomic_load_n(&known, __ATOMIC_ACQUIRE);
    if (!entry) {
        /* A program with more rights than its user must not load what the user names. */
        const char* path = getauxval(AT_SECURE) ? NULL : getenv("WARPLINE_RANGES");
        void* library = path ? dlopen(path, RTLD_NOW) : NULL;
        void* symbol = library ? dlsym(library, "warplineRangesV1") : NULL;
        entry = warpline_idle_;
        if (symbol) {
            __builtin_memcpy(&entry, &symbol, sizeof(entry));
        }
        __atomic_store_n(&known, entry, __ATOMIC_RELEASE);
    }
    if (entry != warpline_idle_) {
        entry(action, id, name);
    }
}

static inline void warpline_range_push(const char* name)
{
    warpline_send_(0, NULL, name);
}

static inline void warpline_element_push(const char* id, const char* name)
{
    warpline_send_(0, id, name);
}

static inline void warpline_range_pop(void)
{
    warpline_send_(1, NULL, NULL);
}

static inline void warpline_mark(const char* name)
{
    warpline_send_(2, NULL, name);
}

static inline void warpline_offload_share(double share)
{
    char name[48];
    const int parts = (int)(share * 10000 + 0.5);
    snprintf(name, sizeof(name), "offload share %d.%04d", parts / 10000, parts % 10000);
    warpline_send_(2, NULL, name);
}
/* NOLINTEND */

#endif

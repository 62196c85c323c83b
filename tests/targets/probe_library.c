// Serves as a library that a program loads, and as the user's functions that probes call.
#include <stdio.h>
#include <stdlib.h>

static volatile long spent;

long inLibrary(long count)
{
    long sum = 0;
    for (long index = 0; index < count; ++index) { // site:library
        sum += index + spent;
    }
    return sum;
}

long note(const char* name, long number, double real, long id)
{
    FILE* notes = fopen("notes.txt", "a");
    fprintf(notes, "%s %ld %g %ld\n", name, number, real, id);
    fclose(notes);
    return number;
}

/// Leaves no register that it may change as it was, and errno neither.
long clobber(void)
{
    __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15; pcmpeqd %%xmm\\n, %%xmm\\n; .endr;"
                     ".irp n, rcx, rdx, rsi, rdi, r8, r9, r10, r11; mov $-1, %%\\n; .endr;"
                     ".rept 8; fldpi; .endr; .rept 8; fstp %%st(0); .endr" ::
                         : "memory");
    return fopen("", "r") != NULL;
}

long plusOne(long number)
{
    return number + 1;
}

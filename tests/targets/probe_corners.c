// What makes counts or names go wrong: handlers, small stacks, short threads and memory that is used twice.
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define APART __attribute__((noinline))

enum { Page = 4096, Words = Page / sizeof(long), Side = 600 };

_Alignas(Page) long guarded[2 * Words];
long left[Words];
long right[Words];
_Alignas(64) volatile long parts[2];

APART void fill(volatile long* words, long count)
{
    for (long index = 0; index < count; ++index) {
        words[index] = index;
    }
}

APART double down(double** rows, long side)
{
    double sum = 0;
    for (long column = 0; column < side; ++column) {
        for (long row = 0; row < side; ++row) {
            sum += rows[3 * row][column];
        }
    }
    return sum;
}

static void onFault(int number)
{
    fill(left, number);
    mprotect(guarded + Words, Page, PROT_READ | PROT_WRITE); // NOLINT(bugprone-signal-handler): a plain system call
}

static void* count(void* part)
{
    for (int round = 0; round < 2000; ++round) {
        ++*(volatile long*)part;
    }
    return NULL;
}

static void runThreads(void)
{
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 16384);
    pthread_t threads[2];
    for (int index = 0; index < 2; ++index) {
        pthread_create(&threads[index], &small, count, (void*)&parts[index]);
    }
    for (int index = 0; index < 2; ++index) {
        pthread_join(threads[index], NULL);
    }
}

int main(int one, char** words)
{
    --one;
    if (strcmp(words[1], "handler") == 0) {
        signal(SIGSEGV, onFault);
        mprotect(guarded + Words, Page, PROT_NONE);
        fill(guarded, 2L * Words * one);
    } else if (strcmp(words[1], "threads") == 0) {
        runThreads();
    } else if (strcmp(words[1], "two") == 0) {
        fill(left, 100L * one);
        fill(right, 50L * one);
    } else if (strcmp(words[1], "again") == 0) {
        long* first = malloc(800); // site:first
        fill(first, 100L * one);
        free(first);
        long* second = malloc(800); // site:second
        printf("%p\n", (void*)second);
        free(second);
    } else {
        static double* rows[3 * Side];
        for (long row = 0; row < Side; ++row) {
            rows[3 * row] = calloc(Side, sizeof(double));
        }
        printf("%g\n", down(rows, (long)Side * one));
    }
    return 0;
}

// Spends known shares of its CPU time in known functions: on two threads, in a child, and in a signal handler.
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static volatile double sink;

__attribute__((always_inline)) static inline void burn(double seconds)
{
    struct timespec start;
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    do {
        for (int i = 0; i < 200000; sink += ++i) { // site:burn
        }
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    } while ((double)(now.tv_sec - start.tv_sec) + (1e-9 * (double)(now.tv_nsec - start.tv_nsec)) < seconds);
}

__attribute__((noipa)) static void heavy(void)
{
    burn(0.4);
}

__attribute__((noipa)) static void descend(int depth)
{
    depth > 0 ? descend(depth - 1) : heavy();
    sink += 1;
}

__attribute__((noipa)) static void* onThread(void* unused)
{
    burn(0.2);
    return unused;
}

__attribute__((noipa)) static void inChild(void)
{
    burn(0.1);
}

__attribute__((noipa)) static void inHandler(int number)
{
    burn(0.01 * number);
}

__attribute__((noipa)) static void withLargeFrames(int depth)
{
    volatile char room[6000];
    for (size_t place = 0; place < sizeof(room); place += 500) {
        room[place] = 1; // The kernel copies no further than a page that was never touched.
    }
    burn(0.03);
    if (depth > 0) {
        withLargeFrames(depth - 1);
    }
    sink += room[0];
}

__attribute__((noipa)) static void withHugeFrame(void)
{
    volatile char room[25000];
    for (size_t place = 0; place < sizeof(room); place += 500) {
        room[place] = 1;
    }
    burn(0.1);
    sink += room[0];
}

int main(int argc, char** argv)
{
    if (argc > 1 && *argv[1] == 's') {
        usleep(500000);
        heavy();
        return 0;
    }
    if (argc > 1) {
        *argv[1] == 'l' ? withLargeFrames(7) : withHugeFrame();
        return 0;
    }
    if (fork() == 0) {
        inChild();
        _exit(0);
    }
    pthread_t thread;
    pthread_create(&thread, NULL, onThread, NULL);
    descend(5);
    signal(SIGUSR1, inHandler);
    raise(SIGUSR1);
    pthread_join(thread, NULL);
    wait(NULL);
    puts("done");
    return 0;
}

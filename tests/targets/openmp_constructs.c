// Each of OpenMP's constructs a known number of times. Threads sleep in place of work, so that their times hold on a
// busy machine. Usage: openmp_constructs all|shared|even|uneven
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int fibonacci(int n)
{
    int first = n;
    int second = 0;
    if (n > 1) {
#pragma omp task shared(first) // site:task
        first = fibonacci(n - 1);
        second = fibonacci(n - 2);
#pragma omp taskwait // site:taskwait
    }
    return first + second;
}

__attribute__((noinline)) static void sleepInTeam(int longest)
{
#pragma omp parallel num_threads(4) // site:uneven
    usleep(omp_get_thread_num() == 1 ? longest : 10000);
}

static void all(void)
{
    long sum = 0;
    int guarded = 0;
    int locked = 0;
    omp_lock_t lock;
    omp_init_lock(&lock);
    for (int round = 0; round < 5; ++round) {
#pragma omp parallel num_threads(3) // site:parallel
        {
#pragma omp for schedule(dynamic) reduction(+ : sum) // site:loop
            for (int i = 0; i < 100; ++i) {
                sum += i;
            }
#pragma omp for schedule(static) // site:static
            for (int i = 0; i < 3; ++i) {
                for (int again = 0; again < 2; ++again) {
                    usleep(1);
                }
            }
#pragma omp critical // site:critical
            {
                ++guarded;
                usleep(2000);
            }
#pragma omp barrier              // site:barrier
            omp_set_lock(&lock); // site:lock
            ++locked;
            omp_unset_lock(&lock);
        }
    }
    int number = 0;
    int reduced = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
    number = fibonacci(10);
#pragma omp parallel num_threads(2) reduction(task, + : reduced)
#pragma omp single
    for (int i = 1; i <= 4; ++i) {
#pragma omp task in_reduction(+ : reduced)
        reduced += i;
    }
#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp taskloop reduction(+ : reduced) num_tasks(5) // site:taskloop
    for (int i = 0; i < 50; ++i) {
        reduced += i;
    }
    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
    {
#pragma omp parallel num_threads(2) // site:nested
        {
#pragma omp atomic
            ++locked;
        }
    }
    printf("%ld %d %d %d %d\n", sum, guarded, locked, number, reduced);
}

static volatile int spins;

__attribute__((noinline)) static void spinInTeam(void)
{
#pragma omp parallel num_threads(2) // site:shared
    for (const double start = omp_get_wtime(); omp_get_wtime() < start + 0.05;) {
        for (int i = 0; i < 10000; ++i) {
            ++spins;
        }
    }
    ++spins;
}

__attribute__((noinline)) static void* callAgain(void* depth)
{
    depth != NULL ? callAgain(NULL) : (spinInTeam(), NULL);
    ++spins;
    return NULL;
}

static void shared(void)
{
    pthread_t other;
    spinInTeam();
    callAgain(&other);
    pthread_create(&other, NULL, callAgain, NULL);
    pthread_join(other, NULL);
#pragma omp parallel for ordered(1) schedule(static, 1) num_threads(2)
    for (int i = 1; i < 9; ++i) {
#pragma omp ordered depend(sink : i - 1)
        usleep(5000);
#pragma omp ordered depend(source)
    }
}

int main(int argc, char** argv)
{
    if (argc > 1 && strcmp(argv[1], "shared") == 0) {
        shared();
        return 0;
    }
    if (argc > 1 && strcmp(argv[1], "all") == 0) {
        all();
        return 0;
    }
    for (int round = 0; round < 5; ++round) {
        sleepInTeam(argc > 1 && strcmp(argv[1], "uneven") == 0 ? 70000 : 10000);
    }
    return 0;
}

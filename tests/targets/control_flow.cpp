// Control flow and machine state that moving a function can break. Each part prints what it has computed.
#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdexcept>
#include <string>
#include <sys/time.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

#define APART extern "C" [[gnu::noinline, gnu::used]]

volatile long unknownZero = 0;
long destroyed = 0;

// Hand-written code that keeps the carry across blocks and a return, uses the red zone, and branches by jrcxz and loop.
asm(R"(
    .text
    .globl carriesOver, isTooShort, hasDataInside
    .type carriesOver, @function
carriesOver:
    .cfi_startproc
    mov %rdi, -8(%rsp)
    mov %rdi, -128(%rsp)
    mov %rdi, %rcx
    xor %eax, %eax
    cmp $5, %rdi
    jrcxz 2f
1:  lea 3(%rax), %rax
    loop 1b
2:  jmp 3f
3:  adc -8(%rsp), %rax
    add -128(%rsp), %rax
    ret
    .cfi_endproc
    .size carriesOver, . - carriesOver

    .type isTooShort, @function
isTooShort:
    .cfi_startproc
    mov %edi, %eax
    ret
    .cfi_endproc
    .size isTooShort, . - isTooShort

    .type hasDataInside, @function
hasDataInside:
    .cfi_startproc
    mov 1f(%rip), %eax
    ret
1:  .long 0x06060606
    .cfi_endproc
    .size hasDataInside, . - hasDataInside
)");
extern "C" long carriesOver(long count);
extern "C" int isTooShort(int value);
extern "C" int hasDataInside();

struct Guard {
    Guard() = default;
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() { destroyed += 1 + unknownZero; }
};

APART long throwsFrom(int depth, int kind)
{
    const Guard guard;
    if (depth > 0) {
        return throwsFrom(depth - 1, kind) + 1;
    }
    if (kind == 0) {
        throw std::out_of_range("far");
    }
    if (kind == 1) {
        throw 7;
    }
    return 1;
}

APART long catches(int rounds)
{
    long sum = 0;
    for (int round = 0; round < rounds; ++round) {
        try {
            try {
                sum += throwsFrom(3, round % 3);
            } catch (int number) {
                sum += number;
                throw;
            }
        } catch (const std::logic_error& error) {
            sum += std::string(error.what()).size();
        } catch (...) {
            sum += 100;
        }
    }
    return sum;
}

APART long twice(long value)
{
    return (2 * value) + unknownZero;
}

APART long switches(int rounds)
{
    long sum = 0;
    for (int round = 0; round < rounds; ++round) { // site:switch
        switch ((round + unknownZero) % 8) {
        case 0:
            sum += twice(round);
            [[fallthrough]];
        case 1:
            sum ^= 0x55 + unknownZero;
            break;
        case 2:
            sum -= twice(3);
            break;
        case 3:
            sum = (sum * 3) % 1000;
            break;
        case 4:
            continue;
        case 5:
            sum += twice(sum % 7);
            break;
        case 6:
            sum >>= 1;
            break;
        default:
            sum += 11;
        }
        sum += 1;
    }
    return sum;
}

APART long interprets(const unsigned char* code)
{
    static const std::array<void*, 4> steps{&&add, &&doubled, &&back, &&end};
    long value = 0;
    const unsigned char* next = code;
    goto* steps[*next++];
add:
    value += 3;
    goto* steps[*next++];
doubled:
    value *= 2;
    goto* steps[*next++];
back:
    next = value < 1000 ? code : next;
    goto* steps[*next++];
end:
    return value;
}

APART long leavesByJumps(long value, long (*other)(long))
{
    if (value % 3 == 0) {
        return twice(value);
    }
    return value % 3 == 1 ? other(value) : value;
}

APART long fibonacci(long number)
{
    const long sum = number < 2 ? number : fibonacci(number - 1) + fibonacci(number - 2);
    return sum + unknownZero;
}

APART double keepsReals(int rounds, double factor)
{
    long double wide = 1;
    double sum = 0;
    for (int round = 0; round < rounds; ++round) {
        wide = (wide * 1.0001L) + static_cast<long double>(unknownZero);
        sum += factor * round;
    }
    return sum + static_cast<double>(wide);
}

std::jmp_buf landing; // NOLINT(modernize-avoid-c-arrays)

APART void jumpsOut(int depth)
{
    if (depth == unknownZero) {
        std::longjmp(landing, 5);
    }
    jumpsOut(depth - 1);
    destroyed += unknownZero;
}

APART int landsAgain()
{
    if (setjmp(landing) == 0) {
        jumpsOut(4);
    }
    return 5;
}

APART int seesItsStack(int depth)
{
    std::array<void*, 64> frames{};
    return (depth > 0 ? seesItsStack(depth - 1) : backtrace(frames.data(), frames.size())) +
           static_cast<int>(unknownZero);
}

APART void* endsItsThread(void* /*unused*/)
{
    const Guard guard;
    pthread_exit(nullptr);
}

APART long callsLibrary(const char* path)
{
    long sum = 0;
    for (int round = 0; round < 2; ++round) {
        void* library = dlopen(path, RTLD_NOW);
        sum += reinterpret_cast<long (*)(long)>(dlsym(library, "inLibrary"))(10);
        dlclose(library);
    }
    return sum;
}

std::atomic<long> signalled = 0;

APART long survivesSignals()
{
    std::signal(SIGALRM, [](int) { signalled += switches(16) != 0 ? 1 : 0; });
    const itimerval often{{0, 200}, {0, 200}};
    setitimer(ITIMER_REAL, &often, nullptr);
    long wrong = 0;
    for (const long right = switches(100); signalled < 300;) {
        wrong += switches(100) != right || carriesOver(3) != 16 ? 1 : 0;
    }
    const itimerval never{};
    setitimer(ITIMER_REAL, &never, nullptr);
    return wrong;
}

APART void runsOthers()
{
    std::array<long, 3> results{};
    std::vector<std::thread> threads;
    threads.reserve(results.size());
    for (long& result : results) {
        threads.emplace_back([&result] { result = switches(100'000); });
    }
    std::ranges::for_each(threads, &std::thread::join);
    pthread_t ending{};
    pthread_create(&ending, nullptr, endsItsThread, nullptr);
    pthread_join(ending, nullptr);
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        _exit(static_cast<int>(switches(50) % 100));
    }
    int status = 0;
    waitpid(child, &status, 0);
    std::printf("threads %ld %ld %ld, child %d, destroyed %ld\n", results[0], results[1], results[2], status,
                destroyed);
}

int main(int count, char** words)
{
    const std::string more = count > 1 ? words[1] : "";
    const int zero = static_cast<int>(unknownZero);
    constexpr std::array<unsigned char, 5> code{0, 1, 0, 2, 3};
    errno = 42;
    long sum = 0;
    for (long value = 0; value < 30 + zero; ++value) {
        sum += leavesByJumps(value, fibonacci) % 1000 + carriesOver(value % 8);
        if (value == 14) {
            break;
        }
    }
    std::printf("jumps %ld, errno %d\n", sum, errno);
    std::printf("catches %ld\n", catches(30 + zero));
    std::printf("switches %ld, interprets %ld\n", switches(800 + zero), interprets(code.data() + zero));
    std::printf("reals %.12f, lands %d\n", keepsReals(1000 + zero, 0.5 + zero), landsAgain());
    std::printf("odd ones %d %d, frames %d\n", isTooShort(3), hasDataInside(), seesItsStack(5 + zero));
    if (more == "others") {
        runsOthers();
    } else if (more == "signals") {
        std::printf("wrong %ld\n", survivesSignals());
    } else if (more == "killed") {
        std::raise(SIGKILL);
    } else if (!more.empty()) {
        std::printf("library %ld\n", callsLibrary(more.c_str()));
    }
    return 0;
}

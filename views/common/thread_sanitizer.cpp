// Tells ThreadSanitizer of the order that Qt gives to work on other threads, which it cannot see in a Qt that was built
// without it. The linker puts these functions in front of Qt's, in that build only.
#include <QThreadPool>
#include <memory>
#include <sched.h>

#if QT_VERSION < QT_VERSION_CHECK(6, 5, 0) // Later versions have other private interfaces.

namespace warpline {

void acquire(void* token) asm("__tsan_acquire");
void release(void* token) asm("__tsan_release");

using Slot = QtPrivate::QSlotObjectBase;
using Task = std::function<void()>;

// clang-format off
#define WARPLINE_WRAP(name, symbol, Return, ...) \
    Return name##InQt(__VA_ARGS__) asm("__real_" symbol); \
    Return name(__VA_ARGS__) asm("__wrap_" symbol)
// clang-format on

WARPLINE_WRAP(startTask, "_ZN11QThreadPool5startESt8functionIFvvEEi", void, QThreadPool* pool, Task task, int priority);
WARPLINE_WRAP(waitForTasks, "_ZN11QThreadPool11waitForDoneEi", bool, QThreadPool* pool, int ms);
WARPLINE_WRAP(invokeSlot,
              "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv", bool,
              QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result);

namespace {

class OrderedSlot : public Slot {
public:
    explicit OrderedSlot(Slot* inner) : Slot(&perform), inner_(inner) { release(this); }

private:
    static void perform(int operation, Slot* self, QObject* receiver, void** arguments, bool* /*isEqual*/)
    {
        acquire(self);
        auto* slot = static_cast<OrderedSlot*>(self);
        if (operation == Call) {
            slot->inner_->call(receiver, arguments);
        } else if (operation == Destroy) {
            slot->inner_->destroyIfLastRef();
            delete slot;
        }
    }

    Slot* inner_;
};

} // namespace

void startTask(QThreadPool* pool, Task task, int priority)
{
    auto* kept = new Task(std::move(task));
    release(kept);
    startTaskInQt(
        pool,
        [pool, kept] {
            acquire(kept);
            if (pool->maxThreadCount() == 1) {
                acquire(pool);
            }
            (*std::unique_ptr<Task>(kept))();
            release(pool);
        },
        priority);
}

bool waitForTasks(QThreadPool* pool, int ms)
{
    const bool isDone = waitForTasksInQt(pool, ms);
    acquire(pool);
    return isDone;
}

bool invokeSlot(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result)
{
    return invokeSlotInQt(receiver, new OrderedSlot(slot), type, result);
}

#ifdef __SANITIZE_THREAD__
int cloneInSanitizer(int (*work)(void*), void* stack, int flags, void* argument, int* pidfd, void* tls,
                     int* child) asm("__interceptor_clone");
[[gnu::visibility("default")]] int cloneForQt(int (*work)(void*), void* stack, int flags, void* argument,
                                              int* pidfd) asm("clone");

/// The sanitizer switches itself off in a child. QProcess shares its memory with the child, so the parent would be too.
int cloneForQt(int (*work)(void*), void* stack, int flags, void* argument, int* pidfd)
{
    return cloneInSanitizer(work, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, pidfd, nullptr, nullptr);
}
#endif

} // namespace warpline

#endif

// MinGW frees a thread's `thread_local` objects before it runs their destructors (GCC bug 80816). Both steps hang on
// pthread keys, which are served in the order of their creation, so this replaces the second with one on an early key.
#include <pthread.h>

#include <memory>

namespace loadlint::platform {
namespace {

struct ThreadObject {
    void (*destroy)(void*);
    void* object;
    ThreadObject* earlier;
};

pthread_key_t thread_objects;

void destroy_thread_objects(void* latest) {
    for (auto* next = static_cast<ThreadObject*>(latest); next != nullptr;) {
        const std::unique_ptr<ThreadObject> each(next);
        each->destroy(each->object);
        next = each->earlier;
    }
}

[[gnu::constructor(101)]] void create_early_key() {
    pthread_key_create(&thread_objects, destroy_thread_objects);
}

}  // namespace

extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* /*library*/) noexcept {
    auto* earlier = static_cast<ThreadObject*>(pthread_getspecific(thread_objects));
    return pthread_setspecific(thread_objects, new ThreadObject{destroy, object, earlier});
}

}  // namespace loadlint::platform

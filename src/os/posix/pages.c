#include <koma/pages.h>

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// The C library is built without stack probes, so a guard must be deeper than its frames. On
// AArch64 the probes themselves are 64 KB apart.
#ifdef __aarch64__
enum { GUARD_SIZE = 64 << 10 };
#else
enum { GUARD_SIZE = 16 << 10 };
#endif

// Linux 6.13's MADV_GUARD_INSTALL, which unlike mprotect uses up none of the 65,530 mappings that a
// process may have. An emulator may accept it and do nothing, so the kernel is asked to read it.
static bool install_light_guard(char *memory, size_t size) {
#ifdef __linux__
    enum { POPULATE_READ = 22, GUARD_INSTALL = 102 };
    return madvise(memory, size, GUARD_INSTALL) == 0 && madvise(memory, size, POPULATE_READ) != 0 &&
           errno == EFAULT;
#else
    (void)memory, (void)size;
    return false;
#endif
}

bool koma_pages_map(koma_pages *pages, size_t size, koma_error *error) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t guard = (GUARD_SIZE + page - 1) / page * page;
    size = (size + page - 1) / page * page;
    char *memory = mmap(NULL, guard + size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) return koma_error_set(error, "no stack: %s", strerror(errno));
    *pages = (koma_pages){memory + guard, size, guard};
    if (install_light_guard(memory, guard) || mprotect(memory, guard, PROT_NONE) == 0) return true;
    koma_error_set(error, "no guard page for another stack: %s", strerror(errno));
    koma_pages_unmap(*pages);
    return false;
}

void koma_pages_unmap(koma_pages pages) {
    munmap(pages.low - pages.guard, pages.guard + pages.size);
}

void koma_pages_rearm(koma_pages pages) { (void)pages; }

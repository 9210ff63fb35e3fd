#include "engine/core/mapped_file.h"

#include "engine/core/limits.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <mutex>
#include <system_error>
#include <utility>

namespace dyadic {

/// A signal handler may take no lock, so guards are only ever added and reused.
struct MappedFile::Guard {
    Guard* next = nullptr;
    std::atomic<char*> begin = nullptr; // null while the guard is free
    std::atomic<std::uint64_t> size = 0;
    std::atomic<bool> has_faulted = false;
};

namespace {

std::atomic<MappedFile::Guard*> first_guard = nullptr;
struct sigaction earlier_bus_action;

/// Reading past the end of a file that has shrunk raises SIGBUS. Zeros then take the file's place, and the read goes
/// on.
void on_bus_error(int signal, siginfo_t* info, void* context) {
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    for (MappedFile::Guard* guard = first_guard; guard != nullptr; guard = guard->next) {
        char* begin = guard->begin;
        if (begin != nullptr && address - reinterpret_cast<std::uintptr_t>(begin) < guard->size) {
            guard->has_faulted = true;
            if (mmap(begin, guard->size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) {
                return;
            }
        }
    }
    // The fault is someone else's.
    if ((earlier_bus_action.sa_flags & SA_SIGINFO) != 0) {
        earlier_bus_action.sa_sigaction(signal, info, context);
    } else {
        sigaction(SIGBUS, &earlier_bus_action, nullptr);
        raise(SIGBUS);
    }
}

MappedFile::Guard* guard_range(void* begin, std::uint64_t size) {
    static std::mutex claiming;
    const std::scoped_lock lock(claiming);
    if (first_guard == nullptr) {
        struct sigaction action{};
        action.sa_sigaction = on_bus_error;
        action.sa_flags = SA_SIGINFO;
        sigaction(SIGBUS, &action, &earlier_bus_action);
    }
    MappedFile::Guard* guard = first_guard;
    while (guard != nullptr && guard->begin != nullptr) {
        guard = guard->next;
    }
    if (guard == nullptr) {
        first_guard = guard = new MappedFile::Guard{first_guard};
    }
    guard->has_faulted = false;
    guard->size = size;
    guard->begin = static_cast<char*>(begin);
    return guard;
}

std::int64_t time_of_writing(const struct stat& status) {
    return status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec;
}

} // namespace

MappedFile::MappedFile(std::string path) : path_(std::move(path)) {
    descriptor_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status{};
    const bool is_open = descriptor_ >= 0 && fstat(descriptor_, &status) == 0;
    if (!is_open || !S_ISREG(status.st_mode)) {
        const std::string cause = is_open ? "it is no regular file" : std::generic_category().message(errno);
        close(descriptor_);
        throw InputError("cannot read the file: " + cause, "Check its name and its permissions", {path_});
    }
    size_ = status.st_size;
    written_nanoseconds_ = time_of_writing(status);
    if (size_ == 0) {
        return;
    }
    memory_ = mmap(nullptr, size_, PROT_READ, MAP_SHARED, descriptor_, 0);
    if (memory_ == MAP_FAILED) {
        close(descriptor_);
        throw memory_refusal("mapping " + path_, size_, available_memory());
    }
    guard_ = guard_range(memory_, size_);
}

MappedFile::~MappedFile() {
    if (guard_ != nullptr) {
        guard_->begin = nullptr;
        munmap(memory_, size_);
    }
    close(descriptor_);
}

void MappedFile::require_unchanged() const {
    struct stat status{};
    if (fstat(descriptor_, &status) != 0 || std::cmp_not_equal(status.st_size, size_) ||
        time_of_writing(status) != written_nanoseconds_ || (guard_ != nullptr && guard_->has_faulted)) {
        throw InputError("the file has changed while it was in use, so there is no result",
                         "Open it again once nothing writes to it, or work on a copy", {path_});
    }
}

void MappedFile::poll() const {
    const std::int64_t tenths = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(100);
    if (polled_tenths_ != tenths) {
        polled_tenths_ = tenths;
        require_unchanged();
    }
}

} // namespace dyadic

#include "engine/io/write/staged_file.h"

#include "engine/core/stop_point.h"
#include "engine/io/write/destination.h"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>

namespace dyadic {
namespace {

// A signal handler may take no lock. The command stages two files at most.
std::array<std::atomic<const char*>, 8> staged_names;
std::atomic<int> commits_under_way = 0;

void replace_staged_name(const char* from, const char* to) {
    for (std::atomic<const char*>& slot : staged_names) {
        if (const char* expected = from; slot.compare_exchange_strong(expected, to)) {
            return;
        }
    }
}

struct Descriptor {
    explicit Descriptor(int opened) : number(opened) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(number); }

    int number;
};

struct CommitUnderWay {
    CommitUnderWay() { ++commits_under_way; }
    CommitUnderWay(const CommitUnderWay&) = delete;
    CommitUnderWay& operator=(const CommitUnderWay&) = delete;
    ~CommitUnderWay() { --commits_under_way; }
};

void write_to(int descriptor, const std::string& path, const Writer& writer) {
    require_written(descriptor >= 0, path);
    Output output([&](std::string_view bytes) {
        constexpr std::size_t piece = 1 << 24;
        for (; !bytes.empty(); stop_point()) {
            const ssize_t written = write(descriptor, bytes.data(), std::min(piece, bytes.size()));
            require_written(written >= 0 || errno == EINTR, path);
            bytes.remove_prefix(written < 0 ? 0 : written);
        }
        // Start the disk now, so that it works while the next bytes are made. It fails harmlessly on a pipe.
        sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    });
    writer(output);
    output.flush();
}

} // namespace

StagedFile::StagedFile(const std::string& path, const Writer& writer) : path_(path) {
    const Destination destination = destination_of(path);
    if (destination.descriptor) {
        write_to(*destination.descriptor, path == "-" ? "standard output" : path, writer);
    } else if (destination.is_stream) {
        write_to(Descriptor(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)).number, path, writer);
    } else {
        target_ = destination.file;
        try {
            stage(writer);
        } catch (...) {
            discard();
            throw;
        }
    }
}

StagedFile::~StagedFile() {
    discard();
}

void StagedFile::stage(const Writer& writer) {
    struct stat old{};
    const bool exists = stat(target_.c_str(), &old) == 0;
    require_written(!exists || access(target_.c_str(), W_OK) == 0, path_);
    static std::atomic<unsigned> serial = 0;
    temporary_ = std::filesystem::path(target_).replace_filename(fmt::format(".dyadic-{}-{}.part", getpid(), serial++));
    descriptor_ = open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    require_written(descriptor_ >= 0, path_);
    replace_staged_name(nullptr, temporary_.c_str());
    if (exists) {
        fchmod(descriptor_, old.st_mode & 0777);
    }
    write_to(descriptor_, path_, writer);
    require_written(fsync(descriptor_) == 0, path_);
}

void StagedFile::commit() {
    if (descriptor_ < 0) {
        return;
    }
    const CommitUnderWay under_way;
    if (struct stat old{}; stat(target_.c_str(), &old) == 0 && old.st_nlink > 1) {
        copy_into_target();
    } else {
        require_written(rename(temporary_.c_str(), target_.c_str()) == 0, path_);
    }
    discard();
}

/// A rename would part the file from its other names. Its room is reserved first, so a full disk leaves it whole.
void StagedFile::copy_into_target() const {
    const Descriptor target(open(target_.c_str(), O_WRONLY | O_CLOEXEC));
    const off_t size = lseek(descriptor_, 0, SEEK_END);
    require_written(target.number >= 0, path_);
    require_written(size == 0 || fallocate(target.number, FALLOC_FL_KEEP_SIZE, 0, size) == 0 || errno == EOPNOTSUPP,
                    path_);
    for (off_t copied = 0; copied < size;) {
        require_written(sendfile(target.number, descriptor_, &copied, size - copied) > 0 || errno == EINTR, path_);
    }
    require_written(ftruncate(target.number, size) == 0 && fsync(target.number) == 0, path_);
}

void StagedFile::discard() {
    if (descriptor_ >= 0) {
        close(descriptor_);
        unlink(temporary_.c_str());
        replace_staged_name(temporary_.c_str(), nullptr);
        descriptor_ = -1;
    }
}

bool remove_staged_files() noexcept {
    if (commits_under_way != 0) {
        return false;
    }
    for (const char* name : staged_names) {
        if (name != nullptr) {
            unlink(name);
        }
    }
    return true;
}

} // namespace dyadic

#include "engine/compute/job_queue.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace dyadic {

class JobQueue::Lane {
public:
    std::stop_source submit(Job job) {
        const std::scoped_lock lock(mutex_);
        waiting_.push_back({std::move(job), {}});
        wake_.notify_one();
        return waiting_.back().stop;
    }

private:
    struct Entry {
        Job job;
        std::stop_source stop;
    };

    void work(const std::stop_token& closing) {
        std::unique_lock lock(mutex_);
        while (wake_.wait(lock, closing, [this] { return !waiting_.empty(); })) {
            {
                Entry entry = std::move(waiting_.front());
                waiting_.pop_front();
                lock.unlock();
                const std::stop_callback forward(closing, [&] { entry.stop.request_stop(); });
                entry.job(entry.stop.get_token());
            }
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<Entry> waiting_;
    std::jthread worker_{[this](const std::stop_token& closing) { work(closing); }}; // last: it uses the others
};

JobQueue::JobQueue() = default;
JobQueue::~JobQueue() = default;

std::stop_source JobQueue::submit(const std::string& lane, Job job) {
    std::unique_ptr<Lane>& entry = lanes_[lane];
    if (!entry) {
        entry = std::make_unique<Lane>();
    }
    return entry->submit(std::move(job));
}

} // namespace dyadic

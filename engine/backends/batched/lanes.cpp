#include "engine/backends/batched/lanes.h"

#include "engine/backends/host/host_backend.h"
#include "engine/core/parallel.h"
#include "engine/core/scratch_file.h"

namespace dyadic::batched {

int Lanes::piece_bits(int most, const std::function<Footprint(int)>& footprint, const JobContext& job) const {
    // Larger batches gain nothing, and would take memory from the cache of the scratch files.
    constexpr int most_bits = 25;
    const auto in_all_lanes = [&](int bits) {
        const Footprint one = footprint(bits);
        return Footprint{one.largest, count() * (one.largest + one.rest) - one.largest};
    };
    return largest_piece(device_, word_variables, std::min(most, most_bits), in_all_lanes, job);
}

void Lanes::run(std::uint64_t batches, const JobContext& job,
                const std::function<void(Backend&, std::uint64_t, const JobContext&)>& body) const {
    parallel_tasks(job.with_threads(count()), batches, [&](std::uint64_t batch, int lane) {
        body(lane == 0 ? device_ : *second_, batch, job.unwatched());
    });
    release_idle(); // the next pass may take pieces of another size
}

void Lanes::release_idle() const {
    device_.release_idle();
    if (second_) {
        second_->release_idle();
    }
}

void release(BufferView staged) {
    if (static_cast<PooledStorage*>(staged.storage)->is_file) {
        release_pages(host_address(staged), staged.bytes());
    }
}

void send(BufferView staged, Backend& lane, BufferView target) {
    lane.upload(host_address(staged), target);
    release(staged);
}

void fetch(Backend& lane, BufferView source, BufferView staged) {
    lane.download(source, host_address(staged));
    release(staged);
}

} // namespace dyadic::batched

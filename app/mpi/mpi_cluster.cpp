#include "app/mpi/mpi_cluster.h"

#include <mpi.h>
#include <sched.h>

#include <climits>
#include <numeric>

namespace dyadic::cli {

namespace {

int share_of_cores(MPI_Comm machine) {
    cpu_set_t mask{};
    sched_getaffinity(0, sizeof mask, &mask);
    std::vector<int> own(CPU_SETSIZE);
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        own[core] = CPU_ISSET(core, &mask) ? 1 : 0;
    }
    std::vector<int> users(CPU_SETSIZE);
    MPI_Allreduce(own.data(), users.data(), CPU_SETSIZE, MPI_INT, MPI_SUM, machine);
    double share = 0;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        share += own[core] != 0 ? 1.0 / users[core] : 0;
    }
    return std::max(1, static_cast<int>(share + 1e-6));
}

} // namespace

MpiCluster::MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank_);
    own_cores_ = share_of_cores(machine);
    MPI_Comm_free(&machine);
    if (provided < MPI_THREAD_FUNNELED) {
        MPI_Finalize();
        throw std::runtime_error("this MPI allows no threads beside it. Use a build with thread support.");
    }
}

MpiCluster::~MpiCluster() {
    MPI_Finalize();
}

std::vector<std::string> MpiCluster::exchange(const std::string& message) {
    const std::uint64_t own = message.size();
    std::vector<std::uint64_t> sizes(size_);
    MPI_Allgather(&own, 1, MPI_UINT64_T, sizes.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);
    // A broadcast each, because the offsets of MPI_Allgatherv are ints, which all messages together may pass.
    std::vector<std::string> messages(size_);
    for (int from = 0; from < size_; ++from) {
        std::string& bytes = messages[from] = from == rank_ ? message : std::string(sizes[from], '\0');
        for (std::uint64_t sent = 0; sent < bytes.size(); sent += INT_MAX) {
            const auto count = static_cast<int>(std::min<std::uint64_t>(INT_MAX, bytes.size() - sent));
            MPI_Bcast(&bytes[sent], count, MPI_BYTE, from, MPI_COMM_WORLD);
        }
    }
    return messages;
}

void MpiCluster::abort(int status) {
    MPI_Abort(MPI_COMM_WORLD, status);
}

} // namespace dyadic::cli

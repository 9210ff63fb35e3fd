#pragma once

#include "engine/compute/team.h"

namespace dyadic::cli {

/// The ranks of MPI_COMM_WORLD. Only the thread that made it may call. An error inside MPI ends the job.
class MpiCluster final : public Cluster {
public:
    MpiCluster();
    MpiCluster(const MpiCluster&) = delete;
    MpiCluster& operator=(const MpiCluster&) = delete;
    ~MpiCluster() override;

    int rank() const override { return rank_; }
    int size() const override { return size_; }
    /// Among the ranks of this machine.
    int local_rank() const { return local_rank_; }
    /// Each core that this rank may run on counts once, split among the ranks that may run there.
    int own_cores() const { return own_cores_; }

    std::vector<std::string> exchange(const std::string& message) override;

    /// Ends every rank.
    static void abort(int status);

private:
    int rank_ = 0;
    int size_ = 1;
    int local_rank_ = 0;
    int own_cores_ = 1;
};

} // namespace dyadic::cli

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
    int local_size() const { return local_size_; }

    std::vector<std::string> exchange(const std::string& message) override;

    /// Ends every rank.
    static void abort(int status);

private:
    int rank_ = 0;
    int size_ = 1;
    int local_rank_ = 0;
    int local_size_ = 1;
};

} // namespace dyadic::cli
